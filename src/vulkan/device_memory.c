#include "device_memory.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

/* Without a resizable BAR the host sees at most this much of the GPU's memory, shared by all. */
#define SMALL_HEAP_BYTES ((VkDeviceSize)256 << 20)
/* The part of that which per-draw rings may take. Any more of them go to host memory. */
#define PER_DRAW_SHARE (SMALL_HEAP_BYTES / 8)

/* What each property is worth. A greater figure outweighs all the lesser ones together. */
static const struct preference {
    int local, visible, coherent, cached;
} preferences[GSO_VK_MEMORY_USE_COUNT] = {
    [GSO_VK_MEMORY_DEVICE] = {.local = 2, .visible = -1},
    [GSO_VK_MEMORY_RING] = {.local = 4, .coherent = 2, .cached = -1},
    [GSO_VK_MEMORY_PER_DRAW] = {.local = 4, .coherent = 2, .cached = -1},
    [GSO_VK_MEMORY_STAGING] = {.local = -4, .coherent = 2, .cached = -1},
    [GSO_VK_MEMORY_DOWNLOAD] = {.cached = 4, .local = -2, .coherent = 1},
};

static bool is_usable(VkMemoryPropertyFlags flags, gso_vk_memory_use use) {
    const VkMemoryPropertyFlags ordinary = LOCAL | VISIBLE | COHERENT | CACHED;
    return !(flags & ~ordinary) && (use == GSO_VK_MEMORY_DEVICE || (flags & VISIBLE));
}

static int worth(VkMemoryPropertyFlags flags, VkDeviceSize heap_size, gso_vk_memory_use use) {
    struct preference wants = preferences[use];
    if (use == GSO_VK_MEMORY_RING && heap_size <= SMALL_HEAP_BYTES) {
        wants.local = -wants.local;
    }
    return (flags & LOCAL ? wants.local : 0) + (flags & VISIBLE ? wants.visible : 0) +
           (flags & COHERENT ? wants.coherent : 0) + (flags & CACHED ? wants.cached : 0);
}

bool gso_vk_choose_memory_type(const VkPhysicalDeviceMemoryProperties *device, uint32_t allowed,
                               gso_vk_memory_use use, uint32_t *type) {
    bool found = false;
    int best = 0;
    for (uint32_t i = 0; i < device->memoryTypeCount; i++) {
        const VkMemoryType *candidate = &device->memoryTypes[i];
        if (!(allowed >> i & 1) || !is_usable(candidate->propertyFlags, use)) {
            continue;
        }
        VkDeviceSize heap_size = device->memoryHeaps[candidate->heapIndex].size;
        int score = worth(candidate->propertyFlags, heap_size, use);
        if (!found || score > best) {
            found = true;
            best = score;
            *type = i;
        }
    }
    return found;
}

typedef struct request {
    VkMemoryRequirements needs;
    gso_vk_memory_use use;
    bool prefers_own_block, requires_own_block;
    VkMemoryDedicatedAllocateInfo owner;
} request;

static VkPhysicalDeviceMemoryProperties properties;

/* Buffers and images never share a block, so bufferImageGranularity never parts neighbours. */
enum { POOLS_OF_A_TYPE = 2 };
GESSO_STATIC_ASSERT(VK_MAX_MEMORY_TYPES *POOLS_OF_A_TYPE <= GSO_MEMORY_POOLS, "a pool for each");

static bool allocate_block(const gso_memory_request *wanted, uint64_t size, bool own,
                           uint64_t *handle) {
    const request *asked = wanted->details;
    const VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = own ? &asked->owner : NULL,
        .allocationSize = size,
        .memoryTypeIndex = wanted->pool / POOLS_OF_A_TYPE,
    };
    VkDeviceMemory memory = VK_NULL_HANDLE;
    bool allocated = size <= gso_vk.max_allocation &&
                     vkAllocateMemory(gso_vk.device, &info, NULL, &memory) == VK_SUCCESS;
    *handle = (uint64_t)memory;
    return allocated;
}

static void free_block(uint64_t handle) {
    vkFreeMemory(gso_vk.device, (VkDeviceMemory)handle, NULL);
}

static gso_device_memory blocks = {.allocate = allocate_block, .free = free_block};

static VkDeviceMemory block_of(const gso_vk_memory *memory) {
    return (VkDeviceMemory)memory->part.block->handle;
}

