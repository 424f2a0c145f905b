# shellcheck shell=bash disable=SC2154 # common.sh and libraries.sh set these
# Fills .deps with what the Direct3D cross build needs and Debian 12 lacks. Each part shows as done
# only after its last step, so an interrupted run is simply repeated.

# Header-only libraries are copied apart, as mingw must not see the rest of /usr/include.
provide_headers() {
    local target=$deps/mingw/include/$1 source
    if [[ -d $target ]]; then
        return
    fi
    source=$(pkg-config --variable=includedir "$1") || die "the headers of $1 are not installed"
    say "copying the headers of $1 into .deps"
    rm -rf "$target.partial"
    mkdir -p "${target%/*}"
    cp -RL "${source%/"$1"}/$1" "$target.partial"
    mv "$target.partial" "$target"
}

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
    provide_headers stb
    provide_headers cglm
    provide_vulkan_headers
    provide_libraries mingw || die "could not fetch the sources of ${libraries[*]}"
}
