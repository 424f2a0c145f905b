/* What a render pass draws to. */
#ifndef GSO_ATTACHMENTS_H
#define GSO_ATTACHMENTS_H

#include "common/shader/pipeline.h"
#include "common/texture/texture.h"

/* Some layers, or one slice, of one level. */
typedef struct gso_attached {
    gso_texture_object *owner;
    uint32_t level, layer, layers;
    bool read_only;
    bool keeps;    /* the pass starts from what it holds */
    bool discards; /* when the pass ends */
    bool resolved; /* it is only written when the pass ends */
} gso_attached;

typedef struct gso_attachments {
    gso_render_pass base;
    const gso_target *target;
    uint32_t allows; /* the target's, less writes to a read-only depth */
    uint32_t count;
    gso_attached images[2 * (GESSO_MAX_COLOR_TARGETS + 1)];
    gso_view *depth_resolve; /* or NULL */
} gso_attachments;

bool gso_resolve_attachments(const gesso_pass_desc *desc, gso_attachments *attachments);

/* Whether the pass writes any image that the texture or view covers. */
bool gso_draws_to(const gso_attachments *attachments, const gso_texture_object *texture);

/* Sends the writes that are still queued for them. */
bool gso_flush_attachments(const gso_attachments *attachments);

/*
 * Puts in the barriers, and gives the render pass for one stretch of a pass that may be split.
 * Only the first stretch clears, and only the last resolves and discards.
 */
bool gso_ready_attachments(gso_attachments *attachments, bool first, bool last,
                           gso_render_pass *stretch);
/* After the last stretch: resolves the depth, and discards. */
bool gso_finish_attachments(const gso_attachments *attachments);

#endif
