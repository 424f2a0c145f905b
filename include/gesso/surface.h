/**
 * @file
 * Surfaces, for drawing to a native window from any window library.
 *
 * The device must have been made with the window's gesso_display. A surface has an ordinary
 * texture, which gesso_frame_end shows in the window if the frame changed it. window.h makes a
 * window and its surface in one call.
 *
 * Nothing is shown in a window that is minimised or hidden, and so it has no vsync to wait for. A
 * frame that draws to no other window then lasts at least 1/60 s, and leaves the machine idle.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_SURFACE_H
#define GESSO_SURFACE_H

#include <gesso/format.h>

/**
 * Returns whether the program has hidden a window. gesso_frame_end calls it, so it must not call
 * Gesso.
 */
typedef bool gesso_hidden_test(void *user);

/** How to make a surface. */
typedef struct gesso_surface_desc {
    /**
     * An X11 `Window`, a `wl_surface *`, a Win32 `HWND` or a `CAMetalLayer *`, with no graphics
     * context of its own. It must not be 0.
     */
    uintptr_t window;
    /**
     * The window's size in pixels. 0 means that it is minimised. On Wayland it is the size of the
     * buffers, so it includes the scale that the program has given the `wl_surface` or its
     * viewport. On macOS it includes the layer's `contentsScale`.
     */
    uint32_t width, height;
    /**
     * GESSO_FORMAT_RGBA8_SRGB, which 0 means, or GESSO_FORMAT_RGBA8. Either way, the window shows
     * the stored bytes as they are.
     */
    gesso_format format;
    /** The format of gesso_surface_depth. 0 means GESSO_FORMAT_DEPTH32F. */
    gesso_format depth_format;
    /** Shows each frame without waiting for the display to refresh. */
    bool no_vsync;
    /** Names it and its textures in errors. NULL means "window". */
    const char *label;
    /**
     * For a window that the program may hide on Wayland or macOS, where Gesso cannot see that. On
     * Wayland, showing a picture in such a window breaks the connection. NULL means that it is
     * never hidden there.
     */
    gesso_hidden_test *is_hidden;
    /** Given to `is_hidden`. */
    void *user;
} gesso_surface_desc;

/**
 * Makes a surface for a window.
 *
 * Errors:
 * - GESSO_ERROR_DISPLAY if the device is headless, or the window cannot be drawn to.
 * - GESSO_ERROR_LIMIT for a size past gesso_caps.max_texture_size.
 * - GESSO_ERROR_ARGUMENT for a window of 0, another colour format, or a `depth_format` with no
 *   depth.
 */
GESSO_API gesso_surface gesso_surface_create(const gesso_surface_desc *desc);

/**
 * Destroys a surface with its textures. Call it before the window is destroyed.
 *
 * It waits for the work that has been sent to the GPU.
 */
GESSO_API void gesso_surface_destroy(gesso_surface surface);

/**
 * Follows the window to a new size in pixels. If the size differs, the old textures become stale.
 *
 * With a width or height of 0, as for a minimised window, the textures stay and can be drawn to,
 * but nothing is shown.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT for a size past gesso_caps.max_texture_size.
 * - GESSO_ERROR_THREAD while a part of a pass is open.
 */
GESSO_API bool gesso_surface_resize(gesso_surface surface, uint32_t width, uint32_t height);

/** Sets whether showing the surface waits for the display, from the next gesso_frame_end on. */
GESSO_API void gesso_surface_set_vsync(gesso_surface surface, bool vsync);

/**
 * Returns whether the window missed the last picture, because the driver had no room for it.
 *
 * The next gesso_frame_end tries again, even if nothing was drawn. So a program that sleeps between
 * events should end another frame soon while this is true. gesso_events_wait sees to that.
 */
GESSO_API bool gesso_surface_is_behind(gesso_surface surface);

/**
 * Returns the colour target to draw to.
 *
 * The surface owns it, and replaces it on a resize, so ask again each frame.
 */
GESSO_API gesso_texture gesso_surface_texture(gesso_surface surface);

/**
 * Returns a depth target of the surface's size, which is made when it is first asked for.
 *
 * The surface owns it, and replaces it on a resize, so ask again each frame.
 */
GESSO_API gesso_texture gesso_surface_depth(gesso_surface surface);

#endif
