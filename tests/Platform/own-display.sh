#!/usr/bin/env bash
# Runs a command on an X server of its own, whose monitor it may change.
set -euo pipefail
# shellcheck source=Tools/Scripts/common.sh
source "$(dirname "$(realpath "$0")")/../../Tools/Scripts/common.sh"

start_x_server
"$@"
