# shellcheck shell=bash disable=SC2154 # common.sh sets deps and scratch
# What tests/systems needs to build for other compilers, systems and processors. Needs suites.sh.

# Debian 12's Wine has too few of the headers.
provide_wine_sdk() {
    if [[ ! -d $deps/wine-sdk ]]; then
        say "fetching Wine's headers and import libraries into .deps"
        unpack_packages trixie "$deps/wine-sdk" libwine-dev || die "could not fetch libwine-dev"
    fi
}

provide_arm64_driver() {
    if [[ ! -d $deps/arm64 ]]; then
        say "fetching Vulkan for arm64 into .deps"
        architecture=arm64 unpack_with_dependencies trixie "$deps/arm64" mesa-vulkan-drivers \
            vulkan-validationlayers || die "could not fetch Mesa for arm64"
    fi
}

# Debian's copies of the archives that GESSO_FETCH downloads, under the names that it gives them.
provide_archives() {
    local name tarballs
    local -A packages=([cglm]=cglm [deflate]=libdeflate [meshoptimizer]=meshoptimizer [spng]=libspng
        [stb]=libstb [volk]=vulkan-volk [yyjson]=yyjson)
    if [[ -d $deps/archives ]]; then
        return
    fi
    say "fetching the sources of the small libraries into .deps"
    apt_in_suite deb-src trixie "$scratch/archives" source --download-only "${packages[@]}" ||
        die "could not fetch the sources of ${packages[*]}"
    mkdir -p "$deps/archives.partial"
    for name in "${!packages[@]}"; do
        tarballs=("$scratch/archives/${packages[$name]}"_*.orig.tar.*z)
        cp "${tarballs[0]}" "$deps/archives.partial/$name.tar.${tarballs[0]##*.}"
    done
    mv "$deps/archives.partial" "$deps/archives"
}

# install_from_conda PACKAGE VERSION: into .deps/PACKAGE.
install_from_conda() {
    quietly micromamba create --yes --prefix "$deps/$1" --override-channels --channel conda-forge \
        "$1=$2" </dev/null || die "could not fetch $1"
}

# provide_from_conda PROGRAM VERSION: for one that Debian lacks. It lies in .deps/PROGRAM/bin.
provide_from_conda() {
    if [[ -x $deps/$1/bin/$1 ]]; then
        return
    fi
    command -v micromamba >/dev/null || die "$1 comes from conda-forge, which needs micromamba"
    say "fetching $1 into .deps"
    install_from_conda "$@"
}
