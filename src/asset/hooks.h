/* Gesso's allocator in the shapes that other libraries take. */
#ifndef GSO_ASSET_HOOKS_H
#define GSO_ASSET_HOOKS_H

#include <gesso/memory.h>

static inline void *gso_allocate_hook(void *user, size_t size) {
    (void)user;
    return gesso_reallocate(NULL, size);
}

static inline void *gso_reallocate_hook(void *user, void *memory, size_t old_size, size_t size) {
    (void)user;
    (void)old_size;
    return gesso_reallocate(memory, size);
}

static inline void gso_free_hook(void *user, void *memory) {
    (void)user;
    gesso_free(memory);
}

#endif
