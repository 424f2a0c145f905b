/* What a device or a machine may lack, so that a case leaves out a step or is skipped. */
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

/*
 * Whether the device has all of these, for a step that a case can do without. Each that it lacks is
 * tried, and must be UNSUPPORTED, which does not count among the case's own checks.
 */
bool device_has(uint32_t needs);

/* Skips the case unless device_has(needs). */
void skip_without(uint32_t needs);

/* Skips the case if there is no display on which to open a window. */
void skip_without_display(void);

/* For a loop over the kinds of texture that the device has. */
gesso_texture_kind next_kind(gesso_texture_kind kind);

#define CASE_NEEDING(group, title, needs) \
    static void group##_##title##_body(void); \
    CASE(group, title) { \
        skip_without(needs); \
        group##_##title##_body(); \
    } \
    static void group##_##title##_body(void)

#endif
