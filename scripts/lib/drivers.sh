# shellcheck shell=bash disable=SC2154 # common.sh sets deps
# Drivers for the tests that owe nothing to llvmpipe. Needs suites.sh.

# It comes from the same suite as the second Mesa, whose hardware drivers it deceives.
provide_drm_shim() {
    if [[ ! -d $deps/drm-shim ]]; then
        say "fetching Mesa's pretended GPUs into .deps"
        unpack_packages bookworm-backports "$deps/drm-shim" mesa-drm-shim ||
            die "could not fetch mesa-drm-shim from Debian's backports"
    fi
}

# Debian has it only as a part of Chromium.
provide_swiftshader() {
    if [[ ! -d $deps/swiftshader ]]; then
        say "fetching SwiftShader into .deps"
        unpack_packages bookworm "$deps/swiftshader" chromium-common ||
            die "could not fetch SwiftShader"
    fi
}
