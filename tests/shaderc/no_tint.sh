#!/usr/bin/env bash
# --wgsl, with programs that stand in for Tint: missing, failing, or under an awkward name.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"

mkdir out
echo 'void main() {}' >empty.comp

# stand_in PATH COMMANDS
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# refused_with WORDS TINT
refused_with() {
    refused 1 "$1" --wgsl "$2" --blob out/blob empty.comp
}

refused_with 'cannot run ./absent: No such file' ./absent
refused_with 'cannot run ./empty.comp: Permission denied' ./empty.comp
stand_in failing 'echo "fn main() {}"; echo "error: out of order" >&2; exit 1'
refused_with 'empty.comp:1: error: the compute stage cannot be turned into WGSL: out of order' ./failing
stand_in silent 'exit 0'
refused_with 'Tint gave no WGSL, and no reason' ./silent
refused 2 '--wgsl' empty.comp --wgsl

# No shell sees the name.
awkward="./it's \"my\" \$(touch ran); tint*"
stand_in "$awkward" 'echo "fn main() {} // from the stand-in"'
"$shaderc" --wgsl "$awkward" --blob blob empty.comp
grep -q 'from the stand-in' blob || fail "the blob lacks the WGSL"
[[ ! -e ran ]] || fail "a shell ran a part of the name"
