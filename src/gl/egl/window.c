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
    bool translucent;
};

typedef struct mode_needs {
    EGLint red_bits;       /* 0 for whatever the window has */
    const char *extension; /* of its colour space, unless that is the usual one */
    EGLint color_space;
} mode_needs;

static const mode_needs NEEDS[GESSO_COLOR_MODE_COUNT] = {
    [GESSO_COLOR_MODE_10_BIT] = {.red_bits = 10},
    [GESSO_COLOR_MODE_HDR10] = {10, "EGL_EXT_gl_colorspace_bt2020_pq",
                                EGL_GL_COLORSPACE_BT2020_PQ_EXT},
    [GESSO_COLOR_MODE_SCRGB] = {16, "EGL_EXT_gl_colorspace_scrgb_linear",
                                EGL_GL_COLORSPACE_SCRGB_LINEAR_EXT},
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
 * Mesa gives configs to only one visual of each depth, and draws to the others with those, so the
 * same depth is the next best. Wayland has no visuals.
 */
static bool has_depth_for(EGLConfig config, const gso_pane *pane, gesso_color_mode mode) {
    EGLint depth = ask_config(config, EGL_BUFFER_SIZE);
    if (pane->display.kind == GESSO_DISPLAY_WAYLAND) {
        return mode != GESSO_COLOR_MODE_8_BIT || depth == OPAQUE_DEPTH;
    }
    /* A translucent window has 8 bits a channel, though 10 with 2 of alpha also make 32. */
    return depth == pane->depth && (mode == GESSO_COLOR_MODE_8_BIT || depth != TRANSLUCENT_DEPTH);
}

/* The leanest that suits the window in that mode, or NULL. */
static EGLConfig choose_config(const gso_pane *pane, gesso_color_mode mode) {
    const mode_needs *needs = &NEEDS[mode];
    const EGLint wanted[] = {
        EGL_RENDERABLE_TYPE, gso_gl_dialect.es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        mode == GESSO_COLOR_MODE_SCRGB ? EGL_COLOR_COMPONENT_TYPE_EXT : EGL_NONE,
        EGL_COLOR_COMPONENT_TYPE_FLOAT_EXT, EGL_NONE};
    EGLConfig configs[MAX_CONFIGS];
    EGLint count = 0;
    EGLConfig same_depth = NULL;
    gso_egl.ChooseConfig(gso_egl_device.display, wanted, configs, MAX_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++) {
        if (needs->red_bits && ask_config(configs[i], EGL_RED_SIZE) != needs->red_bits) {
            continue;
        }
        if (pane->visual &&
            (uint32_t)ask_config(configs[i], EGL_NATIVE_VISUAL_ID) == pane->visual) {
            return configs[i];
        }
        if (!same_depth && has_depth_for(configs[i], pane, mode)) {
            same_depth = configs[i];
        }
    }
    return same_depth;
}

/* The extension of scRGB requires that of float configs. */
bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features) {
    for (gesso_color_mode mode = GESSO_COLOR_MODE_10_BIT; mode < GESSO_COLOR_MODE_COUNT; mode++) {
        const char *extension = NEEDS[mode].extension;
        features->modes[mode] =
            (!extension || gso_egl_has_extension(gso_egl_device.display, extension)) &&
            choose_config(&surface->pane, mode);
    }
    return true;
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
    EGLConfig config = choose_config(pane, pane->mode);
    if (!config) {
        return gso_fail(GESSO_ERROR_DISPLAY,
                        "OpenGL cannot draw to window 0x%" PRIxPTR ", with visual 0x%" PRIx32
                        " of depth %" PRId32,
                        pane->window, pane->visual, depth);
    }
    if (on_wayland && !create_wayland_window(window)) {
        return false;
    }
    const EGLint space[] = {EGL_GL_COLORSPACE, NEEDS[pane->mode].color_space, EGL_NONE};
    window->translucent =
        on_wayland ? ask_config(config, EGL_ALPHA_SIZE) > 0 : depth == TRANSLUCENT_DEPTH;
    window->surface = gso_egl.CreateWindowSurface(
        gso_egl_device.display, config, on_wayland ? (uintptr_t)window->wayland : pane->window,
        space[1] ? space : NULL);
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
    canvas->translucent = window->translucent;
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
