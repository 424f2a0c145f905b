#!/usr/bin/env bash
# Compiles the GLSL, C and C++ in the README and docs/, and configures the CMake code.
#
# - GLSL whose first line is the comment /* NAME.glsl */ gives the C its header.
# - C is a function's body, unless a line starts as only a definition outside one can. Names that
#   it uses and does not declare belong in given.h.
# - CMake code is given Gesso, the files that it names, and the targets `game` and `my_program`.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

mkdir blocks project
install_and_move "$build" prefix
ln -s "$root" project/gesso
echo 'add_library(imgui::imgui INTERFACE IMPORTED)' >prefix/imgui-config.cmake
find "$root/README.md" "$root/docs" -name '*.md' ! -name tutorial.md -print0 |
    xargs -0 awk -v into=blocks -f "$root/tests/docs/extract.awk" >index

check_glsl() {
    local name
    name=$(sed -n '1s|^/\* \([a-z_]*\.glsl\) \*/$|\1|p' "$1")
    name=${name:-fragment.glsl}
    cp "$1" "$name"
    if ! grep -Eq '^#pragma gesso (vertex|compute)' "$name"; then
        printf '#pragma gesso vertex\nvoid main() {}\n' >>"$name"
    fi
    prefix/bin/gesso-shaderc --header "$name.h" "$name"
}

# compile BLOCK PAGE LINE COMPILER...
compile() {
    local opening='void fragment(void) {' closing='}'
    if grep -Eq '^(typedef |[A-Z_]*REGISTER_|\w+ [a-z0-9_ *]*\w\()' "$1"; then
        opening='' closing=''
    fi
    {
        grep '^#include' "$1"
        printf '#include "given.h"\n%s\n#line %d "%s"\n' "$opening" "$3" "$2"
        sed 's/^#include.*//' "$1"
        echo "$closing"
    } | "${@:4}" -fsyntax-only -Wall -Werror -Wno-unused -I . -I prefix/include \
        -I "$root/tests/docs" -I "$root/samples" -I "$root/src/imgui" -isystem /usr/include/imgui \
        -isystem /usr/include/imgui/backends -
}

check_c() {
    compile "$@" gcc -x c -std=c11 -pedantic
}

check_cpp() {
    compile "$@" g++ -x c++ -std=c++17 -pedantic
}

check_cmake() {
    local target
    grep -Eo '\w+\.(cpp|c|glsl)\b' "$1" | (cd project && xargs touch game.c)
    {
        printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(fragment C CXX)'
        grep -Eq 'add_subdirectory|FetchContent|find_package\(gesso' "$1" ||
            echo 'find_package(gesso REQUIRED)'
        for target in game my_program; do
            grep -q "add_executable($target " "$1" || echo "add_executable($target game.c)"
        done
        cat "$1"
    } >project/CMakeLists.txt
    cmake -S project -B configured -DCMAKE_PREFIX_PATH="$scratch/prefix" -DGESSO_URL=unused \
        -DFETCHCONTENT_SOURCE_DIR_GESSO="$root" --no-warn-unused-cli >/dev/null
}

status=0
for language in glsl c cpp cmake; do
    count=0
    while IFS=$'\t' read -ru 3 block page line _; do
        if [[ $block == *.$language ]]; then
            count=$((count + 1))
            if ! "check_$language" "$block" "$page" "$line"; then
                echo "$page:$line: this $language code is wrong" >&2
                status=1
            fi
        fi
    done 3<index
    echo "$count blocks of $language"
    ((count > 0)) || fail "no $language was found"
done
((status == 0))
