/**
 * @file
 * Passes, and the state that their draws use.
 *
 * A pass is a series of draws into one set of attachments. Its calls are recorded in host memory,
 * and go to the API when it ends. Several passes can be open at once, and they run in the order in
 * which they began.
 *
 * To activate something is to bind it. A slot is the number in a shader's `layout(binding = n)`,
 * and uniform blocks, textures and storage are each numbered on their own. A pass starts with
 * nothing bound. Bindings survive a change of pipeline, and a slot that the shader does not read
 * can hold anything. Setting what is already set does not stop draws from merging.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_PASS_H
#define GESSO_PASS_H

#include <gesso/buffer.h>

/** What an attachment holds when a pass begins. */
typedef enum gesso_load {
    GESSO_LOAD_CLEAR = 0,   /**< Its clear value. */
    GESSO_LOAD_KEEP = 1,    /**< What it held before. */
    GESSO_LOAD_DISCARD = 2, /**< Anything. This is for a pass that draws every pixel. */
    GESSO_LOAD_COUNT = 3    /**< The number of values above. */
} gesso_load;

/**
 * What an attachment holds when a pass has ended. Discard depth and multisampled colour that
 * nothing reads afterwards, and a tiled GPU need not write them to memory. A resolve is still made.
 */
typedef enum gesso_store {
    GESSO_STORE_KEEP = 0,    /**< What was drawn. */
    GESSO_STORE_DISCARD = 1, /**< Zeros. This is for one that is not needed after the pass. */
    GESSO_STORE_COUNT = 2    /**< The number of values above. */
} gesso_store;

/** Where a multisampled attachment is resolved to. Integer formats cannot be resolved. */
typedef struct gesso_resolve {
    /**
     * A target with the attachment's size and format and one sample, and not 3D. Zero means no
     * resolve.
     */
    gesso_texture texture;
    /** The mip level, and the array layer or cube face, that is written. */
    uint32_t level, layer;
} gesso_resolve;

/** A colour texture that a pass draws to. */
typedef struct gesso_color_attachment {
    /** A texture made with GESSO_TEXTURE_TARGET, or a view of one. Zero means none. */
    gesso_texture texture;
    /** The mip level to draw to. */
    uint32_t level;
    /** The array layer, cube face or 3D slice to draw to. */
    uint32_t layer;
    /** 0 clears it. */
    gesso_load load;
    /** 0 keeps what was drawn. */
    gesso_store store;
    /**
     * The colour that it is cleared to. An integer format takes the nearest value that it can hold.
     * Since these are floats, not every integer above 16,777,216 can be given.
     */
    gesso_color clear;
    /** Receives the mean of the samples when the pass ends. Zero means none. */
    gesso_resolve resolve;
} gesso_color_attachment;

/** The depth texture of a pass, which may also have stencil. */
typedef struct gesso_depth_attachment {
    /** A texture or view with a depth format. Zero means none. */
    gesso_texture texture;
    /** The mip level, and the array layer or cube face, to draw to. */
    uint32_t level, layer;
    /** For depth. 0 clears it. */
    gesso_load load;
    /** For stencil, if the format has it. 0 clears it. */
    gesso_load stencil_load;
    /** For both. 0 keeps what was drawn. */
    gesso_store store;
    /** The depth that it is cleared to, from 0 to 1. Unset, it is 1. */
    gesso_optional_float clear;
    /** The value that stencil is cleared to. */
    uint8_t stencil_clear;
    /**
     * Depth and stencil are tested but never written, and the loads and the store are ignored. With
     * gesso_caps.read_only_depth_sampling, the pass can then sample the texture too.
     */
    bool read_only;
    /**
     * Receives the depth of each pixel's first sample when the pass ends, and a stencil of 0. Zero
     * means none. It needs gesso_caps.depth_copies.
     */
    gesso_resolve resolve;
} gesso_depth_attachment;

/**
 * How to begin a pass. It needs at least one attachment, and all have one size and sample count.
 */
