/* Times new processes, from their start until they have read back their first picture. */
#ifndef BENCH_START_H
#define BENCH_START_H

#include "measure.h"

/* Gesso beside the raw API, with the driver's own caches warm. With 0 runs it only checks. */
result start_first_pixel(const char *adapter, uint32_t runs);

/* Nanoseconds to draw with some pipelines, on Gesso. */
typedef struct start_times {
    double cold[MAX_RUNS];        /* with no cache of any kind */
    double driver_warm[MAX_RUNS]; /* with the driver's own cache, but no cache_folder */
    double warm[MAX_RUNS];        /* with both */
} start_times;

void start_cold_and_warm(const char *adapter, uint32_t pipelines, uint32_t runs,
                         start_times *times);

/* What the new process does. */
_Noreturn void start_be_child(const char *role);

#endif
