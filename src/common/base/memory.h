/* Host memory. All of the core's allocations pass through here, and a failure is reported. */
#ifndef GSO_MEMORY_H
#define GSO_MEMORY_H

#include <gesso/memory.h>

#define GSO_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define GSO_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GSO_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Zeroed, or NULL. gesso_free releases it. */
void *gso_allocate(size_t size);

/* Keeps only the first `size` bytes, which are not 0. On failure the memory stays as it is. */
void *gso_shrink(void *memory, size_t size);

/* Asks the program's allocator, before the API is asked. */
bool gso_allow_device_memory(size_t size, const char *label);
/* As that, for memory that the caller can do without, so a refusal is no error. */
bool gso_offers_device_memory(size_t size, const char *label);

/* Bytes that grow at the end, and can move when they do. All zero is empty. */
typedef struct gso_array {
    uint8_t *data;
    size_t size;
    size_t capacity;
    uint64_t needed_at; /* see gso_recycle_array */
} gso_array;

/* Makes room for `extra` more bytes. */
bool gso_array_grow(gso_array *array, size_t extra);
/* Gives back the room that it does not use, if it can. */
void gso_array_trim(gso_array *array);
void gso_array_free(gso_array *array);

static inline bool gso_array_reserve(gso_array *array, size_t extra) {
    return extra <= array->capacity - array->size || gso_array_grow(array, extra);
}

/* Adds `size` bytes, which are not zeroed, and returns them, or NULL. */
static inline void *gso_array_push(gso_array *array, size_t size) {
    if (!gso_array_reserve(array, size)) {
        return NULL;
    }
    array->size += size;
    return array->data + array->size - size;
}

/* `step` is a power of two. */
static inline size_t gso_align(size_t size, size_t step) {
    return (size + step - 1) & ~(step - 1);
}

#endif
