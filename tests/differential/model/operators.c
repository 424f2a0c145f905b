/* The operators, and the functions that compare as they do. */
#include "doubt.h"
#include "operations.h"

static cell add(cell *x) {
    return x->kind == FLOAT ? float_cell(sum(x[0].real, x[1].real))
                            : integer_cell(x->kind, x[0].bits + x[1].bits);
}

static cell subtract(cell *x) {
    return x->kind == FLOAT ? float_cell(difference(x[0].real, x[1].real))
                            : integer_cell(x->kind, x[0].bits - x[1].bits);
}

static cell multiply(cell *x) {
    uint32_t wrapped = x[0].bits * x[1].bits;
    return x->kind == FLOAT ? float_cell(product(x[0].real, x[1].real))
                            : integer_cell(x->kind, wrapped);
}

static cell negate(cell *x) {
    return x->kind == FLOAT ? float_cell(negative(x->real))
                            : integer_cell(x->kind, -integer_in(*x));
}

static cell divide(cell *x) {
    if (x->kind == FLOAT) {
        return float_cell(quotient(x[0].real, x[1].real));
    }
    int64_t dividend = integer_in(x[0]);
    int64_t divisor = integer_in(x[1]);
    if (divisor == 0 || (dividend == INT32_MIN && divisor == -1)) {
        rely_on(GESSO_CONSTANT);
    }
    int64_t largest = x->kind == INT ? INT32_MAX : (int64_t)UINT32_MAX;
    return integer_cell(x->kind, divisor == 0 ? largest : dividend / divisor);
}

static cell take_remainder(cell *x) {
    int64_t dividend = integer_in(x[0]);
    int64_t divisor = integer_in(x[1]);
    if (dividend < 0 || divisor <= 0) {
        rely_on(GESSO_CONSTANT);
    }
    return integer_cell(x->kind, divisor == 0 ? dividend : dividend % divisor);
}

static uint32_t shift_count(cell count) {
    if (count.bits > 31) {
        rely_on(GESSO_RUN_TIME);
    }
    return count.bits % 32;
}

static cell shift_left(cell *x) {
    return integer_cell(x->kind, x[0].bits << shift_count(x[1]));
}

static cell shift_right(cell *x) {
    uint64_t extended = (uint64_t)integer_in(x[0]);
    return integer_cell(x->kind, (uint32_t)(extended >> shift_count(x[1])));
}

static cell bit_and(cell *x) {
    return integer_cell(x->kind, x[0].bits & x[1].bits);
}

static cell bit_or(cell *x) {
    return integer_cell(x->kind, x[0].bits | x[1].bits);
}

static cell bit_xor(cell *x) {
    return integer_cell(x->kind, x[0].bits ^ x[1].bits);
}

static cell bit_not(cell *x) {
    return integer_cell(x->kind, ~x->bits);
}

static cell is_false(cell *x) {
    return bool_cell(!x->bits);
}

static cell is_less(cell *x) {
    return bool_cell(order_of(x[0], x[1]) < 0);
}

static cell is_at_most(cell *x) {
    return bool_cell(order_of(x[0], x[1]) <= 0);
}

static cell is_greater(cell *x) {
    return bool_cell(order_of(x[0], x[1]) > 0);
}

static cell is_at_least(cell *x) {
    return bool_cell(order_of(x[0], x[1]) >= 0);
}

static cell is_equal(cell *x) {
    return bool_cell(order_of(x[0], x[1]) == 0);
}

static cell is_unequal(cell *x) {
    return bool_cell(order_of(x[0], x[1]) != 0);
}

static void are_all_equal(operand result, const operand *x) {
    bool equal = true;
    for (uint32_t i = 0; i < x->type->cells && equal; i++) {
        equal = order_of(x[0].cells[i], x[1].cells[i]) == 0;
    }
    *result.cells = bool_cell(equal);
}

