/*
 * Sampling a view that the API cannot make. What the view shows is copied to a texture of its own,
 * which lasts as long as its owner and is brought up to date when it is next used.
 */
#ifndef GSO_STAND_INS_H
#define GSO_STAND_INS_H

#include "common/device/device.h"
#include "common/texture/texture.h"

typedef struct gso_view_shape {
    gesso_texture_kind kind;
    gesso_format format; /* the user's */
    gesso_aspect aspect;
    gso_subresources range;
} gso_view_shape;

/* Whether the API lacks views of this kind of the texture, short of the texture itself. */
static inline bool gso_lacks_view(const gso_texture_object *owner, gesso_texture_kind kind) {
    return !gso_device.caps.native_views ||
           (gso_device.traits.cubes_only_as_cubes && owner->base.kind == GESSO_TEXTURE_CUBE &&
            kind == GESSO_TEXTURE_ARRAY);
}

/* Both are for outside render passes, and give NULL on failure. */

/* A texture that is, as a whole, what the shape shows of `owner`: that itself, or its copy. */
gso_texture_object *gso_texture_in_shape(gso_texture_object *owner, const gso_view_shape *shape);
/* A copy that is not kept, for the caller to release. */
gso_texture_object *gso_copy_in_shape(gso_texture_object *owner, const gso_view_shape *shape);

/* When the device is lost, and versions start again. */
void gso_outdate_view_copies(gso_texture_object *owner);
/* When the texture is freed. */
void gso_release_view_copies(gso_texture_object *owner);

#endif
