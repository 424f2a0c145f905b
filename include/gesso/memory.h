/**
 * @file
 * Where Gesso's memory comes from. What a driver takes for itself is not seen here.
 */
#ifndef GESSO_MEMORY_H
#define GESSO_MEMORY_H

#include <gesso/base.h>

/**
 * A program's own source of host memory, and its veto on device memory.
 *
 * The only Gesso function that these may call is gesso_lose_device, and they must not wait for a
 * thread that is in a call of Gesso's. If one refuses, the call that needed the memory reports
 * GESSO_ERROR_MEMORY.
 */
typedef struct gesso_allocator {
    /**
     * Works as realloc does, on any thread. `size` is never 0. Give both this and `deallocate`, or
     * leave both NULL to use the C library.
     */
    void *(*reallocate)(void *memory, size_t size, void *user);
    /** Works as free does, on any thread. `memory` is never NULL. */
    void (*deallocate)(void *memory, void *user);
    /**
     * Is asked before each buffer, texture or memory for a readback is made, including those that
     * Gesso makes for itself. It runs on the thread whose call needs the memory, and returns false
     * to refuse. NULL allows all.
     */
    bool (*allow_device_memory)(size_t size, const char *label, void *user);
    /** Is passed to all three functions. */
    void *user;
} gesso_allocator;

/**
 * Takes all later memory from `allocator`, which is copied, or with NULL from the C library.
 *
 * Errors:
 * - GESSO_ERROR_STATE while Gesso holds any memory, as it does while there is a device.
 * - GESSO_ERROR_ARGUMENT if only one of `reallocate` and `deallocate` is given.
 *
 * Threads: any, while no other thread is using Gesso.
 */
GESSO_API bool gesso_set_allocator(const gesso_allocator *allocator);

/**
 * Returns zeroed memory for `count` elements of `size` bytes from Gesso's allocator, as calloc
 * does.
 *
 * This and the next two calls are for libraries that are built on Gesso. A size of 0 is taken as 1.
 * A failure returns NULL and is not reported.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void *gesso_allocate(size_t count, size_t size);

/**
 * Resizes memory from Gesso's allocator as realloc does, or with NULL allocates it without zeroing.
 *
 * A size of 0 is taken as 1. A failure returns NULL, is not reported, and leaves `memory` as it
 * was.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void *gesso_reallocate(void *memory, size_t size);

/**
 * Frees memory from gesso_allocate or gesso_reallocate. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_free(void *memory);

/**
 * Lends `size` bytes in which to prepare an upload, which saves taking fresh pages for each one.
 *
 * The bytes are not zeroed, and must not be freed. They last until the next gesso_scratch,
 * gesso_texture_load, gesso_frame_end, gesso_recover or gesso_shutdown. It returns NULL, and
 * reports nothing, if there is no memory or this is not the device thread.
 */
GESSO_API void *gesso_scratch(size_t size);

#endif