typedef struct gesso_pass_desc {
    /** Element n receives the shader's output n. They are given from 0 on, with no gap. */
    gesso_color_attachment color[GESSO_MAX_COLOR_TARGETS];
    /** Zero means that there is no depth or stencil. */
    gesso_depth_attachment depth;
    /**
     * Lets Gesso reorder the draws, so that those of each pipeline merge however they are
     * interleaved. This suits opaque draws with a depth test. No draw is moved past the start or
     * end of a query or a group, a fork, or a split.
     */
    bool any_order;
    /** Names it in errors. NULL means none. */
    const char *label;
    /**
     * How many layers or faces of each attachment it draws to, from the attachment's `layer` on. 0
     * means 1. The vertex shader picks among them with `gl_Layer`, which must be below this number.
     */
    uint32_t layers;
} gesso_pass_desc;

/** A rectangle of pixels. It may reach outside the target. */
typedef struct gesso_rect {
    int32_t x, y;          /**< Its top left corner, from the top left of the target. */
    int32_t width, height; /**< A scissor with a size of 0 lets nothing through. */
} gesso_rect;

/**
 * The pixels and depths that clip space is mapped to.
 *
 * It may reach outside the target. Its edges must lie within gesso_caps.max_texture_size pixels of
 * the target's top left corner, and its size has the same limit.
 */
typedef struct gesso_viewport {
    /** Its top left corner, in pixels from the top left of the target. */
    int32_t x, y;
    /** In pixels. Both must be above 0. */
    int32_t width, height;
    /** The depth of the near plane, from 0 to 1. */
    float min_depth;
    /** The depth of the far plane, from `min_depth` to 1. Unset, it is 1. */
    gesso_optional_float max_depth;
} gesso_viewport;

/**
 * Begins a pass that draws. Its handle lasts until gesso_pass_end.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT if there is no attachment, or a gap among the colour ones.
 * - GESSO_ERROR_USAGE for a texture that was made without GESSO_TEXTURE_TARGET.
 * - GESSO_ERROR_RANGE for a level or layer that a texture lacks, or a clear depth outside 0 to 1.
 * - GESSO_ERROR_MISMATCH if sizes or sample counts differ, colour is given as depth or the reverse,
 *   a resolve does not fit, or a pass with several layers has a 3D texture.
 * - GESSO_ERROR_FEEDBACK if one layer of one level is attached twice.
 * - GESSO_ERROR_LIMIT for more colour attachments than gesso_caps.max_color_targets, or more layers
 *   than gesso_caps.max_pass_layers.
 * - GESSO_ERROR_UNSUPPORTED for several layers if that limit is 1.
 * - GESSO_ERROR_UNSUPPORTED for a view in the sRGB twin without gesso_caps.native_views, or a
 *   resolve of depth without gesso_caps.depth_copies.
 */
GESSO_API gesso_pass gesso_pass_begin(const gesso_pass_desc *desc);

/**
 * Opens a part of `pass`, for another thread to record and end.
 *
 * The part starts with a copy of the pass's state, and its draws run at this point of the pass,
 * whenever they are recorded. To record whole passes on other threads, begin each on the device
 * thread and hand over one part of it.
 *
 * Errors: GESSO_ERROR_STATE if `pass` is itself a part, or has an occlusion query open.
 *
 * Threads: the device thread.
 */
GESSO_API gesso_pass gesso_pass_fork(gesso_pass pass);

/**
 * Ends a pass or a part, and makes its handle stale.
 *
 * A pass runs now, or once every pass that began before it has ended. If the driver cannot build a
 * pipeline, that is reported here, and only that pipeline's draws are left out.
 *
 * Errors: after either of these the pass stays open.
 * - GESSO_ERROR_THREAD if a part of the pass is still open.
 * - GESSO_ERROR_STATE if a query or a group in it is still open.
 *
 * Threads: the device thread for a pass, and the thread that recorded it for a part.
 */
GESSO_API bool gesso_pass_end(gesso_pass pass);

/**
 * Sets the pipeline for the draws or dispatches that follow.
 *
 * Errors: GESSO_ERROR_MISMATCH for a compute pipeline in a pass that draws, or the reverse.
 */
GESSO_API void gesso_pipeline_activate(gesso_pass pass, gesso_pipeline pipeline);

/**
 * Copies `data` as the uniform block in `slot`, for the draws or dispatches that follow.
 *
 * The layout is std140, as in the structure that is generated for the block. Each draw checks the
 * size against its shader.
 *
 * Errors:
 * - GESSO_ERROR_RANGE unless the slot is below GESSO_MAX_UNIFORM_SLOTS.
 * - GESSO_ERROR_LIMIT if `data` is empty, or longer than GESSO_MAX_UNIFORM_BYTES.
 */
