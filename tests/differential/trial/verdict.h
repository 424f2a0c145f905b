/* How a program fared on one runner. */
#ifndef DIFFERENTIAL_VERDICT_H
#define DIFFERENTIAL_VERDICT_H

#include "child.h"
#include "model/program.h"

#include <gesso/base.h>

typedef enum outcome { PASSED, REFUSED, REPORTED, DIED, HUNG, NOT_WRITTEN, MISMATCHED } outcome;

typedef struct verdict {
    outcome outcome;
    uint32_t run; /* of a mismatch */
    char detail[1024];
} verdict;

/* Returns false. */
bool fail(verdict *result, outcome how, const char *format, ...) GESSO_PRINTF(3, 4);
/* The same for a child that gave no answer, which it ends. */
bool fail_by_death(verdict *result, child *silent, const char *name);
/* Whether they could have one cause: shrinking must not trade one fault for another. */
bool are_alike(const verdict *a, const verdict *b);

/* Fails unless every result of every run is one that the evaluator allows. */
void check_results(const program *subject, const run_results results[RUNS], verdict *result);

#endif
