/*
 * Windows and input, on GLFW: link gesso::window beside a backend.
 *
 *     gesso_desc desc = {0};
 *     gesso_display_open(&desc.display);
 *     gesso_init(&desc);
 *     gesso_window window = gesso_window_create(&(gesso_window_desc){.title = "Hello"});
 *     while (gesso_events_poll() && !gesso_window_describe(window).closing) {
 *         draw(gesso_surface_texture(gesso_window_surface(window)));
 *         gesso_frame_end();
 *     }
 *     gesso_window_destroy(window);
 *     gesso_shutdown();
 *     gesso_display_close();
 *
 * Errors are reported as gesso.h says. Any call that needs the display can fail with
 * GESSO_ERROR_STATE when it is not open, and GESSO_ERROR_HANDLE for a zero or stale window.
 *
 * Threads. Every call but gesso_events_wake belongs to the program's main thread, which opens the
 * display and makes the device; elsewhere it fails with GESSO_ERROR_THREAD.
 */
#ifndef GESSO_WINDOW_H
#define GESSO_WINDOW_H

#include <gesso/device.h>
#include <gesso/surface.h>

GESSO_HANDLE(gesso_window);

struct GLFWwindow;

typedef struct gesso_window_desc {
    const char *title; /* UTF-8, and the surface's label; default "Gesso" */
    /* Default 1280 by 720. On a high-DPI monitor they are multiplied by its scale. */
    uint32_t width, height;
    bool exact_pixels;                 /* the size is in pixels, whatever the monitor's scale */
    bool fixed_size;                   /* the user cannot resize it */
    bool no_vsync;                     /* change it later with gesso_surface_set_vsync */
    gesso_format format, depth_format; /* as in gesso_surface_desc */
} gesso_window_desc;

/* A window as the last gesso_events_poll or gesso_events_wait left it. */
typedef struct gesso_window_info {
    uint32_t width, height; /* in pixels; 0 while it is minimised */
    float scale;            /* of its monitor: 1 at 96 dots an inch, 2 at 192 */
    double seconds;         /* since it opened: the time by which to animate a frame */
    bool focused;
    bool closing; /* the user has asked to close it */
    bool resized; /* its surface has new textures */
    /* It is new, resized or uncovered, or a redraw was requested. Never while it is minimised. */
    bool needs_redraw;
} gesso_window_info;

/*
 * A key is a place on the keyboard, named after the US layout. A letter is its capital, as in 'W',
 * and a digit or a space is its character. Every GLFW_KEY_ code is a key too.
 */
enum {
    GESSO_KEY_ESCAPE = 256,
    GESSO_KEY_ENTER,
    GESSO_KEY_TAB,
    GESSO_KEY_BACKSPACE,
    GESSO_KEY_INSERT,
    GESSO_KEY_DELETE,
    GESSO_KEY_RIGHT,
    GESSO_KEY_LEFT,
    GESSO_KEY_DOWN,
    GESSO_KEY_UP,
    GESSO_KEY_PAGE_UP,
    GESSO_KEY_PAGE_DOWN,
    GESSO_KEY_HOME,
    GESSO_KEY_END,
    GESSO_KEY_F1 = 290, /* the other function keys follow it */
    GESSO_KEY_LEFT_SHIFT = 340,
    GESSO_KEY_LEFT_CONTROL,
    GESSO_KEY_LEFT_ALT,
    GESSO_KEY_LEFT_SUPER,
    GESSO_KEY_RIGHT_SHIFT,
    GESSO_KEY_RIGHT_CONTROL,
    GESSO_KEY_RIGHT_ALT,
    GESSO_KEY_RIGHT_SUPER,
    GESSO_KEY_MENU,
    GESSO_KEY_COUNT
};

enum { GESSO_MOUSE_LEFT = 1, GESSO_MOUSE_RIGHT = 2, GESSO_MOUSE_MIDDLE = 4 };

/* Changes are those that the last gesso_events_poll or gesso_events_wait saw. */
typedef struct gesso_mouse {
    float x, y;               /* in pixels from the top left; outside the window during a drag */
    float motion_x, motion_y; /* in pixels, right and down */
    float wheel_x, wheel_y;   /* in notches, left and away from the user */
    uint32_t held, pressed, released; /* GESSO_MOUSE_ bits; further buttons follow them */
    bool inside;                      /* the pointer is over the window */
} gesso_mouse;

/*
 * Connects to the window system, and fills `display` for gesso_desc. Opening it again gives the
 * same display. Errors: DISPLAY.
 */
GESSO_API bool gesso_display_open(gesso_display *display);

/*
 * Destroys the remaining windows and disconnects. Does nothing if the display is not open.
 * Errors: STATE before gesso_shutdown.
 */
GESSO_API void gesso_display_close(void);

/*
 * Opens a window with its surface. GLFW's window hints apply, but for those that `desc` sets; a
 * NULL `desc` takes every default. Errors: STATE if there is no device, DISPLAY, LIMIT, ARGUMENT.
 */
GESSO_API gesso_window gesso_window_create(const gesso_window_desc *desc);

/* Destroys its surface too. Errors: STATE inside a GLFW callback. */
GESSO_API void gesso_window_destroy(gesso_window window);

/* The surface to draw to. The window owns it and keeps it at its own size. */
GESSO_API gesso_surface gesso_window_surface(gesso_window window);

/* All zero on failure. */
GESSO_API gesso_window_info gesso_window_describe(gesso_window window);

/* Sets `needs_redraw` at the next poll or wait, which then does not sleep. */
GESSO_API void gesso_window_request_redraw(gesso_window window);

/*
 * For all else: text input, the clipboard, cursors, full screen. Its user pointer and callbacks
 * are the program's own. They need not call Gesso's, and run during gesso_events_poll and
 * gesso_events_wait, which take the place of glfwPollEvents. NULL on failure.
 */
GESSO_API struct GLFWwindow *gesso_window_glfw(gesso_window window);

/*
 * Takes the events of every window, and resizes their surfaces. Call it between frames.
 * Errors: STATE inside a GLFW callback, and those of gesso_surface_resize.
 */
GESSO_API bool gesso_events_poll(void);

/*
 * As gesso_events_poll, but first sleeps until there is an event or `seconds` have passed, which
 * may be INFINITY. More errors: ARGUMENT for a time that is negative or not a number.
 */
GESSO_API bool gesso_events_wait(double seconds);

/* Ends the current or the next gesso_events_wait. Any thread, while the display is open. */
GESSO_API void gesso_events_wake(void);

/* Whether a key is down. Errors, here and for the next two: ARGUMENT for no such key. */
GESSO_API bool gesso_key_held(gesso_window window, int key);

/* Whether the last poll or wait saw it go down, however briefly. Repeats do not count. */
GESSO_API bool gesso_key_pressed(gesso_window window, int key);

/* Whether the last poll or wait saw it come up, as every key does when focus is lost. */
GESSO_API bool gesso_key_released(gesso_window window, int key);

/* All zero on failure. */
GESSO_API gesso_mouse gesso_window_mouse(gesso_window window);

#endif
