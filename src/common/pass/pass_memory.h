/* The memory that a pass or part needs beside its segments. It is reused from frame to frame. */
#ifndef GSO_PASS_MEMORY_H
#define GSO_PASS_MEMORY_H

#include "common/pass/segment.h"

enum { GSO_LANE_BUCKETS = 256, GSO_MAX_LANES = GSO_LANE_BUCKETS * 3 / 4 };

/* In an any_order pass, the segment that takes one pipeline's draws. */
typedef struct gso_lane {
    const gso_pipeline_object *pipeline;
    gso_segment *segment;
} gso_lane;

typedef struct gso_pass_memory {
    gso_array uniforms[GESSO_MAX_UNIFORM_SLOTS];
    gso_appended appended[GESSO_MAX_STORAGE_SLOTS];
    uint32_t lane_count;
    gso_lane lanes[GSO_LANE_BUCKETS];
    struct gso_pass_memory *next;
} gso_pass_memory;

/* Empty, or with the uniforms and appended storage of `original`. NULL on failure. */
gso_pass_memory *gso_pass_memory_take(const gso_pass_memory *original);
/* NULL is allowed. */
void gso_pass_memory_give(gso_pass_memory *memory);
void gso_pass_memory_shutdown(void);

void gso_forget_lanes(gso_pass_memory *memory);

#endif
