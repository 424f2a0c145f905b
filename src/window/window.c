/* Windows, and the surfaces that follow them. */
#include "internal.h"

#include <gesso/memory.h>
#include <inttypes.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static uint64_t last_id;

gso_window *gso_window_find(gesso_window handle, const char *call) {
    if (!gso_display_check(call)) {
        return NULL;
    }
    for (gso_window *window = gso_the_desktop.windows; window; window = window->next) {
        if (window->id == handle.id) {
            return window;
        }
    }
    gesso_report(GESSO_ERROR_HANDLE, call, "the window handle is %s",
                 handle.id ? "stale or forged" : "zero");
    return NULL;
}

float gso_pixels_per_unit(GLFWwindow *glfw) {
    int pixels = 0;
    int units = 0;
    if (!gso_native_counts_pixels()) {
        glfwGetFramebufferSize(glfw, &pixels, NULL);
        glfwGetWindowSize(glfw, &units, NULL);
    }
    return pixels > 0 && units > 0 ? (float)pixels / (float)units : 1;
}

bool gso_window_is_hidden(void *user) {
    gso_window *window = user;
    bool hidden = gso_native_is_hidden(window->glfw);
    window->redraw_pending |= window->was_hidden && !hidden;
    window->was_hidden = hidden;
    return hidden;
}

/* Unlike glfwGetTime, the timer is not the program's to set. */
static gesso_window_info measure(const gso_window *window) {
    GLFWwindow *glfw = window->glfw;
    gesso_window_info info = {
        .seconds = (double)(glfwGetTimerValue() - window->opened) / (double)glfwGetTimerFrequency(),
        .focused = glfwGetWindowAttrib(glfw, GLFW_FOCUSED),
        .closing = glfwWindowShouldClose(glfw),
    };
    glfwGetWindowContentScale(glfw, &info.scale, NULL);

    /* X11 leaves a minimised window its size, and Windows can squeeze one side alone to 0. */
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(glfw, &width, &height);
    if (width > 0 && height > 0 && !glfwGetWindowAttrib(glfw, GLFW_ICONIFIED)) {
        info.width = (uint32_t)width;
        info.height = (uint32_t)height;
    }
    return info;
}

bool gso_window_refresh(gso_window *window) {
    gesso_window_info before = window->info;
    gesso_window_info *info = &window->info;
    *info = measure(window);

    bool changed = info->width != before.width || info->height != before.height;
    if (changed && gso_device_exists() &&
        !gesso_surface_resize(window->surface, info->width, info->height)) {
        info->width = before.width;
        info->height = before.height;
        return false;
    }
    if (changed) {
        gso_native_follow_scale(window->glfw);
    }
    if (info->width > 0) {
        info->resized = changed;
        info->needs_redraw = changed || info->scale != before.scale || window->redraw_pending;
        window->redraw_pending = false;
    }
    return true;
}

static GLFWwindow *open_glfw_window(const gesso_window_desc *desc, const char *call) {
    uint32_t width = desc->width ? desc->width : DEFAULT_WIDTH;
    uint32_t height = desc->height ? desc->height : DEFAULT_HEIGHT;
    uint32_t limit = gesso_get_caps()->max_texture_size;
    if (width > limit || height > limit) {
        gesso_report(GESSO_ERROR_LIMIT, call,
                     "window \"%s\" is %" PRIu32 "x%" PRIu32 "; the limit is %" PRIu32 " each way",
                     desc->title, width, height, limit);
        return NULL;
    }

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, !desc->fixed_size);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !desc->exact_pixels);
    gso_native_hint_scaling(!desc->exact_pixels);
    GLFWwindow *glfw = glfwCreateWindow((int)width, (int)height, desc->title, NULL, NULL);
    if (!glfw) {
        gesso_report(GESSO_ERROR_DISPLAY, call, "window \"%s\" cannot be opened (%s)", desc->title,
                     gso_glfw_failure());
    }
    return glfw;
}

static bool open_window(gso_window *window, const gesso_window_desc *desc, const char *call) {
    window->glfw = open_glfw_window(desc, call);
    if (!window->glfw) {
        return false;
    }
    window->opened = glfwGetTimerValue();
    window->info = measure(window);
    window->info.needs_redraw = window->info.width > 0;
    window->redraw_pending = true;
    window->surface = gesso_surface_create(&(gesso_surface_desc){
        .window = gso_native_window(window->glfw),
        .width = window->info.width ? window->info.width : 1,
        .height = window->info.height ? window->info.height : 1,
        .format = desc->format,
        .depth_format = desc->depth_format,
        .no_vsync = desc->no_vsync,
        .label = desc->title,
        .is_hidden = gso_window_is_hidden,
        .user = window,
        .color_mode = desc->color_mode,
    });
    if (!window->surface.id) {
        glfwDestroyWindow(window->glfw);
        return false;
    }
    return true;
}

gesso_window gesso_window_create(const gesso_window_desc *desc) {
    if (!gso_display_check_idle(__func__)) {
        return (gesso_window){0};
    }
    if (!gso_device_exists()) {
        gesso_report(GESSO_ERROR_STATE, __func__, "there is no device: call gesso_init first");
        return (gesso_window){0};
    }
    gso_window *window = gesso_allocate(1, sizeof *window);
    if (!window) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of host memory");
        return (gesso_window){0};
    }

    gesso_window_desc titled = desc ? *desc : (gesso_window_desc){0};
    titled.title = titled.title ? titled.title : "Gesso";
    if (!open_window(window, &titled, __func__)) {
        gesso_free(window);
        return (gesso_window){0};
    }
    window->id = ++last_id;
    window->next = gso_the_desktop.windows;
    gso_the_desktop.windows = window;
    return (gesso_window){window->id};
}

void gso_window_free(gso_window *window) {
    gso_window **link = &gso_the_desktop.windows;
    while (*link != window) {
        link = &(*link)->next;
    }
    *link = window->next;
    glfwDestroyWindow(window->glfw);
    gesso_free(window);
}

void gesso_window_destroy(gesso_window window) {
    if (!window.id || !gso_display_check_idle(__func__)) {
        return;
    }
    gso_window *found = gso_window_find(window, __func__);
    if (!found) {
        return;
    }
    if (gso_device_exists()) {
        gesso_surface_destroy(found->surface);
    }
    gso_window_free(found);
}

gesso_surface gesso_window_surface(gesso_window window) {
    const gso_window *found = gso_window_find(window, __func__);
    return found ? found->surface : (gesso_surface){0};
}

gesso_window_info gesso_window_describe(gesso_window window) {
    const gso_window *found = gso_window_find(window, __func__);
    return found ? found->info : (gesso_window_info){0};
}

void gesso_window_request_redraw(gesso_window window) {
    gso_window *found = gso_window_find(window, __func__);
    if (found) {
        found->redraw_pending = true;
    }
}

GLFWwindow *gesso_window_glfw(gesso_window window) {
    const gso_window *found = gso_window_find(window, __func__);
    return found ? found->glfw : NULL;
}

uintptr_t gesso_glfw_native_window(GLFWwindow *window) {
    if (!gso_display_check(__func__)) {
        return 0;
    }
    if (!window || glfwGetWindowAttrib(window, GLFW_CLIENT_API) != GLFW_NO_API) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the window %s",
                     window ? "has an OpenGL context: make it with GLFW_NO_API" : "is NULL");
        return 0;
    }
    return gso_native_window(window);
}
