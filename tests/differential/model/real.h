/*
 * Floats, as every value that a correct implementation may give. That one may round either way,
 * fuse, and regroup sums and products even across statements, so a real remembers enough of the
 * polynomial that made it to bound them all. If every grouping fits 24 bits, it is exact.
 */
#ifndef DIFFERENTIAL_REAL_H
#define DIFFERENTIAL_REAL_H

#include <stdbool.h>

/* The most that one unit in the last place can be, as a part of the value. */
#define ULP 0x1p-23

typedef struct real {
    double value;     /* with no rounding at all */
    double error;     /* the most that comes from inexact terms */
    double size;      /* the polynomial with every term positive, which no partial result exceeds */
    double grain;     /* a power of two that divides every term */
    double roundings; /* how many operations made it */
} real;

/* `value` must be a float. */
real exactly(double value);
real within(double value, double error);
/* A constant or an integer that need not be a float. */
real rounded(double value);

/* How far from `value` a correct result can lie. */
double slack(real x);
double lowest(real x);
double highest(real x);

real negative(real x);
real sum(real a, real b);
real difference(real a, real b);
real product(real a, real b);
real quotient(real a, real b);
real square_root(real x);
real least(real a, real b);
real greatest(real a, real b);

/* A function that only rises or only falls, whose own error is relative plus absolute. */
real through(double (*function)(double), real x, double relative, double absolute);

/* What `x` becomes if the operations that made it are done on 16-bit floats. */
real in_halves(real x);

/* These doubt, unless every value that the operands can have gives the same answer. */
double certain_value(real x);
double certain_step(double (*staircase)(double), real x);
int certain_order(real a, real b); /* -1, 0 or 1 */

#endif
