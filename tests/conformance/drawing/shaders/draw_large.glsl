// Echoes 256 bytes of per-draw data, whose first word is the row.
#pragma gesso variant indexed INDEXED

layout(push_constant) uniform Draw { uvec4 words[16]; } draw;

float echo_row() {
    return float(draw.words[0].x);
}

#define PICK(n) found = k / 4u == uint(n) ? draw.words[n] : found;

uint echo_word(uint k) {
#ifdef INDEXED
    uvec4 found = draw.words[k / 4u];
#else
    uvec4 found = uvec4(0);
    PICK(0) PICK(1) PICK(2) PICK(3) PICK(4) PICK(5) PICK(6) PICK(7)
    PICK(8) PICK(9) PICK(10) PICK(11) PICK(12) PICK(13) PICK(14) PICK(15)
#endif
    uint lane = k % 4u;
    return lane == 0u ? found.x : lane == 1u ? found.y : lane == 2u ? found.z : found.w;
}

#pragma gesso vertex
#include "echo_vertex.glsl"

#pragma gesso fragment
#include "echo_fragment.glsl"
