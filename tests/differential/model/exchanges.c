/*
 * Derivatives and subgroup operations on values that differ between threads. The evaluator follows
 * one thread, so each of these is written as a round trip: it makes its operand differ by the
 * thread, exchanges that, and takes out what the threads added. Only a right exchange gives the
 * operand back, and then all threads have one value again.
 */
#include "doubt.h"
#include "operations.h"

#include <stdlib.h>

/* What a thread knows of its place in a quad of pixels, and among a subgroup's active threads. */
const char exchange_declarations[] = "#define X gl_FragCoord.x\n"
                                     "#define Y gl_FragCoord.y\n"
                                     "#define PIXEL (int(X) + 2 * int(Y))\n"
                                     "#define LANE gl_SubgroupInvocationID\n"
                                     "#define ACTIVE subgroupBallot(true)\n"
                                     "#define FIRST subgroupBallotFindLSB(ACTIVE)\n"
                                     "#define LAST subgroupBallotFindMSB(ACTIVE)\n"
                                     "#define COUNT int(subgroupBallotBitCount(ACTIVE))\n"
                                     "#define RANK int(subgroupBallotExclusiveBitCount(ACTIVE))\n";

/* Nothing on the way may round or wrap, or the threads would be left with different values. */
static cell round_trip(cell *x) {
    if (x->kind != FLOAT) {
        doubt_unless(llabs(integer_in(*x)) < 1 << 20);
        return *x;
    }
    real added = product(sum(x->real, exactly(4)), exactly(3.75));
    real back = sum(x->real, difference(added, added));
    certain_value(back);
    return float_cell(back);
}

#define TRIP(among, feature, value) \
    .each = round_trip, .threads = (among), .needs = (feature), .macro = "(a) (" value ")"
#define NUMBER "Tn Tn:-64..64", "fiu"
#define INTEGER "Tn Tn:-64..64", "iu"

const operation exchanges[] = {
    {"across", "fn fn", TRIP(QUAD, 0, "dFdx((a) * X)")},
    {"down", "fn fn", TRIP(QUAD, 0, "dFdy((a) * Y)")},
    {"fine_across", "fn fn", TRIP(QUAD, FINE_DERIVATIVES, "dFdxFine((a) * X * Y) - (a) * (Y - 1)")},
    {"fine_down", "fn fn", TRIP(QUAD, FINE_DERIVATIVES, "dFdyFine((a) * X * Y) - (a) * (X - 1)")},
    {"fine_width", "fn fn",
     TRIP(QUAD, FINE_DERIVATIVES, "fwidthFine((a) * X * Y) - abs(a) * (X + Y) + (a)")},
    {"swap_across", NUMBER,
     TRIP(QUAD, SUBGROUPS, "subgroupQuadSwapHorizontal((a) + PIXEL) - (PIXEL ^ 1)")},
    {"swap_down", NUMBER,
     TRIP(QUAD, SUBGROUPS, "subgroupQuadSwapVertical((a) + PIXEL) - (PIXEL ^ 2)")},
    {"swap_corners", NUMBER,
     TRIP(QUAD, SUBGROUPS, "subgroupQuadSwapDiagonal((a) + PIXEL) - (PIXEL ^ 3)")},
    {"quad_broadcast", NUMBER,
     TRIP(QUAD, SUBGROUPS, "subgroupQuadBroadcast((a) + int(LANE % 4), 2) - 2")},
    {"group_elect", "b1 b1", TRIP(GROUP, SUBGROUPS, "(a) == (subgroupElect() == (RANK == 0))")},
    {"group_all", "b1 b1", TRIP(GROUP, SUBGROUPS, "subgroupAll(any(bvec2(a, RANK > 0)))")},
    {"group_any", "b1 b1", TRIP(GROUP, SUBGROUPS, "subgroupAny(all(bvec2(a, RANK == 0)))")},
    {"group_equal", "b1 b1",
     TRIP(GROUP, SUBGROUPS, "!subgroupAllEqual(int(a) * RANK) != all(bvec2(a, COUNT == 1))")},
    {"group_sum", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupAdd((a) + 1) - (a) * (COUNT - 1) - COUNT")},
    {"group_sum_through", NUMBER, TRIP(GROUP, SUBGROUPS, "subgroupInclusiveAdd(a) - (a) * RANK")},
    {"group_sum_before", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupExclusiveAdd(a) - (a) * (RANK - 1)")},
    {"group_product", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupMul(((a) - 1) * int(RANK == 0) + 1)")},
    {"group_min", NUMBER, TRIP(GROUP, SUBGROUPS, "subgroupMin((a) + RANK)")},
    {"group_max", NUMBER, TRIP(GROUP, SUBGROUPS, "subgroupMax((a) + RANK) - (COUNT - 1)")},
    {"group_and", INTEGER, TRIP(GROUP, SUBGROUPS, "subgroupAnd((a) | -int(RANK > 0))")},
    {"group_or", INTEGER, TRIP(GROUP, SUBGROUPS, "subgroupOr((a) & -int(RANK == 0))")},
    {"group_xor", INTEGER,
     TRIP(GROUP, SUBGROUPS, "subgroupXor((a) ^ 1) ^ (a) * (1 - COUNT % 2) ^ COUNT % 2")},
    {"group_first", NUMBER, TRIP(GROUP, SUBGROUPS, "subgroupBroadcastFirst((a) + RANK)")},
    {"group_shuffle", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupShuffle((a) + RANK, LAST) - (COUNT - 1)")},
    {"group_shuffle_xor", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupShuffleXor((a) + RANK, LANE ^ FIRST)")},
    {"group_shuffle_up", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupShuffleUp((a) + RANK, LANE - FIRST)")},
    {"group_shuffle_down", NUMBER,
     TRIP(GROUP, SUBGROUPS, "subgroupShuffleDown((a) + RANK, LAST - LANE) - (COUNT - 1)")},
    {0}};
