/* Which type of memory suits each use. */
#include "device_memory.h"

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT
};

/* Without a resizable BAR the host sees at most this much of the GPU's memory, shared by all. */
#define SMALL_HEAP_BYTES ((VkDeviceSize)256 << 20)

/* What each property is worth. A greater figure outweighs all the lesser ones together. */
static const struct preference {
    int local, visible, coherent, cached;
} preferences[GSO_VK_MEMORY_USE_COUNT] = {
    [GSO_VK_MEMORY_DEVICE] = {.local = 2, .visible = -1},
    [GSO_VK_MEMORY_RING] = {.local = 4, .coherent = 2, .cached = -1},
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

bool gso_vk_choose_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed,
                               gso_vk_memory_use use, uint32_t *type) {
    bool found = false;
    int best = 0;
    for (uint32_t i = 0; i < properties->memoryTypeCount; i++) {
        const VkMemoryType *candidate = &properties->memoryTypes[i];
        if (!(allowed >> i & 1) || !is_usable(candidate->propertyFlags, use)) {
            continue;
        }
        VkDeviceSize heap_size = properties->memoryHeaps[candidate->heapIndex].size;
        int score = worth(candidate->propertyFlags, heap_size, use);
        if (!found || score > best) {
            found = true;
            best = score;
            *type = i;
        }
    }
    return found;
}
