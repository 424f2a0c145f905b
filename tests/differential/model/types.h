/* The types of GLSL. Each exists once, so equal types have equal addresses. */
#ifndef DIFFERENTIAL_TYPES_H
#define DIFFERENTIAL_TYPES_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_MEMBERS = 4, MAX_CELLS = 48 };

/* HALF is only ever the kind of a type: its cells are those of a FLOAT. */
typedef enum scalar { FLOAT, INT, UINT, BOOL, HALF, SCALAR_COUNT } scalar;
typedef enum type_form { SCALAR, VECTOR, MATRIX, ARRAY, STRUCT } type_form;

/* A value is a run of cells, one for each scalar, with a matrix column after column. */
typedef struct type {
    char name[32];
    type_form form;
    scalar scalar;  /* of its first cell */
    uint32_t count; /* of components, columns, elements or members; 0 for a scalar */
    uint32_t cells;
    const struct type *parts[MAX_MEMBERS]; /* only a struct has more than one */
    struct type *next;
} type;

void forget_types(void);
/* Follow `next` for the rest. A type comes after those that it is made of. */
const type *first_type(void);

/* A size of 1 gives the scalar. */
const type *vector_of(scalar kind, uint32_t size);
const type *matrix_of(scalar kind, uint32_t columns, uint32_t rows);
const type *array_of(const type *element, uint32_t length);
const type *struct_of(const type *const *members, uint32_t count);

const type *part_of(const type *whole, uint32_t index);
uint32_t first_cell_of_part(const type *whole, uint32_t index);
scalar scalar_of_cell(const type *whole, uint32_t index);

/* FLOAT for HALF, and any other as it is. */
scalar widened(scalar kind);
bool is_scalar_or_vector(const type *subject);
/* Whether `part` is `whole`, or lies at any depth in it. */
bool is_part_of(const type *part, const type *whole);
bool holds_matrix(const type *subject);

#endif
