#include "device_memory.h"

/* Each new block is as large as those before it together, between these bounds. */
enum { FIRST_BLOCK_BYTES = 8 << 20, LARGEST_BLOCK_BYTES = 128 << 20, BLOCKS_IN_A_HEAP = 8 };

/* Buffers and images never share a block, so bufferImageGranularity never parts neighbours. */
typedef enum tenant { BUFFERS, IMAGES, TENANT_COUNT } tenant;

typedef struct pool {
    struct gso_vk_block *blocks;
    VkDeviceSize shared_bytes;
} pool;

typedef struct gso_vk_block {
    VkDeviceMemory memory;
    gso_ranges ranges;
    uint8_t *mapped;
    pool *pool; /* NULL if it serves one resource alone */
    struct gso_vk_block *next;
} block;

typedef struct request {
    VkMemoryRequirements needs;
    gso_vk_memory_use use;
    bool prefers_own_block, requires_own_block;
    VkMemoryDedicatedAllocateInfo owner;
} request;

static struct memory_state {
    VkPhysicalDeviceMemoryProperties properties;
    pool pools[VK_MAX_MEMORY_TYPES][TENANT_COUNT];
    uint32_t block_count;
} state;

static VkDeviceSize align_up(VkDeviceSize size, VkDeviceSize step) {
    return (size + step - 1) / step * step;
}

static VkDeviceSize heap_size(uint32_t type) {
    return state.properties.memoryHeaps[state.properties.memoryTypes[type].heapIndex].size;
}

static void destroy_block(block *destroyed) {
    vkFreeMemory(gso_vk.device, destroyed->memory, NULL);
    gso_ranges_destroy(&destroyed->ranges);
    gesso_free(destroyed);
    state.block_count--;
}

static block *create_block(uint32_t type, VkDeviceSize size,
                           const VkMemoryDedicatedAllocateInfo *owner) {
    if (size > GSO_MIN(heap_size(type), gso_vk.max_allocation) ||
        state.block_count >= gso_vk.limits.maxMemoryAllocationCount) {
        return NULL;
    }
    const VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = owner,
        .allocationSize = size,
        .memoryTypeIndex = type,
    };
    VkDeviceMemory memory;
    if (vkAllocateMemory(gso_vk.device, &info, NULL, &memory) != VK_SUCCESS) {
        return NULL;
    }
    block *created = gso_allocate(sizeof *created);
    if (!created || !gso_ranges_init(&created->ranges, size)) {
        vkFreeMemory(gso_vk.device, memory, NULL);
        gesso_free(created);
        return NULL;
    }
    created->memory = memory;
    state.block_count++;
    return created;
}

/* Gives back the pool's empty blocks, but for `kept`. */
static void trim_pool(pool *trimmed, const block *kept) {
    for (block **link = &trimmed->blocks; *link;) {
        block *candidate = *link;
        if (candidate->ranges.used || candidate == kept) {
            link = &candidate->next;
            continue;
        }
        *link = candidate->next;
        trimmed->shared_bytes -= candidate->ranges.size;
        destroy_block(candidate);
    }
}

static void trim_all_pools(void) {
    for (uint32_t type = 0; type < state.properties.memoryTypeCount; type++) {
        trim_pool(&state.pools[type][BUFFERS], NULL);
        trim_pool(&state.pools[type][IMAGES], NULL);
    }
}

static bool take_from(block *source, VkDeviceSize size, VkDeviceSize alignment,
                      gso_vk_memory *memory) {
    memory->range = gso_ranges_take(&source->ranges, size, alignment);
    memory->block = memory->range ? source : NULL;
    return memory->range != NULL;
}

static bool take_own_block(uint32_t type, const request *asked, gso_vk_memory *memory) {
    block *own = create_block(type, asked->needs.size, &asked->owner);
    if (own && !take_from(own, asked->needs.size, 1, memory)) {
        destroy_block(own);
        return false;
    }
    return own != NULL;
}

static bool take_shared(uint32_t type, const request *asked, gso_vk_memory *memory) {
    /* Whole atoms, so that flushing or invalidating one part never touches another. */
    VkDeviceSize atom = memory->coherent ? 1 : gso_vk.limits.nonCoherentAtomSize;
    VkDeviceSize size = align_up(asked->needs.size, atom);
    VkDeviceSize alignment = GSO_MAX(asked->needs.alignment, atom);
    VkDeviceSize largest = GSO_MIN(LARGEST_BLOCK_BYTES, heap_size(type) / BLOCKS_IN_A_HEAP);
    if (size > largest / 4) {
        return false;
    }
    pool *shared = &state.pools[type][asked->owner.image ? IMAGES : BUFFERS];
    for (block *candidate = shared->blocks; candidate; candidate = candidate->next) {
        if (take_from(candidate, size, alignment, memory)) {
            return true;
        }
    }
    VkDeviceSize wanted = GSO_MAX(GSO_MAX(shared->shared_bytes, FIRST_BLOCK_BYTES), 2 * size);
    block *added = create_block(type, GSO_MIN(wanted, largest), NULL);
    if (!added) {
        return false;
    }
    added->pool = shared;
    added->next = shared->blocks;
    shared->blocks = added;
    shared->shared_bytes += added->ranges.size;
    return take_from(added, size, alignment, memory);
}

