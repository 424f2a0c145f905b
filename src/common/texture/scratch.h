/* The scratch textures, of which the latest few are kept. */
#ifndef GSO_SCRATCH_TEXTURES_H
#define GSO_SCRATCH_TEXTURES_H

#include "common/texture/texture.h"

/*
 * One level, of the box's size, that holds anything. It is for the call at hand only. NULL on
 * failure.
 */
gso_texture_object *gso_scratch_texture(gesso_texture_kind kind, gesso_format format,
                                        uint32_t usage, const gso_box *box);

#endif
