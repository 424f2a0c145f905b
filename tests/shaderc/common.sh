# shellcheck shell=bash
# Starts a test in an empty folder, with the compiler that its first argument names.
set -euo pipefail

# shellcheck disable=SC2034 # for the scripts that read this one
{
    shaderc=$1
    here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
    root=$(cd "$here/../.." && pwd)
}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# refused STATUS WORDS ARGUMENT...: it says so in one line, and leaves nothing in out/.
refused() {
    local status=0
    "$shaderc" "${@:3}" 2>errors || status=$?
    [[ $status == "$1" ]] || fail "status $status, not $1"
    [[ $(wc -l <errors) == 1 && $(<errors) == *"$2"* ]] || fail "it said: $(<errors)"
    [[ -z $(ls -A out) ]] || fail "it left $(ls -A out)"
}
