/**
 * @file
 * A renderer, which calls its subscribers to draw, in the order in which they subscribed.
 *
 * A subscriber is a gesso_render_function together with a `self` pointer. A picture is drawn either
 * whole, into the program's pass, or in rectangles called slices, which lets it be larger than any
 * texture.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_RENDERER_H
#define GESSO_RENDERER_H

#include <gesso/format.h>
#include <gesso/pass.h>

/** Names a list of subscribers. */
GESSO_HANDLE(gesso_renderer);

/** The picture to draw. Matrices are stored column after column, as in GLSL. */
typedef struct gesso_frame {
    uint32_t width, height; /**< Of the whole picture, in pixels. Neither may be 0. */
    float view[16];         /**< From the world to the camera. All zero means the identity. */
    float projection[16];   /**< From the camera to clip space. All zero means the identity. */
    void *user;             /**< For the subscribers. Gesso does not read it. */
} gesso_frame;

/** The part of the picture that is being drawn. A frame that is drawn whole is one slice. */
typedef struct gesso_slice {
    /** The pass to draw into. */
    gesso_pass pass;
    /** Its corner, in pixels from the picture's top left. Add them to `gl_FragCoord`. */
    uint32_t x, y;
    /** Of the slice, in pixels. */
    uint32_t width, height;
    /** The frame's projection, narrowed to this slice. */
    float projection[16];
    /** That projection times the frame's view. */
    float view_projection[16];
    /** The whole picture. */
    const gesso_frame *frame;
    /**
     * The subscriber before this one had the same function, so whatever that activated in the pass
     * is still active.
     */
    bool continues;
} gesso_slice;

/**
 * Draws one subscriber into `slice->pass`.
 *
 * It runs once for each slice, so it should only draw, and leave animation to an update.
 */
typedef void gesso_render_function(void *self, const gesso_slice *slice);

/** A band of finished rows of pixels, at the picture's full width. */
typedef struct gesso_rows {
    uint32_t y, count;  /**< The first row, counted from the top, and how many rows there are. */
    size_t pitch;       /**< The bytes in one row. There is no padding. */
    const void *pixels; /**< In the format of gesso_slicing. They last until the sink returns. */
} gesso_rows;

/** Receives every row of a sliced picture once, from the top down. It returns false to give up. */
typedef bool gesso_sink(const gesso_rows *rows, void *user);

/** How to cut a picture into slices, and where its pixels go. Only `sink` is needed. */
typedef struct gesso_slicing {
    /**
     * Of a slice, in pixels. 0 means the picture's width. It is cut to that, and to
     * gesso_caps.max_texture_size.
     */
    uint32_t width;
    /**
     * Of a slice, in pixels. 0 means as many of the picture's rows as hold 4,194,304 samples. It is
     * cut as `width` is.
     */
    uint32_t height;
    /** Of the colour target, and of the rows. 0 means GESSO_FORMAT_RGBA8_SRGB. */
    gesso_format format;
    /** Of the depth target. 0 means GESSO_FORMAT_DEPTH32F. */
    gesso_format depth_format;
    /** Samples in each pixel, which are resolved before the sink sees them. 0 means 1. */
    uint32_t samples;
    /** The background. Zero is transparent black. */
    gesso_color clear;
    /** The depth that each slice starts with. Unset, it is 1. */
    gesso_optional_float clear_depth;
    /** Receives the pixels. */
    gesso_sink *sink;
    /** Is passed to the sink. */
    void *user;
} gesso_slicing;

/** Makes a renderer with no subscribers. */
GESSO_API gesso_renderer gesso_renderer_create(void);

/**
 * Destroys a renderer. Its subscribers are not told.
 *
 * Errors: GESSO_ERROR_STATE while it draws.
 */
GESSO_API void gesso_renderer_destroy(gesso_renderer renderer);

/**
 * Adds a subscriber after the others. One that has already subscribed keeps its place.
 *
 * This and the next two calls take constant time on average, and can be made from inside a draw.
 * One that subscribes during a frame is first drawn in the next.
 */
GESSO_API bool gesso_renderer_subscribe(gesso_renderer renderer, gesso_render_function *draw,
                                        void *self);

/**
 * Removes a subscriber, which is not called again even in this frame. An unknown one is ignored.
 */
GESSO_API void gesso_renderer_unsubscribe(gesso_renderer renderer, gesso_render_function *draw,
                                          void *self);

/** Returns whether this function has subscribed with this `self`. */
GESSO_API bool gesso_renderer_has_subscribed(gesso_renderer renderer, gesso_render_function *draw,
                                             void *self);

/** Returns how many subscribers a renderer has. */
GESSO_API size_t gesso_renderer_count(gesso_renderer renderer);

/**
 * Calls each subscriber once, to draw the whole frame into a pass that the program has begun.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT if the frame's width or height is 0.
 * - GESSO_ERROR_STATE if this renderer is drawing already.
 *
 * Threads: the device thread.
 */
GESSO_API bool gesso_renderer_draw(gesso_renderer renderer, gesso_pass pass,
                                   const gesso_frame *frame);

/**
 * Draws a picture of any size slice by slice, and gives its rows to a sink.
 *
 * It makes its own passes, on two targets of a slice's size: one is read and given to the sink
 * while the other is drawn. It calls gesso_frame_end after each slice. If the sink returns false,
 * so does this, with no error of its own.
 *
 * Errors: those of gesso_texture_create for the targets, and these:
 * - GESSO_ERROR_LIMIT if the frame's width or height is 0.
 * - GESSO_ERROR_STATE if this renderer is drawing already, or a pass is open.
 *
 * Threads: the device thread.
 */
GESSO_API bool gesso_renderer_draw_sliced(gesso_renderer renderer, const gesso_frame *frame,
                                          const gesso_slicing *slicing);

#endif
