/*
 * Devices with VK_KHR_portability_subset, such as MoltenVK's, which may lack parts of Vulkan.
 *
 * Gesso uses a stand-in where imageView2DOn3DImage or imageViewFormatSwizzle is missing, has no
 * LOD bias without samplerMipLodBias, and passes over an adapter that lacks what gso_vk_subset_lack
 * names. It has no use for the rest: constant alpha factors, events, views with other channels,
 * multisampled arrays, polygons drawn as points, a stencil reference for each face, interpolateAt,
 * tessellation, triangle fans, and attributes that reach past their stride.
 */
#ifndef GSO_VK_PORTABILITY_H
#define GSO_VK_PORTABILITY_H

#include "loader.h"

#include <stdbool.h>

typedef struct gso_vk_subset {
    bool applies; /* otherwise the device has the whole of Vulkan */
    VkPhysicalDevicePortabilitySubsetFeaturesKHR features;
    uint32_t stride_alignment;
} gso_vk_subset;

gso_vk_subset gso_vk_find_subset(VkPhysicalDevice physical);

/* What the device lacks that Gesso cannot do without, or NULL. */
const char *gso_vk_subset_lack(const gso_vk_subset *subset);

static inline bool gso_vk_draws_to_volumes(const gso_vk_subset *subset) {
    return !subset->applies || subset->features.imageView2DOn3DImage;
}

static inline bool gso_vk_swizzles(const gso_vk_subset *subset) {
    return !subset->applies || subset->features.imageViewFormatSwizzle;
}

static inline bool gso_vk_biases_lod(const gso_vk_subset *subset) {
    return !subset->applies || subset->features.samplerMipLodBias;
}

#endif
