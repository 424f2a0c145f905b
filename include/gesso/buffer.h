/**
 * @file
 * Buffers, for instance data, storage, indirect commands and geometry that changes.
 *
 * Meshes and uniforms need no buffer: see mesh.h and gesso_uniforms_set.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_BUFFER_H
#define GESSO_BUFFER_H

#include <gesso/base.h>

/** The bits of gesso_buffer_desc.usage. Every buffer can also be written, copied and read. */
enum {
    GESSO_BUFFER_VERTEX = 1,  /**< A draw can take vertices or instances from it. */
    GESSO_BUFFER_INDEX = 2,   /**< A draw can take indices from it. */
    GESSO_BUFFER_STORAGE = 4, /**< It can be bound with gesso_storage_activate. */
    GESSO_BUFFER_INDIRECT = 8 /**< It can hold the commands of indirect draws and dispatches. */
};

/** How to make a buffer. It needs a `size` or some `data`. */
typedef struct gesso_buffer_desc {
    size_t size;       /**< In bytes. 0 means the size of `data`. */
    gesso_bytes data;  /**< The first bytes. The rest of the buffer is zero. */
    uint32_t usage;    /**< GESSO_BUFFER_ bits. 0 means vertices and indices. */
    const char *label; /**< Names it in errors. NULL means none. */
    bool keep_copy;    /**< As gesso_desc.keep_copies, for this buffer alone. */
} gesso_buffer_desc;

/** A stretch of bytes in a buffer. */
typedef struct gesso_buffer_range {
    /** Zero means none, where a range is optional. */
    gesso_buffer buffer;
    /** In bytes from the start of the buffer. */
    size_t offset;
    /** In bytes, as in `.length = GESSO_SET(n)`. Unset, it reaches the end of the buffer. */
    gesso_optional_size length;
} gesso_buffer_range;

/**
 * Makes a buffer. Its size cannot change later.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT if the size is 0, or above gesso_caps.max_buffer_size.
 * - GESSO_ERROR_SIZE if `data` is longer than `size`.
 * - GESSO_ERROR_UNSUPPORTED for GESSO_BUFFER_INDIRECT without gesso_caps.indirect.
 *
 * Threads: any.
 */
GESSO_API gesso_buffer gesso_buffer_create(const gesso_buffer_desc *desc);

/**
 * Destroys a buffer. Work that already uses it still runs.
 *
 * Errors: GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 *
 * Threads: any.
 */
GESSO_API void gesso_buffer_destroy(gesso_buffer buffer);

/**
 * Replaces the bytes from `offset` on. Earlier draws see the old bytes, and later ones the new.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if they do not fit in the buffer.
 * - GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 *
 * Threads: any.
 */
GESSO_API bool gesso_buffer_write(gesso_buffer buffer, size_t offset, gesso_bytes data);

/**
 * Sets every 32-bit word of a range to `value`. It takes effect as a write does.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the range lies outside its buffer.
 * - GESSO_ERROR_ARGUMENT unless its offset is a multiple of 4.
 * - GESSO_ERROR_SIZE unless its length is a multiple of 4.
 * - GESSO_ERROR_USAGE for a range from gesso_transient.
 *
 * Threads: any.
 */
GESSO_API bool gesso_buffer_fill(gesso_buffer_range range, uint32_t value);

/**
 * Copies `source` to `offset` bytes into `target`, on the GPU. An empty range copies nothing.
 *
 * Both can be one buffer, and the bytes can overlap, as with `memmove`.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the bytes lie outside either buffer.
 * - GESSO_ERROR_USAGE if either is from gesso_transient.
 */
GESSO_API bool gesso_buffer_copy(gesso_buffer target, size_t offset, gesso_buffer_range source);

/**
 * Copies vertices or indices to the device for this frame only, as for sprites or text.
 *
 * The range can go in a gesso_geometry until gesso_frame_end, and is stale after that. It cannot be
 * written, read or destroyed. The call never splits a pass. Empty `data` gives an empty range,
 * which draws nothing.
 *
 * Errors: GESSO_ERROR_LIMIT if `data` is longer than gesso_caps.max_buffer_size.
 *
 * Threads: any.
 */
GESSO_API gesso_buffer_range gesso_transient(gesso_bytes data);

#endif
