/* Layouts and atomics for which WGSL has no types. */
#include "checks.inc"
layout(local_size_x = 4) in;

struct Bin {
    float weight;
    uint count;
};

layout(std140, binding = 1) buffer Padded {
    Bin bins[2];
    Bin spare;
    mat2 frame;
} padded;

/* It is bound with two items, and so ends before its next row. */
layout(binding = 2) readonly buffer List {
    vec4 bounds;
    uint items[];
} list;

shared Bin totals;

void main() {
    uint lane = gl_LocalInvocationIndex;
    atomicAdd(padded.bins[lane % 2].count, lane + 1);
    atomicAdd(totals.count, list.items[lane % 2]);
    padded.frame[lane / 2][lane % 2] = lane + 1;
    groupMemoryBarrier();
    barrier();
    if (lane == 0) {
        padded.spare = padded.bins[1];
        Bin copy = totals;
        CHECK(copy.count == 22u && copy.weight == 0);
        CHECK(list.items.length() == 2 && list.bounds == vec4(0));
        CHECK(padded.frame == mat2(1, 2, 3, 4));
    }
}
