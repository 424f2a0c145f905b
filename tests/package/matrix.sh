#!/usr/bin/env bash
# Usage: matrix.sh BUILD [WAY]...
# The other ways to take Gesso in. Each compiles it anew. Windows needs a running Wine.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

backend=${backends[-1]}
native_compiler=-DGESSO_SHADERC_EXECUTABLE=$build/bin/gesso-shaderc
neighbours=(-DCMAKE_LIBRARY_PATH="$root/.deps/linux/lib"
    -DCMAKE_INCLUDE_PATH="$root/.deps/linux/include")
mingw=(--toolchain "$root/cmake/mingw.cmake" "$native_compiler")
PATH=$root/.deps/d3dcompiler:$PATH

# hello_from PREFIX
hello_from() {
    make_project "$root/samples/hello" "$1 hello" -DCMAKE_PREFIX_PATH="$scratch/$1"
    draws_the_cube "$1 hello/hello-$backend"
}

check_shared() {
    make_project "$root" 'shared build' -DBUILD_SHARED_LIBS=ON
    must "shared build/bin/gesso-demo-$backend" factory --out factory.png
    install_and_move "$scratch/shared build" shared
    rm -r 'shared build'
    has_only_names '^(gesso_|gso_(decode_image|read_file|reads_basis|reads_webp)$)' \
        "$(nm --dynamic --defined-only --just-symbols shared/lib*/libgesso-*.so | grep -Ev '(^|:)$')"
    hello_from shared
    must ldd "shared hello/hello-$backend"
    says "$scratch/shared/lib/libgesso-$backend.so"
    cp 'shared hello'/program_shaders/cube.glsl.[ch] .
    link_by_pkg_config shared "$backend" cc -o by-pkg-config
    draws_the_cube env LD_LIBRARY_PATH="$scratch/shared/lib" ./by-pkg-config
    make_project "$root/tests/package/consumer" 'shared consumer' "${neighbours[@]}" \
        -DCMAKE_PREFIX_PATH="$scratch/shared"
    run_consumer 'shared consumer'
    must 'shared consumer/compiles'
}

check_subdirectory() {
    make_project "$root/tests/package/consumer" 'subdirectory build' "${neighbours[@]}" \
        -DGESSO_FOLDER="$root" -DGESSO_BACKENDS="$backend" -G 'Unix Makefiles'
    run_consumer 'subdirectory build'
}

check_cpack() {
    must cpack --config "$build/CPackConfig.cmake" -G 'TGZ;DEB' -B packages
    mkdir archive
    tar --extract --file packages/gesso-*.tar.gz --directory archive --strip-components 1
    hello_from archive
    must dpkg-deb --field packages/libgesso-dev_*.deb Depends
    says libglfw3-dev
    says libspirv-cross-c-shared0
    dpkg-deb --extract packages/libgesso-dev_*.deb debian
    hello_from debian/usr
}

holds_dxbc() {
    grep -aq 'Microsoft (R) HLSL Shader Compiler' "$1"
}

# windows NAME [CMAKE-OPTION]: hello sees mingw and the package, and nothing of .deps/mingw.
windows() {
    make_project "$root" "$1 build" "${mingw[@]}" -DGESSO_SAMPLES=OFF -DGESSO_BACKENDS=d3d11 "${@:2}"
    install_and_move "$scratch/$1 build" "$1"
    check_static_symbols x86_64-w64-mingw32-nm "$1"/lib/libgesso-{window,image,asset,scene,canvas,yyjson}.a
    cp "$root/cmake/mingw.cmake" .
    make_project "$root/samples/hello" "$1 hello" "${mingw[@]}" --toolchain "$scratch/mingw.cmake" \
        -Dgesso_DIR="$scratch/$1/lib/cmake/gesso"
    export WINEPATH=$scratch/$1/bin
    draws_the_cube wine "$1 hello/hello-d3d11.exe"
    holds_dxbc "$1 hello/hello-d3d11.exe" || fail "the shader was not compiled at build time"
    [[ -z $(find "$1" -iname 'd3dcompiler*') ]] || fail "Microsoft's compiler was installed"
    make_project "$root/tests/package/consumer" "$1 consumer" "${mingw[@]}" \
        -Dgesso_DIR="$scratch/$1/lib/cmake/gesso"
    run_consumer "$1 consumer" wine
}

check_windows() {
    windows windows
    check_static_symbols x86_64-w64-mingw32-nm windows/lib/libgesso-{d3d11,os}.a
    cp 'windows hello'/program_shaders/cube.glsl.[ch] .
    link_by_pkg_config windows d3d11 x86_64-w64-mingw32-gcc -static -o by-pkg-config.exe
    draws_the_cube wine by-pkg-config.exe
    must cpack --config 'windows build/CPackConfig.cmake' -B packages
    must cmake -E tar tf packages/gesso-*.zip
    says lib/libgesso-d3d11.a
}

# Gesso as a part of hello, whose shaders are then compiled at build time, and at run time.
check_dxbc() {
    local configure=(cmake -S "$root/samples/hello" -B cross "${mingw[@]}" -DGESSO_BACKENDS=d3d11
        -DGESSO_URL=unused -DFETCHCONTENT_SOURCE_DIR_GESSO="$root")
    refuses "must be the path of Microsoft's d3dcompiler_47.dll" "${configure[@]}" \
        -DGESSO_DXBC_COMPILER="$build/bin/gesso-shaderc"
    must "${configure[@]}" -UGESSO_DXBC_COMPILER
    ! grep d3dcompiler_47 cross/CMakeCache.txt || fail "the path that was found is cached"
    must cmake --build cross
    holds_dxbc cross/hello-d3d11.exe || fail "the shaders hold no DXBC"
    draws_the_cube wine cross/hello-d3d11.exe

    make_project "$root/samples/hello" cross -DGESSO_DXBC_COMPILER=OFF
    ! holds_dxbc cross/hello-d3d11.exe || fail "the shaders hold DXBC"
    draws_the_cube wine cross/hello-d3d11.exe
}

check_dll() {
    windows dll -DBUILD_SHARED_LIBS=ON
    has_only_names '^gesso_' "$(x86_64-w64-mingw32-objdump -p dll/bin/libgesso-d3d11.dll |
        sed -n '/Ordinal\/Name Pointer\] Table/,/^$/s/.*[0-9]\] //p')"
}

shift
if (($# == 0)); then
    set -- shared subdirectory cpack windows dxbc dll
fi
for way in "$@"; do
    echo "$way"
    "check_$way"
done
