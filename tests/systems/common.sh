# shellcheck shell=bash
# For the tests that build Gesso for another system. Each keeps its builds under build/.
# shellcheck source=tests/package/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../package/common.sh"

here=$root/tests/systems
# shellcheck disable=SC2034 # for the scripts that read this one
deps=$root/.deps
PATH=$(llvm-config --bindir):$PATH

# configure_for SYSTEM BUILD [CMAKE-OPTION]...
configure_for() {
    must cmake -S "$root" -B "$2" --toolchain "$here/$1/toolchain.cmake" -DGESSO_WERROR=ON \
        -DGESSO_SHADERC_EXECUTABLE="$build/bin/gesso-shaderc" "${@:3}"
}

# configure_compiler_for SYSTEM BUILD [CMAKE-OPTION]...: a build that can make gesso-shaderc.
configure_compiler_for() {
    configure_for "$@" -DGESSO_SHADERC_EXECUTABLE= -DGESSO_BACKENDS=vulkan -DGESSO_SAMPLES=OFF \
        -DCMAKE_PROJECT_gesso_INCLUDE="$here/native_compiler.cmake"
}

# functions_of LIBRARY: those in C of this machine's shared library of that name, one a line.
functions_of() {
    nm --dynamic --defined-only --just-symbols "$(cc -print-file-name="lib$1.so")" | grep -v '^_'
}

# copy_compiler_headers FOLDER
copy_compiler_headers() {
    cp -RLu /usr/include/{shaderc,spirv_cross} "$1"
}

# passes COMMAND...: a runner of cases, whose last line counts them.
passes() {
    must "$@" </dev/null
    tail -n 1 "$scratch/log"
}
