#!/usr/bin/env bash
# Usage: fail_demo.sh PROGRAM SAMPLE [ARGUMENT]...
#
# Runs a sample of gesso-failing-demo-gl once for each host and device allocation, which fails.
# Each run must report that it is out of memory, or draw the right picture, and leak nothing.
set -euo pipefail

program=$1
shift
readonly reported=1 never_struck=11
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# run FAULT PICTURE SAMPLE [ARGUMENT]...: sets status.
run() {
    status=0
    GESSO_FAULT=$1 "$program" "${@:3}" --size 48x32 --frames 2 --out "$work/$2" \
        2>"$work/errors" || status=$?
}

went_well() {
    case $status in
    0) cmp --silent "$work/right.png" "$work/out.png" ;;
    "$reported") grep --quiet --ignore-case memory "$work/errors" ;;
    *) false ;;
    esac
}

run "host 999999999" right.png "$@"
if ((status != never_struck)) || [[ -s $work/errors ]]; then
    echo "$*: with no fault it ends with status $status: $(<"$work/errors")"
    exit 1
fi

failures=0
for kind in host device; do
    for ((at = 0; ; at++)); do
        run "$kind $at" out.png "$@"
        ((status != never_struck)) || break
        if ! went_well; then
            echo "$*: $kind allocation $at ends with status $status: $(<"$work/errors")"
            failures=$((failures + 1))
        fi
    done
    echo "$*: $at $kind allocations failed in turn"
done
((failures == 0))
