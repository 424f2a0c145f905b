/* What desktop OpenGL can do with each format. */
#include "internal.h"

static GLint ask(GLenum internal, GLenum question) {
    GLint answer = 0;
    gso_gl.GetInternalformativ(GL_TEXTURE_2D, internal, question, 1, &answer);
    return answer;
}

static bool is_held_in_16_bits(GLenum internal) {
    GLint bits =
        ask(internal, GL_INTERNALFORMAT_RED_SIZE) + ask(internal, GL_INTERNALFORMAT_GREEN_SIZE) +
        ask(internal, GL_INTERNALFORMAT_BLUE_SIZE) + ask(internal, GL_INTERNALFORMAT_ALPHA_SIZE);
    return bits == 16;
}

static bool is_present(const gso_gl_format *format, bool minimum) {
    switch (format->family) {
    case GSO_GL_ABSENT:
        return false;
    case GSO_GL_NARROW:
        return !minimum && is_held_in_16_bits(format->internal);
    case GSO_GL_S3TC:
        return gso_gl.EXT_texture_compression_s3tc && gso_gl.EXT_texture_sRGB;
    case GSO_GL_ASTC:
        return gso_gl.KHR_texture_compression_astc_ldr;
    default:
        return true;
    }
}

static bool is_renderable(const gso_gl_format *format, gesso_format_type type, bool minimum) {
    if (format->family > GSO_GL_NARROW) {
        return false;
    }
    /* Of the rest, OpenGL promises all but these. */
    return type != GESSO_TYPE_SNORM ||
           (!minimum && ask(format->internal, GL_FRAMEBUFFER_RENDERABLE) == GL_FULL_SUPPORT);
}

gesso_format_features gso_gl_format_features(gesso_format format, bool minimum) {
    const gso_gl_format *native = &gso_gl_formats[format];
    if (!is_present(native, minimum)) {
        return (gesso_format_features){0};
    }
    const gesso_format_info *info = gesso_format_describe(format);
    bool integer = info->type == GESSO_TYPE_UINT || info->type == GESSO_TYPE_SINT;
    bool render = is_renderable(native, info->type, minimum);
    return (gesso_format_features){
        .sample = true,
        .filter = !integer,
        .render = render,
        .blend = render && !integer && !info->depth,
        .storage = native->family == GSO_GL_GENERAL,
        .storage_load = true,
        .volume = !info->depth && (info->block_width == 1 || native->family == GSO_GL_BPTC),
    };
}
