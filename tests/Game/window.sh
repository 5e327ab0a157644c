#!/usr/bin/env bash
# Takes the command that starts MyGame, and checks its window as a user sees it.
set -euo pipefail
# shellcheck source=Tools/Scripts/common.sh
source "$(dirname "$(realpath "$0")")/../../Tools/Scripts/common.sh"

# Takes what is awaited, then a command to repeat until it succeeds.
await() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        kill -0 "$game" 2>/dev/null || "$@" || die "MyGame ended before $what"
        ((SECONDS < deadline)) || die "gave up waiting until $what"
        sleep 0.2
    done
}

find_window() {
    window=$(xdotool search --onlyvisible --name '^MyGame - .* - [0-9.]+ ms$')
}

# Takes the window's width and height. Prints a line for each pixel, top row first: 1 if it is lit, 0 if it is black.
lit_pixels() {
    xwd -silent -id "$window" | tail -c $(($1 * $2 * 4)) | od -An -v -tu1 -w4 | awk '{ print ($1 + $2 + $3 > 0) }'
}

shows_rectangle() {
    lit_pixels "$1" "$2" | awk -v width="$1" -v height="$2" '
        $1 != ((NR - 1) % width >= width / 2 && NR <= width * height / 2) { ++wrong }
        END { exit wrong || NR != width * height }'
}

has_ended() {
    ! kill -0 "$game" 2>/dev/null
}

# A server of its own keeps other windows out of the picture, and the keys away from them.
start_x_server
"$@" --scene rectangle --size 256x256 &
game=$!

await 'the title shows the frame time' find_window
await 'the window shows the rectangle upright' shows_rectangle 256 256
if [[ $1 == */wine ]]; then
    say 'not resizing, because Wine follows a new size only under a window manager'
else
    xdotool windowsize "$window" 384 128
    await 'the rectangle follows the new size' shows_rectangle 384 128
fi
xdotool windowfocus --sync "$window" key Escape
await 'Esc closes the window' has_ended
wait "$game"
