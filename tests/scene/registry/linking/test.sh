#!/usr/bin/env bash
# Usage: test.sh gcc|clang|mingw
#
# Types must register under link-time optimisation and --gc-sections, and from a static library.
set -euo pipefail

here=$(dirname -- "$(readlink -f -- "$0")")
build=$(mktemp -d)
trap 'rm -rf -- "$build"' EXIT

options=("-DCMAKE_C_COMPILER=$1")
run() { "$build/$1"; }
if [[ $1 == mingw ]]; then
    options=(--toolchain "$here/../../../../cmake/mingw.cmake")
    run() { wine "$build/$1.exe"; }
fi

# expect TEXT PART...
expect() {
    local part
    for part in "${@:2}"; do
        if [[ $1 != *"$part"* ]]; then
            printf 'expected "%s" in:\n%s\n' "$part" "$1" >&2
            exit 1
        fi
    done
}

cmake -S "$here" -B "$build" -G Ninja "${options[@]}"
cmake --build "$build"

said=$(run kept && echo "the check passed") || true
expect "$said" 'host;neon lantern;plain sign;' "the check passed" \
    'by hand:1 needs both a class_name and a name'

said=$(run faulty || echo 'the check failed')
expect "$said" 'host;neon lantern;gesso_type_named' 'the check failed' 'gesso_types (' \
    'two types are named "plain sign"' 'class "sign" at' plain.c:3 'class "notice" at' faulty.c:3
