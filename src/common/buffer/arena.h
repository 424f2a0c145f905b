/* Shared buffers for meshes. Meshes in one block can be drawn without a change of binding. */
#ifndef GSO_ARENA_H
#define GSO_ARENA_H

#include "common/base/ranges.h"
#include "common/device/device_buffer.h"

/* What an arena holds. Each element has `sizes[i]` bytes in stream i; indices are one stream. */
typedef struct gso_arena_kind {
    uint32_t usage;
    uint32_t sizes[GESSO_MAX_VERTEX_STREAMS];
} gso_arena_kind;

/* The streams lie one after another, so that one base vertex serves them all. */
typedef struct gso_arena_block {
    gso_device_buffer buffer;
    gso_arena_kind kind;
    size_t starts[GESSO_MAX_VERTEX_STREAMS];
    gso_ranges elements;
    struct gso_arena_block *next;
} gso_arena_block;

typedef struct gso_arena_part {
    gso_arena_block *block; /* NULL if it holds nothing */
    gso_range *range;
    uint32_t first;
    uint32_t count;
} gso_arena_part;

bool gso_arena_take(const gso_arena_kind *kind, uint32_t count, gso_arena_part *part);
/* Once the GPU is done with the part. */
void gso_arena_give(gso_arena_part *part);

/* See modules.h. */
void gso_arenas_close(void);
bool gso_arenas_open(void);

/* Where an element of the part lies in its block's buffer. */
static inline size_t gso_arena_offset(const gso_arena_part *part, uint32_t stream,
                                      uint32_t element) {
    const gso_arena_block *block = part->block;
    return block->starts[stream] + ((size_t)part->first + element) * block->kind.sizes[stream];
}

static inline size_t gso_arena_element_size(const gso_arena_kind *kind) {
    size_t size = 0;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        size += kind->sizes[stream];
    }
    return size;
}

#endif
