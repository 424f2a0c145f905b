/*
 * Reading textures and buffers. A read sees all that was asked before it, so inside a pass that
 * writes the resource it splits the pass, as buffer.h says of writes.
 */
#ifndef GESSO_READBACK_H
#define GESSO_READBACK_H

#include <gesso/buffer.h>
#include <gesso/texture.h>

typedef struct gesso_read_desc {
    gesso_region region;
    gesso_output output;
    gesso_pitch pitch; /* padding is left as it is */
} gesso_read_desc;

/* Waits for the GPU. Errors: RANGE, SIZE, USAGE for a view or multisampling. */
GESSO_API bool gesso_texture_read(gesso_texture texture, const gesso_read_desc *desc);

/* Fills all of `output`, and waits for the GPU. Errors: RANGE. */
GESSO_API bool gesso_buffer_read(gesso_buffer buffer, size_t offset, gesso_output output);

/* Starts a read and returns at once. Errors: RANGE, USAGE for a view or multisampling. */
GESSO_API gesso_readback gesso_texture_request(gesso_texture texture, gesso_region region);

/* Starts a read and returns at once. Errors: RANGE. */
GESSO_API gesso_readback gesso_buffer_request(gesso_buffer_range range);

/* True once gesso_readback_take would not wait. This never waits, and needs no frame to end. */
GESSO_API bool gesso_readback_ready(gesso_readback readback);

/*
 * Copies the result out, tightly packed, and destroys the readback. Waits if it is not ready.
 * Errors: SIZE, after which the readback can still be taken; DEVICE_LOST if it was asked of a
 * device that has since been replaced.
 */
GESSO_API bool gesso_readback_take(gesso_readback readback, gesso_output output);

/* Gives up a readback that will not be taken. */
GESSO_API void gesso_readback_destroy(gesso_readback readback);

#endif
