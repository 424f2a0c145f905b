# shellcheck shell=bash disable=SC2154 # common.sh and libraries.sh set these
# Fills .deps with what the Direct3D cross build needs and Debian 12 lacks. Each part shows as done
# only after its last step, so an interrupted run is simply repeated.

# The headers and volk are the same for every system. volk.c comes last, and marks them as done.
provide_vulkan_headers() {
    local target=$deps/mingw/include source
    if [[ -e $target/volk.c ]]; then
        return
    fi
    source=$(pkg-config --variable=includedir vulkan) || die "the Vulkan headers are not installed"
    say "copying the Vulkan headers and volk into .deps"
    mkdir -p "$target"
    cp -RL "$source"/{vulkan,vk_video,volk.h,volk.c} "$target"
}

provide_windows_dependencies() {
    provide_d3dcompiler
    provide_for_windows glfw3 -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    provide_for_windows libdeflate -DLIBDEFLATE_{BUILD_SHARED_LIB,BUILD_GZIP,COMPRESSION_SUPPORT}=OFF
    provide_for_windows libjpeg-turbo -D{ENABLE_SHARED,WITH_TURBOJPEG}=OFF -DREQUIRE_SIMD=ON
    provide_headers mingw stb
    provide_headers mingw cglm
    provide_vulkan_headers
    provide_libraries mingw || die "could not fetch the sources of ${libraries[*]}"
}
