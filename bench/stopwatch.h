/*
 * The clocks of every figure. They tell wall time, except on a GPU that is only pretended. All the
 * work is the CPU's there, so they tell processor time, which other programs hardly disturb.
 */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include "system.h"

#include "os/os.h"

#include <stdlib.h>

/* Under scripts/with-idle-gpu, a real driver runs but nothing is drawn. */
static inline bool gpu_is_idle(void) {
    return getenv("GESSO_IDLE_GPU") != NULL;
}

/* For work that the driver's threads, or a new process, may share. */
static inline uint64_t stopwatch_ns(void) {
    return gpu_is_idle() ? system_process_ns() : gso_clock_ns();
}

/* For work that the calling thread does alone. */
static inline uint64_t stopwatch_thread_ns(void) {
    return gpu_is_idle() ? system_thread_ns() : gso_clock_ns();
}

#endif
