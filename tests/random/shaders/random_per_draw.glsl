// The sampled variant of random_point.glsl, with a texture that changes from draw to draw.
#include "stir.glsl"

layout(push_constant) uniform Draw { uint salt; uint entry; uint mask; float depth; } draw;

#pragma gesso per_draw image

#pragma gesso vertex
layout(location = 0) in uint first;
layout(location = 1) in uint second;
layout(location = 0) flat out uint word;

void main() {
    uint mixed = stir(stir(first, draw.salt), second);
    word = mixed;
    gl_Position = position_of(mixed, draw.depth);
}

#pragma gesso fragment
layout(location = 0) flat in uint word;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Tint { uvec4 words; } tint;
layout(binding = 0) uniform sampler2D image;

void main() {
    uint mixed = stir(word, word_of(textureLod(image, place_in(word), level_in(word))));
    color = color_of(stir(mixed, tint.words.w) & draw.mask);
}
