/* The nearest valid name to one that is not known. */
#ifndef GSO_SCENE_NAMES_H
#define GSO_SCENE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* It starts as `wanted` and zeros. */
typedef struct gso_nearest {
    const char *wanted;
    const char *name;
    size_t distance;
    char hint[128];
} gso_nearest;

void gso_nearest_consider(gso_nearest *nearest, const char *name);

/* Whether the two differ by no more than a slip of the fingers. */
bool gso_nearest_is_slip(const gso_nearest *nearest);

/* What a message ends with: `; did you mean "x"?`, `; the nearest is "x"`, or nothing. */
const char *gso_nearest_hint(gso_nearest *nearest);

#endif
