#include "checks.inc"
#pragma gesso compute
layout(local_size_x = 4) in;

struct Light {
    float power;
    vec2 at; /* at 8, where HLSL's own rules would put it at 4 */
};

layout(binding = 0) uniform Scene {
    float weights[2];
    Light lights[2];
    layout(row_major) mat2x3 turn;
    bool lit;
} scene;

layout(binding = 1) readonly buffer Source {
    uint count;
    Light lights[];
} source;

layout(binding = 2) coherent buffer Work {
    int lowest, highest, swapped;
    uint sum, bits, unsigned_highest;
    layout(row_major) mat3 turn;
    ivec4 lanes;
    Light copies[];
} work;

shared ivec4 lanes;
shared int lowest;
shared Light lights[4];

void contribute(int lane) {
    atomicMin(work.lowest, 1 - lane);
    atomicMax(work.highest, lane - 2);
    atomicMax(work.unsigned_highest, uint(lane - 2));
    atomicAdd(work.sum, lane);
    atomicOr(work.bits, 1u << lane);
    atomicMin(lowest, 1 - lane);
    work.lanes[lane] = -lane;
    lanes[lane] = 10 + lane;
    lights[lane] = source.lights[lane % 2];
}

void check_results() {
    CHECK(work.lowest == -2 && work.highest == 1 && work.unsigned_highest == 0xFFFFFFFFu);
    CHECK(work.sum == 6u && atomicXor(work.bits, 1u) == 15u && atomicAnd(work.bits, 7u) == 14u);
    CHECK(atomicCompSwap(work.swapped, 1, 9) == 0 && atomicCompSwap(work.swapped, 0, -4) == 0);
    CHECK(atomicExchange(work.swapped, 5) == -4 && atomicAdd(work.swapped, -6) == 5);
    CHECK(work.lanes == ivec4(0, -1, -2, -3) && lanes == ivec4(10, 11, 12, 13) && lowest == -2);
    CHECK(lights[3].at == vec2(5, 6));
}

void check_layouts() {
    CHECK(scene.weights[I(1)] == 2 && scene.lit);
    Light light = scene.lights[I(1)];
    CHECK(light.power == 6 && light.at == vec2(7, 8) && scene.lights[0].at[I(1)] == 5);
    CHECK(scene.turn == mat2x3(1, 3, 5, 2, 4, 6) && scene.turn[I(1)][I(2)] == 6);
    CHECK(source.lights.length() == 2 && work.copies.length() == 3);
    work.copies[I(2)] = light;
    work.turn = mat3(F3(1, 2, 3), F3(4, 5, 6), F3(7, 8, 9));
    CHECK(work.copies[2].at.y == 8 && work.turn[I(1)] == vec3(4, 5, 6));
}

void main() {
    if (gl_LocalInvocationIndex == 0) {
        lowest = 0;
    }
    barrier();
    contribute(int(gl_LocalInvocationID.x));
    groupMemoryBarrier();
    barrier();
    if (gl_GlobalInvocationID.x == 0) {
        check_results();
        check_layouts();
    }
}
