/**
 * @file
 * Reading textures and buffers back from the GPU, with or without waiting.
 *
 * A read sees the result of every call before it. Depth is read as one float a texel. Stencil
 * cannot be read directly: draw it to a colour target from a view with GESSO_ASPECT_STENCIL.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_READBACK_H
#define GESSO_READBACK_H

#include <gesso/buffer.h>
#include <gesso/texture.h>

/** What gesso_texture_read reads. */
typedef struct gesso_read_desc {
    /** Zero means the whole first layer of the top level. */
    gesso_region region;
    /** Receives the texels, in the texture's format. */
    gesso_output output;
    /** How to lay them out. Zero means tightly packed. Padding is not written. */
    gesso_pitch pitch;
} gesso_read_desc;

/**
 * Waits for the GPU, and copies a region of a texture to host memory.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region is empty, lies outside the texture, or cuts a compressed block.
 * - GESSO_ERROR_SIZE if the output or a pitch is too short.
 * - GESSO_ERROR_USAGE for a view or a multisampled texture.
 */
GESSO_API bool gesso_texture_read(gesso_texture texture, const gesso_read_desc *desc);

/**
 * Waits for the GPU, and fills all of `output` with the buffer's bytes from `offset` on.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if they reach past the end of the buffer.
 * - GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 */
GESSO_API bool gesso_buffer_read(gesso_buffer buffer, size_t offset, gesso_output output);

/**
 * Starts reading a region of a texture, and returns without waiting.
 *
 * Give the result to gesso_readback_take or gesso_readback_destroy.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region is empty, lies outside the texture, or cuts a compressed block.
 * - GESSO_ERROR_USAGE for a view or a multisampled texture.
 */
GESSO_API gesso_readback gesso_texture_request(gesso_texture texture, gesso_region region);

/**
 * Starts reading a range of a buffer, and returns without waiting.
 *
 * Give the result to gesso_readback_take or gesso_readback_destroy.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the range is empty, or lies outside the buffer.
 * - GESSO_ERROR_USAGE for a range from gesso_transient.
 */
GESSO_API gesso_readback gesso_buffer_request(gesso_buffer_range range);

/**
 * Returns true once gesso_readback_take would not wait. It never waits, and needs no frame to end.
 */
GESSO_API bool gesso_readback_ready(gesso_readback readback);

/**
 * Copies the result to `output`, tightly packed, and destroys the readback.
 *
 * It waits if the result is not ready.
 *
 * Errors:
 * - GESSO_ERROR_SIZE if `output` is too short. The readback can then still be taken.
 * - GESSO_ERROR_DEVICE_LOST if it was requested of a device that has since been lost.
 */
GESSO_API bool gesso_readback_take(gesso_readback readback, gesso_output output);

/**
 * Gives up a readback that will not be taken.
 *
 * Threads: any.
 */
GESSO_API void gesso_readback_destroy(gesso_readback readback);

#endif
