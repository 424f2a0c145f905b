#!/usr/bin/env bash
# Each public header compiles alone, and twice over, as strict C11 and as strict C++17.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

for header in "$root"/include/gesso/*.h; do
    printf '#include <gesso/%s>\n' "${header##*/}"{,} >"${header##*/}.c"
done

strict=(-I "$root/include" -fsyntax-only -pedantic-errors -Wall -Wextra -Wconversion -Wundef -Werror)
for compiler in gcc clang; do
    must "$compiler" -x c -std=c11 -Wstrict-prototypes "${strict[@]}" ./*.h.c
    must "$compiler" -x c++ -std=c++17 "${strict[@]}" ./*.h.c
done

# The macros and a generated header. The consumer project builds and runs this with gcc.
must "$build/bin/gesso-shaderc" --header tint.glsl.h "$root/tests/package/consumer/tint.glsl"
must clang -std=c++17 "${strict[@]}" -I . -DPACKAGE_VERSION='""' \
    "$root/tests/package/consumer/cpp.cpp"
