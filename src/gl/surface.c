/* Showing a surface's texture in its window. */
#include "context.h"
#include "internal.h"

bool gso_create_api_surface(gso_surface *surface) {
    surface->api.window = gso_gl_open_window(&surface->pane);
    return surface->api.window != NULL;
}

void gso_destroy_api_surface(gso_surface *surface) {
    gso_gl_close_window(surface->api.window);
}

static void make_opaque(void) {
    static const GLfloat opaque[4] = {0, 0, 0, 1};
    gso_gl_set_color_mask(0, GESSO_CHANNEL_A);
    gso_gl.ClearBufferfv(GL_COLOR, 0, opaque);
}

/* A window's row 0 is at the bottom, so this is the one place where the picture is turned over. */
static void copy_to_window(GLuint source, const gso_texture *texture, const gso_gl_canvas *canvas) {
    gso_gl.BindFramebuffer(GL_READ_FRAMEBUFFER, source);
    gso_gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    /* A context that began without a window draws to none of its buffers. */
    const GLenum back = gso_gl_dialect.es ? GL_BACK : GL_BACK_LEFT;
    gso_gl.DrawBuffers(1, &back);
    /* Some drivers make every window sRGB, and would encode the bytes again. */
    gso_gl_convert_srgb(false);
    gso_gl.BlitFramebuffer(0, 0, (GLint)texture->width, (GLint)texture->height, 0, canvas->height,
                           canvas->width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (canvas->translucent) {
        make_opaque();
    }
    gso_gl_convert_srgb(true);
}

/* Every window with vsync waits for it, since one that does not can tear. */
static bool show(gso_surface *surface) {
    const gso_texture *texture = surface->view->texture;
    gso_gl_canvas canvas = {surface->pane.width, surface->pane.height, false};
    if (surface->pane.display.kind == GESSO_DISPLAY_WAYLAND) {
        canvas = (gso_gl_canvas){(int32_t)texture->width, (int32_t)texture->height, false};
    }
    GLuint source = gso_gl_framebuffer_of_color(surface->view);
    if (!source || !gso_gl_select_window(surface->api.window, &canvas)) {
        return false;
    }
    copy_to_window(source, texture, &canvas);
    bool shown = gso_gl_swap_window(surface->api.window, surface->vsync);
    /* This is as near as OpenGL comes to waiting for a swap. */
    if (surface->low_latency && surface->vsync && surface->paces) {
        gso_gl.Finish();
    }
    return shown;
}

bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count) {
    if (!gso_submit(serial)) {
        return false;
    }
    bool shown = true;
    for (size_t i = 0; i < count; i++) {
        shown &= show(surfaces[i]);
    }
    return shown;
}
