/* What the benchmark measures. docs/performance.md describes each workload. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "scene.h"

typedef struct workload {
    const char *name;
    /* A software driver gets less of the work that only a GPU does quickly. */
    scene *(*build)(bool software);
} workload;

extern const workload workloads[];
extern const size_t workload_count;

/* NULL if there is none. */
const workload *workload_named(const char *name);

#endif
