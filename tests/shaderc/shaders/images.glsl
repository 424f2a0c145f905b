/* Images and blocks in forms that OpenGL ES 3.1 lacks. */
#pragma gesso variant narrow NARROW
#pragma gesso compute

layout(rgba8) coherent restrict uniform image2D both;
layout(rgba16ui) uniform uimage3D only_read;
layout(rgba16f) uniform image2DArray only_written;
#ifdef NARROW
layout(rg8i) uniform iimage2D pairs;
layout(r11f_g11f_b10f) writeonly uniform image2D packed_colors;
#endif

buffer Gaps {
    layout(offset = 52) float late;
    layout(offset = 4) uint early;
    layout(offset = 64, align = 64) vec2 rest[];
};
layout(std140) readonly buffer Wide {
    float first[2];
    layout(offset = 100) float second;
};

void main() {
    ivec3 at = ivec3(gl_GlobalInvocationID);
    imageStore(both, at.xy, imageLoad(both, at.yx) + imageSize(both).x);
    imageStore(only_written, at, imageLoad(only_read, at));
#ifdef NARROW
    imageStore(pairs, at.xy, imageLoad(pairs, at.yx));
    imageStore(packed_colors, at.xy, vec4(1));
#endif
    rest[rest.length() - 1] = vec2(late + early, first[1] + second);
}
