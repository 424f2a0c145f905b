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
