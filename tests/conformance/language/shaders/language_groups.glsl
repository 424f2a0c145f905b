/* Threads that work together. Every one of them runs every check. */
#pragma gesso variant unset UNSET
#pragma gesso variant unshared UNSHARED
#pragma gesso variant unprovable UNPROVABLE
#include "checks.inc"
#pragma gesso compute
layout(local_size_x = 8, local_size_y = 4) in;

const int THREADS = 32;
#define THREAD int(gl_LocalInvocationIndex)

layout(push_constant) uniform Draw { int idle_group; int threads; };

layout(binding = 1) coherent buffer Totals {
    int lowest, highest;
    uint float_sum;
    int passed_on[];
} totals;

#ifdef UNSET
struct Cell {
    mat3x2 frame;
    int counts[3];
    bool taken;
};

shared uint single;
shared vec2 fewer[5];
shared int more[9][11];
shared Cell cells[2];

bool is_clean() {
    bool clean = single == 0u && fewer[THREAD % 5] == vec2(0);
    for (int i = 0; i < 99; i++) {
        clean = clean && more[i / 11][i % 11] == 0;
    }
    return clean && cells[THREAD % 2] == Cell(mat3x2(0), int[](0, 0, 0), false);
}

/* It leaves nothing at zero, for the groups and dispatches that come after. */
void main() {
    CHECK(is_clean());
    barrier();
    for (int i = THREAD; i < 99; i += THREADS) {
        more[i / 11][i % 11] = i + 1;
    }
    if (THREAD < 5) {
        fewer[THREAD] = vec2(THREAD + 1);
    }
    if (THREAD == 7) {
        single = 1u;
        cells[0] = cells[1] = Cell(mat3x2(1, 2, 3, 4, 5, 6), int[](7, 8, 9), true);
        cells[0].counts[I(3)] = 10;
    }
    barrier();
    CHECK(single == 1u && fewer[I(5)].x == 5 && fewer[I(-1)].x == 1);
    CHECK(more[0][I(11)] == 11 && more[I(9)][I(-1)] == 89);
    CHECK(cells[0].counts[2] == 10 && cells[I(2)].frame[U(3u)] == vec2(5, 6));
}
#elif defined(UNSHARED)
/* With no shared memory on either side of it, a barrier must still make the threads wait. */
void main() {
    int opposite = THREADS - 1 - THREAD;
    totals.passed_on[THREAD] = THREAD + 1;
    memoryBarrierBuffer();
    barrier();
    CHECK(totals.passed_on[opposite] == opposite + 1);
    totals.passed_on[THREADS + THREAD] = THREAD + 2;
    groupMemoryBarrier();
    barrier();
    CHECK(totals.passed_on[THREADS + opposite] == opposite + 2);
    atomicAdd(totals.highest, 1);
    barrier();
    CHECK(atomicAdd(totals.highest, 0) == THREADS);
}
#elif defined(UNPROVABLE)
/* The threads of a group agree on each branch here, but no compiler can tell that they do. */
shared int ring[THREADS];
shared int agreed;

int take_from_neighbour(int given, out bool took) {
    took = false;
    if (given < 0) {
        return 0;
    }
    ring[THREAD] = given;
    barrier();
    given = ring[(THREAD + 1) % THREADS];
    barrier();
    took = true;
    return given;
}

void main() {
    if (gl_GlobalInvocationID.x >= 8 * idle_group) {
        return;
    }
    int group = int(gl_WorkGroupID.x), value = THREAD, turns = 0;
    bool took;
    for (int i = 0; i < totals.highest + group; i++) {
        if (i == totals.lowest) {
            continue;
        }
        value = take_from_neighbour(value, took);
        turns += int(took);
    }
    CHECK(turns == 2 + group && value == (THREAD + turns) % THREADS);
    CHECK(take_from_neighbour(-1 - THREAD, took) == 0 && !took);
    do {
        agreed = totals.highest;
        barrier();
        turns -= agreed;
        barrier();
    } while (turns > 0);
    CHECK(turns == (group == 2 ? -2 : group - 1));
}
#else
shared float tile[4][8];
shared int sums[THREADS];
shared ivec2 extremes;

void transpose_tile() {
    uvec2 own = gl_LocalInvocationID.xy;
    tile[own.y][own.x] = 10 * own.y + own.x;
    barrier();
    CHECK(tile[THREAD % 4][THREAD / 4] == 10 * (THREAD % 4) + THREAD / 4);
    CHECK(tile[3][2] == 32 && tile[I(1)][I(6)] == 16);
}

void reduce() {
    sums[THREAD] = THREAD * THREAD;
    for (int reach = THREADS / 2; reach > 0; reach /= 2) {
        barrier();
        if (THREAD < reach) {
            sums[THREAD] += sums[THREAD + reach];
        }
    }
    barrier();
    CHECK(sums[0] == 10416);
    barrier();
}

void sum_prefixes(int count) {
    sums[THREAD] = THREAD + 1;
    for (int reach = 1; reach < count; reach *= 2) {
        barrier();
        int before = THREAD >= reach ? sums[THREAD - reach] : 0;
        barrier();
        sums[THREAD] += before;
    }
    CHECK(sums[THREAD] == (THREAD + 1) * (THREAD + 2) / 2);
}

void find_extremes() {
    atomicMin(extremes.x, 20 - THREAD);
    atomicMax(extremes.y, 20 - THREAD);
    atomicMin(totals.lowest, THREAD - 9 - int(gl_WorkGroupID.x));
    atomicMax(totals.highest, THREAD - 9 - int(gl_WorkGroupID.x));
    barrier();
    CHECK(extremes == ivec2(-11, 20));
}

void add_float(float value) {
    uint expected, found = 0u;
    do {
        expected = found;
        uint sum = floatBitsToUint(uintBitsToFloat(expected) + value);
        found = atomicCompSwap(totals.float_sum, expected, sum);
    } while (found != expected);
}

void main() {
    if (gl_WorkGroupID.x == idle_group) {
        return;
    }
    transpose_tile();
    reduce();
    sum_prefixes(threads);
    find_extremes();
    add_float(0.25 * THREAD);
}
#endif
