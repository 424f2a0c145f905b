/* The operators and built-in functions: how each is written, and what it gives. */
#ifndef DIFFERENTIAL_OPERATIONS_H
#define DIFFERENTIAL_OPERATIONS_H

#include "cell.h"
#include "protocol.h"

enum { MAX_OPERANDS = 4 };

typedef struct operand {
    const type *type;
    cell *cells;
} operand;

/* Whose values an operation reads: a QUAD of pixels, or a compute shader's subgroup. */
typedef enum threads { ITS_OWN, QUAD, GROUP } threads;

/*
 * A signature is the type of the result and then of each operand, as in "Tn Tn Ts:0..8".
 *
 *   f i u b   float, int, uint or bool
 *   T         any one of the operation's `kinds`
 *   U         int or uint, whatever T is
 *   A  -      any one type; no result
 *
 * One letter or digit follows for a vector's size, or two for a matrix's columns and rows.
 *
 *   n  s      from 1 to 4; either n or 1
 *   c  r  k   each from 2 to 4
 *
 * Before an operand, > marks an `out`, & a place in memory, and = a literal. A range after it keeps
 * the result defined.
 */
typedef struct operation {
    const char *name;
    const char *signature;
    const char *kinds;
    /* One of these. `each` gets one component of every operand, and a scalar serves for all. */
    cell (*each)(cell *x);
    void (*whole)(operand result, const operand *x);
    threads threads;
    uint32_t needs; /* features */
    /* If GLSL has no operation of this name: what follows the name in a #define, and more lines. */
    const char *macro;
} operation;

/* Each ends with an operation that has no name. */
extern const operation operators[], float_functions[], integer_functions[], vector_functions[];
extern const operation lookups[], exchanges[];
/* What the macros of those two rely on. */
extern const char picture_declarations[], exchange_declarations[];

/* Of all the tables, and of the first four, which have no macros. */
uint32_t operation_count(void);
uint32_t built_in_count(void);
const operation *operation_at(uint32_t index);
/* The first of that name that takes so many operands. */
const operation *operation_named(const char *name, uint32_t count);

bool is_operator(const operation *subject);
bool has_effects(const operation *subject);
/* The signature from an operand's first character on, or NULL if there is no such operand. */
const char *operand_pattern(const operation *subject, uint32_t index);
bool writes_operand(const operation *subject, uint32_t index);
bool needs_literal(const operation *subject, uint32_t index);

/* The result's type is NULL if there is none. Operands that it writes are changed in place. */
void apply(const operation *subject, operand result, const operand *x, uint32_t count);

#endif
