#!/bin/sh
# usage: test.sh GESSO-CONFORMANCE
# A failure, a crash, a hang and a leak each fail by name, and the cases after them still run.
# A skipped case is reported with its reason, and is not among those that pass.
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cp "$(dirname "$0")/faulty-runner.sh" "$folder/runner"

fail() {
    cat "$folder/report"
    echo "$1" >&2
    exit 1
}

if GESSO_CASE_TIMEOUT=2 "$1" "$folder/runner" --verbose --color=never >"$folder/report" 2>&1; then
    fail 'a faulty runner passed'
fi
for line in 'PASS.*::a/passes' 'FAIL.*::b/fails' 'the wrong pixel' 'c/crashes (it crashed' \
    'd/hangs (it hung' 'PASS.*::e/passes' 'FAIL.*::runner/exit' 'a leak at exit' \
    'Passing: 2 | Failing: 4' 'SKIP.*::f/skips' '^skip f/skips (no abacus)' \
    '^runner: 2 passed, 1 skipped, 4 failed'; do
    grep -q "$line" "$folder/report" || fail "the report lacks '$line'"
done
if "$1" "$folder/absent" >"$folder/report" 2>&1; then
    fail 'a runner that cannot start passed'
fi
