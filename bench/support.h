/* Small helpers. A benchmark cannot go on after a failure, so any ends the program. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <gesso/base.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Prints one line and exits with status 1. */
_Noreturn void fail(const char *format, ...) GESSO_PRINTF(1, 2);

/* Zeroed memory, for free(). */
void *allocate(size_t count, size_t size);

/* Sorts `values`, and gives the one that lies `fraction` of the way up. */
double quantile(double *values, uint32_t count, double fraction);

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

#endif
