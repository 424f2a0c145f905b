#include "common/buffer/arena.h"

#include "common/buffer/buffer.h"
#include "common/device/device.h"

#include <string.h>

/*
 * A block of one stream starts small and is enlarged, so that all its meshes go on merging. With
 * several streams that would move them, so there each block is as large as those before it
 * together.
 */
enum { SMALL_BLOCK_BYTES = 128 << 10, FIXED_BLOCK_BYTES = 4 << 20, LARGEST_BLOCK_BYTES = 64 << 20 };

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
        gesso_free(block);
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
    gesso_free(block);
}

static bool take_from(gso_arena_block *block, uint32_t count, gso_arena_part *part) {
    gso_range *range = gso_ranges_take(&block->elements, count, 1);
    if (range) {
        *part = (gso_arena_part){block, range, (uint32_t)range->offset, count};
    }
    return range != NULL;
}

static bool has_one_stream(const gso_arena_kind *kind) {
    return kind->sizes[0] == gso_arena_element_size(kind);
}

/* False, and perhaps with no error, if the block cannot take `count` more this way. */
static bool enlarge(gso_arena_block *block, uint32_t count) {
    size_t element_size = gso_arena_element_size(&block->kind);
    size_t capacity = (size_t)block->elements.size;
    size_t most = LARGEST_BLOCK_BYTES / element_size;
    if (!has_one_stream(&block->kind) || capacity + count > most) {
        return false;
    }
    size_t larger = GSO_MIN(GSO_MAX(capacity * 4, capacity + count), most);
    return gso_enlarge_buffer(&block->buffer, larger * element_size) &&
           gso_ranges_extend(&block->elements, larger - capacity);
}

bool gso_arena_take(const gso_arena_kind *kind, uint32_t count, gso_arena_part *part) {
    gso_arena_block *newest = NULL;
    size_t held = 0;
    for (gso_arena_block *block = blocks; block; block = block->next) {
        if (memcmp(&block->kind, kind, sizeof *kind) != 0) {
            continue;
        }
        if (take_from(block, count, part)) {
            return true;
        }
        newest = newest ? newest : block;
        held += block->buffer.base.size;
    }
    if (newest && enlarge(newest, count) && take_from(newest, count, part)) {
        return true;
    }
    size_t least = has_one_stream(kind) ? SMALL_BLOCK_BYTES : FIXED_BLOCK_BYTES;
    size_t capacity =
        GSO_MIN(GSO_MAX(held, least), LARGEST_BLOCK_BYTES) / gso_arena_element_size(kind);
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

void gso_arenas_close(void) {
    for (gso_arena_block *block = blocks; block; block = block->next) {
        gso_device_buffer_release(&block->buffer);
    }
}

bool gso_arenas_open(void) {
    for (gso_arena_block *block = blocks; block; block = block->next) {
        if (!gso_device_buffer_restore(&block->buffer)) {
            return false;
        }
    }
    return true;
}
