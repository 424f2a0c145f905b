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

# takes_bytes_of DECLARATION COMPILER...: compiles GESSO_BYTES of `data`.
takes_bytes_of() {
    {
        [[ $* != *c++* ]] || printf '#include <%s>\n' array memory span string string_view vector
        echo "#include <gesso/base.h>"
        echo "extern $1; size_t size(void); size_t size(void) { return GESSO_BYTES(data).size; }"
    } | "${@:2}" "${strict[@]}" -
}

for compiler in gcc clang; do
    c=("$compiler" -x c -std=c11)
    cpp=("$compiler" -x c++ -std=c++20)
    must takes_bytes_of 'const float data[3][2]' "${c[@]}"
    must takes_bytes_of 'std::array<float, 3> data' "${cpp[@]}"
    refuses 'this is a pointer' takes_bytes_of 'const float *const data' "${c[@]}"
    refuses 'this is a pointer' takes_bytes_of 'float *&data' "${cpp[@]}"
    for type in 'vector<float>' string string_view 'span<float>' 'unique_ptr<float>' \
        'vector<float>::iterator' 'initializer_list<float>'; do
        refuses 'use GESSO_ELEMENTS' takes_bytes_of "const std::$type data" "${cpp[@]}"
    done
done
