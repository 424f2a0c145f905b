/*
 * Device memory in parts of large blocks, for an API that leaves the placing of resources to us.
 * Its allocations are slow, and a device may allow only a few thousand of them.
 */
#ifndef GSO_DEVICE_MEMORY_H
#define GSO_DEVICE_MEMORY_H

#include "common/base/ranges.h"

enum { GSO_MEMORY_POOLS = 64 };

typedef struct gso_memory_block {
    uint64_t handle; /* the API's */
    uint8_t *mapped; /* for the backend to set */
    gso_ranges ranges;
    struct gso_memory_pool *pool; /* NULL if it serves one resource alone */
    struct gso_memory_block *next;
    bool idle; /* it has been empty since the last gso_memory_age */
} gso_memory_block;

typedef struct gso_memory_pool {
    gso_memory_block *blocks; /* the oldest first */
    uint64_t bytes;
} gso_memory_pool;

/* All zero is none. */
typedef struct gso_memory_part {
    gso_memory_block *block;
    gso_range *range;
} gso_memory_part;

typedef struct gso_memory_request {
    uint32_t
        pool; /* only requests with one number share a block, such as those of one memory type */
    uint64_t size;
    uint64_t alignment; /* a power of two */
    uint64_t heap_size;
    uint32_t most_blocks; /* that the device allows, in all pools together */
    bool prefers_own_block, requires_own_block;
    const void *details; /* for `allocate` */
} gso_memory_request;

/* A backend sets the two functions, and leaves the rest zero. */
typedef struct gso_device_memory {
    /* False, and unreported, if the API has no room. With `own`, the block is for `request` alone.
     */
    bool (*allocate)(const gso_memory_request *request, uint64_t size, bool own, uint64_t *handle);
    void (*free)(uint64_t handle);
    gso_memory_pool pools[GSO_MEMORY_POOLS];
    uint32_t block_count;
} gso_device_memory;

/* False, with no error, if there is no room. The backend may then try another pool. */
bool gso_memory_take(gso_device_memory *memory, const gso_memory_request *request,
                     gso_memory_part *part);
/* The part may be none. */
void gso_memory_give(gso_device_memory *memory, gso_memory_part part);
/* To be called now and then. Frees the blocks that have been empty since the last call. */
void gso_memory_age(gso_device_memory *memory);
/* Frees every empty block. Once all parts are given back, that leaves nothing. */
void gso_memory_trim(gso_device_memory *memory);

#endif
