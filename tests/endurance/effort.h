/* How hard to try. */
#ifndef ENDURANCE_EFFORT_H
#define ENDURANCE_EFFORT_H

#include <stddef.h>
#include <stdlib.h>

/* With GESSO_ENDURANCE set in the environment, `full`. */
static inline size_t effort(size_t usual, size_t full) {
    return getenv("GESSO_ENDURANCE") ? full : usual;
}

#endif
