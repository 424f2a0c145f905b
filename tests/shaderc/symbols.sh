#!/usr/bin/env bash
# symbols.sh LIBRARY OTHER...: gesso::shaderc defines no name that another of the libraries does.
set -euo pipefail

names() {
    nm --defined-only --extern-only --format=just-symbols "$@" | grep -E '^(gso|gesso)_' | sort -u
}

own=$(names "$1")
others=$(names "${@:2}")
shared=$(comm -12 <(echo "$own") <(echo "$others"))
if [[ -n $shared ]]; then
    echo "defined twice: $shared" >&2
    exit 1
fi
