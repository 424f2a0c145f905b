#include "common/buffer/arena.h"

#include "common/base/slots.h"
#include "common/buffer/buffer.h"
#include "common/device/device.h"
#include "common/device/submissions.h"

#include <string.h>

enum {
    FIRST_BLOCK_BYTES = 128 << 10,
    DOUBLING_BYTES = 8 << 20, /* a larger block grows by half */
    LARGEST_BLOCK_BYTES = 1 << 30,
    LONE_PART_BYTES = 8 << 20, /* so large a part gains nothing by sharing a block */
    TOLERATED_WASTE = 16 << 20 /* in all blocks together, beyond as much again as they hold */
};

static gso_arena_block *blocks; /* the oldest first */
static uint64_t wasteful_since; /* a submission, or 0 */

static uint32_t streams_of(const gso_arena_kind *kind) {
    uint32_t streams = 0;
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        streams |= (uint32_t)(kind->sizes[stream] != 0) << stream;
    }
    return streams;
}

static const char *label_of(const gso_arena_kind *kind) {
    return kind->usage == GESSO_BUFFER_INDEX ? "gesso indices" : "gesso vertices";
}

static bool ask_for_buffers(bool (*ask)(size_t size, const char *label), const gso_arena_kind *kind,
                            size_t capacity) {
    GSO_EACH_SLOT (stream, streams_of(kind)) {
        if (!ask(gso_device_buffer_size(capacity * kind->sizes[stream]), label_of(kind))) {
            return false;
        }
    }
    return true;
}

/* ---- The host's part ---- */

static bool take_from(gso_arena_block *block, uint32_t count, gso_arena_part *part) {
    gso_range *range = gso_ranges_take(&block->elements, count, 1);
    if (range) {
        *part = (gso_arena_part){block, range, (uint32_t)range->offset, count};
    }
    return range != NULL;
}

/* False, and perhaps with no error, if the block cannot take `count` more this way. */
static bool extend(gso_arena_block *block, uint32_t count) {
    size_t element_size = gso_arena_element_size(&block->kind);
    size_t size = (size_t)block->elements.size;
    size_t most = GSO_MIN(gso_device.caps.max_buffer_size, LARGEST_BLOCK_BYTES) / element_size;
    size_t step = size * element_size < DOUBLING_BYTES ? size : size / 2;
    size_t larger = GSO_MIN(size + GSO_MAX(step, count), most);
    return size + count <= larger &&
           ask_for_buffers(gso_offers_device_memory, &block->kind, larger) &&
           gso_ranges_extend(&block->elements, larger - size);
}

static gso_arena_block *create_block(const gso_arena_kind *kind, size_t size) {
    gso_arena_block *block =
        ask_for_buffers(gso_allow_device_memory, kind, size) ? gso_allocate(sizeof *block) : NULL;
    if (!block || !gso_ranges_init(&block->elements, size)) {
        gesso_free(block);
        return NULL;
    }
    static uint32_t made;
    block->kind = *kind;
    block->number = made = made % UINT32_MAX + 1;
    return block;
}

bool gso_arena_take(const gso_arena_kind *kind, uint32_t count, gso_arena_part *part) {
    size_t element_size = gso_arena_element_size(kind);
    bool lone = count * element_size >= LONE_PART_BYTES;
    gso_arena_block *newest = NULL;
    gso_arena_block **link = &blocks;
    for (; *link; link = &(*link)->next) {
        if (lone || (*link)->closed || memcmp(&(*link)->kind, kind, sizeof *kind) != 0) {
            continue;
        }
        if (take_from(*link, count, part)) {
            return true;
        }
        newest = *link;
    }
    if (newest && extend(newest, count)) {
        return take_from(newest, count, part);
    }
    *link = create_block(kind, GSO_MAX(FIRST_BLOCK_BYTES / element_size, count));
    if (*link) {
        (*link)->closed = lone;
    }
    return *link && take_from(*link, count, part);
}

void gso_arena_give(gso_arena_part *part) {
    if (part->block) {
        gso_ranges_give(&part->block->elements, part->range);
    }
}

/* ---- The device's part ---- */

typedef gso_buffer_object *spare_buffers[GESSO_MAX_VERTEX_STREAMS];

static void destroy_spares(spare_buffers spares) {
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (spares[stream]) {
            gso_count_unsent(spares[stream]->memory.base.size);
            gso_object_destroy(&spares[stream]->object);
        }
    }
}

static bool make_spares(const gso_arena_kind *kind, size_t capacity, spare_buffers spares) {
    GSO_EACH_SLOT (stream, streams_of(kind)) {
        spares[stream] =
            gso_spare_buffer(capacity * kind->sizes[stream], kind->usage, label_of(kind));
        if (!spares[stream]) {
            destroy_spares(spares);
            return false;
        }
    }
    return true;
}

