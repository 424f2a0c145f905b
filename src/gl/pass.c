/* The two ends of a render pass: loads, resolves and stores. Its scissor lasts between them. */
#include "internal.h"

static struct {
    int32_t width, height; /* of the pass */
    bool on;
} scissoring;

/* Attachments whose contents the driver need not keep. */
typedef struct discards {
    GLenum attachments[GESSO_MAX_COLOR_TARGETS + 2];
    GLsizei count;
} discards;

static void discard_if(bool condition, GLenum attachment, discards *list) {
    if (condition) {
        list->attachments[list->count++] = attachment;
    }
}

static bool has_stencil(const gso_render_pass *pass) {
    return gesso_format_describe(pass->formats.depth)->stencil;
}

static bool writes_depth(const gso_render_pass *pass) {
    return pass->depth.view && pass->depth.view->purpose != GSO_VIEW_READ_ONLY_DEPTH;
}

static bool bind_targets(const gso_render_pass *pass) {
    gso_view *views[GSO_GL_ATTACHMENT_SLOTS] = {[GSO_GL_DEPTH_SLOT] = pass->depth.view};
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        views[i] = pass->color[i].view;
    }
    GLuint framebuffer = gso_gl_framebuffer_of(views);
    gso_gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer != 0;
}

static void discard_unloaded(const gso_render_pass *pass) {
    discards list = {0};
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        discard_if(pass->color[i].load == GESSO_LOAD_DISCARD, GL_COLOR_ATTACHMENT0 + i, &list);
    }
    if (writes_depth(pass)) {
        discard_if(pass->depth.load == GESSO_LOAD_DISCARD, GL_DEPTH_ATTACHMENT, &list);
        discard_if(pass->depth.stencil_load == GESSO_LOAD_DISCARD && has_stencil(pass),
                   GL_STENCIL_ATTACHMENT, &list);
    }
    if (list.count > 0) {
        gso_gl.InvalidateFramebuffer(GL_FRAMEBUFFER, list.count, list.attachments);
    }
}

static void clear_color(GLuint index, const gso_color_target *target) {
    gso_gl_set_color_mask(index, GESSO_CHANNEL_RGBA);
    switch (gesso_format_describe(target->view->format)->type) {
    case GESSO_TYPE_UINT:
        gso_gl.ClearBufferuiv(GL_COLOR, (GLint)index, target->clear.uints);
        break;
    case GESSO_TYPE_SINT:
        gso_gl.ClearBufferiv(GL_COLOR, (GLint)index, target->clear.sints);
        break;
    default:
        gso_gl.ClearBufferfv(GL_COLOR, (GLint)index, target->clear.floats);
        break;
    }
}

/* These two return what they leave to glClear, which lets a driver clear it all in one step. */
static GLbitfield clear_colors(const gso_render_pass *pass) {
    const gso_color_target *first = pass->color;
    if (pass->formats.color_count == 1 && first->load == GESSO_LOAD_CLEAR &&
        gesso_format_describe(first->view->format)->type == GESSO_TYPE_UNORM) {
        const float *color = first->clear.floats;
        gso_gl_set_color_mask(0, GESSO_CHANNEL_RGBA);
        gso_gl.ClearColor(color[0], color[1], color[2], color[3]);
        return GL_COLOR_BUFFER_BIT;
    }
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        if (pass->color[i].load == GESSO_LOAD_CLEAR) {
            clear_color(i, &pass->color[i]);
        }
    }
    return 0;
}

static GLbitfield clear_depth(const gso_render_pass *pass) {
    const gso_depth_target *target = &pass->depth;
    GLbitfield buffers = 0;
    if (target->load == GESSO_LOAD_CLEAR) {
        gso_gl_set_depth_mask(GL_TRUE);
        gso_gl.ClearDepthf(target->clear);
        buffers |= GL_DEPTH_BUFFER_BIT;
    }
    if (target->stencil_load == GESSO_LOAD_CLEAR && has_stencil(pass)) {
        gso_gl_set_stencil_mask(UINT8_MAX);
        gso_gl.ClearStencil(target->stencil_clear);
        buffers |= GL_STENCIL_BUFFER_BIT;
    }
    return buffers;
}

bool gso_begin_render_pass(const gso_render_pass *pass) {
    if (!gso_gl_check_reset_once() || !bind_targets(pass)) {
        return false;
    }
    discard_unloaded(pass);
    GLbitfield cleared = clear_colors(pass);
    if (writes_depth(pass)) {
        cleared |= clear_depth(pass);
    } else if (pass->depth.view && gso_gl.ARB_texture_barrier) {
        /* The depth stays attached, so the driver cannot tell that it may now be sampled. */
        gso_gl.TextureBarrier();
    }
    if (cleared) {
        gso_gl.Clear(cleared);
    }
    scissoring.width = (int32_t)pass->width;
    scissoring.height = (int32_t)pass->height;
    return true;
}

/* Most passes never narrow the scissor, and switching its test makes a driver redo other state. */
void gso_set_scissor(const gesso_rect *scissor) {
    if (!scissoring.on) {
        if (scissor->width == scissoring.width && scissor->height == scissoring.height) {
            return;
        }
        scissoring.on = true;
        gso_gl.Enable(GL_SCISSOR_TEST);
    }
    gso_gl.Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
}

static void resolve(const gso_render_pass *pass, const gso_color_target *target) {
    GLuint from = gso_gl_framebuffer_of_color(target->view);
    GLuint to = gso_gl_framebuffer_of_color(target->resolve);
    GLint width = (GLint)pass->width;
    GLint height = (GLint)pass->height;
    if (from && to) {
        gso_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
        gso_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
        gso_gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                               GL_NEAREST);
    }
}

static void discard_unstored(const gso_render_pass *pass) {
    discards list = {0};
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        discard_if(pass->color[i].store == GESSO_STORE_DISCARD, GL_COLOR_ATTACHMENT0 + i, &list);
    }
    if (writes_depth(pass) && pass->depth.store == GESSO_STORE_DISCARD) {
        discard_if(true, GL_DEPTH_ATTACHMENT, &list);
        discard_if(has_stencil(pass), GL_STENCIL_ATTACHMENT, &list);
    }
    /* A resolve has bound others. */
    if (list.count > 0 && bind_targets(pass)) {
        gso_gl.InvalidateFramebuffer(GL_FRAMEBUFFER, list.count, list.attachments);
    }
}

void gso_end_render_pass(const gso_render_pass *pass) {
    if (scissoring.on) {
        scissoring.on = false;
        gso_gl.Disable(GL_SCISSOR_TEST);
    }
    gso_gl_restore_draw_buffers(pass->formats.color_count);
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        if (pass->color[i].resolve) {
            resolve(pass, &pass->color[i]);
        }
    }
    discard_unstored(pass);
    gso_gl_deactivate_all();
}
