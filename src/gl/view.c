/* Views. Most are the texture itself; OpenGL makes another name only where that will not do. */
#include "internal.h"

static bool attaches_one_image(const gso_view *view) {
    return (view->purpose == GSO_VIEW_ATTACHMENT || view->purpose == GSO_VIEW_READ_ONLY_DEPTH) &&
           view->range.layers == 1;
}

/* An attachment is given its level and any one layer as it is attached, and an image its level. */
static bool needs_own_name(const gso_view *view) {
    const gso_texture *texture = view->texture;
    if (!gso_gl.TextureView || view->limits.unusable) {
        return false;
    }
    if (view->format != texture->format) {
        return true;
    }
    if (attaches_one_image(view)) {
        return false;
    }
    if (view->kind != texture->kind || view->range.layers != texture->layers) {
        return true;
    }
    /* A bindless handle would freeze the parameters of the program's own texture for good. */
    return view->purpose == GSO_VIEW_SAMPLED &&
           (view->range.levels != texture->levels || view->aspect == GESSO_ASPECT_STENCIL ||
            gso_swizzles_any(view->swizzles) || texture->imported);
}

/* Of the texture that is being edited. */
static void set_swizzles(GLenum target, gso_swizzles swizzles) {
    static const GLint theirs[GESSO_SWIZZLE_COUNT] = {
        [GESSO_SWIZZLE_R] = GL_RED,   [GESSO_SWIZZLE_G] = GL_GREEN,   [GESSO_SWIZZLE_B] = GL_BLUE,
        [GESSO_SWIZZLE_A] = GL_ALPHA, [GESSO_SWIZZLE_ZERO] = GL_ZERO, [GESSO_SWIZZLE_ONE] = GL_ONE,
    };
    for (uint32_t i = 0; i < GSO_COUNT_OF(swizzles.channels); i++) {
        if (swizzles.channels[i] != GESSO_SWIZZLE_SAME) {
            gso_gl.TexParameteri(target, GL_TEXTURE_SWIZZLE_R + i, theirs[swizzles.channels[i]]);
        }
    }
}

static bool make_own_name(gso_view *view, const gso_texture *texture) {
    api_view *api = &view->api;
    gso_subresources range = view->range;
    if (attaches_one_image(view)) {
        range = (gso_subresources){.levels = texture->levels, .layers = texture->layers};
    } else {
        api->target = gso_gl_texture_target(view->kind, texture->samples);
        api->level = 0;
    }

    gso_gl_begin_attempt();
    gso_gl.GenTextures(1, &api->name);
    gso_gl.TextureView(api->name, api->target, texture->api.name,
                       gso_gl_formats[view->format].internal, range.first_level, range.levels,
                       range.first_layer, range.layers);
    if (!gso_gl_attempt_succeeded("a view of texture", texture->label)) {
        gso_gl.DeleteTextures(1, &api->name);
        return false;
    }
    gso_gl_edit_texture(api->target, api->name);
    gso_gl_complete_texture(api->target);
    if (view->purpose == GSO_VIEW_SAMPLED && view->aspect == GESSO_ASPECT_STENCIL) {
        gso_gl.TexParameteri(api->target, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    }
    set_swizzles(api->target, view->swizzles);
    gso_gl_label(GL_TEXTURE, api->name, texture->label);
    return true;
}

bool gso_create_api_view(gso_view *view) {
    const gso_texture *texture = view->texture;
    view->limits.unusable = !gso_gl_formats_alias(texture->format, view->format);
    view->api = (api_view){
        .name = texture->api.name,
        .target = texture->api.target,
        .level = view->range.first_level,
    };
    if (!gso_gl.TextureView && texture->one_format && gso_swizzles_any(view->swizzles)) {
        gso_gl_edit_texture(texture->api.target, texture->api.name);
        set_swizzles(texture->api.target, view->swizzles);
    }
    return !needs_own_name(view) || make_own_name(view, texture);
}

void gso_destroy_api_view(gso_view *view) {
    gso_gl_drop_framebuffers(view);
    gso_gl_drop_handles(&view->api.handles);
    if (needs_own_name(view)) {
        gso_gl.DeleteTextures(1, &view->api.name);
    }
}
