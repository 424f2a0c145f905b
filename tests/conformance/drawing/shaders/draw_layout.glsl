// Echoes, as whole numbers in order of declaration, members that std140 and std430 place unalike.
#pragma gesso variant block FROM_BLOCK

struct Inner { vec2 pair; float single; };
struct Outer { float before; Inner inner[2]; int after; };

#define MEMBERS \
    vec3 triple; float fourth; float floats[3]; vec2 pairs[2]; mat3 basis; \
    Outer outer; ivec3 ints; uint count; mat2 turn; float row;

layout(binding = 2) uniform Block { MEMBERS } block;
layout(push_constant) uniform Draw { MEMBERS } draw;

#ifdef FROM_BLOCK
#define SOURCE block
#else
#define SOURCE draw
#endif

float echo_row() {
    return draw.row;
}

#define ONE(value) found = k == next++ ? int(value) : found;
#define TWO(value) ONE(value.x) ONE(value.y)
#define THREE(value) TWO(value) ONE(value.z)

uint echo_word(uint k) {
    int found = 0;
    uint next = 0u;
    THREE(SOURCE.triple) ONE(SOURCE.fourth)
    ONE(SOURCE.floats[0]) ONE(SOURCE.floats[1]) ONE(SOURCE.floats[2])
    TWO(SOURCE.pairs[0]) TWO(SOURCE.pairs[1])
    THREE(SOURCE.basis[0]) THREE(SOURCE.basis[1]) THREE(SOURCE.basis[2])
    ONE(SOURCE.outer.before)
    TWO(SOURCE.outer.inner[0].pair) ONE(SOURCE.outer.inner[0].single)
    TWO(SOURCE.outer.inner[1].pair) ONE(SOURCE.outer.inner[1].single)
    ONE(-SOURCE.outer.after)
    THREE(-SOURCE.ints) ONE(SOURCE.count)
    TWO(SOURCE.turn[0]) TWO(SOURCE.turn[1])
    return uint(found);
}

#pragma gesso vertex
#include "echo_vertex.glsl"

#pragma gesso fragment
#include "echo_fragment.glsl"
