# shellcheck shell=bash
# What every script needs: the checkout's paths, messages, and children that end with the script.

set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)
# shellcheck disable=SC2034 # read by the files that are sourced after this one
deps=$root/.deps

# Progress goes to stderr, so that stdout holds only what the user asked for.
say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

die_of_usage() {
    say "$@" "(see scripts/${0##*/} --help)"
    exit 2
}

# A script's opening comment is its help.
show_help_if_asked() {
    if [[ ${1-} == --help || ${1-} == -h ]]; then
        sed -n '1d; /^#/!q; s/^# \?//p' "$0"
        exit 0
    fi
}

# is_one_of WORD CHOICE...
is_one_of() {
    local choice
    for choice in "${@:2}"; do
        if [[ $1 == "$choice" ]]; then
            return 0
        fi
    done
    return 1
}

# Ends a process that this script started, with everything that it started in turn.
stop_tree() {
    local children child
    children=$(cat /proc/"$1"/task/*/children 2>/dev/null) || true
    kill "$1" 2>/dev/null || true
    for child in $children; do
        stop_tree "$child"
    done
}

# Runs a command to its end. Bash holds back traps during a foreground command, but not during
# `wait`, so a signal sent to the script alone still stops the command at once.
run() {
    local status=0
    (
        trap - INT QUIT
        "$@"
    ) <&0 &
    running=$!
    wait "$running" || status=$?
    running=
    return "$status"
}

# Like run, but shows the command's output only if it fails.
quietly() {
    local status=0 log=$scratch/output.$BASHPID
    run "$@" >"$log" 2>&1 || status=$?
    if ((status != 0)); then
        cat "$log" >&2
    fi
    return "$status"
}

# Has FUNCTION called however the script ends. The last one named is called first.
at_exit() {
    exit_functions=("$1" "${exit_functions[@]}")
}

clean_up() {
    local exit_function
    trap '' HUP INT TERM PIPE
    if [[ -n $running ]]; then
        stop_tree "$running"
        wait "$running" 2>/dev/null || true
    fi
    for exit_function in "${exit_functions[@]}"; do
        "$exit_function" || true
    done
    rm -rf "$scratch"
}

running=
exit_functions=()
scratch=$(mktemp -d -t gesso.XXXXXX)
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
