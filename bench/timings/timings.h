/* Timings of Gesso alone, for work that the table of workloads leaves out. */
#ifndef BENCH_TIMINGS_H
#define BENCH_TIMINGS_H

#include "report.h"

/* NULL past the last. */
const char *timing_name(size_t index);

/* Runs the one named, or with NULL all. It makes its own devices. */
void timings_run(const report *to, const char *only);

#endif
