# shellcheck shell=bash disable=SC2154 # common.sh sets deps
# The further drivers that the tests run on. Needs suites.sh.

# Prints the suite whose Mesa 25 was built against this system's libraries.
new_mesa_suite() {
    if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
        echo bookworm-backports
    else
        echo trixie
    fi
}

# Debian 12's Mesa has neither descriptor indexing nor bindless textures, which real GPUs have.
provide_new_mesa() {
    if [[ ! -d $deps/mesa ]]; then
        say "fetching a newer Mesa into .deps"
        unpack_packages "$(new_mesa_suite)" "$deps/mesa" mesa-vulkan-drivers mesa-libgallium \
            libegl-mesa0 libgl1-mesa-dri libgbm1 libglx-mesa0 libdrm2 libdrm-amdgpu1 libdrm-intel1 ||
            die "could not fetch Mesa 25"
    fi
}

# It comes from the same suite as the second Mesa, whose hardware drivers it deceives.
provide_drm_shim() {
    if [[ ! -d $deps/drm-shim ]]; then
        say "fetching Mesa's pretended GPUs into .deps"
        unpack_packages "$(new_mesa_suite)" "$deps/drm-shim" mesa-drm-shim ||
            die "could not fetch mesa-drm-shim"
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