static bool take_of_type(uint32_t type, const request *asked, gso_vk_memory *memory) {
    const VkMemoryType *kind = &properties.memoryTypes[type];
    memory->coherent = kind->propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    /* Parts start on whole atoms, so flushing or invalidating one never touches another. */
    VkDeviceSize atom = memory->coherent ? 1 : gso_vk.limits.nonCoherentAtomSize;
    const gso_memory_request wanted = {
        .pool = type * POOLS_OF_A_TYPE + (asked->owner.image != VK_NULL_HANDLE),
        .size = asked->needs.size,
        .alignment = GSO_MAX(asked->needs.alignment, atom),
        .heap_size = properties.memoryHeaps[kind->heapIndex].size,
        .most_blocks = gso_vk.limits.maxMemoryAllocationCount,
        .prefers_own_block = asked->prefers_own_block,
        .requires_own_block = asked->requires_own_block,
        .details = asked,
    };
    return gso_memory_take(&blocks, &wanted, &memory->part);
}

static VkResult map(gso_vk_memory *memory) {
    gso_memory_block *whole = memory->part.block;
    if (!whole->mapped) {
        void *data = NULL;
        VkResult result = vkMapMemory(gso_vk.device, block_of(memory), 0, VK_WHOLE_SIZE, 0, &data);
        if (result != VK_SUCCESS) {
            return result;
        }
        whole->mapped = data;
    }
    memory->mapped = whole->mapped + memory->part.range->offset;
    return VK_SUCCESS;
}

/* A slower type of memory is better than none, so each is tried, from the best down. */
static VkResult take(const request *asked, gso_vk_memory *memory) {
    uint32_t allowed = asked->needs.memoryTypeBits;
    uint32_t type = 0;
    while (gso_vk_choose_memory_type(&properties, allowed, asked->use, &type)) {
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

static bool fits_per_draw_share(const VkMemoryRequirements *needs) {
    uint32_t type = 0;
    gso_vk_choose_memory_type(&properties, needs->memoryTypeBits, GSO_VK_MEMORY_PER_DRAW, &type);
    VkDeviceSize used = needs->size;
    for (const gso_memory_block *block = blocks.pools[(size_t)type * POOLS_OF_A_TYPE].blocks; block;
         block = block->next) {
        used += block->ranges.used;
    }
    return used <= PER_DRAW_SHARE;
}

VkResult gso_vk_back_buffer(VkBuffer buffer, gso_vk_memory_use use, gso_vk_memory *memory) {
    request asked = ask_needs(buffer, VK_NULL_HANDLE, use);
    if (use == GSO_VK_MEMORY_PER_DRAW && !fits_per_draw_share(&asked.needs)) {
        asked.use = GSO_VK_MEMORY_RING;
    }
    VkResult result = take(&asked, memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    return vkBindBufferMemory(gso_vk.device, buffer, block_of(memory), memory->part.range->offset);
}

VkResult gso_vk_back_image(VkImage image, gso_vk_memory *memory) {
    request asked = ask_needs(VK_NULL_HANDLE, image, GSO_VK_MEMORY_DEVICE);
    VkResult result = take(&asked, memory);
    if (result != VK_SUCCESS) {
        return result;
    }
    return vkBindImageMemory(gso_vk.device, image, block_of(memory), memory->part.range->offset);
}

void gso_vk_release_memory(gso_vk_memory *memory) {
    gso_memory_give(&blocks, memory->part);
    *memory = (gso_vk_memory){0};
}

static VkMappedMemoryRange atoms_of(const gso_vk_memory *memory, size_t offset, size_t size) {
    VkDeviceSize atom = gso_vk.limits.nonCoherentAtomSize;
    VkDeviceSize start = memory->part.range->offset + offset;
    VkDeviceSize first = start / atom * atom;
    VkDeviceSize end =
        GSO_MIN((start + size + atom - 1) / atom * atom, memory->part.block->ranges.size);
    return (VkMappedMemoryRange){
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = block_of(memory),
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
    vkGetPhysicalDeviceMemoryProperties(gso_vk.adapter.physical, &properties);
}

void gso_vk_age_memory(void) {
    gso_memory_age(&blocks);
}

void gso_vk_stop_memory(void) {
    gso_memory_trim(&blocks);
}
