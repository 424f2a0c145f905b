/* Loads and stores of one thread, and of whole arrays, in blocks. */
#include "checks.inc"
#pragma gesso compute

struct Pair {
    float first;
    ivec2 second;
};

struct Table {
    float weight;
    uint cells[2][3];
};

layout(push_constant) uniform Draw { Pair drawn[2]; }; /* 1, (2, 3), 4, (5, 6) */

/* Each float of these two blocks is its own offset in words. */
layout(binding = 0) uniform Ramp {
    layout(row_major) mat4 bones[2];
    vec4 spots[2];
    vec4 after;
} ramp;

layout(binding = 1) readonly buffer Source {
    vec4 grid[2][2];
    vec2 points[2];
    mat2 turns[][2];
} source;

layout(binding = 2) buffer Work {
    vec4 floats[3];
    uvec4 words;
    Table table;
    Pair pairs[2];
    int inner[2];
    int guard;
    float speed;
    float constants[4];
    ivec2 rows[][2];
} work;

layout(binding = 3) buffer Tail { int stated[2]; } tail; /* of four */

vec4 second_column(mat4 all[2]) { return all[I(1)][1]; }
vec4[2][2] whole_grid() { return source.grid; }
mat2[2] turns(int row) { return source.turns[row]; }

void loads() {
    CHECK(second_column(ramp.bones) == vec4(17, 21, 25, 29));
    CHECK(ramp.spots[I(2)].x == 36 && ramp.spots[I(-1)].x == 32 && ramp.spots[0][I(4)] == 35);
    CHECK(ramp.bones[I(2)][I(4)][I(-1)] == 19 && ramp.after.x == 40);
    vec4 grid[2][2] = whole_grid();
    CHECK(grid[1][1] == vec4(12, 13, 14, 15) && grid[I(1)][0].y == 9);
    vec2 points[2] = source.points;
    CHECK(points[1] == vec2(18, 19) && source.points[I(2)].x == 18);
    CHECK(turns(I(1))[1] == mat2(32, 33, 34, 35));
    Pair pair = I(1) == 0 ? Pair(0, ivec2(0)) : drawn[1];
    CHECK(pair == Pair(4, ivec2(5, 6)) && drawn[I(2)].first == 4 && drawn[I(-1)].first == 1);
}

void set_start() { work.floats[0].xy = vec2(0.5); }

/* The program reads all of these back, since a compiler may answer a load from an earlier store. */
void neighbouring_stores() {
    work.floats[0].zw = vec2(2, 3);
    work.floats[1].x = 4;
    set_start();
    work.floats[1].zw = vec2(6, 7);
    work.floats[2].xy = vec2(8);
    work.floats[2].wxyz += vec4(11, 0, 1, 10);
    work.words.yz += uvec2(21u);
    work.words.y += 0u;
    CHECK(work.floats[2] == vec4(8, 9, 10, 11) && work.words == uvec4(0, 21, 21, 0));
    CHECK(modf(F(5.5), work.floats[1].y) == 0.5);
    uvec2 high;
    umulExtended(uvec2(U(2u), 3), uvec2(4, 5), high, work.words.wx);
}

void whole_stores() {
    work.table.cells[1] = uint[](7u, 0x80000000u, 9u);
    work.rows[2] = ivec2[](ivec2(1, -2), ivec2(3, -4));
    work.pairs[1] = drawn[0];
    work.pairs[0] = I(1) == 0 ? work.pairs[0] : work.pairs[1];
    uint cells[3] = work.table.cells[I(1)];
    CHECK(cells[1] == 0x80000000u && work.rows[I(2)][1].y == -4 && work.pairs[0].second.y == 3);
}

void single_stores() {
    work.speed = -work.speed;
    work.constants = float[](1, -0.0625, 16777216, -3);
    work.inner[I(2)] = 5;
    tail.stated[I(3)] = 6;
    switch (3) {
    case -1:
    default:
        atomicOr(work.inner[0], 0x70000001);
    }
    int turn = 0;
    while (turn++ < work.rows.length()) {
        if (!isinf(ramp.after.x)) {
            work.table.cells[0][2] += 2u;
        }
    }
}

void main() {
    loads();
    neighbouring_stores();
    whole_stores();
    single_stores();
}
