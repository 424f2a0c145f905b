/* Framebuffers: one for each set of views that is drawn to, kept until one of those goes. */
#include "internal.h"

#include "common/base/map.h"

#include <string.h>

/* It is on the list of each of its views. */
typedef struct framebuffer {
    GLuint name;
    gso_view *views[GSO_GL_ATTACHMENT_SLOTS];
    gso_gl_use uses[GSO_GL_ATTACHMENT_SLOTS];
    gso_map_link link;
} framebuffer;

static gso_map framebuffers; /* by their views */

static void attach(GLenum target, GLenum attachment, api_texture texture, uint32_t level,
                   uint32_t layer) {
    GLenum image = gso_gl_image_target(texture.target, layer);
    if (image) {
        gso_gl.FramebufferTexture2D(target, attachment, image, texture.name, (GLint)level);
    } else {
        gso_gl.FramebufferTextureLayer(target, attachment, texture.name, (GLint)level,
                                       (GLint)layer);
    }
}

static GLenum first_attachment_for(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    if (info->stencil) {
        return GL_DEPTH_STENCIL_ATTACHMENT;
    }
    return info->depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
}

static GLuint bind_new_framebuffer(GLenum target, const char *label) {
    GLuint name = 0;
    gso_gl_begin_attempt();
    gso_gl.GenFramebuffers(1, &name);
    gso_gl.BindFramebuffer(target, name);
    if (!gso_gl_attempt_succeeded("a framebuffer of texture", label)) {
        gso_gl.DeleteFramebuffers(1, &name);
        return 0;
    }
    return name;
}

GLuint gso_gl_borrow_framebuffer(GLenum target, const gso_texture *texture, uint32_t level,
                                 uint32_t layer) {
    GLuint name = bind_new_framebuffer(target, texture->label);
    if (name) {
        attach(target, first_attachment_for(texture->format), texture->api, level, layer);
    }
    return name;
}

static void attach_view(GLenum attachment, const gso_view *view) {
    if (view->range.layers > 1) {
        gso_gl.FramebufferTexture(GL_FRAMEBUFFER, attachment, view->api.name,
                                  (GLint)view->api.level);
        return;
    }
    attach(GL_FRAMEBUFFER, attachment,
           (api_texture){.name = view->api.name, .target = view->api.target}, view->api.level,
           view->range.first_layer);
}

static void attach_views(gso_view *const views[]) {
    GLenum draw_buffers[GESSO_MAX_COLOR_TARGETS] = {GL_NONE};
    GLenum count = 0;
    for (; count < GESSO_MAX_COLOR_TARGETS && views[count]; count++) {
        draw_buffers[count] = GL_COLOR_ATTACHMENT0 + count;
        attach_view(draw_buffers[count], views[count]);
    }
    gso_gl.DrawBuffers((GLsizei)GSO_MAX(count, 1), draw_buffers);
    gso_gl.ReadBuffer(draw_buffers[0]);

    const gso_view *depth = views[GSO_GL_DEPTH_SLOT];
    if (depth) {
        attach_view(first_attachment_for(depth->format), depth);
    }
}

static bool check_complete(const char *label) {
    GLenum status = gso_gl.CheckFramebufferStatus(GL_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           (gso_gl_check_reset() &&
            gso_fail(GESSO_ERROR_UNSUPPORTED,
                     "OpenGL cannot draw to texture \"%s\" with these attachments (status 0x%04X)",
                     label ? label : "", status));
}

static GLuint make_framebuffer(gso_view *const views[], const char *label) {
    framebuffer *entry = gso_allocate(sizeof *entry);
    if (!entry) {
        return 0;
    }
    entry->name = bind_new_framebuffer(GL_FRAMEBUFFER, label);
    if (entry->name) {
        attach_views(views);
    }
    if (!entry->name || !check_complete(label)) {
        gso_gl.DeleteFramebuffers(1, &entry->name);
        gesso_free(entry);
        return 0;
    }
    gso_gl_label(GL_FRAMEBUFFER, entry->name, label);
    for (size_t slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
        if (views[slot]) {
            entry->views[slot] = views[slot];
            gso_gl_add_use(&views[slot]->api.framebuffers, &entry->uses[slot], entry);
        }
    }
    gso_map_add(&framebuffers, &entry->link, entry, GESSO_BYTES(entry->views));
    return entry->name;
}

GLuint gso_gl_framebuffer_of(gso_view *const views[GSO_GL_ATTACHMENT_SLOTS]) {
    const gso_view *depth = views[GSO_GL_DEPTH_SLOT];
    const gso_view *first = depth && !views[0] ? depth : views[0];
    /* Most views are in one framebuffer, which then needs no search. */
    const framebuffer *known = first->api.framebuffers ? first->api.framebuffers->user : NULL;
    if (known && memcmp(known->views, views, sizeof known->views) != 0) {
        known = gso_map_find(&framebuffers, (gesso_bytes){views, sizeof known->views});
    }
    return known ? known->name : make_framebuffer(views, first->texture->label);
}

GLuint gso_gl_framebuffer_of_color(gso_view *view) {
    gso_view *const views[GSO_GL_ATTACHMENT_SLOTS] = {view};
    return gso_gl_framebuffer_of(views);
}

void gso_gl_drop_framebuffers(gso_view *view) {
    while (view->api.framebuffers) {
        framebuffer *entry = view->api.framebuffers->user;
        for (size_t slot = 0; slot < GSO_GL_ATTACHMENT_SLOTS; slot++) {
            if (entry->views[slot]) {
                gso_gl_remove_use(&entry->uses[slot]);
            }
        }
        gso_map_remove(&framebuffers, &entry->link);
        gso_gl.DeleteFramebuffers(1, &entry->name);
        gesso_free(entry);
    }
}
