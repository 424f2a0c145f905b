/* What the parts of the generator share. */
#ifndef DIFFERENTIAL_GENERATOR_H
#define DIFFERENTIAL_GENERATOR_H

#include "model/arena.h"
#include "model/program.h"
#include "random/dice.h"

#define ONE_OF(array) (array)[below(COUNT_OF(array))]

enum { MAX_VISIBLE = 256 };

/* The point in the program that is being written. */
extern struct scope {
    program *program;
    function *function;
    variable *visible[MAX_VISIBLE];
    uint32_t visible_count;
    variable *floats, *uints; /* the results, which only reports touch */
    uint32_t floats_reported, names;
    /* Drivers inline every call, so their time to compile grows with these. */
    uint32_t calls_left, statements_left;
    uint32_t loops; /* around this point */
    bool can_break;
    bool constants_only;
    bool halves;      /* new types can have them, as those of blocks and varyings cannot */
    bool quads_agree; /* the pixels that only help this one compute just what it does */
} scope;

/* values.c */

const type *random_vector_type(void);
const type *random_matrix_type(void);
/* New, or one that the program has already. */
const type *random_type(uint32_t most_cells);
/* `whole`, or something at any depth in it. */
const type *random_part_type(const type *whole);
/* Small numbers, with which most arithmetic is exact. */
expression *tame_literal(const type *of);
/* Now and then also huge, tiny, infinite or of many digits. */
expression *random_literal(const type *of);
expression *literal_between(const type *of, double low, double high);

/* places.c */

typedef enum access { READING, WRITING, ATOMIC } access;

variable *new_variable(const char *prefix, const type *of, uint32_t where);
void make_visible(variable *subject);
bool allows(const variable *subject, access how);
/* Whether indices, members and a swizzle lead from the one type to the other. */
bool can_reach(const type *whole, const type *wanted, access how);
expression *reach(expression *whole, const type *wanted, access how, uint32_t depth);
expression *indexed(expression *whole, expression *index);
/* A part of a variable that `user` does not write already, or NULL. `user` may be NULL. */
expression *random_place(const type *wanted, access how, const expression *user, uint32_t depth);
/* Of any type, or NULL. */
variable *random_variable(access how);
expression *random_part(variable *subject, access how, uint32_t depth);

/* signatures.c */

typedef struct overload {
    const operation *operation;
    const type *result;
    const type *operands[MAX_OPERANDS];
    uint32_t count;
} overload;

/* Any built-in one, or now and then a macro. */
const operation *pick_operation(void);
const operation *pick_macro(void);
/* Chooses types for the operation. False if it cannot give `result`; NULL takes whatever comes. */
bool choose_overload(const operation *subject, const type *result, overload *chosen);
/* False if the operand may have any value. */
bool operand_range(const operation *subject, uint32_t index, double *low, double *high);

/* expressions.c */

expression *random_expression(const type *of, uint32_t depth);
/* Mostly from `low` to `high`. */
expression *expression_between(const type *of, double low, double high, uint32_t depth);
expression *operation_on(const char *name, const type *result, expression *a, expression *b);
expression *cast_to(const type *of, expression *value);
/* NULL if there is nowhere to put what they write. */
expression *random_use_of(const overload *chosen, uint32_t depth);
expression *random_call_of(const function *callee, uint32_t depth);

/* effects.c */

expression *assignment(expression *target, const operation *compound, expression *value);
expression *step_of(expression_kind kind, const char *sign, expression *target);
expression *random_change_of(expression *target, uint32_t depth);
/* These have side effects, but only where GLSL fixes their order. The first may give NULL. */
expression *random_effect(uint32_t depth);
expression *expression_with_effects(const type *of, uint32_t depth);

/* statements.c */

statement *new_statement(statement_kind kind, expression *value);
/* Adds a list to the end of a list. */
void append(statement **list, statement *added);
/* What they declare stays visible. */
statement *random_statements(uint32_t count, uint32_t depth);
/* Declares what the call needs to write to, and keeps what it gives. */
statement *random_call_statement(const function *callee);
/* The same for an operation, or NULL. Expressions favour the operations of the common types. */
statement *random_probe(const operation *subject);
/* Adds a scalar or a vector to the results. */
statement *report_of(expression *value);

#endif
