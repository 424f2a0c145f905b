#!/usr/bin/env bash
# A new device may replace a lost one only if it can do as much, so recovery.c has to compare each
# field of gesso_caps. This fails if one is added and forgotten there.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
mapfile -t fields < <(sed -En '/^typedef struct gesso_caps/,/^\} gesso_caps/ {
    s/^    (bool|size_t|[a-z0-9]+_t|float) ([a-z0-9_]+)(\[.*\])?;.*/\2/p
}' "$root/include/gesso/device.h")
[[ " ${fields[*]} " == *" max_texture_size "*" multi_draw "* ]] || {
    echo "FAIL: the fields of gesso_caps were not found" >&2
    exit 1
}
status=0
for field in "${fields[@]}"; do
    grep -Eq "COMPARE\(${field}[)[]" "$root/src/common/runtime/recovery.c" || {
        echo "FAIL: recovery.c does not compare gesso_caps.$field" >&2
        status=1
    }
done
exit "$status"
