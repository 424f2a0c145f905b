/*
 * A cover is a pass of Gesso's own, with one triangle over a whole image. It draws mips, and
 * whatever else an API cannot do to an image by itself.
 */
#ifndef GSO_COVER_H
#define GSO_COVER_H

#include "common/shader/pipeline.h"

/* What each texel becomes. Where the value is one number, it is the first of `uints`. */
typedef enum gso_cover_kind {
    GSO_COVER_MIP,         /* the mean of the area that it covers in the source, one array layer */
    GSO_COVER_HALVING_MIP, /* the same, from a source of twice the size that can be filtered */
    GSO_COVER_MIP_OF_VOLUME, /* the same, from a 3D source; the value is the slice that is drawn */
    GSO_COVER_UINT,          /* the value */
    GSO_COVER_SINT,          /* the value */
    /* The value of these two is a face, the x and y at which to start reading, and a cube's side.
     */
    GSO_COVER_LAYER,   /* its like in the source, one array layer */
    GSO_COVER_FACE,    /* its like in the source, a cube */
    GSO_COVER_RESOLVE, /* the mean of the source's samples, of which the value is the number */
    GSO_COVER_DEPTH,   /* as depth, the source's first sample; the value is 1 */
    GSO_COVER_BLIT,    /* the first of six, which blit.c brings the shader and data of */
    GSO_COVER_KINDS = GSO_COVER_BLIT + 6
} gso_cover_kind;

typedef struct gso_cover {
    gso_cover_kind kind;
    gso_view *target; /* an attachment view, of colour unless the kind says otherwise */
    gso_view *source; /* a sampled view of one level, or NULL */
    gso_clear_color value;
    /* Or NULL. The target is cleared, and then drawn with this indirect command, which is ready. */
    gso_buffer *command;
    gesso_bytes shader, data; /* of a blit */
    const gso_box *part;      /* or NULL for all of the target. The rest is kept. */
} gso_cover;

/* Outside render passes. It puts in the barriers of both views. */
bool gso_draw_cover(const gso_cover *cover);

/* A pipeline of Gesso's own, which has no handle and lasts until shutdown. NULL on failure. */
gso_pipeline_object *gso_own_pipeline(gesso_bytes compiled, const gesso_pipeline_desc *desc);

/* See modules.h. */
void gso_covers_stop(void);

#endif
