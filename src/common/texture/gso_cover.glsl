// One triangle over a whole image, with a variant for each gso_cover_kind of cover.h.
#pragma gesso no_merge
#pragma gesso variant halving_mip HALVING_MIP
#pragma gesso variant mip_of_volume MIP_OF_VOLUME
#pragma gesso variant uint FILL=uvec4
#pragma gesso variant sint FILL=ivec4
#pragma gesso variant layer LAYER
#pragma gesso variant face FACE
#pragma gesso variant resolve RESOLVE

layout(push_constant) uniform Draw {
    uvec4 value;
    vec2 texel_size;
} draw;

#pragma gesso vertex
void main() {
    // Every vertex past the third is the first corner again, so such a triangle draws nothing.
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0, 1);
}

#pragma gesso fragment
#ifdef FILL
layout(location = 0) out FILL color;
#else
layout(location = 0) out vec4 color;
#endif

#if defined(FILL)
void main() {
    color = FILL(draw.value);
}

#elif defined(LAYER)
layout(binding = 0) uniform sampler2DArray source;

void main() {
    color = texelFetch(source, ivec3(gl_FragCoord.xy + draw.value.yz, 0), 0);
}

#elif defined(FACE)
layout(binding = 0) uniform samplerCube source;

void main() {
    uint face = draw.value.x;
    vec2 at = (gl_FragCoord.xy + draw.value.yz) / float(draw.value.w) * 2.0 - 1.0;
    float side = face % 2u == 0u ? 1.0 : -1.0;
    vec3 direction = face < 2u   ? vec3(side, -at.y, -side * at.x)
                     : face < 4u ? vec3(at.x, side, side * at.y)
                                 : vec3(side * at.x, -at.y, side);
    color = textureLod(source, direction, 0.0);
}

#elif defined(RESOLVE)
layout(binding = 0) uniform sampler2DMS source;

void main() {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(draw.value.x); i++) {
        sum += texelFetch(source, ivec2(gl_FragCoord.xy), i);
    }
    // A pass has only one of the two. One shader for both keeps every program smaller.
    color = sum / float(draw.value.x);
    gl_FragDepth = sum.r;
}

#elif defined(HALVING_MIP)
layout(binding = 0) uniform sampler2DArray source;

// Where sizes halve exactly, one filtered sample between four texels is their mean.
void main() {
    color = texture(source, vec3(gl_FragCoord.xy * draw.texel_size, 0.0));
}

#else
#ifdef MIP_OF_VOLUME
layout(binding = 0) uniform sampler3D source;
#else
layout(binding = 0) uniform sampler2DArray source;
#endif

// Along one axis, a texel covers two above it, or parts of three if their number is odd.
float share(int size, int texel, int tap) {
    int half_size = size >> 1;
    int covered = tap == 0 ? half_size - texel : tap == 1 ? half_size : texel + 1;
    return size == 1 ? 1.0 : (size & 1) == 0 ? 0.5 : float(covered) / float(size);
}

// The size is no uniform, since lavapipe 22 would then compile the loops anew for each value.
vec4 area_mean() {
    ivec3 size = textureSize(source, 0);
#ifndef MIP_OF_VOLUME
    size.z = 1;
#endif
    ivec3 texel = ivec3(gl_FragCoord.xy, draw.value.x);
    ivec3 taps = min(size, 2 + (size & 1));
    vec4 sum = vec4(0.0);
    for (int z = 0; z < taps.z; z++) {
        for (int y = 0; y < taps.y; y++) {
            float row_share = share(size.z, texel.z, z) * share(size.y, texel.y, y);
            for (int x = 0; x < taps.x; x++) {
                vec4 above = texelFetch(source, 2 * texel + ivec3(x, y, z), 0);
                sum += row_share * share(size.x, texel.x, x) * above;
            }
        }
    }
    return sum;
}

void main() {
    color = area_mean();
}
#endif
