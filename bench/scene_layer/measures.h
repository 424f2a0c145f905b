#ifndef BENCH_SCENE_MEASURES_H
#define BENCH_SCENE_MEASURES_H

#include <gesso/scene.h>

enum { MOST_RUNS = 99 };

typedef struct plan {
    uint32_t objects, runs;
    bool tsv;
} plan;

/* `most` is the target, or 0 if there is none. */
void print_measure(const plan *chosen, const char *name, double value, double most);

double milliseconds_since(uint64_t start);

/* These write files in the current folder. */
void measure_loading(const plan *chosen);
void measure_memory(const plan *chosen);
void measure_frames(const plan *chosen);

/* One timed load, in a process of its own. */
void run_loading_child(const char *role);

#endif
