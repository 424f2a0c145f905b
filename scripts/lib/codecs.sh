# shellcheck shell=bash disable=SC2154 # common.sh sets root, deps and scratch
# Builds the optional codecs that are slow to fetch or to compile into .deps. Needs libraries.sh.

# provide_codec linux|mingw RECIPE SUITE PACKAGE: fails if the source cannot be had. The stamp is a
# copy of the recipe, as in provide_libraries.
provide_codec() {
    local recipe=$root/scripts/lib/$2 stamp=$deps/$1/.$2
    if cmp --silent "$recipe/CMakeLists.txt" "$stamp"; then
        return
    fi
    say "building $4 into .deps/$1"
    suite=$3 unpack_sources "$4" || return
    install_into_deps "$1" "$recipe" -DSOURCES="$scratch/sources/$4"
    cp "$recipe/CMakeLists.txt" "$stamp"
}

# provide_basis linux|mingw: no stable Debian has it.
provide_basis() {
    provide_codec "$1" basis forky basis-universal
}

provide_windows_codecs() {
    provide_for_windows libwebp -DWEBP_{USE_THREAD,BUILD_{ANIM_UTILS,EXTRAS,LIBWEBPMUX}}=OFF \
        -DWEBP_BUILD_{{C,D,GIF2,IMG2,V}WEBP,WEBP{INFO,MUX}}=OFF
    provide_for_windows freetype -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
    provide_codec mingw draco trixie draco && provide_basis mingw
}
