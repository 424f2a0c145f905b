/* Drawing to the program's windows. */
#include "wgl_internal.h"

struct gso_gl_window {
    HWND handle;
    HDC canvas;
};

static bool report_refusal(const char *action, const gso_gl_window *window) {
    return gso_fail(GESSO_ERROR_DISPLAY, "WGL cannot %s window 0x%p (error %lu)", action,
                    (void *)window->handle, GetLastError());
}

/* A window keeps its first pixel format for life, so one that had a surface before has ours. */
static bool set_pixel_format(const gso_gl_window *window) {
    const gso_wgl_format *format = gso_wgl_pixel_format();
    int present = GetPixelFormat(window->canvas);
    if (present == 0) {
        return SetPixelFormat(window->canvas, format->index, &format->description) ||
               report_refusal("set the pixel format of", window);
    }
    return present == format->index ||
           gso_fail(GESSO_ERROR_DISPLAY,
                    "window 0x%p already has pixel format %d, not %d; make it without OpenGL",
                    (void *)window->handle, present, format->index);
}

gso_gl_window *gso_gl_open_window(const gso_pane *pane) {
    HWND handle = (HWND)pane->window;
    gso_gl_window *window = gso_allocate(sizeof *window);
    if (!window) {
        return NULL;
    }
    *window = (gso_gl_window){handle, GetDC(handle)};
    if (window->canvas ? set_pixel_format(window) : report_refusal("draw to", window)) {
        return window;
    }
    gso_gl_close_window(window);
    return NULL;
}

static bool is_selected(const gso_gl_window *window) {
    return gso_wgl.GetCurrentDC() == window->canvas;
}

static void deselect(const gso_gl_window *window) {
    if (is_selected(window)) {
        gso_wgl_make_current(NULL);
    }
}

void gso_gl_close_window(gso_gl_window *window) {
    deselect(window);
    ReleaseDC(window->handle, window->canvas);
    gesso_free(window);
}

bool gso_gl_select_window(gso_gl_window *window, gso_gl_canvas *canvas) {
    canvas->translucent = false;
    if (is_selected(window) || gso_wgl_make_current(window->canvas)) {
        return true;
    }
    /* A failure leaves no context current, and the rest of the frame needs one. */
    report_refusal("draw to", window);
    gso_wgl_make_current(NULL);
    return false;
}

bool gso_gl_swap_window(gso_gl_window *window, bool wait_for_vsync) {
    gso_wgl_set_swap_interval(wait_for_vsync);
    return SwapBuffers(window->canvas) || report_refusal("show", window);
}

/* A window keeps its pixel format for life, and that must be the context's, which has 8 bits. */
bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features) {
    (void)surface;
    (void)features;
    return true;
}
