#include "common/device/format_support.h"

#include "common/device/convert.h"
#include "common/device/device.h"

static gesso_format_features features[GESSO_FORMAT_COUNT];
static gesso_format stored[GESSO_FORMAT_COUNT];

static bool is_complete(const gesso_format_features *native) {
    return native->sample && native->filter && native->render && native->blend && native->volume;
}

/* A format that can be converted is only held as it is where that loses no feature. */
static gesso_format choose_stored(gesso_format format, const gesso_format_features *native) {
    if (format == GESSO_FORMAT_DEPTH24_STENCIL8 && !native[format].render) {
        return GESSO_FORMAT_DEPTH32F_STENCIL8;
    }
    gesso_format twin = gesso_format_describe(format)->twin;
    if (!gso_converts_to_rgba8(format) ||
        (is_complete(&native[format]) && (!twin || is_complete(&native[twin])))) {
        return format;
    }
    return gesso_format_describe(format)->srgb ? GESSO_FORMAT_RGBA8_SRGB : GESSO_FORMAT_RGBA8;
}

/* A shader must name the format of a storage image, and GLSL has no name for some. */
static bool has_image_qualifier(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    return !gso_converts_to_rgba8(format) && !info->srgb && !info->depth &&
           info->block_width == 1 && format != GESSO_FORMAT_RGB9E5;
}

void gso_formats_init(const gesso_format_features native[GESSO_FORMAT_COUNT]) {
    for (gesso_format format = GESSO_FORMAT_NONE + 1; format < GESSO_FORMAT_COUNT; format++) {
        stored[format] = choose_stored(format, native);
        gesso_format_features has = native[stored[format]];
        has.converted = stored[format] != format;
        has.storage = has.storage && has_image_qualifier(format) && gso_device.caps.compute;
        has.storage_load &= has.storage;
        has.generate_mips = has.render && !gesso_format_describe(format)->depth &&
                            gso_format_scalar(format) == GSO_SCALAR_FLOAT;
        has.sample_counts = has.render ? has.sample_counts | 1 : 1;
        features[format] = has.sample ? has : (gesso_format_features){0};
    }
}

const char *gso_lesser_format(const gesso_format_features native[GESSO_FORMAT_COUNT]) {
    for (gesso_format format = GESSO_FORMAT_NONE + 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_features *has = &native[stored[format]];
        const gesso_format_features *had = &features[format];
        bool fits = has->sample >= had->sample && has->filter >= had->filter &&
                    has->render >= had->render && has->blend >= had->blend &&
                    has->storage >= had->storage && has->storage_load >= had->storage_load &&
                    has->volume >= had->volume &&
                    (had->sample_counts & ~(has->sample_counts | 1)) == 0;
        if (!fits) {
            return gso_format_name(format);
        }
    }
    return NULL;
}

const gesso_format_features *gso_format_features(gesso_format format) {
    return &features[format];
}

gesso_format gso_stored_format(gesso_format format) {
    return stored[format];
}

gso_target_formats gso_stored_formats(const gso_target_formats *formats) {
    gso_target_formats result = *formats;
    for (uint32_t i = 0; i < formats->color_count; i++) {
        result.color[i] = gso_stored_format(formats->color[i]);
    }
    result.depth = gso_stored_format(formats->depth);
    return result;
}

gesso_format_features gesso_format_query(gesso_format format) {
    bool known = gso_has_device() && (unsigned)format < GESSO_FORMAT_COUNT;
    return known ? features[format] : (gesso_format_features){0};
}
