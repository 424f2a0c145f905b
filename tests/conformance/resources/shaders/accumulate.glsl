/* Adds a sampled texture to one storage image, and counts the invocations in another. */
#pragma gesso variant atomic ATOMICS
#pragma gesso only gl gles vulkan d3d11 for atomic

#pragma gesso compute
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) uniform sampler2D addend;
layout(binding = 0, r32f) uniform image2D sums;
layout(binding = 1, r32ui) uniform uimage2D counter;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(sums, at, imageLoad(sums, at) + texelFetch(addend, at, 0));
#ifndef ATOMICS
    if (at == ivec2(0)) {
        imageStore(counter, at, imageLoad(counter, at) + 16u);
    }
#else
    imageAtomicAdd(counter, ivec2(0), 1u);
#endif
}
