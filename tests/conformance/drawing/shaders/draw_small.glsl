// Echoes per-draw data that fills less than one vector.
layout(push_constant) uniform Draw { float row; int negative; uint large; } draw;

float echo_row() {
    return draw.row;
}

uint echo_word(uint k) {
    return k == 0u ? uint(draw.row) : k == 1u ? uint(draw.negative) : draw.large;
}

#pragma gesso vertex
#include "echo_vertex.glsl"

#pragma gesso fragment
#include "echo_fragment.glsl"
