/* What the benchmark measures. docs/performance.md describes each workload. */
#ifndef BENCH_WORKLOADS_H
#define BENCH_WORKLOADS_H

#include "scene.h"

typedef enum workload_kind {
    WORKLOAD_FRAMES,
    WORKLOAD_GPU,    /* as WORKLOAD_FRAMES, but an idle GPU leaves nothing of it to time */
    WORKLOAD_START,  /* it times a new process up to the scene's first frame, read back */
    WORKLOAD_CANVAS, /* it times gesso::canvas, with the scene on Gesso as the baseline */
    WORKLOAD_EXTRA   /* as WORKLOAD_FRAMES, but run only when it is named */
} workload_kind;

/* A software driver gets less of the work that only a GPU does quickly, and a check less again. */
typedef enum workload_scale { SCALE_GPU, SCALE_SOFTWARE, SCALE_CHECK } workload_scale;

typedef struct workload {
    const char *name;
    scene *(*build)(workload_scale scale);
    workload_kind kind;
} workload;

extern const workload workloads[];
extern const size_t workload_count;

/* NULL if there is none. */
const workload *workload_named(const char *name);

/* As `stream`, with twice the sprites, which blend. */
scene *scene_of_canvas(void);

#endif
