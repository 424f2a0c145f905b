/* What a device may lack. Where it does, a case checks the refusal in place of the feature. */
#ifndef HARNESS_NEEDS_H
#define HARNESS_NEEDS_H

#include "harness/case.h"

enum {
    COMPUTE = 1,
    INDIRECT_DRAWS = 2,
    CUBE_ARRAYS = 4,
    MULTISAMPLING = 8,     /* with four samples */
    SHADER_MODEL_4_1 = 16, /* such as sampler2DMS and sampler2DArrayShadow */
    DEPTH_COPIES = 32,
    STORAGE_IN_DRAWS = 64, /* in both stages */
    BORDER_WRAP = 128,
    UNWRITTEN_TARGETS = 256 /* beside others that a pipeline does write */
};

/* Whether it has all of these. Each that it lacks is tried, and must be UNSUPPORTED. */
bool device_has(uint32_t needs);

/* For a loop over the kinds of texture that the device has. */
gesso_texture_kind next_kind(gesso_texture_kind kind);

#define CASE_NEEDING(group, title, needs) \
    static void group##_##title##_body(void); \
    CASE(group, title) { \
        if (device_has(needs)) { \
            group##_##title##_body(); \
        } \
    } \
    static void group##_##title##_body(void)

#endif
