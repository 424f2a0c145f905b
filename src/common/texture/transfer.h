/* Moving texels into and between textures. */
#ifndef GSO_TRANSFER_H
#define GSO_TRANSFER_H

#include "common/texture/region.h"

/* The texture, unless the handle is bad or it is a view. */
gso_texture_object *gso_whole_texture(gesso_texture texture);
/* As that, if it also has one sample. */
gso_texture_object *gso_readable_texture(gesso_texture texture);
/* As that, if the host can also set its texels. It may be locked. */
gso_texture_object *gso_writable_texture(gesso_texture texture);
bool gso_check_unlocked(const gso_texture_object *texture);

/* Runs all that comes before a transfer to one texture and from another. Either may be NULL. */
bool gso_order_texture_transfer(gso_texture_object *written, gso_texture_object *read);

/* These take what has been checked and ordered. */
bool gso_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image);
bool gso_upload_zeros(gso_texture_object *texture, const gso_box *box);
bool gso_copy(gso_texture_object *target, const gso_box *to, gso_texture_object *source,
              const gso_box *from);
/* A scratch texture, an array or 3D, that holds just the box. NULL on failure. */
gso_texture_object *gso_copy_aside(gso_texture_object *source, gesso_format format,
                                   const gso_box *box);

void gso_transfers_stop(void);

#endif
