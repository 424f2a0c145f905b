/* Under scripts/with-idle-gpu a real driver runs, but its GPU computes nothing. */
#ifndef HARNESS_IDLE_GPU_H
#define HARNESS_IDLE_GPU_H

#include <stdbool.h>
#include <stdlib.h>

static inline bool gpu_is_idle(void) {
    return getenv("GESSO_IDLE_GPU") != NULL;
}

#endif
