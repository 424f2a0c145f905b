/*
 * Passes and their state. A pass records into plain memory and runs when it ends. Several can be
 * open; they run in the order in which they began.
 *
 * A pass starts with nothing bound. Bindings survive a change of pipeline, and a slot that the
 * shader does not read can hold anything. Setting what is already set costs almost nothing.
 */
#ifndef GESSO_PASS_H
#define GESSO_PASS_H

#include <gesso/buffer.h>

typedef enum gesso_load {
    GESSO_LOAD_CLEAR,
    GESSO_LOAD_KEEP,
    GESSO_LOAD_DISCARD, /* for a pass that draws every pixel: any other holds no fixed value */
    GESSO_LOAD_COUNT
} gesso_load;

typedef enum gesso_store {
    GESSO_STORE_KEEP,
    GESSO_STORE_DISCARD, /* it is not needed after the pass, and then reads as zero */
    GESSO_STORE_COUNT
} gesso_store;

typedef struct gesso_resolve {
    gesso_texture texture; /* a target of the same size and format, with one sample; not 3D */
    uint32_t level, layer;
} gesso_resolve;

typedef struct gesso_color_attachment {
    gesso_texture texture;
    uint32_t level;
    uint32_t layer; /* or cube face, or 3D slice */
    gesso_load load;
    gesso_store store;
    gesso_color clear;     /* an integer format takes the nearest value that it can hold */
    gesso_resolve resolve; /* receives the mean of the samples when the pass ends */
} gesso_color_attachment;

typedef struct gesso_depth_attachment {
    gesso_texture texture;
    uint32_t level, layer;
    gesso_load load;
    gesso_load stencil_load;
    gesso_store store;
    gesso_optional_float clear; /* 0 to 1; default 1 */
    uint8_t stencil_clear;
    /*
     * Tested but never written, so that the pass can also sample it, given
     * gesso_caps.read_only_depth_sampling. Load and store are then KEEP.
     */
    bool read_only;
} gesso_depth_attachment;

/* Attachments have one size and one sample count. Colour ones are given from 0, with no gap. */
typedef struct gesso_pass_desc {
    gesso_color_attachment color[GESSO_MAX_COLOR_TARGETS];
    gesso_depth_attachment depth;
    /*
     * For opaque, depth-tested draws: they may run in any order, so those of each pipeline merge
     * however they are interleaved. None crosses a query, a group, a fork or a split.
     */
    bool any_order;
    const char *label;
} gesso_pass_desc;

/* In pixels from the top left. It may reach outside the target. */
typedef struct gesso_rect {
    int32_t x, y;
    int32_t width, height;
} gesso_rect;

/*
 * In pixels from the top left. It may reach outside the target, either way, to the device's
 * max_texture_size but at most 16384.
 */
typedef struct gesso_viewport {
    int32_t x, y;
    int32_t width, height;
    float min_depth;
    gesso_optional_float max_depth; /* default 1 */
} gesso_viewport;

/* Errors: USAGE, RANGE, MISMATCH, FEEDBACK if one image is attached twice, LIMIT. */
GESSO_API gesso_pass gesso_pass_begin(const gesso_pass_desc *desc);

/*
 * Opens a part of `pass` for another thread to record and end. The part starts with the pass's
 * state, and runs at this point of it. Each of the two belongs to one thread at a time. Until
 * every part has ended, writes and destroys are refused. To record whole passes on other threads,
 * begin each and hand over one part of it. Device thread only. Errors: STATE for a part, or inside
 * a query.
 */
GESSO_API gesso_pass gesso_pass_fork(gesso_pass pass);

/*
 * Ends a part, on the thread that holds it, or a pass, on the device thread. Errors: THREAD if a
 * part of the pass is open, STATE if a query or group in it is; it then stays open. A pipeline that
 * the driver cannot build is reported here too, and only its own draws are left out.
 */
GESSO_API bool gesso_pass_end(gesso_pass pass);

/* Errors: MISMATCH for a compute pipeline in a render pass, or the reverse. */
GESSO_API void gesso_pipeline_activate(gesso_pass pass, gesso_pipeline pipeline);

/* Copies a uniform block. Errors: RANGE, LIMIT. */
GESSO_API void gesso_uniforms_set(gesso_pass pass, uint32_t slot, gesso_bytes data);

/* Errors: RANGE. */
GESSO_API void gesso_texture_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                      gesso_sampler sampler);

/* Errors: RANGE, USAGE, LIMIT, ARGUMENT for an offset off GESSO_STORAGE_ALIGNMENT. */
GESSO_API void gesso_storage_activate(gesso_pass pass, uint32_t slot, gesso_buffer_range range);

/*
 * Appends elements of `stride` bytes to a read-only storage array that lives as long as the pass
 * or part, binds the array to `slot`, and returns the index of the first new element. Put that in
 * the per-draw data: draws with a bone palette each then still merge. Returns 0 on failure.
 * Errors: RANGE, SIZE unless `elements` is whole and `stride` a multiple of 4, LIMIT.
 */
GESSO_API uint32_t gesso_storage_append(gesso_pass pass, uint32_t slot, gesso_bytes elements,
                                        size_t stride);

/* The default is the whole target. Errors: LIMIT, RANGE for depths outside 0 to 1 or reversed. */
GESSO_API void gesso_viewport_set(gesso_pass pass, gesso_viewport viewport);

/* The default is the whole target. Errors: LIMIT for a negative size. */
GESSO_API void gesso_scissor_set(gesso_pass pass, gesso_rect scissor);

/* The default is 0. */
GESSO_API void gesso_stencil_reference_set(gesso_pass pass, uint8_t reference);

/* The default is all zero. Errors: RANGE outside 0 to 1. */
GESSO_API void gesso_blend_constant_set(gesso_pass pass, gesso_color constant);

/* As gesso_group_begin and gesso_group_end, among the draws of a pass. Each ends a batch. */
GESSO_API void gesso_pass_group_begin(gesso_pass pass, const char *name);
GESSO_API void gesso_pass_group_end(gesso_pass pass);

#endif
