/*
 * The host's copy of a texture, for locks and for recovery. It holds the levels that the program
 * supplies, tightly packed, and is current until anything but an upload changes the texture.
 */
#ifndef GSO_TEXEL_COPY_H
#define GSO_TEXEL_COPY_H

#include "common/texture/region.h"

static inline bool gso_copy_is_current(const gso_texture_object *texture) {
    return texture->texels.data && texture->texels.version == texture->version;
}

/* The copy of a locked texture is being edited. */
static inline bool gso_copy_matches_device(const gso_texture_object *texture) {
    return gso_copy_is_current(texture) && texture->texels.locks == 0;
}

static inline uint32_t gso_kept_levels(const gso_texture_object *texture) {
    return texture->manual_mips ? texture->info.mips : 1;
}

/* Makes the copy if there is none. It starts as zero, which is a texture at version 0. */
bool gso_make_copy(gso_texture_object *texture);
void gso_drop_copy(gso_texture_object *texture);
/* In the copy, which must be there. */
void gso_clear_lower_levels(gso_texture_object *texture);

/* Where the copy has a whole level. */
gso_host_image gso_copy_level(const gso_texture_object *texture, uint32_t level);

/* Where the copy has a box, if it has it and is current. */
bool gso_find_in_copy(const gso_texture_object *texture, const gso_box *box, gso_host_image *image);

/* Repeats an upload in the copy. `was_current` tells whether the copy was, before the upload. */
void gso_follow_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image,
                       bool was_current);

#endif
