/* Choosing a type of memory for each use, and binding resources to parts of its blocks. */
#ifndef GSO_VK_DEVICE_MEMORY_H
#define GSO_VK_DEVICE_MEMORY_H

#include "context.h"

typedef enum gso_vk_memory_use {
    GSO_VK_MEMORY_DEVICE,   /* only the GPU touches it */
    GSO_VK_MEMORY_RING,     /* the host writes it, and draws read it in place */
    GSO_VK_MEMORY_PER_DRAW, /* a ring in which each draw waits for a few bytes of its own */
    GSO_VK_MEMORY_STAGING,  /* the host writes it, and it is copied once */
    GSO_VK_MEMORY_DOWNLOAD, /* the host reads it */
    GSO_VK_MEMORY_USE_COUNT
} gso_vk_memory_use;

void gso_vk_start_memory(void);
/* Frees the blocks that have been empty since the last call. */
void gso_vk_age_memory(void);
void gso_vk_stop_memory(void);

/* These find memory and bind it. After a failure, `memory` must still be released. */
VkResult gso_vk_back_buffer(VkBuffer buffer, gso_vk_memory_use use, gso_vk_memory *memory);
VkResult gso_vk_back_image(VkImage image, gso_vk_memory *memory);
void gso_vk_release_memory(gso_vk_memory *memory);

/* Only for memory that is not coherent: after the host writes, and before it reads. */
VkResult gso_vk_flush_memory(const gso_vk_memory *memory, size_t offset, size_t size);
VkResult gso_vk_invalidate_memory(const gso_vk_memory *memory, size_t offset, size_t size);

/* The best of the types in the mask `allowed`, or false if none will do. */
bool gso_vk_choose_memory_type(const VkPhysicalDeviceMemoryProperties *device, uint32_t allowed,
                               gso_vk_memory_use use, uint32_t *type);

#endif
