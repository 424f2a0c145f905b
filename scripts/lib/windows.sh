# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Fills .deps with what the Direct3D cross build needs and Debian 12 lacks. Each part shows as done
# only after its last step, so an interrupted run is simply repeated.

vkd3d_minimum=2.1
glfw_sha256=c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01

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
    local package
    find_mirror "vkd3d-compiler $vkd3d_minimum or later"
    say "fetching vkd3d-compiler into .deps"
    apt_in_suite deb forky "$scratch/vkd3d" download vkd3d-compiler libvkd3d-shader1 libc6 ||
        die "could not fetch vkd3d-compiler from Debian forky"
    rm -rf "$deps/vkd3d"
    for package in "$scratch"/vkd3d/*.deb; do
        dpkg-deb --extract "$package" "$deps/vkd3d"
    done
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

provide_glfw() {
    local work=$scratch/glfw stamp=$deps/mingw/.glfw-$glfw_sha256 tarballs
    if [[ -e $stamp ]]; then
        return
    fi
    find_mirror "GLFW's source"
    say "building GLFW for Windows in .deps"
    apt_in_suite deb-src trixie "$work" source --download-only glfw3 ||
        die "could not fetch GLFW's source from Debian trixie"
    tarballs=("$work"/glfw3_*.orig.tar.*z)
    [[ $(sha256sum <"${tarballs[0]}") == "$glfw_sha256 "* ]] ||
        die "${tarballs[0]##*/} does not have the expected SHA-256, $glfw_sha256"
    tar --extract --file "${tarballs[0]}" --directory "$work" --strip-components 1 --no-same-owner
    quietly cmake -S "$work" -B "$work/build" -G Ninja --toolchain "$root/cmake/mingw.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$deps/mingw" -DCMAKE_INSTALL_LIBDIR=lib \
        -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
    quietly cmake --build "$work/build" --target install
    touch "$stamp"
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

provide_windows_dependencies() {
    local lock
    mkdir -p "$deps"
    exec {lock}>"$deps/setup.lock"
    flock "$lock"
    provide_vkd3d
    provide_glfw
    provide_headers stb
    provide_headers cglm
    exec {lock}>&-
}
