/* Writes (x, y, z, mark) to each texel of a storage image. */
layout(push_constant) uniform Draw { uint mark; } draw;

#pragma gesso variant array IMAGE=image2DArray
#pragma gesso variant volume IMAGE=image3D

#pragma gesso compute
layout(local_size_x = 1) in;
#ifdef IMAGE
layout(binding = 3, rgba8) uniform writeonly IMAGE target;
#define AT ivec3(gl_GlobalInvocationID)
#else
layout(binding = 3, rgba8) uniform writeonly image2D target;
#define AT ivec2(gl_GlobalInvocationID.xy)
#endif

void main() {
    imageStore(target, AT, vec4(uvec4(gl_GlobalInvocationID, draw.mark)) / 255.0);
}
