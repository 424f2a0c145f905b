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
 * What the texels of a surface are, and what they mean to the monitor.
 *
 * Gesso converts nothing: the window receives the stored values, and alpha is ignored. Every window
 * has the first mode, and gesso_surface_query tells of the others.
 */
typedef enum gesso_color_mode {
    /** The format of gesso_surface_desc, with sRGB's primaries and curve. */
    GESSO_COLOR_MODE_8_BIT = 0,
    /** GESSO_FORMAT_RGB10A2, with sRGB's primaries and curve. The shader applies the curve. */
    GESSO_COLOR_MODE_10_BIT = 1,
    /**
     * GESSO_FORMAT_RGB10A2, with BT.2020's primaries and the PQ curve of ST 2084, on which 1 is
     * 10,000 nits. The shader applies both.
     */
    GESSO_COLOR_MODE_HDR10 = 2,
    /**
     * GESSO_FORMAT_RGBA16F, in linear light with sRGB's primaries. Values above 1 are brighter than
     * sRGB's white of 80 nits, and negative ones reach colours outside sRGB.
     */
    GESSO_COLOR_MODE_SCRGB = 3,
    GESSO_COLOR_MODE_COUNT = 4 /**< The number of values above. */
} gesso_color_mode;

/** What a window can show, on the monitor where it is now. */
typedef struct gesso_surface_features {
    /** For each gesso_color_mode, whether the surface can take it. */
    bool modes[GESSO_COLOR_MODE_COUNT];
    /**
     * In nits: the monitor's black, the brightest that a small part of it can be, and the brightest
     * that all of it can be at once. They are 0 if the API does not tell, as only Direct3D does.
     */
    float min_nits, max_nits, max_full_frame_nits;
} gesso_surface_features;

/**
 * Returns whether the program has hidden a window. gesso_frame_end calls it, so it must not call
 * Gesso.
 */
typedef bool gesso_hidden_test(void *user);

/** How to make a surface. */
typedef struct gesso_surface_desc {
    /**
     * An X11 `Window`, a `wl_surface *`, a Win32 `HWND` or a `CAMetalLayer *`, with no graphics
     * context of its own. In a browser, it is a `const char *` that lasts as long as the surface:
     * the CSS selector of a canvas. It must not be 0.
     */
    uintptr_t window;
    /**
     * The window's size in pixels. 0 means that it is minimised. On Wayland it is the size of the
     * buffers, so it includes the scale that the program has given the `wl_surface` or its
     * viewport. On macOS it includes the layer's `contentsScale`.
     */
    uint32_t width, height;
    /**
     * For GESSO_COLOR_MODE_8_BIT: GESSO_FORMAT_RGBA8_SRGB, which 0 means, or GESSO_FORMAT_RGBA8.
     * Either way, the window shows the stored bytes as they are.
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
    /** To start with. A program that can do without a mode sets it later, after a query. */
    gesso_color_mode color_mode;
} gesso_surface_desc;

/**
 * Makes a surface for a window.
 *
 * Errors:
 * - GESSO_ERROR_DISPLAY if the device is headless, or the window cannot be drawn to.
 * - GESSO_ERROR_LIMIT for a size past gesso_caps.max_texture_size.
 * - GESSO_ERROR_ARGUMENT for a window of 0, another colour format, a `depth_format` with no depth,
 *   or a `color_mode` that is no mode.
 * - GESSO_ERROR_UNSUPPORTED for a `color_mode` that the window lacks.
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

/**
 * Returns the colour modes of a surface's window and the brightness of its monitor, or all zero on
 * failure.
 *
 * It asks the system each time, which can take milliseconds. The answer can change when the window
 * moves to another monitor, or when the user turns HDR on or off.
 *
 * Errors: GESSO_ERROR_DISPLAY if the window cannot be drawn to.
 */
GESSO_API gesso_surface_features gesso_surface_query(gesso_surface surface);

/**
 * Changes the colour mode of a surface.
 *
 * If the mode differs, the old textures become stale, and it waits for the work that has been sent
 * to the GPU.
 *
 * Errors: those of gesso_surface_query, and these:
 * - GESSO_ERROR_UNSUPPORTED for a mode that gesso_surface_query does not give.
 * - GESSO_ERROR_ARGUMENT for a value that is no mode.
 * - GESSO_ERROR_THREAD while a part of a pass is open.
 */
GESSO_API bool gesso_surface_set_color_mode(gesso_surface surface, gesso_color_mode mode);

/**
 * Returns the mode in which to draw the next picture, so ask again each frame.
 *
 * If the driver withdraws a mode, as it can when the user turns HDR off, gesso_frame_end or
 * gesso_recover goes back to GESSO_COLOR_MODE_8_BIT, with new textures.
 */
GESSO_API gesso_color_mode gesso_surface_color_mode(gesso_surface surface);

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
 * The surface owns it, and replaces it when its size or colour mode changes, so ask again each
 * frame.
 */
GESSO_API gesso_texture gesso_surface_texture(gesso_surface surface);

/**
 * Returns a depth target of the surface's size, which is made when it is first asked for.
 *
 * The surface owns it, and replaces it with the colour target, so ask again each frame.
 */
GESSO_API gesso_texture gesso_surface_depth(gesso_surface surface);

#endif
