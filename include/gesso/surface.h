/*
 * Surfaces: drawing to a native window, from any window library. gesso_desc must have named its
 * display. A surface is an ordinary texture that gesso_frame_end shows if the frame changed it.
 */
#ifndef GESSO_SURFACE_H
#define GESSO_SURFACE_H

#include <gesso/format.h>

typedef struct gesso_surface_desc {
    uintptr_t window;       /* an X11 Window or an HWND, with no graphics context of its own */
    uint32_t width, height; /* in pixels */
    gesso_format format;    /* RGBA8_SRGB, the default, or RGBA8; the bytes are shown as they are */
    gesso_format depth_format; /* for gesso_surface_depth; default DEPTH32F */
    bool no_vsync;
    const char *label;
} gesso_surface_desc;

/* Errors: DISPLAY, LIMIT, ARGUMENT. */
GESSO_API gesso_surface gesso_surface_create(const gesso_surface_desc *desc);

/* Call it before the window goes. */
GESSO_API void gesso_surface_destroy(gesso_surface surface);

/*
 * Follows the window to a new size, which makes its textures stale. At a size of 0, when it is
 * minimised, the textures stay and can be drawn to, but nothing is shown. Errors: LIMIT.
 */
GESSO_API bool gesso_surface_resize(gesso_surface surface, uint32_t width, uint32_t height);

/* Whether showing it waits for the display, from the next gesso_frame_end on. */
GESSO_API void gesso_surface_set_vsync(gesso_surface surface, bool vsync);

/* The target to draw to. The surface owns it; ask again each frame. */
GESSO_API gesso_texture gesso_surface_texture(gesso_surface surface);

/* A depth target of the same size, made when first asked for. The surface owns it. */
GESSO_API gesso_texture gesso_surface_depth(gesso_surface surface);

#endif
