# shellcheck shell=bash disable=SC2154 # common.sh and libraries.sh set these
# Fills .deps with what the Direct3D cross build needs and Debian 12 lacks. Each part shows as done
# only after its last step, so an interrupted run is simply repeated.

vkd3d_minimum=2.1

is_recent_vkd3d() {
    local version
    version=$("$1" --version 2>/dev/null | grep -Eom1 '[0-9]+(\.[0-9]+)+' | sed -n 1p) &&
        printf '%s\n' "$vkd3d_minimum" "$version" | sort --version-sort --check=quiet
}

# The compiler needs a newer C library than the system's, so it runs through its own loader.
write_vkd3d_wrapper() {
    cat >"$1" <<'WRAPPER'
#!/bin/sh
usr=$(dirname -- "$(readlink -f -- "$0")")/../vkd3d/usr
for loader in "$usr"/lib/*/ld-linux-*; do
    exec "$loader" --library-path "${loader%/*}" "$usr/bin/vkd3d-compiler" "$@"
done
WRAPPER
    chmod +x "$1"
}

unpack_vkd3d() {
    say "fetching vkd3d-compiler into .deps"
    unpack_packages forky "$deps/vkd3d" vkd3d-compiler libvkd3d-shader1 libc6 ||
        die "could not fetch vkd3d-compiler; Direct3D needs version $vkd3d_minimum or later"
}

provide_vkd3d() {
    local compiler=$deps/bin/vkd3d-compiler
    if is_recent_vkd3d "$compiler"; then
        return
    fi
    mkdir -p "$deps/bin"
    rm -f "$compiler"
    if is_recent_vkd3d vkd3d-compiler; then
        ln -s "$(command -v vkd3d-compiler)" "$compiler"
        return
    fi
    unpack_vkd3d
    write_vkd3d_wrapper "$compiler"
    is_recent_vkd3d "$compiler" ||
        die "the fetched vkd3d-compiler does not run, or is older than $vkd3d_minimum"
}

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
    provide_vkd3d
    provide_for_windows glfw3 -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    provide_for_windows libdeflate -DLIBDEFLATE_{BUILD_SHARED_LIB,BUILD_GZIP,COMPRESSION_SUPPORT}=OFF
    provide_for_windows libjpeg-turbo -D{ENABLE_SHARED,WITH_TURBOJPEG}=OFF -DREQUIRE_SIMD=ON
    provide_headers stb
    provide_headers cglm
    provide_vulkan_headers
    provide_libraries mingw || die "could not fetch the sources of ${libraries[*]}"
}
