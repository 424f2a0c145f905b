/* EGL surfaces on X11 windows. */
#include "egl_internal.h"

#include <inttypes.h>

enum { MAX_CONFIGS = 512, NO_INTERVAL = -1 };

struct gso_gl_window {
    uint32_t id;
    EGLSurface surface;
    gso_x11_geometry geometry; /* when it was last selected */
    EGLint interval;
};

static bool report_missing(uintptr_t id) {
    return gso_fail(GESSO_ERROR_DISPLAY, "X11 window 0x%" PRIxPTR " does not exist on this display",
                    id);
}

static bool report_refusal(const char *action, uint32_t id) {
    EGLint error = gso_egl.GetError();
    return !gso_egl_report_loss(error) &&
           gso_fail(GESSO_ERROR_DISPLAY, "EGL cannot %s X11 window 0x%" PRIx32 " (error 0x%04X)",
                    action, id, (unsigned)error);
}

static EGLint ask_config(EGLConfig config, EGLint question) {
    EGLint answer = 0;
    gso_egl.GetConfigAttrib(gso_egl_device.display, config, question, &answer);
    return answer;
}

/*
 * The leanest config of the window's visual. Mesa gives configs to only one visual of each depth,
 * and draws to the others with those, so the same depth is the next best.
 */
static EGLConfig choose_config(uint32_t visual, int32_t depth) {
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE,
                             gso_gl_dialect.es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig configs[MAX_CONFIGS];
    EGLint count = 0;
    EGLConfig same_depth = NULL;
    gso_egl.ChooseConfig(gso_egl_device.display, wanted, configs, MAX_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        if ((uint32_t)ask_config(configs[i], EGL_NATIVE_VISUAL_ID) == visual) {
            return configs[i];
        }
        if (!same_depth && ask_config(configs[i], EGL_BUFFER_SIZE) == depth) {
            same_depth = configs[i];
        }
    }
    return same_depth;
}

static bool create_surface(gso_gl_window *window, uintptr_t native) {
    void *display = gso_egl_device.native;
    uint32_t visual = 0;
    window->id = (uint32_t)native;
    if (window->id != native || !gso_x11_find_visual(display, window->id, &visual) ||
        !gso_x11_find_geometry(display, window->id, &window->geometry)) {
        return report_missing(native);
    }
    /* An input-only window has a visual, but no depth. */
    EGLConfig config =
        window->geometry.depth > 0 ? choose_config(visual, window->geometry.depth) : NULL;
    if (!config) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "OpenGL cannot draw to X11 window 0x%" PRIx32 ", with visual 0x%" PRIx32
                        " of depth %" PRId32,
                        window->id, visual, window->geometry.depth);
    }
    window->surface = gso_egl.CreateWindowSurface(gso_egl_device.display, config, native, NULL);
    window->interval = NO_INTERVAL;
    return window->surface || report_refusal("make a surface on", window->id);
}

gso_gl_window *gso_gl_open_window(uintptr_t native) {
    gso_gl_window *window = gso_x11_load() ? gso_allocate(sizeof *window) : NULL;
    if (window && !create_surface(window, native)) {
        gesso_free(window);
        return NULL;
    }
    return window;
}

static bool is_selected(const gso_gl_window *window) {
    return gso_egl.GetCurrentSurface(EGL_DRAW) == window->surface;
}

static void deselect(const gso_gl_window *window) {
    if (is_selected(window)) {
        gso_egl_make_current(EGL_NO_SURFACE);
    }
}

void gso_gl_close_window(gso_gl_window *window) {
    deselect(window);
    gso_egl.DestroySurface(gso_egl_device.display, window->surface);
    gesso_free(window);
}

bool gso_gl_select_window(gso_gl_window *window, gso_gl_canvas *canvas) {
    /* A driver that draws to a dead window ends the program, through Xlib's error handler. */
    gso_x11_geometry now = {0};
    if (!gso_x11_find_geometry(gso_egl_device.native, window->id, &now)) {
        return report_missing(window->id);
    }
    /* Drivers resize their buffers when a surface is made current, or else a frame late. */
    if (now.width != window->geometry.width || now.height != window->geometry.height) {
        deselect(window);
    }
    window->geometry = now;
    *canvas = (gso_gl_canvas){now.width, now.height, .translucent = now.depth == 32};
    return is_selected(window) || gso_egl_make_current(window->surface) ||
           report_refusal("draw to", window->id);
}

void gso_gl_swap_window(gso_gl_window *window, bool wait_for_vsync) {
    if (window->interval != wait_for_vsync) {
        window->interval = wait_for_vsync;
        gso_egl.SwapInterval(gso_egl_device.display, window->interval);
    }
    if (!gso_egl.SwapBuffers(gso_egl_device.display, window->surface)) {
        report_refusal("show", window->id);
    }
}
