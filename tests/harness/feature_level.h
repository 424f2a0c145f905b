/* The value of the --feature-level option. */
#ifndef HARNESS_FEATURE_LEVEL_H
#define HARNESS_FEATURE_LEVEL_H

#include <gesso/device.h>

#include <string.h>

/* Takes "10_0" and the like. */
static inline bool parse_feature_level(const char *text, gesso_feature_level *level) {
    static const char *const names[GESSO_FEATURE_LEVEL_COUNT] = {"best", "10_0", "10_1", "11_0",
                                                                 "11_1"};
    for (size_t i = 0; i < GESSO_FEATURE_LEVEL_COUNT; i++) {
        if (strcmp(text, names[i]) == 0) {
            *level = (gesso_feature_level)i;
            return true;
        }
    }
    return false;
}

#endif
