/* The functions of whole vectors and matrices: geometry, linear algebra and packing. */
#include "doubt.h"
#include "operations.h"

#include <math.h>

static real dot_of(operand a, operand b) {
    real total = exactly(0);
    for (uint32_t i = 0; i < a.type->cells; i++) {
        total = sum(total, product(a.cells[i].real, b.cells[i].real));
    }
    return total;
}

/* result = a * x + b * y */
static void combine(operand result, real a, operand x, real b, operand y) {
    for (uint32_t i = 0; i < result.type->cells; i++) {
        result.cells[i] = float_cell(sum(product(a, x.cells[i].real), product(b, y.cells[i].real)));
    }
}

static void scale(operand result, real factor, operand x) {
    combine(result, factor, x, exactly(0), x);
}

static void dot_product(operand result, const operand *x) {
    *result.cells = float_cell(dot_of(x[0], x[1]));
}

static void length_of(operand result, const operand *x) {
    *result.cells = float_cell(square_root(dot_of(*x, *x)));
}

static void distance_between(operand result, const operand *x) {
    cell components[4];
    operand gap = {x->type, components};
    combine(gap, exactly(1), x[0], exactly(-1), x[1]);
    length_of(result, &gap);
}

static void normalised(operand result, const operand *x) {
    scale(result, quotient(exactly(1), square_root(dot_of(*x, *x))), *x);
}

static void cross_product(operand result, const operand *x) {
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3;
        uint32_t last = (i + 2) % 3;
        result.cells[i] =
            float_cell(difference(product(x[0].cells[next].real, x[1].cells[last].real),
                                  product(x[0].cells[last].real, x[1].cells[next].real)));
    }
}

static void facing_forward(operand result, const operand *x) {
    bool facing = certain_order(dot_of(x[2], x[1]), exactly(0)) < 0;
    scale(result, exactly(facing ? 1 : -1), x[0]);
}

static void reflected(operand result, const operand *x) {
    combine(result, exactly(1), x[0], product(exactly(-2), dot_of(x[1], x[0])), x[1]);
}

static void refracted(operand result, const operand *x) {
    real ratio = x[2].cells->real;
    real cosine = dot_of(x[1], x[0]);
    real sine_squared = difference(exactly(1), product(cosine, cosine));
    real k = difference(exactly(1), product(product(ratio, ratio), sine_squared));
    if (certain_order(k, exactly(0)) < 0) {
        scale(result, exactly(0), x[0]);
    } else {
        combine(result, ratio, x[0], negative(sum(product(ratio, cosine), square_root(k))), x[1]);
    }
}

static uint32_t count_true(operand x) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < x.type->cells; i++) {
        count += x.cells[i].bits;
    }
    return count;
}

static void any_true(operand result, const operand *x) {
    *result.cells = bool_cell(count_true(*x) > 0);
}

static void all_true(operand result, const operand *x) {
    *result.cells = bool_cell(count_true(*x) == x->type->cells);
}

static void outer_product(operand result, const operand *x) {
    uint32_t rows = x[0].type->cells;
    for (uint32_t i = 0; i < result.type->cells; i++) {
        result.cells[i] = float_cell(product(x[0].cells[i % rows].real, x[1].cells[i / rows].real));
    }
}

static void transposed(operand result, const operand *x) {
    uint32_t rows = x->type->count;
    for (uint32_t i = 0; i < result.type->cells; i++) {
        result.cells[i] = x->cells[i % rows * result.type->count + i / rows];
    }
}

/* The determinant of what is left without the columns and rows whose bits are set. */
static real minor_of(operand matrix, uint32_t columns_out, uint32_t rows_out) {
    uint32_t size = matrix.type->count;
    uint32_t column = 0;
    while (columns_out >> column & 1) {
        column++;
    }
    if (column == size) {
        return exactly(1);
    }
    real total = exactly(0);
    bool subtract = false;
    for (uint32_t row = 0; row < size; row++) {
        if (!(rows_out >> row & 1)) {
            real rest = minor_of(matrix, columns_out | 1U << column, rows_out | 1U << row);
            real term = product(matrix.cells[column * size + row].real, rest);
            total = subtract ? difference(total, term) : sum(total, term);
            subtract = !subtract;
        }
    }
    return total;
}

static void determinant_of(operand result, const operand *x) {
    *result.cells = float_cell(minor_of(*x, 0, 0));
}

static void inverted(operand result, const operand *x) {
    uint32_t size = x->type->count;
    real determinant = minor_of(*x, 0, 0);
    for (uint32_t i = 0; i < result.type->cells; i++) {
        uint32_t column = i / size;
        uint32_t row = i % size;
        real entry = quotient(minor_of(*x, 1U << row, 1U << column), determinant);
        result.cells[i] = float_cell((column + row) % 2 ? negative(entry) : entry);
    }
}

