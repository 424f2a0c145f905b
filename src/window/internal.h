/* What the files of gesso::window share. */
#ifndef GSO_WINDOW_INTERNAL_H
#define GSO_WINDOW_INTERNAL_H

#include <gesso/error.h>
#include <gesso/window.h>

#include <GLFW/glfw3.h>

typedef struct gso_callbacks {
    GLFWkeyfun key;
    GLFWmousebuttonfun button;
    GLFWcursorposfun motion;
    GLFWcursorenterfun enter;
    GLFWscrollfun wheel;
    GLFWwindowrefreshfun refresh;
} gso_callbacks;

typedef struct gso_window {
    struct gso_window *next;
    uint64_t id;
    GLFWwindow *glfw;
    uint64_t opened; /* by GLFW's timer */
    gesso_surface surface;
    gesso_window_info info;
    bool redraw_pending;
    bool was_hidden; /* as gso_native_is_hidden tells it */
    gesso_mouse mouse;
    bool mouse_placed; /* its position is known, so that the next one is a motion */
    bool pressed[GESSO_KEY_COUNT];
    bool released[GESSO_KEY_COUNT];
    gso_callbacks program; /* the program's own, while Gesso's stand in for them */
} gso_window;

typedef struct gso_desktop {
    gso_window *windows;
    bool in_events; /* GLFW is calling back */
} gso_desktop;

extern gso_desktop gso_the_desktop;

/* display.c. The checks report their error under the name `call`. */
bool gso_display_check(const char *call);
bool gso_display_check_idle(const char *call);
bool gso_device_exists(void);
/* Why GLFW's last call failed. */
const char *gso_glfw_failure(void);

/* window.c */
gso_window *gso_window_find(gesso_window handle, const char *call);
void gso_window_free(gso_window *window);
/* Brings `info` and the surface up to date. */
bool gso_window_refresh(gso_window *window);
/* A gesso_hidden_test of a gso_window, which is to be drawn again once it is back. */
bool gso_window_is_hidden(void *user);
/* Of GLFW's coordinates. */
float gso_pixels_per_unit(GLFWwindow *glfw);

/* input.c. Between these two, events reach both the window and the program's callbacks. */
void gso_input_begin(gso_window *window);
void gso_input_end(gso_window *window);

/* One of the native_*.c. The first stands for glfwInit. */
bool gso_native_start(void);
/* For the next window: whether its pixels follow the scale of its monitor. */
void gso_native_hint_scaling(bool scaled);
/* Whether GLFW's coordinates are pixels, as they are everywhere but on Wayland and macOS. */
bool gso_native_counts_pixels(void);
/* False on X11 and Windows, where the surface sees that for itself and the window is told. */
bool gso_native_is_hidden(GLFWwindow *window);
/* After the window's size in pixels has changed. */
void gso_native_follow_scale(GLFWwindow *window);
gesso_display gso_native_display(void);
/* Called once for each window. */
uintptr_t gso_native_window(GLFWwindow *window);

#endif
