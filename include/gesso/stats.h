/* What a frame cost. */
#ifndef GESSO_STATS_H
#define GESSO_STATS_H

#include <gesso/base.h>

/* Why a draw could not join the one before it. Where several hold, the first listed counts. */
typedef enum gesso_batch_end {
    GESSO_BATCH_UNMERGED, /* its own instances, indirect, a very large mesh, or no_merge */
    GESSO_BATCH_PIPELINE,
    GESSO_BATCH_TEXTURE,
    GESSO_BATCH_UNIFORMS,
    GESSO_BATCH_STORAGE,
    GESSO_BATCH_DYNAMIC_STATE, /* viewport, scissor, stencil reference or blend constant */
    GESSO_BATCH_GEOMETRY,      /* another layout, index type or buffer */
    GESSO_BATCH_MARKER,        /* a query, a group, a part or a split */
    GESSO_BATCH_FULL,
    GESSO_BATCH_END_COUNT
} gesso_batch_end;

typedef struct gesso_stats {
    uint64_t draws;     /* that the program made */
    uint64_t api_draws; /* that the API was given; a multi-draw is one */
    uint64_t dispatches;
    uint64_t passes;
    uint64_t pass_splits; /* caused by a transfer inside a pass */
    uint64_t batch_ends[GESSO_BATCH_END_COUNT];
    uint64_t pipelines_built;
    uint64_t bytes_uploaded; /* to buffers, meshes and textures, and transient geometry */
    uint64_t bytes_recorded; /* per-draw data, uniforms and appended storage */
    uint64_t bytes_read;
    /* Device memory held when the frame ended, as asked of the API. */
    uint64_t buffer_memory;
    uint64_t texture_memory;
    uint64_t stream_memory; /* Gesso's own, for data on its way to the GPU */
} gesso_stats;

/* The figures of the last frame that ended. */
GESSO_API gesso_stats gesso_frame_stats(void);

/* "pipeline", "texture" and so on. Any thread, at any time. */
GESSO_API const char *gesso_batch_end_name(gesso_batch_end reason);

#endif
