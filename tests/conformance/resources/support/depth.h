/* A depth image with known values. */
#ifndef SUPPORT_DEPTH_H
#define SUPPORT_DEPTH_H

#include "support/texels.h"

#define NEAR_DEPTH 0.25F
#define FAR_DEPTH 0.75F
#define DEPTH_TOLERANCE (1.0 / 65535)

enum { NEAR_STENCIL = 0xA5, FAR_STENCIL = 0x3C };

/* 4 by 4, with one level. */
gesso_texture make_depth_layers(gesso_texture_kind kind, gesso_format format, uint32_t layers);

/* Draws the NEAR_ values over the top left quarter of an image, and the FAR_ ones elsewhere. */
void draw_depth_step(gesso_texture texture, uint32_t level, uint32_t layer);

/* Depth that is read back, in the red channel as a shader would see it. */
texel *read_depth(gesso_texture texture, gesso_region region);

/* Each layer of `size`, whose sides are even, is that step between two values of red. */
#define EXPECT_STEP(texels, size, inside, outside) expect_step(HERE, texels, size, inside, outside)

bool expect_step(source_line line, const texel *texels, extent size, double inside, double outside);

#endif