GESSO_API void gesso_uniforms_set(gesso_pass pass, uint32_t slot, gesso_bytes data);

/**
 * Binds a texture or a view to `slot`, with a sampler or GESSO_DEFAULT_SAMPLER.
 *
 * Each draw checks both against its shader.
 *
 * Errors: GESSO_ERROR_RANGE unless the slot is below GESSO_MAX_TEXTURE_SLOTS.
 */
GESSO_API void gesso_texture_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                      gesso_sampler sampler);

/**
 * Binds a range of a buffer to a storage slot. Compute and fragment shaders can write it.
 *
 * Errors:
 * - GESSO_ERROR_RANGE unless the slot is below GESSO_MAX_STORAGE_SLOTS and the range is inside the
 *   buffer.
 * - GESSO_ERROR_USAGE for a buffer that was made without GESSO_BUFFER_STORAGE.
 * - GESSO_ERROR_ARGUMENT unless the offset is a multiple of GESSO_STORAGE_ALIGNMENT.
 * - GESSO_ERROR_LIMIT for a range longer than gesso_caps.max_storage_size.
 */
GESSO_API void gesso_storage_activate(gesso_pass pass, uint32_t slot, gesso_buffer_range range);

/**
 * Appends elements of `stride` bytes to the pass's own array for `slot`, and binds that array.
 *
 * `*first` receives the index of the first new element, unless `first` is NULL. Put the index in
 * the per-draw data: draws that each have their own bone matrices, say, then still merge. The array
 * lasts as long as the pass or part, and the shader must declare it `readonly`.
 *
 * Errors:
 * - GESSO_ERROR_RANGE unless the slot is below GESSO_MAX_STORAGE_SLOTS.
 * - GESSO_ERROR_SIZE unless `stride` is a multiple of 4, and `elements` is whole elements.
 * - GESSO_ERROR_LIMIT if the array would grow past gesso_caps.max_storage_size.
 */
GESSO_API bool gesso_storage_append(gesso_pass pass, uint32_t slot, gesso_bytes elements,
                                    size_t stride, uint32_t *first);

/**
 * Sets the viewport for the draws that follow. A pass starts with the whole target.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT if it is empty, or reaches further than gesso_viewport allows.
 * - GESSO_ERROR_RANGE if a depth is outside 0 to 1, or `min_depth` is above `max_depth`.
 * - GESSO_ERROR_MISMATCH in a compute pass.
 */
GESSO_API bool gesso_viewport_set(gesso_pass pass, gesso_viewport viewport);

/**
 * Keeps the draws that follow inside a rectangle. A pass starts with the whole target.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT for a negative width or height.
 * - GESSO_ERROR_MISMATCH in a compute pass.
 */
GESSO_API void gesso_scissor_set(gesso_pass pass, gesso_rect scissor);

/**
 * Sets the value that stencil is tested against and replaced with. A pass starts with 0.
 *
 * Errors: GESSO_ERROR_MISMATCH in a compute pass.
 */
GESSO_API void gesso_stencil_reference_set(gesso_pass pass, uint8_t reference);

/**
 * Sets the colour of GESSO_FACTOR_CONSTANT. A pass starts with all zero.
 *
 * Errors:
 * - GESSO_ERROR_RANGE for a channel outside 0 to 1.
 * - GESSO_ERROR_MISMATCH in a compute pass.
 */
GESSO_API void gesso_blend_constant_set(gesso_pass pass, gesso_color constant);

/**
 * Begins a named group of draws or dispatches, which tools such as RenderDoc show.
 *
 * Groups nest, and each must end in the pass or part where it began. Draws do not merge across the
 * start or the end of one.
 *
 * Errors: GESSO_ERROR_LIMIT if 16 groups are open in it already.
 */
GESSO_API void gesso_pass_group_begin(gesso_pass pass, const char *name);

/**
 * Ends the innermost group of gesso_pass_group_begin.
 *
 * Errors: GESSO_ERROR_STATE if no group is open.
 */
GESSO_API void gesso_pass_group_end(gesso_pass pass);

#endif
