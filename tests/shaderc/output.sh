#!/usr/bin/env bash
# Other tools accept what the compiler writes: spirv-val, glslang for ESSL, and the C and C++ compilers.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"
unpack=$2

# accepted ARGUMENT...: of gesso-shaderc.
accepted() {
    rm -f ./[0-9].*
    "$shaderc" --spirv --essl --blob blob "$@"
    "$unpack" <blob
    for module in ./*.spv; do
        spirv-val --target-env vulkan1.3 "$module" || fail "$* $module"
    done
    # glslang does not know ES's extensions for more image formats and for clip distances. Some
    # shaders are not for ES at all.
    if [[ $* != *'--variant narrow'* && $* != *language_clipped* ]] &&
        compgen -G './*.[vfc]???' >/dev/null; then
        glslangValidator ./*.[vfc]??? >log || fail "$* $(cat log)"
    fi
}

language=$root/tests/conformance/language/shaders
for shader in "$here"/shaders/*.glsl "$language"/*.glsl "$language"/*.comp; do
    for variant in '' $(sed -n 's/^#pragma gesso variant \([^ ]*\).*/\1/p' "$shader"); do
        accepted --variant "$variant" "$shader"
    done
done
mkdir own
printf '%s\n' '#extension GL_EXT_control_flow_attributes : require' 'buffer B { int n; };' \
    'void main() { [[dependency_length(2)]] while (n < 9) n++; }' >own/hinted.comp
accepted own/hinted.comp
accepted -DSCALE -I"$language/library" "$language"/language_stages.*

"$shaderc" --header awkward.glsl.h --source awkward.glsl.c "$here/shaders/awkward.glsl"
flags=(-pedantic -Wall -Wextra -Wconversion -Werror -I. -I"$root/include")
cc -std=c11 "${flags[@]}" -c awkward.glsl.c
cc -std=c11 "${flags[@]}" awkward.glsl.o -x c "$here/shaders/use_header.c.in" -o from-c
c++ -std=c++17 "${flags[@]}" awkward.glsl.o -x c++ "$here/shaders/use_header.c.in" -o from-c++
./from-c
./from-c++

# With cglm's types, the header compiles only if they are as large as GLSL's.
with_cglm() {
    printf '%s\n' '#pragma gesso c_include <cglm/cglm.h>' "#pragma gesso c_type $1 $1" \
        "uniform Camera { $1 view; };" 'void main() {}' >own.vert
    "$shaderc" --header own.h own.vert
    printf '#include "own.h"\nvoid set(own_camera *c) { glm_%s_identity(c->view); }\n' "$1" |
        cc -std=c11 -Werror -I. -I"$root/include" -fsyntax-only -x c - 2>log
}
with_cglm mat4 || fail "$(<log)"
! with_cglm mat3 || fail "a mat3 of 36 bytes was taken"
grep -q 'the c_type of mat3 needs 48 bytes' log || fail "$(<log)"
