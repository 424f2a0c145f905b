#!/usr/bin/env bash
# Breaks each rule of scripts/check-layers in a copy of src, and expects to be told where.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R "$root/src/." "$copy"

# with_line FILE LINE: what the check says with LINE added to FILE.
with_line() {
    printf '%s\n' "$2" >>"$copy/$1"
    "$root/scripts/check-layers" "$copy" 2>&1 && echo passed
    cp "$root/src/$1" "$copy/$1"
}

# expect TEXT FILE LINE
expect() {
    local said
    said=$(with_line "$2" "$3")
    [[ $said == *"$1"* ]] || {
        echo "FAIL: with '$3' in $2, the check said '$said', and not '$1'" >&2
        exit 1
    }
}

expect passed common/buffer/mesh.c '    /* gso_replay(pass) */ puts("gso_replay()"); gso_order_transfer(0, 0);'
expect 'common/buffer includes common/pass/pass.h' common/buffer/mesh.c '#include "common/pass/pass.h"'
expect 'name a header from src' common/buffer/mesh.c '#include "../pass/pass.h"'
expect 'common/buffer calls gso_replay, of common/pass' common/buffer/mesh.c '    gso_replay(pass, 0);'
expect 'common/device calls gesso_finish' common/device/objects.h '    gesso_finish();'
expect 'common/base calls gso_submit' common/base/memory.c '    gso_submit(1);'
expect 'common/pass calls gso_vk_commands, of vulkan' common/pass/draw.c '    gso_vk_commands();'
expect 'vulkan includes common/device/device.h' vulkan/draw.c '#include "common/device/device.h"'
expect 'gl calls gso_pace' gl/draw.c '    gso_pace(1);'
expect 'gl includes vulkan/context.h' gl/draw.c '#include "vulkan/context.h"'
expect 'shaderc includes common/shader/shader.h' shaderc/job.h '#include "common/shader/shader.h"'
expect 'window calls gso_allocate' window/window.c '    gso_allocate(1);'
expect 'exceptions are more than 10' common/device/upward.h "$(printf 'void gso_up_%d(void);\n' {1..10})"
