/* What OpenGL ES can do with each format. */
#include "es_internal.h"

static bool is_integer(const gesso_format_info *info) {
    return info->type == GESSO_TYPE_UINT || info->type == GESSO_TYPE_SINT;
}

gso_es_exit gso_es_exit_of(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    switch (format) {
    case GESSO_FORMAT_RGBA8:
    case GESSO_FORMAT_RGBA8_SRGB:
    case GESSO_FORMAT_RGB10A2:
    case GESSO_FORMAT_RGBA32_UINT:
    case GESSO_FORMAT_RGBA32_SINT:
        return GSO_ES_READ_PIXELS;
    case GESSO_FORMAT_R8:
    case GESSO_FORMAT_RG8:
        return GSO_ES_FETCH;
    case GESSO_FORMAT_RGBA8_SNORM:
    case GESSO_FORMAT_RGBA16F:
    case GESSO_FORMAT_R32F:
    case GESSO_FORMAT_RGBA32F:
        return GSO_ES_IMAGE_LOAD;
    default:
        return info->depth || is_integer(info) ? GSO_ES_FETCH : GSO_ES_NO_EXIT;
    }
}

static bool is_normalized_16(gesso_format format) {
    GLenum type = gso_gl_formats[format].type;
    return (type == GL_UNSIGNED_SHORT || type == GL_SHORT) &&
           !is_integer(gesso_format_describe(format));
}

/* Common converts those that need GL_BGRA, and R5G6B5, which a driver may widen. */
static bool is_present(gesso_format format) {
    const gso_gl_format *native = &gso_gl_formats[format];
    switch (native->family) {
    case GSO_GL_ABSENT:
    case GSO_GL_NARROW:
        return false;
    case GSO_GL_S3TC:
        return gso_gl.EXT_texture_compression_s3tc &&
               (gso_gl.EXT_texture_compression_s3tc_srgb || gso_gl.NV_sRGB_formats);
    case GSO_GL_RGTC:
        return gso_gl.EXT_texture_compression_rgtc;
    case GSO_GL_BPTC:
        return gso_gl.EXT_texture_compression_bptc;
    case GSO_GL_ASTC:
        return gso_gl.KHR_texture_compression_astc_ldr;
    default:
        return native->channels != GL_BGRA &&
               (!is_normalized_16(format) || gso_gl.EXT_texture_norm16);
    }
}

/* For a format that is present. */
static bool is_renderable(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    if (gso_gl_formats[format].family > GSO_GL_TARGET || info->type == GESSO_TYPE_SNORM) {
        return false;
    }
    return info->depth || info->type != GESSO_TYPE_FLOAT || gso_gl.EXT_color_buffer_float;
}

/* For a format that is present. */
static bool is_image(gesso_format format) {
    const gso_gl_format *native = &gso_gl_formats[format];
    const gesso_format_info *info = gesso_format_describe(format);
    bool single_word = info->channels == GESSO_CHANNEL_R && info->block_bytes == sizeof(uint32_t);
    bool four_alike = info->channels == GESSO_CHANNEL_RGBA && format != GESSO_FORMAT_RGB10A2 &&
                      !is_normalized_16(format);
    return native->family == GSO_GL_GENERAL &&
           (single_word || four_alike || gso_gl.NV_image_formats);
}

/* The extensions that are visible say it all, so `minimum` adds nothing. */
gesso_format_features gso_gl_format_features(gesso_format format, bool minimum) {
    (void)minimum;
    if (!is_present(format)) {
        return (gesso_format_features){0};
    }
    const gso_gl_format *native = &gso_gl_formats[format];
    const gesso_format_info *info = gesso_format_describe(format);
    /* A mirror cannot follow what the GPU writes. */
    bool writable = gso_gl.CopyImageSubData || gso_es_exit_of(format) != GSO_ES_NO_EXIT;
    bool render = writable && is_renderable(format);
    bool blends_values = !is_integer(info) && !info->depth;
    return (gesso_format_features){
        .sample = true,
        .filter = blends_values && (native->type != GL_FLOAT || gso_gl.OES_texture_float_linear),
        .render = render,
        .blend = render && blends_values && (native->type != GL_FLOAT || gso_gl.EXT_float_blend),
        .storage = writable && is_image(format),
        .storage_load = true,
        .volume = !info->depth && (info->block_width == 1 || native->family == GSO_GL_BPTC),
    };
}