static bool take_of_type(uint32_t type, const request *asked, gso_vk_memory *memory) {
    VkMemoryPropertyFlags flags = state.properties.memoryTypes[type].propertyFlags;
    memory->coherent = flags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    /* A device may allow only 4096 blocks, so a mere preference gets no more than half of them. */
    bool plenty = state.block_count < gso_vk.limits.maxMemoryAllocationCount / 2;
    bool own = asked->requires_own_block || (asked->prefers_own_block && plenty);
    if ((!own && take_shared(type, asked, memory)) || take_own_block(type, asked, memory)) {
        return true;
    }
    trim_all_pools();
    return take_own_block(type, asked, memory) ||
           (!asked->requires_own_block && take_shared(type, asked, memory));
}

static VkResult map(gso_vk_memory *memory) {
    block *whole = memory->block;
    if (!whole->mapped) {
        void *data = NULL;
        VkResult result = vkMapMemory(gso_vk.device, whole->memory, 0, VK_WHOLE_SIZE, 0, &data);
        if (result != VK_SUCCESS) {
            return result;
        }
        whole->mapped = data;
    }
    memory->mapped = whole->mapped + memory->range->offset;
    return VK_SUCCESS;
}

/* A slower type of memory is better than none, so each is tried, from the best down. */
static VkResult take(const request *asked, gso_vk_memory *memory) {
    uint32_t allowed = asked->needs.memoryTypeBits;
    uint32_t type = 0;
    while (gso_vk_choose_memory_type(&state.properties, allowed, asked->use, &type)) {
        if (take_of_type(type, asked, memory)) {
            return asked->use == GSO_VK_MEMORY_DEVICE ? VK_SUCCESS : map(memory);
        }
        allowed &= ~(1U << type);
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

/* One of `buffer` and `image` is null. */
static request ask_needs(VkBuffer buffer, VkImage image, gso_vk_memory_use use) {
    VkMemoryDedicatedRequirements dedication = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_REQUIREMENTS,
    };
    VkMemoryRequirements2 needs = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2,
        .pNext = &dedication,
    };
    if (image) {
        const VkImageMemoryRequirementsInfo2 info = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_REQUIREMENTS_INFO_2, .image = image};
        vkGetImageMemoryRequirements2(gso_vk.device, &info, &needs);
    } else {
        const VkBufferMemoryRequirementsInfo2 info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_REQUIREMENTS_INFO_2, .buffer = buffer};
        vkGetBufferMemoryRequirements2(gso_vk.device, &info, &needs);
    }
    return (request){
        .needs = needs.memoryRequirements,
        .use = use,
        .prefers_own_block = dedication.prefersDedicatedAllocation,
        .requires_own_block = dedication.requiresDedicatedAllocation,
        .owner = {VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO, NULL, image, buffer},
    };
}

VkResult gso_vk_back_buffer(VkBuffer buffer, gso_vk_memory_use use, gso_vk_memory *memory) {
    request asked = ask_needs(buffer, VK_NULL_HANDLE, use);
    VkResult result = take(&asked, memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    return vkBindBufferMemory(gso_vk.device, buffer, memory->block->memory, memory->range->offset);
}

VkResult gso_vk_back_image(VkImage image, gso_vk_memory *memory) {
    request asked = ask_needs(VK_NULL_HANDLE, image, GSO_VK_MEMORY_DEVICE);
    VkResult result = take(&asked, memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    return vkBindImageMemory(gso_vk.device, image, memory->block->memory, memory->range->offset);
}

/* The block that emptied last stays, so that making and destroying in turn does not thrash. */
void gso_vk_release_memory(gso_vk_memory *memory) {
    block *source = memory->block;
    if (source && source->pool) {
        gso_ranges_give(&source->ranges, memory->range);
        if (!source->ranges.used) {
            trim_pool(source->pool, source);
        }
    } else if (source) {
        destroy_block(source);
    }
    *memory = (gso_vk_memory){0};
}

static VkMappedMemoryRange atoms_of(const gso_vk_memory *memory, size_t offset, size_t size) {
    VkDeviceSize atom = gso_vk.limits.nonCoherentAtomSize;
    VkDeviceSize start = memory->range->offset + offset;
    VkDeviceSize first = start / atom * atom;
    VkDeviceSize end = GSO_MIN(align_up(start + size, atom), memory->block->ranges.size);
    return (VkMappedMemoryRange){
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = memory->block->memory,
        .offset = first,
        .size = end - first,
    };
}

VkResult gso_vk_flush_memory(const gso_vk_memory *memory, size_t offset, size_t size) {
    VkMappedMemoryRange range = atoms_of(memory, offset, size);
    return vkFlushMappedMemoryRanges(gso_vk.device, 1, &range);
}

VkResult gso_vk_invalidate_memory(const gso_vk_memory *memory, size_t offset, size_t size) {
    VkMappedMemoryRange range = atoms_of(memory, offset, size);
    return vkInvalidateMappedMemoryRanges(gso_vk.device, 1, &range);
}

void gso_vk_start_memory(void) {
    vkGetPhysicalDeviceMemoryProperties(gso_vk.adapter.physical, &state.properties);
}

void gso_vk_stop_memory(void) {
    trim_all_pools();
    state = (struct memory_state){0};
}
