// Echoes a word from each uniform slot, and then words spread over the largest block there can be.
layout(binding = 0) uniform A { uvec4 word; } a;
layout(binding = 1) uniform B { uvec4 word; } b;
layout(binding = 2) uniform C { uvec4 word; } c;
layout(binding = 3) uniform D { uvec4 word; } d;
layout(binding = 4) uniform E { uvec4 word; } e;
layout(binding = 5) uniform Largest { uvec4 rows[1024]; } largest;
layout(push_constant) uniform Draw { vec4 row; } draw;

float echo_row() {
    return draw.row.x;
}

uint echo_word(uint k) {
    uint far = largest.rows[k * 16u + 15u].w;
    return k == 0u ? a.word.x : k == 1u ? b.word.x : k == 2u ? c.word.x : k == 3u ? d.word.x :
           k == 4u ? e.word.x : far;
}

#pragma gesso vertex
#include "echo_vertex.glsl"

#pragma gesso fragment
#include "echo_fragment.glsl"
