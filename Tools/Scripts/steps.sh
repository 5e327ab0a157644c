# shellcheck shell=bash
# Runs the steps of Tools/test, several at a time, and sums them up.

# shellcheck source=Tools/Scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

logs=$root/build/logs
summary=$logs/summary
lanes=()
declare -A is_built

forget_earlier_steps() {
    rm -rf "$logs"
    mkdir -p "$logs"
}

# Takes an outcome, a name and seconds.
record() {
    printf '%-8s %-48s %4d s\n' "$@" >>"$summary"
}

# Takes a name, then a command. Fails if the command does. Its output is shown in one piece, when it ends.
step() {
    local name=$1 log=$logs/${1//[^[:alnum:]]/-}.log start=$SECONDS outcome=passed
    shift
    say "starting $name"
    ("$@") </dev/null &>"$log" || outcome=FAILED
    record "$outcome" "$name" $((SECONDS - start))
    flock "$logs" cat - "$log" <<<"==== $name: $outcome"
    [[ $outcome == passed ]]
}

# Takes a name, the presets that a command needs, then the command. A failed build leaves older programs behind, which
# must not pass.
step_after() {
    local name=$1 preset
    for preset in $2; do
        [[ -v is_built[$preset] ]] || { record 'NOT RUN' "$name" 0 && return; }
    done
    step "$name" "${@:3}" || true
}

# Runs a command on the processor time that is left over, since tests have time limits and compilers have none.
at_low_priority() (
    renice -n 19 -p "$BASHPID" >/dev/null
    "$@"
)

# Runs a command in the background, where Ctrl+C still reaches it.
in_background() {
    (
        trap - INT QUIT
        "$@"
    ) &
}

with_own_display() {
    start_x_server
    "$@"
}

# Takes a command that runs steps, and does not wait for it. The steps of a lane run in turn on an X server of their
# own, so no two tests share a screen, a keyboard or a mouse.
start_lane() {
    in_background with_own_display "$@"
    lanes[$!]=$*
}

# Waits for the lanes, prints a line for each step, and fails unless all passed.
sum_up() {
    local lane
    for lane in "${!lanes[@]}"; do
        wait "$lane" || record FAILED "${lanes[$lane]}" 0
    done
    echo
    cat "$summary"
    if grep -qv '^passed' "$summary"; then
        echo 'Not everything passed.'
        return 1
    fi
    echo "Everything passed in $SECONDS s."
}
