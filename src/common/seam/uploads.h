/*
 * Uploads, for an API that takes data only by a copy from a staging buffer. Common puts the data
 * where the API wants it, and gathers writes into batches that one copy command each can make.
 */
#ifndef GSO_UPLOADS_H
#define GSO_UPLOADS_H

#include "common/seam/backend.h"

/* Copies `data` to a STAGING ring buffer for this submission, at a multiple of 16. */
bool gso_stage_upload(gesso_bytes data, gso_buffer_span *span);
/* Likewise to a UNIFORM ring buffer, during a pass. */
bool gso_stage_uniforms(gesso_bytes data, gso_buffer_span *span);

/* A write whose data has been staged. It is to a buffer or to a texture, and the other is NULL. */
typedef struct gso_staged_write {
    gso_buffer_span source;
    gso_buffer *buffer;
    size_t offset;
    gso_texture *texture;
    gso_box box;
    size_t row_pitch; /* of the box in `source`, whose layers follow each other with no gap */
} gso_staged_write;

/* What the API asks of staged texels, in bytes. Both are powers of two. */
typedef struct gso_texel_alignment {
    size_t offset;
    size_t row_pitch;
} gso_texel_alignment;

bool gso_stage_buffer_write(gso_buffer *buffer, size_t offset, gesso_bytes data,
                            gso_staged_write *write);
bool gso_stage_texture_write(gso_texture *texture, const gso_box *box, gesso_bytes data,
                             gso_texel_alignment alignment, gso_staged_write *write);

/* Loading meshes writes to an arena of vertices and one of indices in turn. */
enum { GSO_UPLOAD_BATCHES = 2, GSO_BATCHED_WRITES = 256 };

/* Writes that do not overlap, from one staging buffer to one buffer or to the same images. */
typedef struct gso_upload_batch {
    uint32_t count;
    gso_staged_write writes[GSO_BATCHED_WRITES];
} gso_upload_batch;

/* The writes that a backend is holding back. It must record them before any other command. */
typedef struct gso_uploads {
    uint32_t count;
    gso_upload_batch batches[GSO_UPLOAD_BATCHES];
} gso_uploads;

/*
 * Adds a write to those held, unless it must come after them. Only for one that needs no barrier,
 * other than between two writes to the same images.
 */
bool gso_join_uploads(gso_uploads *held, const gso_staged_write *write);
/* Once those are recorded: holds this write alone. */
void gso_restart_uploads(gso_uploads *held, const gso_staged_write *write);

#endif
