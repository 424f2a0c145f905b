/* Constants and negated values, stored to images of one channel. */
#pragma gesso compute

layout(binding = 0, r32f) uniform image2D reals;
layout(binding = 1, r32ui) uniform uimage2D counts;

void main() {
    imageStore(reals, ivec2(0), vec4(-2.5));
    imageStore(reals, ivec2(1, 0), -imageLoad(reals, ivec2(0)));
    imageStore(counts, ivec2(0), uvec4(0xFFFFFFF0u, 1, 2, 3));
    imageStore(counts, ivec2(1, 0), uvec4(1));
}
