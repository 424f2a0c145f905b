#!/usr/bin/env bash
# gesso_add_shaders in a consumer's project, with spaces in its paths: what a change rebuilds.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"
cmake=$2

mkdir -p 'my game/art/shared code' 'my tools'
cp "$shaderc" 'my tools/gesso-shaderc'
cd 'my game'
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(game C)
add_subdirectory("$root" gesso EXCLUDE_FROM_ALL)
add_subdirectory(art)
add_executable(game main.c)
target_link_libraries(game sky ground gesso::headers)
END
cat >art/CMakeLists.txt <<'END'
add_library(sky OBJECT)
gesso_add_shaders(sky "night sky.glsl")
add_library(ground STATIC)
gesso_add_shaders(ground ground.glsl)
gesso_add_shaders(ground mud.frag sand.frag VERTEX "whole screen.vert"
                  DEFINES A "B=1 + 1" INCLUDE_DIRECTORIES "shared code")
END
cat >main.c <<'END'
#include "ground.glsl.h"
#include "mud.frag.h"
#include "night sky.glsl.h"
#include <stdio.h>
int main(void) {
    printf("%d\n", NIGHT_SKY_GROUP_SIZE_X);
    return !ground_shader.size || !night_sky_shader.size || !mud_shader.size;
}
END
printf '#pragma gesso vertex\nvoid main() {}\n' >art/ground.glsl
printf '%s\n' '#include "shared code/outer.glsl"' '#pragma gesso compute' \
    'layout(local_size_x = SIZE) in;' 'void main() {}' >'art/night sky.glsl'
echo '#include <main.glsl>' | tee art/mud.frag art/sand.frag >'art/whole screen.vert'
echo 'void main() { int sum = A + B; }' >'art/shared code/main.glsl'
outer='art/shared code/outer.glsl'
inner='art/shared code/inner.glsl'
echo '#define SIZE 1' >"$outer"

# builds COUNT SIZE: the build compiles COUNT shaders, and the program then prints SIZE.
builds() {
    "$cmake" --build '../my build' >log || fail "$(<log)"
    [[ $(grep -c 'Compiling shader' log) == "$1" ]] || fail "$(<log)"
    [[ $('../my build/game') == "$2" ]] || fail "the size is not $2"
    sleep 0.05 # so that the next change is newer, even by a coarse clock
}

"$cmake" -S . -B '../my build' -G Ninja -DGESSO_BACKENDS= -DGESSO_WINDOW=OFF \
    -DGESSO_SHADERC_EXECUTABLE="$scratch/my tools/gesso-shaderc" >log || fail "$(<log)"
builds 4 1
builds 0 1
touch 'art/whole screen.vert'
builds 2 1

echo '#define SIZE 2' >"$inner"
echo '#include "inner.glsl"' >"$outer"
builds 1 2
echo '#define SIZE 3' >"$inner"
builds 1 3

echo '#error broken' >"$inner"
for attempt in first second; do
    ! "$cmake" --build '../my build' >log || fail "the $attempt build of a broken shader passed"
    grep -q 'inner.glsl:1: error' log || fail "$(<log)"
done

rm "$inner"
echo '#define SIZE 4' >"$outer"
builds 1 4
touch '../my tools/gesso-shaderc'
builds 4 4
