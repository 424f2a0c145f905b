/* The functions of integers, and those that take floats as well. */
#include "doubt.h"
#include "operations.h"

#include <math.h>

static cell absolute(cell *x) {
    if (x->kind == INT) {
        return integer_cell(INT, integer_in(*x) < 0 ? -integer_in(*x) : x->bits);
    }
    doubt_unless(isfinite(x->real.value));
    real positive = x->real;
    positive.value = fabs(positive.value);
    return float_cell(positive);
}

static cell sign_of(cell *x) {
    return nearest_cell(x->kind, order_of(*x, nearest_cell(x->kind, 0)));
}

static cell minimum(cell *x) {
    return x->kind == FLOAT ? float_cell(least(x[0].real, x[1].real)) : x[order_of(x[1], x[0]) < 0];
}

static cell maximum(cell *x) {
    return x->kind == FLOAT ? float_cell(greatest(x[0].real, x[1].real))
                            : x[order_of(x[1], x[0]) > 0];
}

static cell clamped(cell *x) {
    doubt_unless(order_of(x[1], x[2]) <= 0);
    return minimum((cell[]){maximum(x), x[2]});
}

static cell selected(cell *x) {
    return x[x[2].bits];
}

static cell add_with_carry(cell *x) {
    int64_t total = integer_in(x[0]) + integer_in(x[1]);
    x[2] = integer_cell(UINT, total > UINT32_MAX);
    return integer_cell(UINT, total);
}

static cell subtract_with_borrow(cell *x) {
    x[2] = integer_cell(UINT, x[0].bits < x[1].bits);
    return integer_cell(UINT, x[0].bits - x[1].bits);
}

static cell multiply_extended(cell *x) {
    uint64_t wide = (uint64_t)integer_in(x[0]) * (uint64_t)integer_in(x[1]);
    x[2] = integer_cell(x->kind, (uint32_t)(wide >> 32));
    x[3] = integer_cell(x->kind, (uint32_t)wide);
    return x[3];
}

/* The bits of a field, moved down to bit 0. */
static uint64_t field_mask(cell offset, cell width) {
    doubt_unless(offset.bits <= 32 && width.bits <= 32 - offset.bits);
    return ((uint64_t)1 << width.bits) - 1;
}

static cell extract_field(cell *x) {
    uint64_t mask = field_mask(x[1], x[2]);
    uint64_t field = (uint64_t)x[0].bits >> x[1].bits & mask;
    bool below_zero = x->kind == INT && field > mask / 2;
    return integer_cell(x->kind, (uint32_t)(below_zero ? field | ~mask : field));
}

static cell insert_field(cell *x) {
    uint64_t mask = field_mask(x[2], x[3]);
    uint64_t kept = x[0].bits & ~(mask << x[2].bits);
    return integer_cell(x->kind, (uint32_t)(kept | (x[1].bits & mask) << x[2].bits));
}

static cell reverse_bits(cell *x) {
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        reversed = reversed << 1 | (x->bits >> bit & 1);
    }
    return integer_cell(x->kind, reversed);
}

static cell count_bits(cell *x) {
    int count = 0;
    for (uint32_t rest = x->bits; rest != 0; rest &= rest - 1) {
        count++;
    }
    return integer_cell(INT, count);
}

static cell highest_bit_of(uint32_t bits) {
    int bit = -1;
    for (; bits != 0; bits >>= 1) {
        bit++;
    }
    return integer_cell(INT, bit);
}

static cell find_lowest_bit(cell *x) {
    return highest_bit_of(x->bits & (~x->bits + 1));
}

static cell find_highest_bit(cell *x) {
    return highest_bit_of(integer_in(*x) < 0 ? ~x->bits : x->bits);
}

/* An atomic function stores a value, and gives the one before. */
static cell exchange(cell *memory, uint32_t bits) {
    cell before = *memory;
    memory->bits = bits;
    return before;
}

static cell atomic_add(cell *x) {
    return exchange(x, x[0].bits + x[1].bits);
}

static cell atomic_min(cell *x) {
    return exchange(x, minimum(x).bits);
}

static cell atomic_max(cell *x) {
    return exchange(x, maximum(x).bits);
}

static cell atomic_and(cell *x) {
    return exchange(x, x[0].bits & x[1].bits);
}

static cell atomic_or(cell *x) {
    return exchange(x, x[0].bits | x[1].bits);
}

static cell atomic_xor(cell *x) {
    return exchange(x, x[0].bits ^ x[1].bits);
}

static cell atomic_exchange(cell *x) {
    return exchange(x, x[1].bits);
}

static cell atomic_swap_if_equal(cell *x) {
    return exchange(x, x[0].bits == x[1].bits ? x[2].bits : x[0].bits);
}

const operation integer_functions[] = {
    {"abs", "Tn Tn", "fi", .each = absolute},
    {"sign", "Tn Tn", "fi", .each = sign_of},
    {"min", "Tn Tn Ts", "fiu", .each = minimum},
    {"max", "Tn Tn Ts", "fiu", .each = maximum},
    {"clamp", "Tn Tn Ts:-8..2 Ts:2..16", "fiu", .each = clamped},
    {"mix", "Tn Tn Tn bn", "fiub", .each = selected},
    {"uaddCarry", "un un un >un", .each = add_with_carry},
    {"usubBorrow", "un un un >un", .each = subtract_with_borrow},
    {"umulExtended", "- un un >un >un", .each = multiply_extended},
    {"imulExtended", "- in in >in >in", .each = multiply_extended},
    {"bitfieldExtract", "Tn Tn i1:0..24 i1:0..8", "iu", .each = extract_field},
    {"bitfieldExtract", "Tn Tn i1:0..1 i1:30..32", "iu", .each = extract_field},
    {"bitfieldInsert", "Tn Tn Tn i1:0..24 i1:0..8", "iu", .each = insert_field},
    {"bitfieldInsert", "Tn Tn Tn i1:0..1 i1:30..32", "iu", .each = insert_field},
    {"bitfieldReverse", "Tn Tn", "iu", .each = reverse_bits},
    {"bitCount", "in Tn", "iu", .each = count_bits},
    {"findLSB", "in Tn", "iu", .each = find_lowest_bit},
    {"findMSB", "in Tn", "iu", .each = find_highest_bit},
    {"atomicAdd", "T1 &T1 T1", "iu", .each = atomic_add},
    {"atomicMin", "T1 &T1 T1", "iu", .each = atomic_min},
    {"atomicMax", "T1 &T1 T1", "iu", .each = atomic_max},
    {"atomicAnd", "T1 &T1 T1", "iu", .each = atomic_and},
    {"atomicOr", "T1 &T1 T1", "iu", .each = atomic_or},
    {"atomicXor", "T1 &T1 T1", "iu", .each = atomic_xor},
    {"atomicExchange", "T1 &T1 T1", "iu", .each = atomic_exchange},
    {"atomicCompSwap", "T1 &T1 T1 T1", "iu", .each = atomic_swap_if_equal},
    {0}};
