/**
 * @file
 * Windows and input, built on GLFW. Link `gesso::window` beside a backend.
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
 * **Errors.** They are reported as gesso.h says. Any call that needs the display reports
 * GESSO_ERROR_STATE if it is not open, and GESSO_ERROR_HANDLE for a zero or stale window.
 *
 * **Threads.** Every call but gesso_events_wake must be made on the program's main thread, which
 * opens the display and makes the device. Elsewhere it reports GESSO_ERROR_THREAD.
 */
#ifndef GESSO_WINDOW_H
#define GESSO_WINDOW_H

#include <gesso/device.h>
#include <gesso/surface.h>

/** Names a window, together with its surface. */
GESSO_HANDLE(gesso_window);

struct GLFWwindow;

/** How to make a window. */
typedef struct gesso_window_desc {
    /** In UTF-8. It is also the surface's label. NULL means "Gesso". */
    const char *title;
    /**
     * The size of the area that is drawn to. 0 means 1280 and 720. On a high-DPI monitor they are
     * multiplied by its scale.
     */
    uint32_t width, height;
    /** The size is in pixels, whatever the monitor's scale. */
    bool exact_pixels;
    /** The user cannot resize the window. */
    bool fixed_size;
    /**
     * Shows frames without waiting for the display. gesso_surface_set_vsync can change it later.
     */
    bool no_vsync;
    /** As in gesso_surface_desc. 0 means GESSO_FORMAT_RGBA8_SRGB and GESSO_FORMAT_DEPTH32F. */
    gesso_format format, depth_format;
    /** As in gesso_surface_desc. */
    gesso_color_mode color_mode;
} gesso_window_desc;

/** A window as the last gesso_events_poll or gesso_events_wait left it. */
typedef struct gesso_window_info {
    /** In pixels. They are 0 while it is minimised. */
    uint32_t width, height;
    /** Of its monitor: 1 at 96 dots an inch, and 2 at 192. */
    float scale;
    /** Since it opened. This is the time by which to animate a frame. */
    double seconds;
    /** It receives the keyboard's input. */
    bool focused;
    /** The user has asked to close it. It stays open until it is destroyed. */
    bool closing;
    /** Its size has just changed, so ask its surface for the textures again. */
    bool resized;
    /**
     * It is new, resized or uncovered, or a redraw was requested. This is never set while it is
     * minimised.
     */
    bool needs_redraw;
} gesso_window_info;

/**
 * The keys that have no character.
 *
 * A key is a place on the keyboard, named after the US layout. A letter's key is its capital, as in
 * 'W', and that of a digit or the space bar is its character. The values are GLFW's, so every
 * GLFW_KEY_ code is a key too.
 */
enum {
    GESSO_KEY_ESCAPE = 256,        /**< The key marked Esc. */
    GESSO_KEY_ENTER = 257,         /**< The main one. The keypad's is GLFW_KEY_KP_ENTER. */
    GESSO_KEY_TAB = 258,           /**< The key to the left of Q. */
    GESSO_KEY_BACKSPACE = 259,     /**< The key that deletes backwards. */
    GESSO_KEY_INSERT = 260,        /**< The key marked Ins, not the keypad's. */
    GESSO_KEY_DELETE = 261,        /**< The key that deletes forwards. */
    GESSO_KEY_RIGHT = 262,         /**< The right arrow. */
    GESSO_KEY_LEFT = 263,          /**< The left arrow. */
    GESSO_KEY_DOWN = 264,          /**< The down arrow. */
    GESSO_KEY_UP = 265,            /**< The up arrow. */
    GESSO_KEY_PAGE_UP = 266,       /**< The key marked PgUp, not the keypad's. */
    GESSO_KEY_PAGE_DOWN = 267,     /**< The key marked PgDn, not the keypad's. */
    GESSO_KEY_HOME = 268,          /**< Home, not the keypad's. */
    GESSO_KEY_END = 269,           /**< End, not the keypad's. */
    GESSO_KEY_F1 = 290,            /**< Add 1 for F2, 2 for F3, and so on up to F25. */
    GESSO_KEY_LEFT_SHIFT = 340,    /**< The left Shift key alone. */
    GESSO_KEY_LEFT_CONTROL = 341,  /**< The left Ctrl key alone. */
    GESSO_KEY_LEFT_ALT = 342,      /**< The left Alt key alone. */
    GESSO_KEY_LEFT_SUPER = 343,    /**< The left Windows or Command key. */
    GESSO_KEY_RIGHT_SHIFT = 344,   /**< The right Shift key alone. */
    GESSO_KEY_RIGHT_CONTROL = 345, /**< The right Ctrl key alone. */
    GESSO_KEY_RIGHT_ALT = 346,     /**< The right Alt key, which some layouts call AltGr. */
    GESSO_KEY_RIGHT_SUPER = 347,   /**< The right Windows or Command key. */
    GESSO_KEY_MENU = 348,          /**< The key that opens a context menu. */
    GESSO_KEY_COUNT = 349          /**< One more than the highest key. */
};

