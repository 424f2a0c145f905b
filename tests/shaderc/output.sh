#!/usr/bin/env bash
# Other tools accept what the compiler writes: spirv-val, glslang for ESSL, and the C and C++ compilers.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"
unpack=$2

for shader in "$here"/shaders/*.glsl "$root"/tests/conformance/language/shaders/*.glsl; do
    for variant in '' $(sed -n 's/^#pragma gesso variant \([^ ]*\).*/\1/p' "$shader"); do
        rm -f ./[0-9].*
        "$shaderc" --spirv --essl --blob blob --variant "$variant" "$shader"
        "$unpack" <blob
        for module in ./*.spv; do
            spirv-val --target-env vulkan1.3 "$module" || fail "$shader $variant $module"
        done
        # glslang does not know the extension for more image formats.
        if [[ $variant != narrow ]]; then
            glslangValidator ./*.[vfc]??? >log || fail "$shader $variant $(cat log)"
        fi
    done
done

"$shaderc" --header awkward.glsl.h --source awkward.glsl.c "$here/shaders/awkward.glsl"
flags=(-pedantic -Wall -Wextra -Wconversion -Werror -I. -I"$root/include")
cc -std=c11 "${flags[@]}" -c awkward.glsl.c
cc -std=c11 "${flags[@]}" awkward.glsl.o -x c "$here/shaders/use_header.c.in" -o from-c
c++ -std=c++17 "${flags[@]}" awkward.glsl.o -x c++ "$here/shaders/use_header.c.in" -o from-c++
./from-c
./from-c++
