/*
 * What each image of a texture was last used for, and the barriers between uses. An image is made
 * zero only if something is about to see it unfilled. Outside render passes only.
 */
#ifndef GSO_IMAGES_H
#define GSO_IMAGES_H

#include "common/texture/texture.h"

static inline gso_subresources gso_all_images(const gso_texture_object *owner) {
    return (gso_subresources){0, owner->base.levels, 0, owner->base.layers};
}

/* The images that a box or an attachment lies in. */
static inline gso_subresources gso_images_of(const gso_texture_object *owner, uint32_t level,
                                             uint32_t layer, uint32_t layers) {
    bool volume = owner->base.kind == GESSO_TEXTURE_3D;
    return (gso_subresources){level, 1, volume ? 0 : layer, volume ? 1 : layers};
}

static inline gso_subresources gso_images_of_view(const gso_view *attached) {
    return gso_images_of(gso_owner_of(attached), attached->range.first_level,
                         attached->range.first_layer, attached->range.layers);
}

static inline bool gso_images_overlap(gso_subresources one, gso_subresources other) {
    return one.first_level < other.first_level + other.levels &&
           other.first_level < one.first_level + one.levels &&
           one.first_layer < other.first_layer + other.layers &&
           other.first_layer < one.first_layer + one.layers;
}

static inline bool gso_share_images(const gso_texture_object *owner, const gso_box *one,
                                    const gso_box *other) {
    return gso_images_overlap(gso_images_of(owner, one->level, one->z, one->depth),
                              gso_images_of(owner, other->level, other->z, other->depth));
}

/*
 * Rises from 1 whenever a texture that is `in_table` is used for anything but sampling. While it
 * stands still, a table that was ready to be sampled still is.
 */
extern uint64_t gso_member_changes;

/* Whether sampling the texture or view shows any of those images, also through a cube's faces. */
bool gso_texture_shows(const gso_texture_object *texture, const gso_texture_object *owner,
                       gso_subresources range);

/* Readies images for a use that sees what they hold. */
bool gso_images_use(gso_texture_object *owner, gso_subresources range, gso_access access);
/* Readies images for a use that sets all of their texels. */
void gso_images_replace(gso_texture_object *owner, gso_subresources range, gso_access access);
/* One or the other, as the box covers its images or not. */
bool gso_images_write(gso_texture_object *owner, const gso_box *box, gso_access access);
/* Readies all the images of a new texture with one barrier, so that their uploads need none. */
void gso_images_expect_upload(gso_texture_object *owner);
/* One layer or slice is zero from now on. */
bool gso_images_discard(gso_texture_object *owner, uint32_t level, uint32_t layer);
/* When the device is lost: all images are as new. */
void gso_images_forget(gso_texture_object *owner);
/* A texture that the program shares has new texels, which are ready to be sampled. */
void gso_images_adopt(gso_texture_object *owner);

/* For images that are ready to be sampled, in these GSO_IN_ stages too from now on. */
void gso_images_add_readers(gso_texture *texture, uint32_t stages);

/* Readies a texture or view to be sampled. */
static inline bool gso_images_sample(const gso_texture_object *texture) {
    gso_texture_object *owner = texture->owner;
    return owner->readable_images == (size_t)owner->base.levels * owner->base.layers ||
           gso_images_use(owner, texture->sampled->range, GSO_ACCESS_READ);
}

#endif
