#!/usr/bin/env bash
# --wgsl, with the real Tint, on what it would refuse or get wrong as it is written.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"
unpack=$2
tint=$3

# accepted ARGUMENT...: of gesso-shaderc. Tint must also take the text once Gesso has edited it.
accepted() {
    rm -f ./*.wgsl
    "$shaderc" --wgsl "$tint" --blob blob "$@" || fail "$*"
    "$unpack" <blob
    for module in ./*.wgsl; do
        "$tint" --format wgsl "$module" >log 2>&1 || fail "$* $(<log)"
    done
}

# fragment DECLARATIONS STATEMENTS: they can use the vectors `given`, `whole` and `color`.
fragment() {
    cat >test.glsl <<END
#pragma gesso no_merge
#pragma gesso vertex
in vec4 position;
out vec4 given;
flat centroid out ivec4 whole;
void main() { gl_Position = given = position; whole = ivec4(position); }
#pragma gesso fragment
in vec4 given;
flat centroid in ivec4 whole;
out vec4 color;
$1
void main() { $2 }
END
    accepted test.glsl
}

# compute DECLARATIONS STATEMENTS: they can use the number `own`.
compute() {
    echo "layout(local_size_x = 4) in; $1 void main() { uint own = gl_LocalInvocationIndex; $2 }" \
        >test.comp
    accepted test.comp
}

has() {
    grep -qE "$1" ./*.wgsl || fail "no /$1/ in: $(cat ./*.wgsl)"
}

lacks() {
    ! grep -E "$1" ./*.wgsl || fail "it has /$1/"
}

# repeated COUNT TEXT: with each @ as the number of the turn.
repeated() {
    for ((turn = 0; turn < $1; turn++)); do
        printf '%s' "${2//@/$turn}"
    done
}

for shader in "$here"/shaders/*.glsl; do
    accepted "$shader"
done
accepted --variant unprovable "$root/tests/conformance/language/shaders/language_groups.glsl"
has 'workgroupUniformLoad'

# The bindings of shader_blob.h, and the access of each kind of storage.
compute 'layout(binding = 2) uniform Given { vec2 at; };
    layout(binding = 3) uniform sampler2D sampled;
    layout(binding = 4) uniform sampler2D fetched;
    layout(binding = 1) readonly buffer Source { vec4 source[]; };
    layout(binding = 5, rgba8) uniform image2D stored;' \
    'imageStore(stored, ivec2(0), texture(sampled, at) + texelFetch(fetched, ivec2(0), 0) + source[own]);'
has '@group\(0u\) @binding\(2u\) var<uniform>'
has '@group\(1u\) @binding\(3u\) var \w+ : texture_2d<f32>'
has '@group\(1u\) @binding\(35u\) var \w+ : sampler;'
lacks '@binding\(36u\)'
has '@group\(1u\) @binding\(17u\) var<storage, read>'
has '@group\(1u\) @binding\(21u\) var \w+ : texture_storage_2d<rgba8unorm, write>'
has ': array<vec4<f32>>' # an ordinary buffer keeps its vectors

# What WGSL would work out as it compiles, and refuse.
fragment 'layout(constant_id = 0) const int ZERO = 0;' \
    'color = clamp(given, 2.0, 1.0) + smoothstep(1.0, 1.0, given) + ldexp(given, ivec4(200));
    color += 1.0 / 0.0 + bitfieldExtract(whole, 30, 8) + whole / ZERO + (uint(ZERO) - 1u);'

fragment 'uniform sampler2DArray layers; uniform sampler2DShadow shadow;' \
    'color = textureGatherOffset(layers, given.xyz, ivec2(20, -30), 1);
    color += textureProjGradOffset(shadow, given, vec2(0), vec2(0), ivec2(1, -2));'
has 'vec2<i32>\(1i, -2i\)'

fragment 'struct Turn { mat2x3 by; }; uniform Given { layout(row_major) Turn turn; };
    void take(out Turn taken) { taken = turn; }' 'Turn own; take(own); color.xyz = own.by[1];'

fragment 'struct One { float x; }; struct Twin { float x; };' \
    'One ones[2] = One[](One(3), One(4)); Twin twin = Twin(given.x); color.x = ones[whole.x].x + twin.x;'

fragment '' "$(repeated 200 'if (whole.x == @) color = given * @; else ') discard;"
fragment '' 'switch (whole.x) { case 0: color++; case 1: if (given.x > 0) discard; default: discard; }'
fragment '' "color = $(repeated 1000 'given * @ + ') given;"
for depth in 24 32 55; do
    fragment '' "$(repeated "$depth" 'for (int i@ = 0; i@ < whole.x; i@++) ')
        color = $(repeated 100 '-(') color $(repeated 100 ')');"
done

# glslang gives the shared arrays the type of those in the buffer.
compute 'buffer Bins { uint bins[4], more[4]; }; shared uint counts[4], copy[4];' \
    'atomicAdd(bins[own], more[own]); atomicAdd(counts[own], copy[own]); copy = counts; more = bins;'
compute 'buffer Gaps { layout(offset = 32) vec3 late; layout(offset = 4) float early; };' \
    'late[own] = early;'
