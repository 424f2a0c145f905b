#include "common/base/memory.h"

#include "common/base/error.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_ARRAY = 1024 };

static gesso_allocator hooks;
static atomic_size_t blocks_held;

bool gesso_set_allocator(const gesso_allocator *allocator) {
    gso_name_call(__func__);
    if (allocator && !allocator->reallocate != !allocator->deallocate) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "reallocate and deallocate go together");
    }
    if (blocks_held > 0) {
        return gso_fail(GESSO_ERROR_STATE, "Gesso still holds %zu blocks from the last allocator",
                        (size_t)blocks_held);
    }
    hooks = allocator ? *allocator : (gesso_allocator){0};
    return true;
}

static void *count_if_made(void *memory) {
    atomic_fetch_add_explicit(&blocks_held, memory != NULL, memory_order_relaxed);
    return memory;
}

void *gesso_reallocate(void *memory, size_t size) {
    if (size > PTRDIFF_MAX) {
        return NULL;
    }
    bool is_new = memory == NULL;
    size = GSO_MAX(size, 1);
    void *moved =
        hooks.reallocate ? hooks.reallocate(memory, size, hooks.user) : realloc(memory, size);
    return is_new ? count_if_made(moved) : moved;
}

void *gesso_allocate(size_t count, size_t size) {
    if (size > 0 && count > PTRDIFF_MAX / size) {
        return NULL;
    }
    size_t total = GSO_MAX(count * size, 1);
    /* calloc leaves fresh pages untouched. */
    if (!hooks.reallocate) {
        return count_if_made(calloc(1, total));
    }
    void *memory = gesso_reallocate(NULL, total);
    return memory ? memset(memory, 0, total) : NULL;
}

void gesso_free(void *memory) {
    if (!memory) {
        return;
    }
    atomic_fetch_sub_explicit(&blocks_held, 1, memory_order_relaxed);
    if (hooks.deallocate) {
        hooks.deallocate(memory, hooks.user);
    } else {
        free(memory);
    }
}

static void *report_if_null(void *memory, size_t size) {
    if (!memory) {
        gso_report(GESSO_ERROR_MEMORY, "out of host memory for %zu bytes", size);
    }
    return memory;
}

void *gso_allocate(size_t size) {
    return report_if_null(gesso_allocate(1, size), size);
}

bool gso_offers_device_memory(size_t size, const char *label) {
    return !hooks.allow_device_memory || hooks.allow_device_memory(size, label, hooks.user);
}

bool gso_allow_device_memory(size_t size, const char *label) {
    return gso_offers_device_memory(size, label) ||
           gso_fail(GESSO_ERROR_MEMORY,
                    "the allocator refused %zu bytes of device memory for \"%s\"", size, label);
}

bool gso_array_grow(gso_array *array, size_t extra) {
    if (extra > PTRDIFF_MAX / 2 - array->size) {
        return report_if_null(NULL, extra);
    }
    size_t capacity = GSO_MAX(array->capacity, SMALLEST_ARRAY);
    while (capacity < array->size + extra) {
        capacity *= 2;
    }
    uint8_t *data = report_if_null(gesso_reallocate(array->data, capacity), capacity);
    if (!data) {
        return false;
    }
    array->data = data;
    array->capacity = capacity;
    return true;
}

void *gso_shrink(void *memory, size_t size) {
    void *moved = report_if_null(gesso_reallocate(memory, size), size);
    return moved ? moved : memory;
}

void gso_array_trim(gso_array *array) {
    if (array->size == 0) {
        gso_array_free(array);
        return;
    }
    array->data = gso_shrink(array->data, array->size);
    array->capacity = array->size;
}

void gso_array_free(gso_array *array) {
    gesso_free(array->data);
    *array = (gso_array){0};
}
