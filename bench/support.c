#include "support.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("gesso-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        fail("out of memory for %zu elements of %zu bytes", count, size);
    }
    return memory;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, uint32_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    const double position = fraction * (count - 1);
    const double below = values[(size_t)floor(position)];
    const double above = values[(size_t)ceil(position)];
    return below + (above - below) * (position - floor(position));
}