static void pack(operand result, operand x, bool is_signed) {
    uint32_t width = 32 / x.type->cells;
    uint32_t mask = (1U << width) - 1;
    uint32_t packed = 0;
    for (uint32_t i = 0; i < x.type->cells; i++) {
        real unit = least(greatest(x.cells[i].real, exactly(is_signed ? -1 : 0)), exactly(1));
        real steps = product(unit, exactly(mask >> is_signed));
        /* A tie may go either way. */
        doubt_unless(fabs(fmod(steps.value, 1)) != 0.5);
        packed |= ((uint32_t)(int32_t)certain_step(round, steps) & mask) << i * width;
    }
    *result.cells = integer_cell(UINT, packed);
}

static void unpack(operand result, operand x, bool is_signed) {
    uint32_t width = 32 / result.type->cells;
    uint32_t mask = (1U << width) - 1;
    uint32_t largest = mask >> is_signed;
    for (uint32_t i = 0; i < result.type->cells; i++) {
        uint32_t field = x.cells->bits >> i * width & mask;
        double steps = field > largest ? field - (mask + 1.0) : field;
        real unit = quotient(exactly(steps), exactly(largest));
        result.cells[i] = float_cell(greatest(unit, exactly(-1)));
    }
}

static void pack_unsigned(operand result, const operand *x) {
    pack(result, *x, false);
}

static void pack_signed(operand result, const operand *x) {
    pack(result, *x, true);
}

static void unpack_unsigned(operand result, const operand *x) {
    unpack(result, *x, false);
}

static void unpack_signed(operand result, const operand *x) {
    unpack(result, *x, true);
}

enum { HALF_SIGN = 0x8000, HALF_STEPS = 1024, HALF_BIAS = 15, HALF_INFINITE = 31 };

/* How a half is rounded is open, so the value must be one already. */
static uint32_t half_of(double value) {
    int exponent = 0;
    double steps = (2 * frexp(fabs(value), &exponent) - 1) * HALF_STEPS;
    exponent += HALF_BIAS - 1;
    doubt_unless(isnormal(value) && steps == floor(steps));
    doubt_unless(exponent > 0 && exponent < HALF_INFINITE);
    return (value < 0 ? HALF_SIGN : 0) | (uint32_t)(exponent * HALF_STEPS + steps);
}

static void pack_halves(operand result, const operand *x) {
    uint32_t low = half_of(certain_value(x->cells[0].real));
    uint32_t high = half_of(certain_value(x->cells[1].real));
    *result.cells = integer_cell(UINT, high << 16 | low);
}

static void unpack_halves(operand result, const operand *x) {
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t half = x->cells->bits >> 16 * i;
        int exponent = (int)(half % HALF_SIGN / HALF_STEPS);
        doubt_unless(exponent > 0 && exponent < HALF_INFINITE);
        double size = ldexp(1 + (double)(half % HALF_STEPS) / HALF_STEPS, exponent - HALF_BIAS);
        result.cells[i] = float_cell(exactly(half & HALF_SIGN ? -size : size));
    }
}

const operation vector_functions[] = {
    {"dot", "f1 fn fn", .whole = dot_product},
    {"length", "f1 fn", .whole = length_of},
    {"distance", "f1 fn fn", .whole = distance_between},
    {"normalize", "fn fn", .whole = normalised},
    {"cross", "f3 f3 f3", .whole = cross_product},
    {"faceforward", "fn fn fn fn", .whole = facing_forward},
    {"reflect", "fn fn fn", .whole = reflected},
    {"refract", "fn fn:-1..1 fn:-1..1 f1:0.25..2", .whole = refracted},
    {"any", "b1 bc", .whole = any_true},
    {"all", "b1 bc", .whole = all_true},
    {"outerProduct", "fcr fr fc", .whole = outer_product},
    {"transpose", "fcr frc", .whole = transposed},
    {"determinant", "f1 fcc", .whole = determinant_of},
    {"inverse", "fcc fcc", .whole = inverted},
    {"packUnorm2x16", "u1 f2", .whole = pack_unsigned},
    {"packUnorm4x8", "u1 f4", .whole = pack_unsigned},
    {"packSnorm2x16", "u1 f2", .whole = pack_signed},
    {"packSnorm4x8", "u1 f4", .whole = pack_signed},
    {"packHalf2x16", "u1 f2", .whole = pack_halves},
    {"unpackUnorm2x16", "f2 u1", .whole = unpack_unsigned},
    {"unpackUnorm4x8", "f4 u1", .whole = unpack_unsigned},
    {"unpackSnorm2x16", "f2 u1", .whole = unpack_signed},
    {"unpackSnorm4x8", "f4 u1", .whole = unpack_signed},
    {"unpackHalf2x16", "f2 u1:0xb800b800..0xc800c800", .whole = unpack_halves},
    {0}};
