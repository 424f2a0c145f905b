/* EGL surfaces on X11 and Wayland windows. */
#include "egl_internal.h"

#include "common/base/imports.h"

#include <inttypes.h>

enum { MAX_CONFIGS = 512, NO_INTERVAL = -1, OPAQUE_DEPTH = 24, TRANSLUCENT_DEPTH = 32 };

struct gso_gl_window {
    const gso_pane *pane;
    void *wayland; /* the wl_egl_window that stands for a Wayland surface */
    EGLSurface surface;
    gso_gl_canvas canvas; /* when it was last selected */
    EGLint interval;
};

static struct {
    void *(*create)(void *surface, int width, int height);
    void (*resize)(void *window, int width, int height, int x, int y);
    void (*destroy)(void *window);
} wayland;

static bool report_refusal(const char *action, const gso_gl_window *window) {
    EGLint error = gso_egl.GetError();
    return !gso_egl_report_loss(error) &&
           gso_fail(GESSO_ERROR_DISPLAY, "EGL cannot %s window 0x%" PRIxPTR " (error 0x%04X)",
                    action, window->pane->window, (unsigned)error);
}

static EGLint ask_config(EGLConfig config, EGLint question) {
    EGLint answer = 0;
    gso_egl.GetConfigAttrib(gso_egl_device.display, config, question, &answer);
    return answer;
}

/*
 * The leanest config of the window's visual, if it has one. Mesa gives configs to only one visual
 * of each depth, and draws to the others with those, so the same depth is the next best.
 */
static EGLConfig choose_config(uint32_t visual, int32_t depth) {
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE,
                             gso_gl_dialect.es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig configs[MAX_CONFIGS];
    EGLint count = 0;
    EGLConfig same_depth = NULL;
    gso_egl.ChooseConfig(gso_egl_device.display, wanted, configs, MAX_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        if (visual && (uint32_t)ask_config(configs[i], EGL_NATIVE_VISUAL_ID) == visual) {
            return configs[i];
        }
        if (!same_depth && ask_config(configs[i], EGL_BUFFER_SIZE) == depth) {
            same_depth = configs[i];
        }
    }
    return same_depth;
}

static bool create_wayland_window(gso_gl_window *window) {
    static const gso_import imports[] = {{"wl_egl_window_create", &wayland.create},
                                         {"wl_egl_window_resize", &wayland.resize},
                                         {"wl_egl_window_destroy", &wayland.destroy},
                                         {0}};
    if (!gso_import_library("libwayland-egl.so.1", imports, GESSO_ERROR_DISPLAY)) {
        return false;
    }
    window->wayland = wayland.create((void *)window->pane->window, 1, 1);
    return window->wayland || gso_fail(GESSO_ERROR_MEMORY, "Wayland has no memory for a window");
}

static bool create_surface(gso_gl_window *window) {
    const gso_pane *pane = window->pane;
    bool on_wayland = pane->display.kind == GESSO_DISPLAY_WAYLAND;
    int32_t depth = on_wayland ? OPAQUE_DEPTH : pane->depth;
    EGLConfig config = choose_config(pane->visual, depth);
    if (!config) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "OpenGL cannot draw to window 0x%" PRIxPTR ", with visual 0x%" PRIx32
                        " of depth %" PRId32,
                        pane->window, pane->visual, depth);
    }
    if (on_wayland && !create_wayland_window(window)) {
        return false;
    }
    window->surface =
        gso_egl.CreateWindowSurface(gso_egl_device.display, config,
                                    on_wayland ? (uintptr_t)window->wayland : pane->window, NULL);
    return window->surface || report_refusal("make a surface on", window);
}

gso_gl_window *gso_gl_open_window(const gso_pane *pane) {
    gso_gl_window *window = gso_allocate(sizeof *window);
    if (!window) {
        return NULL;
    }
    *window = (gso_gl_window){.pane = pane, .interval = NO_INTERVAL};
    if (!create_surface(window)) {
        gso_gl_close_window(window);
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
    if (window->surface) {
        deselect(window);
        gso_egl.DestroySurface(gso_egl_device.display, window->surface);
    }
    if (window->wayland) {
        wayland.destroy(window->wayland);
    }
    gesso_free(window);
}

bool gso_gl_select_window(gso_gl_window *window, gso_gl_canvas *canvas) {
    canvas->translucent = window->pane->depth == TRANSLUCENT_DEPTH;
    /* Drivers resize their buffers when a surface is made current, or else a frame late. */
    if (canvas->width != window->canvas.width || canvas->height != window->canvas.height) {
        deselect(window);
        if (window->wayland) {
            wayland.resize(window->wayland, canvas->width, canvas->height, 0, 0);
        }
    }
    window->canvas = *canvas;
    return is_selected(window) || gso_egl_make_current(window->surface) ||
           report_refusal("draw to", window);
}

bool gso_gl_swap_window(gso_gl_window *window, bool wait_for_vsync) {
    if (window->interval != wait_for_vsync) {
        window->interval = wait_for_vsync;
        gso_egl.SwapInterval(gso_egl_device.display, window->interval);
    }
    return gso_egl.SwapBuffers(gso_egl_device.display, window->surface) ||
           report_refusal("show", window);
}
