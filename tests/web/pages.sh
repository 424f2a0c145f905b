#!/usr/bin/env bash
# Builds samples/hello as it is, with an installed Gesso for the web, and then runs pages.mjs.
# The arguments are the native build and that for the web.
export GESSO_WEB_BUILD=$2
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

install_and_move "$GESSO_WEB_BUILD" "$scratch/gesso for the web"
export GESSO_HELLO=$scratch/hello
make_project "$root/samples/hello" "$GESSO_HELLO" --toolchain "$root/cmake/emscripten.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$scratch/gesso for the web" \
    -DGESSO_SHADERC_EXECUTABLE="$build/bin/gesso-shaderc"
for browser in chromium firefox; do
    must node "$root/scripts/lib/browser/run.js" "$browser" "$GESSO_HELLO/hello-webgpu.html" \
        --out "$browser.png"
    is_picture "$browser.png" hello
done
node "$root/tests/web/pages.mjs"