/** The bits of the buttons in gesso_mouse. Further buttons take the bits from 8 to 128. */
enum {
    GESSO_MOUSE_LEFT = 1,  /**< The main button. */
    GESSO_MOUSE_RIGHT = 2, /**< The button that opens a context menu. */
    GESSO_MOUSE_MIDDLE = 4 /**< The third button, which is often the wheel. */
};

/** The mouse, and what it did during the last gesso_events_poll or gesso_events_wait. */
typedef struct gesso_mouse {
    /**
     * The pointer's position, in pixels from the window's top left. During a drag it can lie
     * outside the window.
     */
    float x, y;
    /** How far it moved, in pixels to the right and down. */
    float motion_x, motion_y;
    /** How far it scrolled, in notches to the left and away from the user. */
    float wheel_x, wheel_y;
    /** GESSO_MOUSE_ bits of the buttons that are down now, that went down, and that came up. */
    uint32_t held, pressed, released;
    /** The pointer is over the window. */
    bool inside;
} gesso_mouse;

/**
 * Connects to the window system, and fills `display` for gesso_desc.display.
 *
 * Opening it again gives the same display.
 *
 * Errors: GESSO_ERROR_DISPLAY if there is no window system to connect to.
 */
GESSO_API bool gesso_display_open(gesso_display *display);

/**
 * Destroys the windows that remain, and disconnects. It does nothing if the display is not open.
 *
 * Errors: GESSO_ERROR_STATE before gesso_shutdown, or inside a GLFW callback.
 */
GESSO_API void gesso_display_close(void);

/**
 * Opens a window, and makes its surface. A NULL `desc` takes every default.
 *
 * GLFW's window hints apply, except for the client API and those that `desc` sets.
 *
 * Errors: those of gesso_surface_create, and these:
 * - GESSO_ERROR_STATE if there is no device, or inside a GLFW callback.
 * - GESSO_ERROR_DISPLAY if the window cannot be opened.
 */
GESSO_API gesso_window gesso_window_create(const gesso_window_desc *desc);

/**
 * Closes a window, and destroys its surface.
 *
 * Errors: GESSO_ERROR_STATE inside a GLFW callback.
 */
GESSO_API void gesso_window_destroy(gesso_window window);

/** Returns the surface to draw to. The window owns it, and keeps it at its own size. */
GESSO_API gesso_surface gesso_window_surface(gesso_window window);

/** Returns a window's size and state, or all zero on failure. */
GESSO_API gesso_window_info gesso_window_describe(gesso_window window);

/**
 * Has the next poll or wait set gesso_window_info.needs_redraw, and keeps that wait from sleeping.
 *
 * For a minimised window, the request stays until it is shown again.
 */
GESSO_API void gesso_window_request_redraw(gesso_window window);

/**
 * Returns GLFW's window, or NULL on failure, for text input, the clipboard, cursors and all else.
 *
 * Its user pointer and callbacks are the program's own, and the callbacks need not call Gesso's.
 * They run during gesso_events_poll and gesso_events_wait, which take the place of glfwPollEvents.
 * A browser has only the part of GLFW that docs/web.md lists.
 */
GESSO_API struct GLFWwindow *gesso_window_glfw(gesso_window window);

/**
 * Returns what gesso_surface_desc.window takes for a GLFW window that Gesso did not open, such as a
 * viewport of Dear ImGui's, or 0 on failure.
 *
 * The window must have no client API. On macOS this gives it a new `CAMetalLayer`, so call it once
 * for each surface.
 *
 * Errors: GESSO_ERROR_ARGUMENT for NULL, or a window that has an OpenGL context.
 */
GESSO_API uintptr_t gesso_glfw_native_window(struct GLFWwindow *window);

/**
 * Takes the events of every window without waiting, and resizes their surfaces.
 *
 * Call it between frames. It returns false only on an error, and not because a window is closing.
 *
 * Errors: GESSO_ERROR_STATE inside a GLFW callback, and those of gesso_surface_resize.
 */
GESSO_API bool gesso_events_poll(void);

/**
 * Sleeps until there is an event or `seconds` have passed, and then works as gesso_events_poll
 * does.
 *
 * `seconds` may be INFINITY.
 *
 * Errors: those of gesso_events_poll, and GESSO_ERROR_ARGUMENT for a time that is negative or not a
 * number.
 */
GESSO_API bool gesso_events_wait(double seconds);

/**
 * Ends the current gesso_events_wait, or the next if none is sleeping.
 *
 * Threads: any, while the display is open.
 */
GESSO_API void gesso_events_wake(void);

/**
 * Returns whether a key is down.
 *
 * Errors: GESSO_ERROR_ARGUMENT for a number outside the range of keys, or a lower-case letter.
 */
GESSO_API bool gesso_key_held(gesso_window window, int key);

/**
 * Returns whether the last poll or wait saw a key go down, however briefly. Repeats do not count.
 *
 * Errors: those of gesso_key_held.
 */
GESSO_API bool gesso_key_pressed(gesso_window window, int key);

/**
 * Returns whether the last poll or wait saw a key come up, as each held key does when focus is
 * lost.
 *
 * Errors: those of gesso_key_held.
 */
GESSO_API bool gesso_key_released(gesso_window window, int key);

/** Returns the state of the mouse in a window, or all zero on failure. */
GESSO_API gesso_mouse gesso_window_mouse(gesso_window window);

#endif
