#!/usr/bin/env bash
# Usage: msvc.sh BUILD [WAY]...
# Builds Gesso for MSVC's ABI with clang-cl and Ninja Multi-Config. It needs a running Wine.
# shellcheck source=tests/systems/common.sh
source "$(dirname "$0")/common.sh"

folder=$root/build/msvc
export GESSO_MSVC_SDK=$folder/sdk CMAKE_GENERATOR='Ninja Multi-Config'
export WINEPATH=$GESSO_MSVC_SDK/ports/bin

# links BUILD CONFIGURATION: the linker's command for the demo becomes the last output.
links() {
    must ninja -C "$1" -f "build-$2.ninja" -t commands -s "bin/$2/gesso-demo-d3d11.exe"
}

# hello_from BUILD CONFIGURATION
hello_from() {
    must cmake --install "$1" --config "$2" --prefix "$scratch/$2"
    must cmake -S "$root/samples/hello" -B "$2 hello" --toolchain "$here/msvc/toolchain.cmake" \
        -Dgesso_DIR="$scratch/$2/lib/cmake/gesso" -DGESSO_SHADERC_EXECUTABLE="$build/bin/gesso-shaderc"
    must cmake --build "$2 hello" --config "$2" --target hello-d3d11
    WINEPATH="$WINEPATH;$scratch/$2/bin" draws_the_cube wine "$2 hello/$2/hello-d3d11.exe"
}

# The factory has a plug-in and data files, which must lie beside each configuration's programs.
draws_the_factory() {
    local options=(factory --size 320x180 --frames 2 --out)
    must "$build/bin/gesso-demo-gl" "${options[@]}" expected.png
    must wine "$1/gesso-demo-${2-d3d11}.exe" "${options[@]}" factory.png
    must "$build/bin/gesso-same-picture" factory.png expected.png
}

check_static() {
    local program bin=$folder/static/bin/Release
    configure_for msvc "$folder/static" -DGESSO_{BENCH,TESTS,SAMPLES}=ON \
        -DGESSO_BACKENDS='d3d11;gl;vulkan'
    must cmake --build "$folder/static" --config Release
    links "$folder/static" Release
    says ports/lib/zlib.lib
    ! grep -F debug/lib log || fail "a release build links a debug library"
    must llvm-readobj --coff-exports "$bin/gesso-demo-gl.exe"
    says NvOptimusEnablement
    draws_the_factory "$bin"
    hello_from "$folder/static" Release
    passes wine "$bin/gesso-conformance-d3d11.exe"
    passes wine "$bin/gesso-conformance-gl.exe" merging
    for program in bench bench-assets bench-scene; do
        must wine "$bin/gesso-$program-d3d11.exe" --check </dev/null
    done
    # The suite needs Vulkan's validation layer, which Wine does not offer.
    draws_the_factory "$bin" vulkan
}

# Without __clang__, the headers give what they give to Microsoft's own compiler.
check_shared() {
    local bin=$folder/shared/bin/Debug
    configure_for msvc "$folder/shared" -DGESSO_{TESTS,SAMPLES}=ON -DGESSO_BACKENDS=d3d11 \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS_DEBUG='/Od -U__clang__'
    must cmake --build "$folder/shared" --config Debug
    links "$folder/shared" Debug
    says debug/lib/zlibd.lib
    says debug/lib/yyjson.lib
    has_only_names '^gesso_' "$(llvm-readobj --coff-exports "$bin/gesso-d3d11d.dll" |
        sed -n 's/^ *Name: \(.\)/\1/p')"
    draws_the_factory "$bin"
    hello_from "$folder/shared" Debug
    passes wine "$bin/gesso-conformance-d3d11.exe"
}

# make_stub NAME: an import library for the functions that come on the input.
make_stub() {
    sed '1i EXPORTS' >stub.def
    llvm-dlltool -m i386:x86-64 -D "$1.dll" -d stub.def -l "$GESSO_MSVC_SDK/ports/lib/$1.lib"
}

# No shaderc for this ABI is at hand, so the shader compiler is linked and not run.
check_compiler() {
    copy_compiler_headers "$GESSO_MSVC_SDK/ports/include"
    functions_of shaderc | make_stub shaderc
    functions_of spirv-cross-c-shared | make_stub spirv-cross-c
    configure_compiler_for msvc "$folder/compiler"
    must cmake --build "$folder/compiler" --config Debug --target gesso-shaderc gesso_shaderc
}

# No C++ library for this ABI is at hand, so g++ takes the header's branch for other compilers.
check_cpp() {
    must g++ -std=c++17 -Wall -Wextra -Werror -I "$root/include" -o early "$here/msvc/before_main.cpp"
    must ./early
}

# It reads the libraries' files that the Linux build compiles.
check_constants() {
    local sources
    mapfile -t sources < <(grep -o "$root/src/[^\" ]*\.c\"" "$build/compile_commands.json" |
        tr -d '"' | sort -u)
    must clang-query -p "$build" -f "$here/msvc/constants.query" --extra-arg=-w "${sources[@]}"
    ! grep -A 1 'binds here' log || fail "MSVC takes none of those as a constant"
    says '0 matches'
}

must "$here/msvc/sdk.sh" "$GESSO_MSVC_SDK"
shift
if (($# == 0)); then
    set -- static shared compiler cpp constants
fi
for way in "$@"; do
    echo "$way"
    "check_$way"
done
