/* Runs one workload on Gesso and on the raw API. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "scene.h"

enum { MAX_RUNS = 1000 };

/* Medians over the runs, in nanoseconds an item. What was not measured is 0. */
typedef struct timing {
    double wall;   /* with frames in flight, until the GPU has finished, as stopwatch.h tells it */
    double thread; /* until the calling thread has submitted a frame, with none in flight */
} timing;

typedef struct result {
    timing gesso, raw, limit, peer;
    /* The quartiles of raw's wall time over Gesso's, run by run: how far to trust the medians. */
    double speedup_low, speedup_high;
    uint32_t items;
    uint64_t api_draws; /* that Gesso made in a frame */
} result;

/* Sets Gesso's and raw's wall times and the quartiles, from times that were taken in pairs. */
void compare_runs(result *figures, double *gesso, double *raw, uint32_t runs);

/* Whether the device draws on the CPU. It may leave objects behind, until gesso_shutdown. */
bool measure_is_software(void);

/* Needs a device. With 0 runs it times nothing. A wrong picture ends the program. */
result measure(const char *name, scene *work, uint32_t runs);

/* The same for gesso::canvas. In place of the raw API, Gesso draws `work`, which streams. */
result measure_canvas(const char *name, scene *work, uint32_t runs);

#endif
