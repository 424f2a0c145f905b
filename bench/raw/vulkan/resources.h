/* Buffers and images, and their memory. */
#ifndef BENCH_RAW_VULKAN_RESOURCES_H
#define BENCH_RAW_VULKAN_RESOURCES_H

#include "device.h"
#include "scene.h"

#include <gesso/base.h>

#define COLOR_FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

typedef struct raw_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *mapped;
} raw_buffer;

typedef struct raw_mesh {
    VkBuffer vertices, indices;
    uint32_t index_count;
    VkIndexType index_type;
} raw_mesh;

/* One side of a barrier. */
typedef struct image_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} image_use;

typedef struct raw_image {
    VkImage image;
    VkImageView view;
    VkImageAspectFlags aspect;
    image_use use; /* the latest */
} raw_image;

/* With no layers, a plain 2D image. */
typedef struct image_shape {
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t width, height, levels, layers;
} image_shape;

/* The barriers before one pass, to be recorded together. */
typedef struct barrier_list {
    VkPipelineStageFlags before, after;
    uint32_t count;
    VkImageMemoryBarrier each[2 + SHADOW_MAPS];
} barrier_list;

extern const image_use as_color_target, as_depth_target, as_sampled, as_copy_source, as_copy_target;

/* In the memory that suits `usage`: for drawing from, the device's own if the host can reach it. */
raw_buffer buffer_create_mapped(size_t size, VkBufferUsageFlags usage);

/* In the device's memory. It waits for the upload. */
raw_buffer buffer_create_filled(gesso_bytes contents, VkBufferUsageFlags usage);
void buffer_destroy(const raw_buffer *buffer);

/* Makes what copies have written visible to `access`. */
void buffer_barrier(VkCommandBuffer commands, VkPipelineStageFlags stages, VkAccessFlags access);

/* Makes a pair of buffers for each in the same way, all in one allocation, and returns that. */
VkDeviceMemory meshes_create(raw_mesh *made, const scene_mesh *meshes, uint32_t count);
void meshes_destroy(const raw_mesh *meshes, uint32_t count, VkDeviceMemory memory);
void mesh_bind(VkCommandBuffer commands, const raw_mesh *mesh);

/* Makes up to SCENE_MAX_TEXTURES images in one allocation, and returns that. */
VkDeviceMemory images_create(raw_image *images, const image_shape *shapes, uint32_t count);
void images_destroy(const raw_image *images, uint32_t count, VkDeviceMemory memory);

/* Orders the image's `next` use after its latest. Unless it `keeps` its contents, they are lost. */
void barriers_add(barrier_list *list, raw_image *image, image_use next, bool keeps);
void barriers_record(VkCommandBuffer commands, const barrier_list *list);

/* One barrier, which keeps the contents. */
void image_transition(VkCommandBuffer commands, raw_image *image, image_use next);

#endif
