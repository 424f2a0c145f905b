/*
 * A renderer tells its subscribers to draw, in the order in which they subscribed, for a whole
 * frame or slice by slice. Part of gesso::scene. Calls belong to one thread at a time, and those
 * that draw belong to the device thread; the others need no device.
 */
#ifndef GESSO_RENDERER_H
#define GESSO_RENDERER_H

#include <gesso/format.h>
#include <gesso/pass.h>

GESSO_HANDLE(gesso_renderer);

/* The picture to draw. Matrices are by columns, as in GLSL; all zero means the identity. */
typedef struct gesso_frame {
    uint32_t width, height;
    float view[16];
    float projection[16];
    void *user; /* for the renderables */
} gesso_frame;

/* The part of the picture that is being drawn. A whole frame is one slice. */
typedef struct gesso_slice {
    gesso_pass pass;
    uint32_t x, y; /* in pixels from the picture's top left; add them to gl_FragCoord */
    uint32_t width, height;
    float projection[16];      /* the frame's, narrowed to this slice */
    float view_projection[16]; /* that, after the frame's view */
    const gesso_frame *frame;
    /* The renderable before had the same function, so what that activated is still active. */
    bool continues;
} gesso_slice;

/* A renderable is such a function with its `self`. It runs once a slice, so it only draws. */
typedef void gesso_render_function(void *self, const gesso_slice *slice);

/* Rows of the picture, at its full width and tightly packed. They last until the sink returns. */
typedef struct gesso_rows {
    uint32_t y, count;
    size_t pitch; /* bytes a row */
    const void *pixels;
} gesso_rows;

/* Receives every row once, from the top down. It returns false to give the picture up. */
typedef bool gesso_sink(const gesso_rows *rows, void *user);

typedef struct gesso_slicing {
    uint32_t width;            /* default, and at most: the picture's or the largest texture's */
    uint32_t height;           /* default: as many rows as make about four million samples */
    gesso_format format;       /* default RGBA8_SRGB */
    gesso_format depth_format; /* default DEPTH32F */
    uint32_t samples;          /* default 1 */
    gesso_color clear;
    gesso_optional_float clear_depth; /* default 1 */
    gesso_sink *sink;
    void *user; /* for the sink */
} gesso_slicing;

/* One with no subscribers. Errors: MEMORY. */
GESSO_API gesso_renderer gesso_renderer_create(void);

/* Errors: STATE while it draws. */
GESSO_API void gesso_renderer_destroy(gesso_renderer renderer);

/*
 * These three take constant time and can be called from inside a draw. A renderable that is
 * already subscribed keeps its place. One that subscribes during a frame is first drawn in the
 * next, and one that unsubscribes is not called again. Unsubscribing a stranger does nothing.
 */
GESSO_API bool gesso_renderer_subscribe(gesso_renderer renderer, gesso_render_function *draw,
                                        void *self);
GESSO_API void gesso_renderer_unsubscribe(gesso_renderer renderer, gesso_render_function *draw,
                                          void *self);
GESSO_API bool gesso_renderer_has_subscribed(gesso_renderer renderer, gesso_render_function *draw,
                                             void *self);

/* How many renderables are subscribed. */
GESSO_API size_t gesso_renderer_count(gesso_renderer renderer);

/* Draws the whole frame into an open pass. Errors: LIMIT for a zero size, STATE while it draws. */
GESSO_API bool gesso_renderer_draw(gesso_renderer renderer, gesso_pass pass,
                                   const gesso_frame *frame);

/*
 * Draws a picture of any size on two small targets in turn: one is read and given to the sink
 * while the other is drawn. Each slice ends a frame of the device (gesso_frame_end). Returns false,
 * with no error of its own, if the sink does. Errors: LIMIT for a zero size, STATE while it draws
 * or a pass is open, and those of gesso_texture_create.
 */
GESSO_API bool gesso_renderer_draw_sliced(gesso_renderer renderer, const gesso_frame *frame,
                                          const gesso_slicing *slicing);

#endif
