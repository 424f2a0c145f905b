/**
 * @file
 * Occlusion and timestamp queries.
 *
 * The same query can be issued again every frame, without waiting for its earlier results.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_QUERY_H
#define GESSO_QUERY_H

#include <gesso/base.h>

/** What a query measures. */
typedef enum gesso_query_kind {
    /**
     * How many samples passed the depth and stencil tests. Without gesso_caps.exact_occlusion it is
     * 1 if any did.
     */
    GESSO_QUERY_OCCLUSION = 0,
    /**
     * Nanoseconds on the GPU's clock. Only the difference between two of one frame means anything.
     */
    GESSO_QUERY_TIMESTAMP = 1,
    /** The number of values above. */
    GESSO_QUERY_KIND_COUNT = 2
} gesso_query_kind;

/** How to make a query. */
typedef struct gesso_query_desc {
    gesso_query_kind kind; /**< 0 means occlusion. */
    const char *label;     /**< Names it in errors. NULL means none. */
} gesso_query_desc;

/**
 * Makes a query, which has no result until it has been issued.
 *
 * Errors: GESSO_ERROR_UNSUPPORTED for a timestamp without gesso_caps.timestamps.
 *
 * Threads: any.
 */
GESSO_API gesso_query gesso_query_create(const gesso_query_desc *desc);

/**
 * Destroys a query. Work that already uses it still runs.
 *
 * Threads: any.
 */
GESSO_API void gesso_query_destroy(gesso_query query);

/**
 * Starts counting the samples that the next draws of this pass or part produce.
 *
 * Errors:
 * - GESSO_ERROR_USAGE for a timestamp query.
 * - GESSO_ERROR_STATE if a query is open in it already.
 * - GESSO_ERROR_MISMATCH in a compute pass.
 */
GESSO_API void gesso_occlusion_begin(gesso_pass pass, gesso_query query);

/**
 * Stops counting. It must be called in the pass or part where the query began.
 *
 * Errors: GESSO_ERROR_STATE if no query is open there.
 */
GESSO_API void gesso_occlusion_end(gesso_pass pass);

/**
 * Has the GPU note the time at which it has done all the work before this call.
 *
 * Errors:
 * - GESSO_ERROR_USAGE for an occlusion query.
 * - GESSO_ERROR_STATE if a pass is open. Use gesso_pass_timestamp there.
 */
GESSO_API void gesso_timestamp(gesso_query query);

/**
 * As gesso_timestamp, after the draws or dispatches that this pass or part has so far.
 *
 * Draws do not merge across it. A GPU that draws in tiles goes through the whole pass for each
 * tile, so there the times inside a pass that draws say little.
 *
 * Errors: GESSO_ERROR_USAGE for an occlusion query.
 */
GESSO_API void gesso_pass_timestamp(gesso_pass pass, gesso_query query);

/**
 * Writes the newest result that has arrived to `result`, and never waits.
 *
 * If none has arrived yet, it returns false and reports no error. Results are collected by
 * gesso_frame_end, gesso_poll and gesso_finish, so the newest may be from an earlier frame.
 */
GESSO_API bool gesso_query_result(gesso_query query, uint64_t *result);

#endif
