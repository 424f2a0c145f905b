/*
 * Textures of Gesso's own that texels pass through on the GPU. The latest few are kept while they
 * are in use, so that a program which needs the same ones in every frame allocates nothing.
 */
#ifndef GSO_SCRATCH_TEXTURES_H
#define GSO_SCRATCH_TEXTURES_H

#include "common/texture/texture.h"

/*
 * One level, of the box's size, that holds anything. It is for the call at hand only. NULL on
 * failure.
 */
gso_texture_object *gso_scratch_texture(gesso_texture_kind kind, gesso_format format,
                                        uint32_t usage, const gso_box *box);

/* See modules.h. */
void gso_scratch_textures_collect(uint64_t finished);
void gso_scratch_textures_close(void);
void gso_scratch_textures_stop(void);

#endif
