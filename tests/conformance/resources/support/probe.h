/* What a shader sees when it samples a texture or a view. Results last until the case ends. */
#ifndef SUPPORT_PROBE_H
#define SUPPORT_PROBE_H

#include "harness/harness.h"
#include "reference/area_mean.h"

#define NEAREST_FILTERS \
    .min_filter = GESSO_FILTER_NEAREST, .mag_filter = GESSO_FILTER_NEAREST, \
    .mip_filter = GESSO_FILTER_NEAREST

/* Coordinates as GLSL takes them. In a multisampled texture: x, y and the sample. */
typedef struct point {
    float x, y, z, w;
} point;

typedef struct probe {
    gesso_texture texture;
    gesso_sampler_desc sampler; /* with `compare`, the shader has a shadow sampler */
    bool default_sampler;       /* in place of `sampler` */
    bool stencil;               /* the texture is a view of stencil */
    float lod;
    /* In place of `lod`, for one point: how x and y change along a pixel's width, then height. */
    float gradients[4];
} probe;

texel *sample_points(probe source, const point *points, size_t count);
texel sample_point(probe source, point at);

/* The size of a level. Its depth counts layers, faces or slices. */
extent level_extent(gesso_texture_info info, uint32_t level);
size_t volume_of(extent size);

/* Every texel of a level in the order of its bytes, or every sample as if each were a layer. */
texel *sample_level(gesso_texture texture, uint32_t level);
texel *sample_stencil(gesso_texture view);

/* Of three variants of a shader, the one for values of `type`. */
gesso_bytes shader_by_type(gesso_format_type type, gesso_bytes floats, gesso_bytes uints,
                           gesso_bytes sints);

/* The direction that passes through (u, v) of a cube's face. */
point cube_direction(uint32_t face, float u, float v);

#endif
