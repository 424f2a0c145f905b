/**
 * @file
 * Compute passes.
 *
 * The calls of pass.h bind a compute pass's pipeline and resources, and end it. Each dispatch sees
 * what earlier ones wrote, and so do later passes, with no barrier.
 *
 * `data` is the shader's `push_constant` block, as for a draw. A dispatch can report the errors
 * that draw.h lists for every draw. For a dispatch, GESSO_ERROR_FEEDBACK means that a storage
 * image, or a buffer that it writes, is used by it twice.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_COMPUTE_H
#define GESSO_COMPUTE_H

#include <gesso/buffer.h>

/** What an indirect buffer holds for a dispatch. */
typedef struct gesso_dispatch_command {
    uint32_t x, y, z; /**< The number of work groups along each axis. If any is 0, nothing runs. */
} gesso_dispatch_command;

/**
 * Begins a compute pass, which lasts until gesso_pass_end. `label` names it in errors, or is NULL.
 *
 * Errors: GESSO_ERROR_UNSUPPORTED without gesso_caps.compute.
 */
GESSO_API gesso_pass gesso_compute_begin(const char *label);

/**
 * Binds one mip level of a texture or a view to a storage slot, as an image.
 *
 * Its format must be the one that the shader declares. A cube or an array serves an `imageCube` or
 * an `image2DArray`, with faces as layers. A pass that draws takes images too, for fragment
 * shaders: see gesso_caps.fragment_writes.
 *
 * Errors:
 * - GESSO_ERROR_RANGE unless the slot is below GESSO_MAX_STORAGE_SLOTS and the texture has the
 *   level.
 * - GESSO_ERROR_USAGE for a texture that was made without GESSO_TEXTURE_STORAGE.
 * - GESSO_ERROR_UNSUPPORTED for a cube, or only some of the layers, without
 *   gesso_caps.native_views.
 * - GESSO_ERROR_MISMATCH in the recording of a bundle.
 */
GESSO_API void gesso_storage_image_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                            uint32_t level);

/**
 * Runs the active pipeline in `x` by `y` by `z` work groups. If any of them is 0, nothing runs.
 *
 * Errors: those that compute.h gives for every dispatch, and GESSO_ERROR_LIMIT past
 * gesso_caps.max_dispatch_groups.
 */
GESSO_API void gesso_dispatch(gesso_pass pass, uint32_t x, uint32_t y, uint32_t z,
                              gesso_bytes data);

/**
 * Runs the gesso_dispatch_command at the start of the range `command`. Its numbers are not checked.
 *
 * Errors: those that compute.h gives for every dispatch, and these:
 * - GESSO_ERROR_RANGE if the range lies outside the buffer, or is shorter than a command.
 * - GESSO_ERROR_USAGE for a buffer that was made without GESSO_BUFFER_INDIRECT.
 * - GESSO_ERROR_ARGUMENT unless the offset is a multiple of 4.
 */
GESSO_API void gesso_dispatch_indirect(gesso_pass pass, gesso_buffer_range command,
                                       gesso_bytes data);

#endif
