#!/usr/bin/env bash
# Usage: sdk.sh FOLDER
# Makes a stand-in for the Windows SDK out of Wine's, and one for vcpkg's ports out of .deps/mingw.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
deps=$here/../../../.deps
mkdir -p "$1"/{lib,ports/{bin,lib,debug/lib}}
cd "$1"
if [[ ! -d include ]]; then
    cp -a "$deps/wine-sdk/usr/include/wine/wine" include
    # As in Microsoft's header, these must be constants whichever compiler seems to read it.
    printf '#undef %s\n#define %s\n' NAN 'NAN __builtin_nanf("")' \
        INFINITY 'INFINITY __builtin_inff()' >>include/msvcrt/math.h
fi

imports=$deps/wine-sdk/usr/lib/x86_64-linux-gnu/wine/x86_64-windows
for name in advapi32 comdlg32 d3d11 dxgi dxguid gdi32 kernel32 ntdll ole32 oleaut32 shell32 \
    ucrtbase user32 uuid winspool; do
    ln -sf "$imports/lib$name.a" "lib/$name.lib"
done

# Each object file asks the linker for msvcrt or msvcrtd, and for oldnames.
clang-cl --target=x86_64-pc-windows-msvc /X /GS- /D_UCRT /imsvc include/msvcrt \
    /imsvc include/windows /Zl /c -- "$here"/{runtime,start}.c
for name in msvcrt msvcrtd oldnames; do
    llvm-lib "/out:lib/$name.lib" runtime.obj start.obj
done

# make_port ARCHIVE NAME [LIBRARY]...: a DLL, and its import library under vcpkg's name.
make_port() {
    x86_64-w64-mingw32-gcc -shared -static -o "ports/bin/$2.dll" -Wl,--export-all-symbols \
        -Wl,--output-def,"$2.def" -Wl,--whole-archive "$1" -Wl,--no-whole-archive "${@:3}"
    llvm-dlltool -m i386:x86-64 -D "$2.dll" -d "$2.def" -l "ports/lib/$2.lib"
    cp "ports/lib/$2.lib" "ports/debug/lib/$2d.lib"
}

archives=$deps/mingw/lib
make_port /usr/x86_64-w64-mingw32/lib/libz.a zlib
make_port "$archives/libspng.a" spng -lz
make_port "$archives/libglfw3.a" glfw3 -lgdi32
make_port "$archives/libwebp.a" libwebp "$archives/libsharpyuv.a"
for name in deflate freetype jpeg meshoptimizer yyjson zstd; do
    make_port "$archives/lib$name.a" "$name"
done
mv ports/debug/lib/yyjson{d,}.lib # some ports have the same name in both folders
cp -R "$deps/mingw/include" ports
cp /usr/x86_64-w64-mingw32/include/z{lib,conf}.h ports/include
cp "$here/glfw3Config.cmake" ports
cp "$archives"/cmake/glfw3/glfw3ConfigVersion.cmake ports