/* Elements that the device has no room for yet are left out: nothing has been written there. */
static void copy_elements(gso_arena_block *block, spare_buffers spares, size_t to, size_t from,
                          size_t count) {
    count = GSO_MIN(count, block->capacity - GSO_MIN(from, block->capacity));
    GSO_EACH_SLOT (stream, count > 0 ? streams_of(&block->kind) : 0) {
        size_t size = block->kind.sizes[stream];
        gso_device_buffer_copy(
            &spares[stream]->memory, to * size,
            (gso_buffer_span){&block->buffers[stream].base, from * size, count * size});
    }
}

/* The buffers change in place, so what passes have recorded stays right. */
static void exchange_buffers(gso_arena_block *block, spare_buffers spares, size_t capacity) {
    GSO_EACH_SLOT (stream, streams_of(&block->kind)) {
        gso_device_buffer old = block->buffers[stream];
        block->buffers[stream] = spares[stream]->memory;
        spares[stream]->memory = old;
    }
    destroy_spares(spares);
    block->capacity = capacity;
    block->moved_in = gso_current_submission();
}

bool gso_arena_make_room(const gso_arena_part *part) {
    gso_arena_block *block = part->block;
    if ((size_t)part->first + part->count <= block->capacity) {
        return true;
    }
    gso_lock();
    size_t capacity = (size_t)block->elements.size;
    gso_unlock();
    spare_buffers spares = {0};
    if (!make_spares(&block->kind, capacity, spares)) {
        /* A new block, which starts small, may still be possible. */
        gso_lock();
        block->closed |= !gso_get_loss();
        gso_unlock();
        return false;
    }
    copy_elements(block, spares, 0, 0, block->capacity);
    exchange_buffers(block, spares, capacity);
    return true;
}

/* ---- Giving memory back ---- */

static size_t packed_size(const gso_arena_block *block) {
    size_t used = (size_t)block->elements.used;
    return used + used / 4;
}

static gso_arena_block *worst_block(void) {
    gso_arena_block *worst = NULL;
    size_t best_gain = 0;
    uint64_t held = 0;
    uint64_t used = 0;
    for (gso_arena_block *block = blocks; block; block = block->next) {
        if (block->groups > 0) {
            continue;
        }
        size_t element_size = gso_arena_element_size(&block->kind);
        size_t gain = (block->capacity - GSO_MIN(packed_size(block), block->capacity));
        held += (uint64_t)block->capacity * element_size;
        used += block->elements.used * element_size;
        if (block->elements.used > 0 && gain * element_size > best_gain) {
            best_gain = gain * element_size;
            worst = block;
        }
    }
    return held > 2 * used + TOLERATED_WASTE ? worst : NULL;
}

/* Neighbours that stay neighbours go in one copy. */
static void copy_packed(gso_arena_block *block, spare_buffers spares) {
    size_t packed = 0;
    size_t stretch = 0;
    for (const gso_range *range = block->elements.first; range; range = range->after) {
        stretch += range->free ? 0 : (size_t)range->size;
        if (!range->free && (!range->after || range->after->free)) {
            copy_elements(block, spares, packed, (size_t)(range->offset + range->size) - stretch,
                          stretch);
            packed += stretch;
            stretch = 0;
        }
    }
}

bool gso_arena_repack(void) {
    gso_arena_block *block = worst_block();
    uint64_t now = gso_current_submission();
    wasteful_since = !block ? 0 : wasteful_since ? wasteful_since : now;
    if (!block || now - wasteful_since < GSO_IDLE_SUBMISSIONS) {
        return false;
    }
    size_t capacity = packed_size(block);
    spare_buffers spares = {0};
    if (!ask_for_buffers(gso_offers_device_memory, &block->kind, capacity) ||
        !make_spares(&block->kind, capacity, spares)) {
        wasteful_since = now;
        return false;
    }
    copy_packed(block, spares);
    exchange_buffers(block, spares, capacity);
    gso_ranges_pack(&block->elements, capacity);
    block->closed = false;
    return true;
}

void gso_arenas_collect(uint64_t finished) {
    gso_lock();
    for (gso_arena_block **link = &blocks; *link;) {
        gso_arena_block *block = *link;
        if (block->elements.used > 0 || block->moved_in > finished) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        GSO_EACH_SLOT (stream, streams_of(&block->kind)) {
            gso_device_buffer_destroy(&block->buffers[stream]);
        }
        gso_ranges_destroy(&block->elements);
        gesso_free(block);
    }
    gso_unlock();
}

void gso_arenas_close(void) {
    gso_arenas_collect(UINT64_MAX);
    for (gso_arena_block *block = blocks; block; block = block->next) {
        GSO_EACH_SLOT (stream, streams_of(&block->kind)) {
            gso_device_buffer_release(&block->buffers[stream]);
        }
    }
    wasteful_since = 0;
}

bool gso_arenas_open(void) {
    for (gso_arena_block *block = blocks; block; block = block->next) {
        block->moved_in = gso_current_submission();
        GSO_EACH_SLOT (stream, streams_of(&block->kind)) {
            if (!gso_device_buffer_restore(&block->buffers[stream])) {
                return false;
            }
        }
    }
    return true;
}
