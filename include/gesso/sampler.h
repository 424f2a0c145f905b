/* Samplers. */
#ifndef GESSO_SAMPLER_H
#define GESSO_SAMPLER_H

#include <gesso/base.h>

typedef enum gesso_filter {
    GESSO_FILTER_LINEAR,
    GESSO_FILTER_NEAREST,
    GESSO_FILTER_COUNT
} gesso_filter;

typedef enum gesso_wrap {
    GESSO_WRAP_REPEAT,
    GESSO_WRAP_CLAMP,
    GESSO_WRAP_MIRROR,
    GESSO_WRAP_BORDER,
    GESSO_WRAP_COUNT
} gesso_wrap;

typedef enum gesso_border {
    GESSO_BORDER_TRANSPARENT,
    GESSO_BORDER_BLACK,
    GESSO_BORDER_WHITE,
    GESSO_BORDER_COUNT
} gesso_border;

typedef struct gesso_sampler_desc {
    gesso_filter min_filter, mag_filter, mip_filter;
    gesso_wrap wrap_u, wrap_v, wrap_w;
    gesso_border border;
    gesso_compare compare; /* for shadow samplers, and only for them */
    uint32_t anisotropy;   /* up to 16, with linear filters; default 1 */
    float min_lod;
    gesso_optional_float max_lod; /* default: no limit */
    const char *label;
} gesso_sampler_desc;

/* Repeats, and filters linearly if the texture's format can be filtered. */
#define GESSO_DEFAULT_SAMPLER (GESSO_LITERAL(gesso_sampler){0})

/* Errors: ARGUMENT, LIMIT, UNSUPPORTED. */
GESSO_API gesso_sampler gesso_sampler_create(const gesso_sampler_desc *desc);

/* Work that already uses it still runs. Errors: THREAD while other threads record. */
GESSO_API void gesso_sampler_destroy(gesso_sampler sampler);

#endif
