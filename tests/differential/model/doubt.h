/*
 * Where two correct implementations could differ, the evaluator does not guess. It doubts the
 * program: the generator then mends it, and the shrinker passes it over.
 */
#ifndef DIFFERENTIAL_DOUBT_H
#define DIFFERENTIAL_DOUBT_H

#include <stdbool.h>

/* What may be relied on where GLSL leaves a result open. */
typedef enum rules {
    PLAIN_GLSL,
    GESSO_CONSTANT, /* Gesso's definitions, but for those that glslang's folding comes before */
    GESSO_RUN_TIME
} rules;

/* False if `work` was cut short by a doubt. */
bool without_doubt(rules in_force, void (*work)(void));

void doubt_unless(bool certain);
/* The result is open in GLSL, and only these rules or later ones define it. */
void rely_on(rules needed);

#endif
