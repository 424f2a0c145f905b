#!/usr/bin/env bash
# Usage: fetch.sh BUILD
# Builds the demo as on a distribution that lacks the small libraries, and has only a static
# SPIRV-Cross. The archives come from .deps, so nothing is downloaded.
# shellcheck source=tests/systems/common.sh
source "$(dirname "$0")/common.sh"

# Everything that this distribution has.
make_root() {
    local pattern libraries
    libraries=$(dirname "$(cc -print-file-name=libshaderc.so)")
    mkdir -p root/usr/{include,lib}
    ln -s /usr/include/{j{peglib,error}.h,shaderc,spirv_cross,vk_video,vulkan,zlib.h,zstd.h} \
        root/usr/include
    for pattern in 'spirv-cross-*.a' '[A-Z]*.a' glslang.a 'shaderc*' jpeg.so z.so zstd.so; do
        find "$libraries" -maxdepth 1 -name "lib$pattern" -exec ln -s -t root/usr/lib {} +
    done
    # It names the installed GLFW by its whole path.
    echo "include(\"$(sed -n 's/^glfw3_DIR:PATH=//p' "$build/CMakeCache.txt")/glfw3Config.cmake\")" \
        >root/usr/glfw3Config.cmake
    cp "$(sed -n 's/^glfw3_DIR:PATH=//p' "$build/CMakeCache.txt")/glfw3ConfigVersion.cmake" root/usr
}

# Debian repacks these three, so its archives have other hashes than their makers'.
unpack_repacked() {
    local name
    for name in meshoptimizer stb yyjson; do
        mkdir "$name"
        tar --extract --file "$deps/archives/$name.tar.xz" --directory "$name" --strip-components 1
    done
}

make_root
unpack_repacked
configure=(cmake -S "$root" -B build -DCMAKE_BUILD_TYPE=Debug -DGESSO_BACKENDS=vulkan
    -DCMAKE_FIND_ROOT_PATH="$scratch/root" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY"
    -DFETCHCONTENT_SOURCE_DIR_GESSO_{CGLTF="$scratch/meshoptimizer/extern",STB="$scratch/stb"}
    -DFETCHCONTENT_SOURCE_DIR_GESSO_YYJSON="$scratch/yyjson" -DGESSO_SAMPLES=ON)

refuses 'vulkan, which needs volk (Debian: libvulkan-volk-dev, or GESSO_FETCH=ON)' "${configure[@]}"

mkdir altered
cp "$deps/archives/cglm.tar.gz" altered/volk.tar.gz
refuses 'does not match expected value' "${configure[@]}" -DGESSO_FETCH=ON \
    -DGESSO_FETCH_MIRROR="$scratch/altered"

must "${configure[@]}" -DGESSO_FETCH_MIRROR="$deps/archives"
must cmake --build build
must ldd build/bin/gesso-{shaderc,demo-vulkan}
! grep -E 'spirv-cross|spng|deflate|yyjson' log || fail "it linked this machine's libraries"
options=(meadow --size 320x180 --frames 2 --out)
must "$build/bin/gesso-demo-vulkan" "${options[@]}" expected.png
must build/bin/gesso-demo-vulkan "${options[@]}" meadow.png
must "$build/bin/gesso-same-picture" meadow.png expected.png

# What was fetched is installed with Gesso, under Gesso's names.
must cmake --install build --prefix "$scratch/package"
check_static_symbols nm package/lib*/libgesso-{deflate,spng,yyjson}.a
make_project "$root/samples/hello" hello -DCMAKE_PREFIX_PATH="$scratch/package"
draws_the_cube hello/hello-vulkan
