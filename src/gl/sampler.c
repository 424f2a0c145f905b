/* Sampler objects. */
#include "internal.h"

static const GLint min_filters[GESSO_FILTER_COUNT][GESSO_FILTER_COUNT] = {
    [GESSO_FILTER_LINEAR][GESSO_FILTER_LINEAR] = GL_LINEAR_MIPMAP_LINEAR,
    [GESSO_FILTER_LINEAR][GESSO_FILTER_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
    [GESSO_FILTER_NEAREST][GESSO_FILTER_LINEAR] = GL_NEAREST_MIPMAP_LINEAR,
    [GESSO_FILTER_NEAREST][GESSO_FILTER_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
};

static const GLint wraps[GESSO_WRAP_COUNT] = {
    [GESSO_WRAP_REPEAT] = GL_REPEAT,
    [GESSO_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
    [GESSO_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    [GESSO_WRAP_BORDER] = GL_CLAMP_TO_BORDER,
};

static const GLfloat borders[GESSO_BORDER_COUNT][4] = {
    [GESSO_BORDER_TRANSPARENT] = {0, 0, 0, 0},
    [GESSO_BORDER_BLACK] = {0, 0, 0, 1},
    [GESSO_BORDER_WHITE] = {1, 1, 1, 1},
};

static bool has_border(const gesso_sampler_desc *desc) {
    return desc->wrap_u == GESSO_WRAP_BORDER || desc->wrap_v == GESSO_WRAP_BORDER ||
           desc->wrap_w == GESSO_WRAP_BORDER;
}

bool gso_create_api_sampler(gso_sampler *sampler) {
    const gesso_sampler_desc *desc = &sampler->desc;
    GLuint name = 0;
    gso_gl_begin_attempt();
    gso_gl.GenSamplers(1, &name);
    if (!gso_gl_attempt_succeeded("sampler", desc->label)) {
        return false;
    }
    gso_gl.SamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                             min_filters[desc->min_filter][desc->mip_filter]);
    gso_gl.SamplerParameteri(name, GL_TEXTURE_MAG_FILTER,
                             desc->mag_filter == GESSO_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
    gso_gl.SamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[desc->wrap_u]);
    gso_gl.SamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[desc->wrap_v]);
    gso_gl.SamplerParameteri(name, GL_TEXTURE_WRAP_R, wraps[desc->wrap_w]);
    gso_gl.SamplerParameterf(name, GL_TEXTURE_MIN_LOD, desc->min_lod);
    gso_gl.SamplerParameterf(name, GL_TEXTURE_MAX_LOD, desc->max_lod.value);
    if (desc->lod_bias != 0) {
        gso_gl.SamplerParameterf(name, GL_TEXTURE_LOD_BIAS, desc->lod_bias);
    }
    if (desc->border != GESSO_BORDER_TRANSPARENT && has_border(desc)) {
        gso_gl.SamplerParameterfv(name, GL_TEXTURE_BORDER_COLOR, borders[desc->border]);
    }
    if (desc->compare != GESSO_COMPARE_NONE) {
        gso_gl.SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gso_gl.SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC,
                                 (GLint)gso_gl_compare(desc->compare));
    }
    if (desc->anisotropy > 1) {
        gso_gl.SamplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY_EXT, (GLfloat)desc->anisotropy);
    }
    gso_gl_label(GL_SAMPLER, name, desc->label);
    sampler->api.name = name;
    return true;
}

void gso_destroy_api_sampler(gso_sampler *sampler) {
    gso_gl_drop_handles(&sampler->api.handles);
    gso_gl.DeleteSamplers(1, &sampler->api.name);
}
