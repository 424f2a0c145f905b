/* The Vulkan objects behind each resource of the seam. */
#ifndef GSO_API_TYPES_H
#define GSO_API_TYPES_H

#include "common/base/device_memory.h"
#include "common/seam/shader_blob.h"

#include <vulkan/vulkan_core.h>

/* The submissions that can be in flight, and the one that is being recorded. */
enum { GSO_VK_SLOTS = 9 };

/* A part of a block of device memory. All zero is none. */
typedef struct gso_vk_memory {
    gso_memory_part part;
    uint8_t *mapped; /* if the host uses it */
    bool coherent;
} gso_vk_memory;

typedef struct api_buffer {
    VkBuffer buffer;
    gso_vk_memory memory;
} api_buffer;

typedef struct api_texture {
    VkImage image;
    VkFormat format;
    VkImageUsageFlags usage;
    VkImageCreateFlags flags;
    VkImageLayout imported_layout; /* the one in which the program gave it */
    gso_vk_memory memory;
} api_texture;

typedef struct api_view {
    VkImageView view;
    VkImageLayout layout; /* the one in which it serves its purpose */
    bool integer;
} api_view;

typedef struct api_sampler {
    VkSampler for_floats;
    VkSampler for_integers; /* the same, unless it has a border, whose colour is typed */
} api_sampler;

typedef api_buffer api_download;

typedef struct api_program {
    VkShaderModule modules[GSO_STAGE_COUNT];
    const struct gso_vk_layout *layout;
} api_program;

typedef struct api_pipeline {
    VkPipeline pipeline;
    const struct gso_vk_layout *layout; /* the program's, one step nearer to a draw */
} api_pipeline;

typedef struct api_query {
    VkQueryPool pool;
    uint32_t index;
} api_query;

typedef struct api_surface {
    VkSurfaceKHR surface;
    struct gso_vk_swapchain *swapchain;
} api_surface;

#endif
