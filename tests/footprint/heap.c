#include "heap.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BLOCKS = 16384 };

/* A table, not a header, since the C library hands out blocks of its own that come back here. */
static struct block {
    void *memory;
    size_t size;
} blocks[MAX_BLOCKS];
static size_t block_count, allocations, bytes_held;

size_t heap_allocations(void) {
    return allocations;
}

size_t heap_bytes_held(void) {
    return bytes_held;
}

static void *note(void *memory, size_t size) {
    if (!memory || block_count == MAX_BLOCKS) {
        fputs("out of memory, or of room to count it\n", stderr);
        abort();
    }
    blocks[block_count++] = (struct block){memory, size};
    allocations++;
    bytes_held += size;
    return memory;
}

static void forget(const void *memory) {
    for (size_t i = 0; i < block_count; i++) {
        if (blocks[i].memory == memory) {
            bytes_held -= blocks[i].size;
            blocks[i] = blocks[--block_count];
            return;
        }
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap fixes these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void __wrap_free(void *memory);

void *__wrap_malloc(size_t size) {
    return note(__real_malloc(size), size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return note(__real_calloc(count, size), count * size);
}

void *__wrap_realloc(void *memory, size_t size) {
    forget(memory);
    return note(__real_realloc(memory, size), size);
}

void __wrap_free(void *memory) {
    forget(memory);
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier) */
