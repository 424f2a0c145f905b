/* Runs a program on the CPU. */
#ifndef DIFFERENTIAL_EVALUATE_H
#define DIFFERENTIAL_EVALUATE_H

#include "program.h"

/*
 * Leaves the results of one run in the cells of the variables. Returns NULL, or the expression
 * whose value is in doubt.
 */
expression *evaluate_run(const program *subject, uint32_t run);

/* The same for every run, and for the constants in code that no run reaches. */
expression *find_doubt(const program *subject);

#endif
