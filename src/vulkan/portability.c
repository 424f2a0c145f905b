#include "portability.h"

#include "context.h"

enum { STRIDE_ALIGNMENT = 4 }; /* of every mesh */

gso_vk_subset gso_vk_find_subset(VkPhysicalDevice physical) {
    gso_vk_subset subset = {
        .applies = gso_vk_has_extension(physical, VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME),
        .features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR,
    };
    if (!subset.applies) {
        return subset;
    }
    VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        .pNext = &subset.features,
    };
    VkPhysicalDevicePortabilitySubsetPropertiesKHR limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_PROPERTIES_KHR,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &limits,
    };
    vkGetPhysicalDeviceFeatures2(physical, &features);
    vkGetPhysicalDeviceProperties2(physical, &properties);
    subset.stride_alignment = limits.minVertexInputBindingStrideAlignment;
    return subset;
}

const char *gso_vk_subset_lack(const gso_vk_subset *subset) {
    if (subset->applies && !subset->features.mutableComparisonSamplers) {
        return "samplers that compare (mutableComparisonSamplers)";
    }
    if (subset->stride_alignment > STRIDE_ALIGNMENT) {
        return "vertex strides of any multiple of 4 (minVertexInputBindingStrideAlignment)";
    }
    return NULL;
}
