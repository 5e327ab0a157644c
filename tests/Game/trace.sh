#!/usr/bin/env bash
# Takes the command that starts MyGame under Wine, and counts a frame's draw calls in Wine's own trace.
set -euo pipefail

draws=$(WINEDEBUG=-all,trace+d3d11 "$@" --api d3d --scene swarm --time 1 --size 256x144 --headless 2>&1 |
    grep d3d11_device_context_Draw)
echo "$draws"
grep -q 'instance_count 100000,' <<<"$draws"
(($(wc -l <<<"$draws") <= 10))
