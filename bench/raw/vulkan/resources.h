/* Buffers and images, and the transfers that fill and read them. Each transfer waits. */
#ifndef BENCH_RAW_VULKAN_RESOURCES_H
#define BENCH_RAW_VULKAN_RESOURCES_H

#include "device.h"
#include "scene.h"

#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

typedef struct raw_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *mapped;
} raw_buffer;

typedef struct raw_image {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
    VkImageAspectFlags aspect;
} raw_image;

/* One side of a barrier. */
typedef struct image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} image_use;

extern const image_use as_color_target, as_depth_target;

/* Mapped, and in the device's own memory if the host can reach that. */
raw_buffer buffer_create_mapped(size_t size, VkBufferUsageFlags usage);
raw_buffer buffer_create_filled(size_t size, VkBufferUsageFlags usage, const void *data);
void buffer_destroy(const raw_buffer *buffer);

raw_image image_create_target(VkFormat format, uint32_t size);
raw_image image_create_texture(const scene_texture *texture);
void image_destroy(const raw_image *image);

/* Orders `use` after the same use in the frame before, and gives up the contents. */
void image_reuse(VkCommandBuffer commands, const raw_image *image, image_use use);
void image_read_target(const raw_image *image, uint32_t size, uint8_t *picture);

#endif
