// Stirs one buffer into another, or a texture into a storage image.
#include "stir.glsl"

layout(push_constant) uniform Draw { uint salt; uint entry; uint mask; float depth; } draw;

#pragma gesso variant image IMAGE

#pragma gesso compute
layout(local_size_x = 1) in;
#ifdef IMAGE
layout(binding = 0) uniform Tint { uvec4 words; } tint;
layout(binding = 0) uniform sampler2D image;
layout(binding = 1, rgba8) uniform writeonly image2D canvas;
#else
layout(binding = 0) readonly buffer Source { uint words[]; } source;
layout(binding = 1) buffer Target { uint words[]; } target;
#endif

void main() {
    uvec3 group = gl_WorkGroupID;
    uint index = group.x + 4u * group.y + 16u * group.z;
    uint word = stir(index, draw.salt);
#ifdef IMAGE
    word = stir(word, word_of(textureLod(image, place_in(word), level_in(word))));
    imageStore(canvas, ivec2(group.xy), color_of(stir(word, tint.words.w)));
#else
    word = stir(stir(word, source.words[draw.entry]), target.words[index]);
    target.words[index] = word & draw.mask;
#endif
}
