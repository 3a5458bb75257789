# Sourced by .ci/run: runs a step under a heading, and prints how long it took.

duration() {
    printf '%d min %02d s' $(($1 / 60)) $(($1 % 60))
}

# step TITLE COMMAND...
step() {
    local began=$SECONDS
    printf '\n== %s\n' "$1"
    "${@:2}"
    printf '== %s: %s\n' "$1" "$(duration $((SECONDS - began)))"
}

# Starts a step on the other core, one at a time. Its output is kept in $scratch until it ends.
step_in_background() {
    step "$@" &>"$scratch/background.log" &
    background_pid=$!
}

# Prints that step's output once it has ended, and fails if it failed.
wait_for_background() {
    [[ -n ${background_pid:-} ]] || return 0
    local status=0
    wait "$background_pid" || status=$?
    background_pid=
    cat "$scratch/background.log"
    return "$status"
}
