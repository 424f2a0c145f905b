#include "cell.h"

#include "arena.h"
#include "doubt.h"

#include <math.h>
#include <string.h>

cell float_cell(real value) {
    return (cell){.kind = FLOAT, .real = value};
}

cell bool_cell(bool value) {
    return (cell){.kind = BOOL, .bits = value};
}

cell integer_cell(scalar kind, int64_t value) {
    return (cell){.kind = kind, .bits = (uint32_t)value};
}

cell nearest_cell(scalar kind, double value) {
    return widened(kind) == FLOAT ? float_cell(exactly((float)value))
                                  : integer_cell(kind, (int64_t)value);
}

cell *new_cells(const type *of) {
    cell *made = allocate(of->cells * sizeof *made);
    for (uint32_t i = 0; i < of->cells; i++) {
        made[i] = nearest_cell(scalar_of_cell(of, i), 0);
    }
    return made;
}

int64_t integer_in(cell x) {
    return x.kind == INT && x.bits > INT32_MAX ? x.bits - ((int64_t)1 << 32) : x.bits;
}

uint32_t word_of(cell x) {
    if (x.kind == FLOAT) {
        float value = (float)x.real.value;
        memcpy(&x.bits, &value, sizeof value);
    }
    return x.bits;
}

float float_of_word(uint32_t word) {
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

static double nearest_int(double x) {
    return trunc(fmin(fmax(x, INT32_MIN), 2147483520.0));
}

static double nearest_uint(double x) {
    return trunc(fmin(fmax(x, 0), 4294967040.0));
}

static cell float_to_integer(real x, scalar kind) {
    bool fits = kind == INT ? lowest(x) >= INT32_MIN && highest(x) <= INT32_MAX
                            : lowest(x) >= 0 && highest(x) <= UINT32_MAX;
    if (!fits) {
        rely_on(GESSO_RUN_TIME);
    }
    return nearest_cell(kind, certain_step(kind == INT ? nearest_int : nearest_uint, x));
}

cell converted(cell x, scalar kind) {
    if (x.kind == widened(kind)) {
        return x;
    }
    if (kind == BOOL) {
        return bool_cell(order_of(x, nearest_cell(x.kind, 0)) != 0);
    }
    if (widened(kind) == FLOAT) {
        return float_cell(rounded((double)integer_in(x)));
    }
    return x.kind == FLOAT ? float_to_integer(x.real, kind) : integer_cell(kind, x.bits);
}

int order_of(cell a, cell b) {
    if (a.kind == FLOAT) {
        return certain_order(a.real, b.real);
    }
    return (integer_in(a) > integer_in(b)) - (integer_in(a) < integer_in(b));
}
