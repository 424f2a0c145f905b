// Any two words are a vertex: a point whose place and colour depend on all that the draw reads.
#include "stir.glsl"

layout(push_constant) uniform Draw { uint salt; uint entry; uint mask; float depth; } draw;

#pragma gesso variant counted COUNTED
#pragma gesso variant sampled SAMPLED
#pragma gesso variant layered LAYERED
#pragma gesso variant stored STORED

#pragma gesso vertex
layout(location = 0) in uint first;
layout(location = 1) in uint second;
layout(location = 0) flat out uint word;

void main() {
    uint mixed = stir(stir(first, draw.salt), second);
#ifdef COUNTED
    mixed = stir(stir(mixed, uint(gl_VertexIndex)), uint(gl_InstanceIndex));
#endif
    word = mixed;
    gl_Position = position_of(mixed, draw.depth);
}

#pragma gesso fragment
layout(location = 0) flat in uint word;
layout(location = 0) out vec4 color;
#if defined(SAMPLED)
layout(binding = 0) uniform Tint { uvec4 words; } tint;
layout(binding = 0) uniform sampler2D image;
#elif defined(LAYERED)
layout(binding = 0) uniform sampler2DArray layers;
#elif defined(STORED)
layout(binding = 0) readonly buffer Source { uint words[]; } source;
#endif

void main() {
    uint mixed = word;
#if defined(SAMPLED)
    mixed = stir(mixed, word_of(textureLod(image, place_in(word), level_in(word))));
    mixed = stir(mixed, tint.words.w);
#elif defined(LAYERED)
    vec3 place = vec3(place_in(word), float((word >> 20) & 7u));
    mixed = stir(mixed, word_of(textureLod(layers, place, level_in(word))));
#elif defined(STORED)
    mixed = stir(mixed, source.words[draw.entry]);
#endif
    color = color_of(mixed & draw.mask);
}
