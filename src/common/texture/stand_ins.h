/*
 * A stand-in is a texture of Gesso's own that takes the place of some images of another, its owner,
 * where the API cannot sample those or draw to them as they are. It lasts as long as its owner.
 * All of this is for outside render passes, and gives NULL on failure.
 */
#ifndef GSO_STAND_INS_H
#define GSO_STAND_INS_H

#include "common/device/device.h"
#include "common/texture/texture.h"

typedef struct gso_shape {
    gesso_texture_kind kind;
    gesso_format format;
    gesso_aspect aspect;
    uint32_t usage;         /* GESSO_TEXTURE_TARGET to draw to it, which makes a 3D one one slice */
    gso_subresources range; /* of the owner's images */
    gso_swizzles swizzles;
    gesso_format drawn_as; /* NONE, or else it has this format and holds its channels swizzled */
} gso_shape;

static inline bool gso_lacks_view(const gso_view *sampled) {
    return !gso_device.caps.native_views || sampled->limits.unusable;
}

/* The stand-in of this shape, with whatever it held last. */
gso_texture_object *gso_stand_in_for(gso_texture_object *owner, const gso_shape *shape);

/* A texture that is, as a whole, what the shape shows of `owner`: that itself, or a stand-in. */
gso_texture_object *gso_texture_in_shape(gso_texture_object *owner, const gso_shape *shape);
/* That, for what a texture or view shows, to be sampled as `kind`. */
gso_texture_object *gso_texture_like_view(const gso_texture_object *view, gesso_texture_kind kind);
/* A copy that is not kept, for the caller to release. */
gso_texture_object *gso_copy_in_shape(gso_texture_object *owner, const gso_shape *shape);

/* When the device is lost, and versions start again. */
void gso_outdate_stand_ins(gso_texture_object *owner);
/* When the texture is freed. */
void gso_release_stand_ins(gso_texture_object *owner);

#endif
