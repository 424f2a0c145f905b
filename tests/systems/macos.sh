#!/usr/bin/env bash
# Usage: macos.sh BUILD
# Compiles and links Gesso for macOS. Nothing can run, so the other libraries are lists of names.
# shellcheck source=tests/systems/common.sh
source "$(dirname "$0")/common.sh"

folder=$root/build/macos
export GESSO_MACOS_ROOT=$folder/root
PATH=$PATH:$deps/zig/bin:$here/macos

# make_stub NAME: a library of the functions that come on the input, in Apple's text form.
make_stub() {
    cat >"$GESSO_MACOS_ROOT/lib/lib$1.tbd" <<END
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: /usr/local/lib/lib$1.dylib
exports:
  - targets: [ arm64-macos ]
    symbols: [ $(sed 's/@.*//; s/^/_/' | sort -u | paste -sd ,) ]
...
END
}

functions_in_deps() {
    nm --extern-only --defined-only --just-symbols "$deps/mingw/lib/lib$1.a" | grep -E '^[a-zA-Z]\w+$'
}

make_root() {
    local name
    mkdir -p "$GESSO_MACOS_ROOT"/{lib,system}
    cp -u "$deps/zig/lib/zig/libc/darwin/libSystem.tbd" "$GESSO_MACOS_ROOT/system"
    for name in m pthread; do
        ln -sf libSystem.tbd "$GESSO_MACOS_ROOT/system/lib$name.tbd"
    done
    cp -Ru "$deps/mingw/include" "$GESSO_MACOS_ROOT"
    cp -u /usr/include/z{lib,conf}.h "$GESSO_MACOS_ROOT/include"
    copy_compiler_headers "$GESSO_MACOS_ROOT/include"
    for name in deflate freetype jpeg meshoptimizer spng webp yyjson zstd; do
        functions_in_deps "$name" | make_stub "$name"
    done
    for name in z shaderc spirv-cross-c-shared; do
        functions_of "$name" | make_stub "$name"
    done
    functions_in_deps glfw3 | sed s/Win32/Cocoa/ | make_stub glfw3
    sed 's/glfw3.lib/libglfw3.tbd/' "$here/msvc/glfw3Config.cmake" >"$GESSO_MACOS_ROOT/glfw3Config.cmake"
    cp -u "$deps/mingw/lib/cmake/glfw3/glfw3ConfigVersion.cmake" "$GESSO_MACOS_ROOT"
}

exports_of() {
    llvm-nm --extern-only --defined-only --just-symbol-name "$1"
}

make_root
configure_for macos "$folder/shared" -DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON \
    -DGESSO_{SAMPLES,WEBP,MESHOPT,TRUETYPE}=ON
must cmake --build "$folder/shared"
must file "$folder"/shared/bin/gesso-demo-vulkan
says 'Mach-O 64-bit arm64 executable'
has_only_names '^_gesso_' "$(exports_of "$folder/shared/src/vulkan/libgesso-vulkan.dylib")"
has_only_names '^_gesso_plugin_entry$' "$(exports_of "$folder/shared/bin/plugins/gesso_night.so")"
! grep -rlF /proc/ "$folder"/shared/{bin,src/vulkan/*.dylib} || fail "those files read /proc"

must cmake --install "$folder/shared" --prefix "$scratch/package"
make_project "$root/samples/hello" hello --toolchain "$here/macos/toolchain.cmake" \
    -Dgesso_DIR="$scratch/package/lib/cmake/gesso" \
    -DGESSO_SHADERC_EXECUTABLE="$build/bin/gesso-shaderc"
must llvm-objdump --macho --dylibs-used hello/hello-vulkan
says @rpath/libgesso-vulkan

# It is not linked, for which zig would first build the whole C++ library.
configure_compiler_for macos "$folder/compiler" -DCMAKE_BUILD_TYPE=Debug
must cmake --build "$folder/compiler" --target gesso_compiler
