# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Builds libraries from Debian's source tarballs into the prefixes .deps/linux, mingw and web.

# cgltf comes inside meshoptimizer.
libraries=(yyjson libspng meshoptimizer libzstd)

# Of each source package's upstream tarball, in Debian trixie but for the first.
declare -A source_sha256=(
    [basis-universal]=416efbe765c59ce6930eed51cfa0f1c67abefc1f12264cc65a27480f4a73186b
    [draco]=6c4de20c08bc53a7c591b411172ad33653cf944036fee8b037ed2318fa5c0107
    [freetype]=686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
    [glfw3]=c038d34200234d071fae9345bc455e4a8f2f544ab60150765d7704e08f3dac01
    [libdeflate]=1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f
    [libjpeg-turbo]=254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
    [libspng]=47ec02be6c0a6323044600a9221b049f63e1953faf816903e7383d4dc4234487
    [libwebp]=7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c
    [libzstd]=0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
    [meshoptimizer]=eafe61c2e8840874cb9204f19fc9553d93221f722182ce79c0a1f8d960292470
    [yyjson]=ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
    [zlib]=60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
)

# unpack_sources PACKAGE...: each into $scratch/sources/PACKAGE, from `suite` or else trixie.
unpack_sources() {
    local package tarballs
    if [[ -d $scratch/sources/$1 ]]; then
        return
    fi
    apt_in_suite deb-src "${suite-trixie}" "$scratch/tarballs" source --download-only "$@" || return
    for package in "$@"; do
        tarballs=("$scratch/tarballs/$package"_*.orig.tar.*z)
        [[ $(sha256sum <"${tarballs[0]}") == "${source_sha256[$package]} "* ]] || {
            say "${tarballs[0]##*/} does not have the expected SHA-256, ${source_sha256[$package]}"
            return 1
        }
        mkdir -p "$scratch/sources/$package"
        tar --extract --file "${tarballs[0]}" --directory "$scratch/sources/$package" \
            --strip-components 1 --no-same-owner || die "could not unpack ${tarballs[0]##*/}"
    done
}

# install_into_deps linux|mingw|web SOURCE-FOLDER [CMAKE-OPTION]...
install_into_deps() {
    local build=$scratch/build-$1-${2##*/} options=("${@:3}")
    case $1 in
    mingw) options+=(--toolchain "$root/cmake/mingw.cmake") ;;
    web) options+=(--toolchain "$root/cmake/emscripten.cmake") ;;
    esac
    quietly cmake -S "$2" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$deps/$1" -DCMAKE_INSTALL_LIBDIR:PATH=lib "${options[@]}" ||
        die "could not configure ${2##*/} for $1"
    quietly cmake --build "$build" --target install || die "could not build ${2##*/} for $1"
}

# provide_headers mingw|web LIBRARY: a header-only library is copied apart, as a cross compiler must
# not see the rest of /usr/include.
provide_headers() {
    local target=$deps/$1/include/$2 source
    if [[ -d $target ]]; then
        return
    fi
    source=$(pkg-config --variable=includedir "$2") || die "the headers of $2 are not installed"
    say "copying the headers of $2 into .deps"
    rm -rf "$target.partial"
    mkdir -p "${target%/*}"
    cp -RL "${source%/"$2"}/$2" "$target.partial"
    mv "$target.partial" "$target"
}

# provide_for_windows PACKAGE [CMAKE-OPTION]...: one that has a CMake build of its own.
provide_for_windows() {
    local stamp=$deps/mingw/.$1-${source_sha256[$1]}
    if [[ -e $stamp ]]; then
        return
    fi
    say "building $1 for Windows in .deps"
    unpack_sources "$1" || die "could not fetch the source of $1"
    install_into_deps mingw "$scratch/sources/$1" "${@:2}"
    touch "$stamp"
}

# provide_libraries linux|mingw|web: fails if the sources cannot be had. The stamp is a copy of the
# recipe, so that a change to that builds them again.
provide_libraries() {
    local recipe=$root/scripts/lib/libraries stamp=$deps/$1/.libraries
    if cmp --silent "$recipe/CMakeLists.txt" "$stamp"; then
        return
    fi
    say "building yyjson, libspng, cgltf, meshoptimizer and zstd into .deps/$1"
    unpack_sources "${libraries[@]}" || return
    install_into_deps "$1" "$recipe" -DSOURCES="$scratch/sources"
    cp "$recipe/CMakeLists.txt" "$stamp"
}

# Debian 12's GLFW serves either X11 or Wayland, and from 3.4 on one library serves both.
provide_glfw() {
    local stamp=$deps/linux/.glfw3-${source_sha256[glfw3]}
    if [[ -e $stamp ]] || pkg-config --atleast-version=3.4 glfw3; then
        return
    fi
    say "building GLFW 3.4 into .deps/linux"
    unpack_sources glfw3 || return
    install_into_deps linux "$scratch/sources/glfw3" -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF \
        -DBUILD_SHARED_LIBS=ON
    touch "$stamp"
}
