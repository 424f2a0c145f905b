#include "common/arena.h"

#include "common/device.h"

#include <string.h>

/* Each block is as large as those before it together, so a scene spans few. */
enum { FIRST_BLOCK_BYTES = 4 << 20, LARGEST_BLOCK_BYTES = 64 << 20 };

static gso_arena_block *blocks;

static gso_arena_block *create_block(const gso_arena_kind *kind, size_t capacity) {
    gso_arena_block *block = gso_allocate(sizeof *block);
    if (!block) {
        return NULL;
    }
    block->kind = *kind;
    size_t size = 0;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        block->starts[stream] = size;
        size += capacity * kind->sizes[stream];
    }
    const char *label = kind->usage == GESSO_BUFFER_INDEX ? "gesso indices" : "gesso vertices";
    if (!gso_ranges_init(&block->elements, capacity) ||
        !gso_device_buffer_create(&block->buffer, size, kind->usage, label)) {
        gso_ranges_destroy(&block->elements);
        gso_free(block);
        return NULL;
    }
    block->next = blocks;
    blocks = block;
    return block;
}

static void destroy_if_empty(gso_arena_block *block) {
    if (block->elements.used > 0) {
        return;
    }
    gso_arena_block **link = &blocks;
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    gso_device_buffer_destroy(&block->buffer);
    gso_ranges_destroy(&block->elements);
    gso_free(block);
}

static bool take_from(gso_arena_block *block, uint32_t count, gso_arena_part *part) {
    gso_range *range = gso_ranges_take(&block->elements, count, 1);
    if (range) {
        *part = (gso_arena_part){block, range, (uint32_t)range->offset, count};
    }
    return range != NULL;
}

bool gso_arena_take(const gso_arena_kind *kind, uint32_t count, gso_arena_part *part) {
    size_t held = 0;
    for (gso_arena_block *block = blocks; block; block = block->next) {
        if (memcmp(&block->kind, kind, sizeof *kind) != 0) {
            continue;
        }
        if (take_from(block, count, part)) {
            return true;
        }
        held += block->buffer.base.size;
    }
    size_t bytes = GSO_MIN(GSO_MAX(held, FIRST_BLOCK_BYTES), LARGEST_BLOCK_BYTES);
    size_t capacity = bytes / gso_arena_element_size(kind);
    gso_arena_block *block = create_block(kind, GSO_MAX(capacity, count));
    if (block && !take_from(block, count, part)) {
        destroy_if_empty(block);
        return false;
    }
    return block != NULL;
}

void gso_arena_give(gso_arena_part *part) {
    if (part->block) {
        gso_ranges_give(&part->block->elements, part->range);
        destroy_if_empty(part->block);
    }
}
