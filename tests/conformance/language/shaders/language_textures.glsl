#include "checks.inc"
#pragma gesso variant atomic ATOMICS
#pragma gesso only gl gles vulkan d3d11 for atomic
#pragma gesso compute

uniform sampler2D ramp;     /* 4 by 2 with a second level; a texel is x + 10 y */
uniform sampler2DArray ramps; /* the same, as an array */
uniform usampler2D numbers; /* (1, 2, 3, 4) */
uniform usampler2D stencil; /* 7 */
uniform sampler2DShadow shadow; /* 4 by 4; 0.25 in the last texel of row 1, else 1 */
layout(r32i) uniform iimage2D plane;              /* 5 by 3 */
layout(rgba8) writeonly uniform image2DArray pile; /* 2 by 4 by 6 */

uint red(usampler2D source) { return texelFetch(source, ivec2(0), 0).r; }
uint red_by_way_of(int unused, usampler2D source) { return red(source); }

void lookups() {
    CHECK(textureSize(ramp, I(1)) == ivec2(2, 1) && textureQueryLevels(ramp) == 2);
    CHECK(texelFetch(ramp, ivec2(I(2), 1), 0).r == 12);
    CHECK(texelFetchOffset(ramp, ivec2(I(2), 1), 0, ivec2(1, -1)).r == 3);
    NEAR(textureLodOffset(ramp, F2(0.375, 0.25), 0, ivec2(1, 1)).r, 12.0);
    NEAR(textureProjLod(ramp, F3(0.75, 1.5, 2), 0).r, 11.0);
    NEAR(textureGrad(ramp, F2(0.375, 0.25), vec2(0.01, 0), vec2(0, 0.01)).r, 1.0);
    NEAR(textureGrad(ramps, F3(0.75, 0.5, 0), vec2(0.5, 0), vec2(0, 1)).r, 51.0);
    CHECK(textureGather(ramp, F2(0.5, 0.5)) == vec4(11, 12, 2, 1));
    CHECK(textureGatherOffset(ramp, F2(0.5, 0.5), ivec2(1, 0)) == vec4(12, 13, 3, 2));
}

void shadows() {
    CHECK(texture(shadow, F3(0.875, 0.375, 0.5)) == 0 && texture(shadow, F3(0.375, 0.625, 0.5)) == 1);
    CHECK(textureOffset(shadow, F3(0.375, 0.625, 0.5), ivec2(2, -1)) == 0);
    CHECK(textureProjOffset(shadow, F4(1.5, 2.5, 2, 4), ivec2(2, -1)) == 0);
    CHECK(textureProj(shadow, F4(1.5, 2.5, 2, 4)) == 1);
}

void images() {
    CHECK(imageSize(plane) == ivec2(5, 3) && imageSize(pile) == ivec3(2, 4, 6));
    imageStore(plane, ivec2(4, 2), ivec4(5));
#ifndef ATOMICS
    CHECK(imageLoad(plane, ivec2(4, 2)).r == 5);
#else
    CHECK(imageAtomicMin(plane, ivec2(4, 2), -3) == 5);
    CHECK(imageAtomicCompSwap(plane, ivec2(4, 2), -3, 8) == -3);
    CHECK(imageLoad(plane, ivec2(4, 2)).r == 8);
#endif
    imageStore(pile, ivec3(1, 3, 5), vec4(1));
}

void main() {
    lookups();
    shadows();
    images();
    CHECK(texelFetch(numbers, ivec2(0), 0) == uvec4(1, 2, 3, 4));
    CHECK(red_by_way_of(0, numbers) == 1u && red_by_way_of(0, stencil) == 7u);
}
