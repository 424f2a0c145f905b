/*
 * Shared buffers for meshes. Meshes in one block can be drawn without a change of binding, so a
 * kind of mesh has one block where it can, which grows and shrinks with them.
 */
#ifndef GSO_ARENA_H
#define GSO_ARENA_H

#include "common/base/ranges.h"
#include "common/device/device_buffer.h"

/* What an arena holds. Each element has `sizes[i]` bytes in stream i; indices are one stream. */
typedef struct gso_arena_kind {
    uint32_t usage;
    uint32_t sizes[GESSO_MAX_VERTEX_STREAMS];
} gso_arena_kind;

/* Each stream has a buffer of its own, so that one base vertex serves them all. */
typedef struct gso_arena_block {
    gso_arena_kind kind;
    uint32_t number; /* its own, and not 0 */

    /* Under gso_lock. */
    gso_ranges elements;
    bool closed;     /* it takes no more parts */
    uint32_t groups; /* of meshes that lie in it. While there are any, no part moves. */
    struct gso_arena_block *next;

    /* The device thread's. */
    gso_device_buffer buffers[GESSO_MAX_VERTEX_STREAMS];
    size_t capacity;   /* of those. It follows that of `elements` when a part needs it to. */
    uint64_t moved_in; /* the submission that last copied to them */
} gso_arena_block;

typedef struct gso_arena_part {
    gso_arena_block *block; /* NULL if it holds nothing */
    gso_range *range;
    uint32_t first; /* the range's offset */
    uint32_t count;
} gso_arena_part;

/* Any thread, under gso_lock. */
bool gso_arena_take(const gso_arena_kind *kind, uint32_t count, gso_arena_part *part);
/* Under gso_lock, once the GPU is done with the part. */
void gso_arena_give(gso_arena_part *part);

/* Gives the part its place on the device, before it is first written. */
bool gso_arena_make_room(const gso_arena_part *part);

/*
 * If the arenas have long held much more than their parts, packs the worst block into smaller
 * buffers. True if that has moved ranges. Under gso_lock, and while no pass is open.
 */
bool gso_arena_repack(void);

/* See modules.h. */
void gso_arenas_collect(uint64_t finished);
void gso_arenas_close(void);
bool gso_arenas_open(void);

/* Where an element of the part lies in the buffer of a stream. */
static inline size_t gso_arena_offset(const gso_arena_part *part, uint32_t stream,
                                      uint32_t element) {
    return ((size_t)part->first + element) * part->block->kind.sizes[stream];
}

static inline size_t gso_arena_element_size(const gso_arena_kind *kind) {
    size_t size = 0;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        size += kind->sizes[stream];
    }
    return size;
}

#endif
