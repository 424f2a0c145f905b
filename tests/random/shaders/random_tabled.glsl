// As random_point.glsl, with so much per-draw data that merged draws find it in a table.
#include "stir.glsl"

layout(push_constant) uniform Draw {
    uint salt;
    uint entry;
    uint mask;
    float depth;
    uvec4 rows[15];
} draw;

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

void main() {
    color = color_of(stir(word, draw.rows[draw.entry].y) & draw.mask);
}
