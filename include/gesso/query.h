/* Occlusion and timestamp queries. One query can be issued every frame without a stall. */
#ifndef GESSO_QUERY_H
#define GESSO_QUERY_H

#include <gesso/base.h>

typedef enum gesso_query_kind {
    GESSO_QUERY_OCCLUSION, /* samples that passed depth and stencil: see `exact_occlusion` */
    GESSO_QUERY_TIMESTAMP, /* nanoseconds on the GPU's clock; compare those of one frame */
    GESSO_QUERY_KIND_COUNT
} gesso_query_kind;

typedef struct gesso_query_desc {
    gesso_query_kind kind;
    const char *label;
} gesso_query_desc;

/* Errors: UNSUPPORTED. */
GESSO_API gesso_query gesso_query_create(const gesso_query_desc *desc);

/* Work that already uses it still runs. Errors: THREAD while other threads record. */
GESSO_API void gesso_query_destroy(gesso_query query);

/*
 * Counts the draws between the two calls. Errors: USAGE for the wrong kind, STATE if they nest or
 * there is none to end.
 */
GESSO_API void gesso_occlusion_begin(gesso_pass pass, gesso_query query);
GESSO_API void gesso_occlusion_end(gesso_pass pass);

/* Notes when the GPU has done all before it. Errors: USAGE, STATE if a pass is open. */
GESSO_API void gesso_timestamp(gesso_query query);

/*
 * Gives the newest result that has arrived, or returns false if none has yet. Results arrive in
 * gesso_frame_end, gesso_poll and gesso_finish.
 */
GESSO_API bool gesso_query_result(gesso_query query, uint64_t *result);

#endif
