/*
 * Plain buffers. Meshes and uniforms need none; these hold instance data, storage, indirect
 * commands and geometry that the program or a compute shader rewrites.
 *
 * Writes and copies, here and for meshes and textures, take effect in program order. Inside a
 * pass they run before it, and split it if it has already used the resource. They fail with
 * GESSO_ERROR_THREAD while other threads record, as destroys do, and with GESSO_ERROR_STATE if
 * the split would reorder two open passes.
 */
#ifndef GESSO_BUFFER_H
#define GESSO_BUFFER_H

#include <gesso/base.h>

enum {
    GESSO_BUFFER_VERTEX = 1,
    GESSO_BUFFER_INDEX = 2,
    GESSO_BUFFER_STORAGE = 4,
    GESSO_BUFFER_INDIRECT = 8
};

typedef struct gesso_buffer_desc {
    size_t size;      /* default: that of `data` */
    gesso_bytes data; /* the first bytes; the rest are zero */
    uint32_t usage;   /* GESSO_BUFFER_ bits; default VERTEX | INDEX */
    const char *label;
} gesso_buffer_desc;

typedef struct gesso_buffer_range {
    gesso_buffer buffer;
    size_t offset;
    size_t size; /* default: to the end */
} gesso_buffer_range;

/* Errors: LIMIT, SIZE if `data` is longer than `size`, UNSUPPORTED. */
GESSO_API gesso_buffer gesso_buffer_create(const gesso_buffer_desc *desc);

/*
 * Work that already uses it still runs. Errors: THREAD while other threads record, USAGE for a
 * transient range.
 */
GESSO_API void gesso_buffer_destroy(gesso_buffer buffer);

/* Errors: RANGE. */
GESSO_API bool gesso_buffer_write(gesso_buffer buffer, size_t offset, gesso_bytes data);

/* Errors: RANGE, FEEDBACK if both are the same buffer. */
GESSO_API bool gesso_buffer_copy(gesso_buffer target, size_t offset, gesso_buffer_range source);

/*
 * Copies vertices or indices to the device for this frame only: sprites, text, a user interface.
 * The range can be drawn from until gesso_frame_end, and is stale after it. It never splits a
 * pass. Device thread only; other threads can draw from the range. Errors: LIMIT.
 */
GESSO_API gesso_buffer_range gesso_transient(gesso_bytes data);

#endif
