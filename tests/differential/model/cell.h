/* One scalar of a value. */
#ifndef DIFFERENTIAL_CELL_H
#define DIFFERENTIAL_CELL_H

#include "real.h"
#include "types.h"

typedef struct cell {
    scalar kind;
    bool unset;    /* it holds nothing that may be read */
    uint32_t bits; /* of an int, a uint or a bool */
    real real;     /* of a float */
} cell;

cell float_cell(real value);
cell bool_cell(bool value);
/* Wraps. */
cell integer_cell(scalar kind, int64_t value);
/* Rounds to the nearest float, or truncates. */
cell nearest_cell(scalar kind, double value);
/* Zeros, from the arena. */
cell *new_cells(const type *of);

/* The number that an int, a uint or a bool stands for. */
int64_t integer_in(cell x);
/* As it lies in memory. */
uint32_t word_of(cell x);
float float_of_word(uint32_t word);

/* As a constructor converts. */
cell converted(cell x, scalar kind);
/* -1, 0 or 1. */
int order_of(cell a, cell b);

#endif
