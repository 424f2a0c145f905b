/**
 * @file
 * Samplers, which say how a texture is filtered and wrapped.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_SAMPLER_H
#define GESSO_SAMPLER_H

#include <gesso/base.h>

/** How a sample is taken between texels, or between mip levels. */
typedef enum gesso_filter {
    /** Blends the neighbours. The format needs gesso_format_features.filter. */
    GESSO_FILTER_LINEAR = 0,
    /** Takes the closest one. */
    GESSO_FILTER_NEAREST = 1,
    /** The number of values above. */
    GESSO_FILTER_COUNT = 2
} gesso_filter;

/** What a coordinate outside 0 to 1 samples. */
typedef enum gesso_wrap {
    GESSO_WRAP_REPEAT = 0, /**< The texture is tiled. */
    GESSO_WRAP_CLAMP = 1,  /**< The texel at the edge goes on. */
    GESSO_WRAP_MIRROR = 2, /**< The texture is tiled, with every other tile flipped. */
    GESSO_WRAP_BORDER = 3, /**< The border colour. It needs gesso_caps.border_wrap. */
    GESSO_WRAP_COUNT = 4   /**< The number of values above. */
} gesso_wrap;

/** The colour outside a texture, with GESSO_WRAP_BORDER. */
typedef enum gesso_border {
    GESSO_BORDER_TRANSPARENT = 0, /**< (0, 0, 0, 0). */
    GESSO_BORDER_BLACK = 1,       /**< (0, 0, 0, 1). */
    GESSO_BORDER_WHITE = 2,       /**< (1, 1, 1, 1). */
    GESSO_BORDER_COUNT = 3        /**< The number of values above. */
} gesso_border;

/** How to make a sampler. All zero is trilinear, and repeats. */
typedef struct gesso_sampler_desc {
    /** The filters for shrinking, for enlarging, and between mip levels. 0 means linear. */
    gesso_filter min_filter, mag_filter, mip_filter;
    /** The wrap along each axis. 0 means repeat. */
    gesso_wrap wrap_u, wrap_v, wrap_w;
    /** The colour for GESSO_WRAP_BORDER. 0 means transparent black. */
    gesso_border border;
    /** The test of a shadow sampler, such as a `sampler2DShadow`. For any other it must be 0. */
    gesso_compare compare;
    /** Up to 16. 0 means 1, which is none. More needs all three filters to be linear. */
    uint32_t anisotropy;
    /** The finest mip level to sample. 0 is the top level. */
    float min_lod;
    /** The coarsest mip level to sample. Unset, there is no limit. */
    gesso_optional_float max_lod;
    /** Names it in errors. NULL means none. */
    const char *label;
    /**
     * Is added to the level of detail, also to one that the shader gives, before `min_lod` and
     * `max_lod` apply. Below 0 it sharpens. gesso_caps.max_lod_bias limits it both ways.
     */
    float lod_bias;
} gesso_sampler_desc;

/** A sampler that needs no creating. It repeats, and filters linearly if the format allows that. */
#define GESSO_DEFAULT_SAMPLER (GESSO_LITERAL(gesso_sampler){0})

/**
 * Makes a sampler, which can serve any number of textures.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT for anisotropy with a nearest filter, or unless `0 <= min_lod <= max_lod`.
 * - GESSO_ERROR_LIMIT for anisotropy above 16, a `lod_bias` past gesso_caps.max_lod_bias, or on
 *   Direct3D for more than 4096 different samplers.
 * - GESSO_ERROR_UNSUPPORTED for GESSO_WRAP_BORDER without gesso_caps.border_wrap, or for a
 *   `lod_bias` where gesso_caps.max_lod_bias is 0.
 *
 * Threads: any.
 */
GESSO_API gesso_sampler gesso_sampler_create(const gesso_sampler_desc *desc);

/**
 * Destroys a sampler. Work that already uses it still runs.
 *
 * Threads: any.
 */
GESSO_API void gesso_sampler_destroy(gesso_sampler sampler);

#endif
