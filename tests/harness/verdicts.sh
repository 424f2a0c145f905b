#!/bin/sh
# usage: verdicts.sh RUNNER
# The runner holds the cases of verdicts.c. Only one that has checked something may pass.
set -eu
runner=$1

# expect STATUS PATTERN LINE...
expect() {
    status=0
    report=$("$runner" --minimum-caps "$2") || status=$?
    [ "$status" = "$1" ] || fail "$2 ended with $status, not $1"
    shift 2
    for line in "$@"; do
        echo "$report" | grep -q "$line" || fail "the report lacks '$line'"
    done
}

fail() {
    printf '%s\n' "$report" "$1" >&2
    exit 1
}

expect 3 verdicts '^pass verdicts/checks' '^skip verdicts/skips (no abacus)' \
    '^skip verdicts/needs_much (the device lacks ' '^FAIL verdicts/fails_and_skips' \
    '^FAIL verdicts/only_uses_fixtures' '^FAIL verdicts/returns_quietly' 'it checked nothing' \
    ': 1 passed, 2 skipped, 3 failed$'
expect 77 verdicts/skips ': 0 passed, 1 skipped, 0 failed$'
expect 0 verdicts/checks ': 1 passed, 0 skipped, 0 failed$'
expect 3 idle ': 0 passed, 0 skipped, 4 failed$'
export GESSO_IDLE_GPU=any
expect 3 idle '^pass idle/wrong_pixels' 'ignored 1 wrong' ': 1 passed, 0 skipped, 3 failed$'