static void are_any_unequal(operand result, const operand *x) {
    are_all_equal(result, x);
    *result.cells = is_false(result.cells);
}

/* A vector is a row on the left, and a column on the right. */
static void multiply_matrices(operand result, const operand *x) {
    uint32_t terms = x[0].type->count;
    uint32_t rows = x[0].type->cells / terms;
    for (uint32_t i = 0; i < result.type->cells; i++) {
        real total = exactly(0);
        for (uint32_t term = 0; term < terms; term++) {
            real left = x[0].cells[term * rows + i % rows].real;
            real right = x[1].cells[i / rows * terms + term].real;
            total = sum(total, product(left, right));
        }
        result.cells[i] = float_cell(total);
    }
}

const operation operators[] = {{"+", "Tn Tn Ts", "fiu", .each = add},
                               {"+", "Tn Ts Tn", "fiu", .each = add},
                               {"+", "fcr fcr fcr", .each = add},
                               {"+", "fcr f1 fcr", .each = add},
                               {"-", "Tn Tn Ts", "fiu", .each = subtract},
                               {"-", "Tn Ts Tn", "fiu", .each = subtract},
                               {"-", "fcr fcr fcr", .each = subtract},
                               {"-", "fcr fcr f1", .each = subtract},
                               {"-", "Tn Tn", "fiu", .each = negate},
                               {"-", "fcr fcr", .each = negate},
                               {"*", "Tn Tn Ts", "fiu", .each = multiply},
                               {"*", "Tn Ts Tn", "fiu", .each = multiply},
                               {"*", "fcr fcr f1", .each = multiply},
                               {"*", "fr fcr fc", .whole = multiply_matrices},
                               {"*", "fc fr fcr", .whole = multiply_matrices},
                               {"*", "fcr fkr fck", .whole = multiply_matrices},
                               {"/", "Tn Tn Ts", "fiu", .each = divide},
                               {"/", "Tn Ts Tn:1..9", "fiu", .each = divide},
                               {"/", "fcr fcr f1", .each = divide},
                               {"/", "fcr fcr fcr", .each = divide},
                               {"%", "Tn Tn Ts", "iu", .each = take_remainder},
                               {"%", "Tn Ts Tn:1..9", "iu", .each = take_remainder},
                               {"<<", "Tn Tn Us:0..31", "iu", .each = shift_left},
                               {">>", "Tn Tn Us:0..31", "iu", .each = shift_right},
                               {"&", "Tn Tn Ts", "iu", .each = bit_and},
                               {"|", "Tn Tn Ts", "iu", .each = bit_or},
                               {"^", "Tn Tn Ts", "iu", .each = bit_xor},
                               {"~", "Tn Tn", "iu", .each = bit_not},
                               {"!", "b1 b1", .each = is_false},
                               {"^^", "b1 b1 b1", .each = bit_xor},
                               {"<", "b1 T1 T1", "fiu", .each = is_less},
                               {"<=", "b1 T1 T1", "fiu", .each = is_at_most},
                               {">", "b1 T1 T1", "fiu", .each = is_greater},
                               {">=", "b1 T1 T1", "fiu", .each = is_at_least},
                               {"==", "b1 A A", .whole = are_all_equal},
                               {"!=", "b1 A A", .whole = are_any_unequal},
                               {"not", "bc bc", .each = is_false},
                               {"lessThan", "bc Tc Tc", "fiu", .each = is_less},
                               {"lessThanEqual", "bc Tc Tc", "fiu", .each = is_at_most},
                               {"greaterThan", "bc Tc Tc", "fiu", .each = is_greater},
                               {"greaterThanEqual", "bc Tc Tc", "fiu", .each = is_at_least},
                               {"equal", "bc Tc Tc", "fiub", .each = is_equal},
                               {"notEqual", "bc Tc Tc", "fiub", .each = is_unequal},
                               {"matrixCompMult", "fcr fcr fcr", .each = multiply},
                               {0}};
