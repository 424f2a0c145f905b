#!/usr/bin/env bash
# The package, moved after it was installed: through CMake and through pkg-config.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

prefix="$scratch/moved gesso"
install_and_move "$build" "$prefix"
export CMAKE_PREFIX_PATH=$prefix
check_static_symbols nm "$prefix"/lib*/libgesso-*.a

cp -R "$root/samples/hello" 'my hello'
(($(wc -l <'my hello/main.c') < 100)) || fail "hello has grown to 100 lines"
make_project 'my hello' 'hello build'
for backend in "${backends[@]}"; do
    draws_the_cube "hello build/hello-$backend"
done
hello="hello build/hello-${backends[0]}"
refuses 'Usage:' "$hello" --out
refuses "cannot write 'nowhere/cube.png'" "$hello" --out nowhere/cube.png
refuses display env -u DISPLAY "$hello"

backend=${backends[-1]}
for variable in shaderc shaderc_flags; do
    ask_pkg_config "$prefix" --variable "$variable" "gesso-$backend"
done >words
must xargs -a words sh -c '"$@" --header cube.glsl.h --source cube.glsl.c "my hello/cube.glsl"' sh
link_by_pkg_config "$prefix" "$backend" cc -o by-pkg-config
draws_the_cube ./by-pkg-config

cp -R "$root/tests/package/consumer" consumer
make_project consumer 'consumer build' -DCMAKE_LIBRARY_PATH="$root/.deps/linux/lib" \
    -DCMAKE_INCLUDE_PATH="$root/.deps/linux/include"
run_consumer 'consumer build'
must 'consumer build/compiles'

# asks LINE...: configures a project of those lines, on a machine without GLFW.
asks() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(asks C)' "$@" >asks/CMakeLists.txt
    cmake -S asks -B asks/build -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
}
mkdir asks
must asks "find_package(gesso REQUIRED COMPONENTS ${backends[0]} asset OPTIONAL_COMPONENTS window)" \
    'find_package(gesso REQUIRED)' 'if(TARGET gesso::window OR NOT gesso_asset_FOUND)' \
    'message(FATAL_ERROR "wrong components")' 'endif()'
refuses 'gesso::window needs GLFW 3.3 or later (Debian: libglfw3-dev)' \
    asks 'find_package(gesso REQUIRED window)'
refuses 'game links gesso::window, which needs GLFW 3.3 or later (Debian: libglfw3-dev)' \
    asks 'find_package(gesso REQUIRED)' 'add_executable(game ../cube.glsl.c)' \
    'target_link_libraries(game gesso::window)'
refuses 'built with d3d11 in GESSO_BACKENDS' asks 'find_package(gesso REQUIRED d3d11)'
refuses "no component 'metal'" asks 'find_package(gesso REQUIRED metal)'
refuses 'compatible with requested version "99"' asks 'find_package(gesso 99 REQUIRED)'
