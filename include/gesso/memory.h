/* Where Gesso's memory comes from. What a driver takes for itself is not seen here. */
#ifndef GESSO_MEMORY_H
#define GESSO_MEMORY_H

#include <gesso/base.h>

/* A refusal fails the call that needed the memory with GESSO_ERROR_MEMORY. */
typedef struct gesso_allocator {
    /*
     * As realloc and free, on any thread: both or neither. No size is 0, and nothing that is freed
     * is NULL. They must not call Gesso.
     */
    void *(*reallocate)(void *memory, size_t size, void *user);
    void (*deallocate)(void *memory, void *user);
    /*
     * Optional. Asked on the device thread before each buffer, texture or room for a readback is
     * made, Gesso's own too. It must not call Gesso.
     */
    bool (*allow_device_memory)(size_t size, const char *label, void *user);
    void *user;
} gesso_allocator;

/*
 * Takes all later memory from `allocator`, or with NULL from the C library. No other thread may be
 * using Gesso. Errors: STATE while Gesso holds any memory, as it does while there is a device.
 */
GESSO_API bool gesso_set_allocator(const gesso_allocator *allocator);

/*
 * As calloc, realloc and free, from that allocator, for libraries built on Gesso. A size of 0 is
 * taken as 1. A failure returns NULL and is not reported. Any thread, at any time.
 */
GESSO_API void *gesso_allocate(size_t count, size_t size);
GESSO_API void *gesso_reallocate(void *memory, size_t size);
GESSO_API void gesso_free(void *memory);

/*
 * Memory in which to prepare data for the device, which saves taking fresh pages for each upload.
 * It lasts until the next gesso_scratch, gesso_texture_load, gesso_frame_end, gesso_recover or
 * gesso_shutdown, and is given back after some frames without use. NULL, with no report, if there
 * is none or this is not the device thread.
 */
GESSO_API void *gesso_scratch(size_t size);

#endif
