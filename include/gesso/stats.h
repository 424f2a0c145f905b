/**
 * @file
 * What a frame cost, and why its draws did not merge.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_STATS_H
#define GESSO_STATS_H

#include <gesso/base.h>

/**
 * Why a draw could not join the batch of draws before it. See draw.h.
 *
 * Where several reasons hold, the first that is listed here counts.
 */
typedef enum gesso_batch_end {
    /**
     * This draw, or the one before, is never merged. That is so for an indirect draw, one with
     * instances or per-instance streams of its own, and one of 32,768 or more indices or vertices
     * (1,024 on a software adapter). It is also so for a shader that cannot merge, with
     * gesso_desc.no_merge, and for a draw of 3,072 or more (96) that was expected to be alone.
     */
    GESSO_BATCH_UNMERGED = 0,
    /** The pipeline changed. */
    GESSO_BATCH_PIPELINE = 1,
    /** A texture or a sampler changed. `#pragma gesso per_draw` in the shader can avoid this. */
    GESSO_BATCH_TEXTURE = 2,
    /** The bytes of a uniform block changed. */
    GESSO_BATCH_UNIFORMS = 3,
    /** A storage binding changed. */
    GESSO_BATCH_STORAGE = 4,
    /** The viewport, scissor, stencil reference or blend constant changed. */
    GESSO_BATCH_DYNAMIC_STATE = 5,
    /** The draw has another vertex layout or index type, or its data is in another buffer. */
    GESSO_BATCH_GEOMETRY = 6,
    /** A query or a group began or ended, a bundle was drawn, or the pass was forked or split. */
    GESSO_BATCH_MARKER = 7,
    /**
     * The batch had no more room. It takes about 1,000 different per-draw textures, and about 1 MiB
     * of per-draw data. That falls to 16 KiB if the data does not fit the shader's free vertex
     * locations.
     */
    GESSO_BATCH_FULL = 8,
    /** The number of values above. */
    GESSO_BATCH_END_COUNT = 9
} gesso_batch_end;

/** The counts of one frame. Only the last three carry over from frame to frame. */
typedef struct gesso_stats {
    /** The draws that the program made. */
    uint64_t draws;
    /** The draws that the API was given. A multi-draw counts as one. */
    uint64_t api_draws;
    /** The compute dispatches, direct and indirect. */
    uint64_t dispatches;
    /** The passes that ran, for drawing and for compute. */
    uint64_t passes;
    /** How often a transfer split a pass, as gesso.h describes. */
    uint64_t pass_splits;
    /** How many batches ended for each gesso_batch_end reason. */
    uint64_t batch_ends[GESSO_BATCH_END_COUNT];
    /** The pipelines that the API had to build. See gesso_pipeline_warm. */
    uint64_t pipelines_built;
    /** Bytes written to buffers, meshes and textures, or given to gesso_transient. */
    uint64_t bytes_uploaded;
    /** Bytes of per-draw data, uniforms and appended storage. */
    uint64_t bytes_recorded;
    /** Bytes read back from buffers and textures. */
    uint64_t bytes_read;
    /**
     * Bytes of device memory in buffers and meshes at the frame's end, as Gesso asked for them. The
     * driver may take more.
     */
    uint64_t buffer_memory;
    /** The same for textures. */
    uint64_t texture_memory;
    /**
     * The same for Gesso's own buffers, which carry uploads, uniforms and other short-lived data to
     * the GPU.
     */
    uint64_t stream_memory;
} gesso_stats;

/**
 * Returns the counts of the last frame that ended, or all zero before the first.
 *
 * While the device is lost, the three counts of memory are zero.
 */
GESSO_API gesso_stats gesso_frame_stats(void);

/**
 * Returns a reason's name, such as "pipeline" or "texture", or "unknown" outside the enum.
 *
 * Threads: any, with or without a device.
 */
GESSO_API const char *gesso_batch_end_name(gesso_batch_end reason);

#endif
