/*
 * The host's copy of a texture, for locks and for recovery. It holds the levels that the program
 * supplies, tightly packed, and is current until anything but an upload changes the texture.
 */
#ifndef GSO_HOST_COPY_H
#define GSO_HOST_COPY_H

#include "common/texture/region.h"

static inline bool gso_host_copy_is_current(const gso_texture_object *texture) {
    return texture->host_copy.data && texture->host_copy.version == texture->version;
}

/* Makes the copy if there is none. It starts as zero, which is a texture at version 0. */
bool gso_make_host_copy(gso_texture_object *texture);

/* Where the copy has a box, if it has it and is current. */
bool gso_find_in_host_copy(const gso_texture_object *texture, const gso_box *box,
                           gso_host_image *image);

/* Repeats an upload in the copy. `was_current` tells whether the copy was, before the upload. */
void gso_follow_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image,
                       bool was_current);

/* See modules.h. */
bool gso_textures_open(void);
void gso_textures_close(void);

#endif
