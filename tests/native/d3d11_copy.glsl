// Copies a buffer's first word to an image's first texel, and counts that in another buffer.
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer Source { uint word; } source;
layout(binding = 1) buffer Count { uint times; } count;
layout(binding = 2, r32ui) uniform writeonly uimage3D target;

void main() {
    imageStore(target, ivec3(0), uvec4(source.word));
    count.times += 1u;
}
