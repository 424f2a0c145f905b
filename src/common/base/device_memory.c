#include "common/base/device_memory.h"

#include "common/base/memory.h"

/* Each new block is as large as those before it together, between these bounds. */
enum { FIRST_BLOCK_BYTES = 8 << 20, LARGEST_BLOCK_BYTES = 128 << 20, BLOCKS_IN_A_HEAP = 8 };

static void destroy_block(gso_device_memory *memory, gso_memory_block *block) {
    memory->free(block->handle);
    memory->block_count--;
    gso_ranges_destroy(&block->ranges);
    gesso_free(block);
}

static gso_memory_block *create_block(gso_device_memory *memory, const gso_memory_request *request,
                                      uint64_t size, bool own) {
    uint64_t handle = 0;
    if (size > request->heap_size || memory->block_count >= request->most_blocks ||
        !memory->allocate(request, size, own, &handle)) {
        return NULL;
    }
    gso_memory_block *block = gso_allocate(sizeof *block);
    if (!block || !gso_ranges_init(&block->ranges, size)) {
        memory->free(handle);
        gesso_free(block);
        return NULL;
    }
    block->handle = handle;
    memory->block_count++;
    return block;
}

static void trim_pool(gso_device_memory *memory, gso_memory_pool *pool,
                      const gso_memory_block *kept) {
    for (gso_memory_block **link = &pool->blocks; *link;) {
        gso_memory_block *block = *link;
        if (block->ranges.used || block == kept) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        pool->bytes -= block->ranges.size;
        destroy_block(memory, block);
    }
}

void gso_memory_trim(gso_device_memory *memory) {
    for (size_t i = 0; i < GSO_MEMORY_POOLS; i++) {
        trim_pool(memory, &memory->pools[i], NULL);
    }
}

/* A pool has at most one empty block. */
void gso_memory_age(gso_device_memory *memory) {
    for (gso_memory_pool *pool = memory->pools; pool < memory->pools + GSO_MEMORY_POOLS; pool++) {
        gso_memory_block *empty = pool->blocks;
        while (empty && empty->ranges.used) {
            empty = empty->next;
        }
        if (empty && empty->idle) {
            trim_pool(memory, pool, NULL);
        } else if (empty) {
            empty->idle = true;
        }
    }
}

static bool take_from(gso_memory_block *block, const gso_memory_request *request,
                      gso_memory_part *part) {
    part->range = gso_ranges_take(&block->ranges, request->size, request->alignment);
    part->block = part->range ? block : NULL;
    block->idle &= part->range == NULL;
    return part->range != NULL;
}

static bool take_own_block(gso_device_memory *memory, const gso_memory_request *request,
                           gso_memory_part *part) {
    gso_memory_block *block = create_block(memory, request, request->size, true);
    if (block && !take_from(block, request, part)) {
        destroy_block(memory, block);
        return false;
    }
    return block != NULL;
}

static bool take_shared(gso_device_memory *memory, const gso_memory_request *request,
                        gso_memory_part *part) {
    uint64_t largest = GSO_MIN(LARGEST_BLOCK_BYTES, request->heap_size / BLOCKS_IN_A_HEAP);
    if (request->requires_own_block || request->size > largest / 4) {
        return false;
    }
    gso_memory_pool *pool = &memory->pools[request->pool];
    /* Filling the old, small blocks first lets the large ones of a peak become empty. */
    gso_memory_block **link = &pool->blocks;
    for (; *link; link = &(*link)->next) {
        if (take_from(*link, request, part)) {
            return true;
        }
    }
    uint64_t wanted = GSO_MAX(GSO_MAX(pool->bytes, FIRST_BLOCK_BYTES), 2 * request->size);
    gso_memory_block *added = create_block(memory, request, GSO_MIN(wanted, largest), false);
    if (!added) {
        return false;
    }
    added->pool = pool;
    *link = added;
    pool->bytes += added->ranges.size;
    return take_from(added, request, part);
}

bool gso_memory_take(gso_device_memory *memory, const gso_memory_request *request,
                     gso_memory_part *part) {
    /* A mere preference gets no more than half of the blocks that the device allows. */
    bool own = request->prefers_own_block && memory->block_count < request->most_blocks / 2;
    if ((!own && take_shared(memory, request, part)) || take_own_block(memory, request, part)) {
        return true;
    }
    gso_memory_trim(memory);
    return take_own_block(memory, request, part) || take_shared(memory, request, part);
}

/* The block that emptied last stays, so that making and destroying in turn does not thrash. */
void gso_memory_give(gso_device_memory *memory, gso_memory_part part) {
    gso_memory_block *block = part.block;
    if (block && block->pool) {
        gso_ranges_give(&block->ranges, part.range);
        if (!block->ranges.used) {
            trim_pool(memory, block->pool, block);
        }
    } else if (block) {
        destroy_block(memory, block);
    }
}
