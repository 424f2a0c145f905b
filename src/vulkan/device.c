/* Making and destroying the logical device. */
#include "context.h"
#include "descriptor_pools.h"
#include "descriptors.h"
#include "device_memory.h"
#include "layouts.h"
#include "pipeline_cache.h"
#include "queries.h"
#include "submit.h"
#include "swapchain.h"

#include <stdlib.h>
#include <string.h>

gso_vk_device_state gso_vk;

/* What a device has, by the version of Vulkan that brought it. */
typedef struct offered_features {
    VkPhysicalDeviceFeatures2 base;
    VkPhysicalDeviceVulkan11Features of_1_1;
    VkPhysicalDeviceVulkan12Features of_1_2;
} offered_features;

static void ask_for_features(VkPhysicalDevice physical, offered_features *has) {
    *has = (offered_features){
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has->of_1_1},
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &has->of_1_2},
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES}};
    vkGetPhysicalDeviceFeatures2(physical, &has->base);
}

/* The optional features that Gesso or a user's shader can use, where the device has them. */
static VkPhysicalDeviceFeatures choose_features(VkPhysicalDeviceFeatures has) {
    return (VkPhysicalDeviceFeatures){
        .robustBufferAccess = has.robustBufferAccess,
        .fullDrawIndexUint32 = has.fullDrawIndexUint32,
        .imageCubeArray = has.imageCubeArray,
        .independentBlend = has.independentBlend,
        .geometryShader = has.geometryShader, /* for gl_PrimitiveID */
        .sampleRateShading = has.sampleRateShading,
        .multiDrawIndirect = has.multiDrawIndirect,
        .drawIndirectFirstInstance = has.drawIndirectFirstInstance,
        .depthClamp = has.depthClamp,
        .depthBiasClamp = has.depthBiasClamp,
        .fillModeNonSolid = has.fillModeNonSolid,
        .dualSrcBlend = has.dualSrcBlend,
        .largePoints = has.largePoints,
        .shaderClipDistance = has.shaderClipDistance,
        .samplerAnisotropy = has.samplerAnisotropy,
        .textureCompressionETC2 = has.textureCompressionETC2,
        .textureCompressionASTC_LDR = has.textureCompressionASTC_LDR,
        .textureCompressionBC = has.textureCompressionBC,
        .occlusionQueryPrecise = has.occlusionQueryPrecise,
        .fragmentStoresAndAtomics = has.fragmentStoresAndAtomics,
        .shaderImageGatherExtended = has.shaderImageGatherExtended,
        .shaderStorageImageExtendedFormats = has.shaderStorageImageExtendedFormats,
        .shaderSampledImageArrayDynamicIndexing = has.shaderSampledImageArrayDynamicIndexing,
    };
}

static bool has_room_for_table(VkPhysicalDevice physical) {
    VkPhysicalDeviceVulkan12Properties limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &limits,
    };
    vkGetPhysicalDeviceProperties2(physical, &properties);
    const uint32_t textures = GSO_MAX_TABLE_TEXTURES + GESSO_MAX_TEXTURE_SLOTS;
    const uint32_t others = GSO_UNIFORM_SLOTS + GESSO_MAX_STORAGE_SLOTS + GESSO_MAX_COLOR_TARGETS;
    return limits.maxPerStageDescriptorUpdateAfterBindSamplers >= textures &&
           limits.maxPerStageDescriptorUpdateAfterBindSampledImages >= textures &&
           limits.maxDescriptorSetUpdateAfterBindSamplers >= textures &&
           limits.maxDescriptorSetUpdateAfterBindSampledImages >= textures &&
           limits.maxPerStageUpdateAfterBindResources >= textures + others;
}

/* GESSO_VULKAN_DISABLE can hide it, to test the path that other devices take. */
static bool can_index_textures(VkPhysicalDevice physical, const offered_features *has) {
    const char *disabled = getenv("GESSO_VULKAN_DISABLE");
    if (disabled && strstr(disabled, "descriptor_indexing")) {
        return false;
    }
    return has->base.features.shaderSampledImageArrayDynamicIndexing &&
           has->of_1_2.shaderSampledImageArrayNonUniformIndexing &&
           has->of_1_2.descriptorBindingSampledImageUpdateAfterBind &&
           has->of_1_2.descriptorBindingPartiallyBound &&
           has->of_1_2.descriptorBindingVariableDescriptorCount && has_room_for_table(physical);
}

static uint32_t find_subgroup_size(VkPhysicalDevice physical) {
    const VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    const VkSubgroupFeatureFlags operations =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_VOTE_BIT |
        VK_SUBGROUP_FEATURE_ARITHMETIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT |
        VK_SUBGROUP_FEATURE_QUAD_BIT;
    VkPhysicalDeviceSubgroupProperties has = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES,
    };
    vkGetPhysicalDeviceProperties2(
        physical, &(VkPhysicalDeviceProperties2){
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &has});
    bool enough = !(stages & ~has.supportedStages) && !(operations & ~has.supportedOperations);
    return enough ? has.subgroupSize : 0;
}

static void find_features(VkPhysicalDevice physical, gesso_caps *caps) {
    offered_features has;
    ask_for_features(physical, &has);
    gso_vk.features = choose_features(has.base.features);
    gso_vk.indexes_textures = can_index_textures(physical, &has);
    gso_vk.counts_draws = has.of_1_2.drawIndirectCount;
    /* The SPIR-V asks for the extension, which can be enabled only with both features. */
    gso_vk.writes_layers =
        has.of_1_2.shaderOutputLayer && has.of_1_2.shaderOutputViewportIndex &&
        gso_vk_has_extension(physical, VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME);
    caps->draw_id = has.of_1_1.shaderDrawParameters;
    caps->half_floats = has.of_1_2.shaderFloat16;
    caps->subgroup_size = find_subgroup_size(physical);
}

/* What lets a present be waited for. The second structure leads to the first. */
typedef struct present_features {
    VkPhysicalDevicePresentIdFeaturesKHR id;
    VkPhysicalDevicePresentWaitFeaturesKHR wait;
} present_features;

static bool can_await_presents(VkPhysicalDevice physical, present_features *has) {
    *has = (present_features){
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR},
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR, .pNext = &has->id}};
    if (!gso_vk_has_extension(physical, VK_KHR_PRESENT_WAIT_EXTENSION_NAME)) {
        return false;
    }
    vkGetPhysicalDeviceFeatures2(
        physical, &(VkPhysicalDeviceFeatures2){
                      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has->wait});
    return has->id.presentId && has->wait.presentWait;
}

enum { MOST_EXTENSIONS = 5 };

static uint32_t list_extensions(const char *names[MOST_EXTENSIONS]) {
    uint32_t count = 0;
    if (gso_vk_api.display.kind != GESSO_DISPLAY_NONE) {
        names[count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }
    if (gso_vk.awaits_presents) {
        names[count++] = VK_KHR_PRESENT_ID_EXTENSION_NAME;
        names[count++] = VK_KHR_PRESENT_WAIT_EXTENSION_NAME;
    }
    if (gso_vk.writes_layers) {
        names[count++] = VK_EXT_SHADER_VIEWPORT_INDEX_LAYER_EXTENSION_NAME;
    }
    if (gso_vk.adapter.subset.applies) {
        names[count++] = VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
    }
    return count;
}

static bool create_with(void *features) {
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[2];
    queues[0] = queues[1] = (VkDeviceQueueCreateInfo){
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gso_vk.adapter.family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    queues[1].queueFamilyIndex = gso_vk.adapter.present_family;
    gso_vk_subset subset = gso_vk.adapter.subset;
    subset.features.pNext = features;
    const char *extensions[MOST_EXTENSIONS];
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = subset.applies ? (void *)&subset.features : features,
        .queueCreateInfoCount = gso_vk.adapter.present_family == gso_vk.adapter.family ? 1 : 2,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = list_extensions(extensions),
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &gso_vk.features,
    };
    VkDevice created;
    VkResult result = vkCreateDevice(gso_vk.adapter.physical, &info, NULL, &created);
    gso_vk.device = result == VK_SUCCESS ? created : VK_NULL_HANDLE;
    return gso_vk_check(result, "create the Vulkan device", NULL);
}

static bool create_device(const gesso_caps *caps, present_features *presents) {
    /* Every Vulkan 1.3 device has those that are always true. */
    VkPhysicalDeviceVulkan13Features features_1_3 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = gso_vk.awaits_presents ? &presents->wait : NULL,
        .robustImageAccess = VK_TRUE,
        .shaderDemoteToHelperInvocation = VK_TRUE,
        .shaderTerminateInvocation = VK_TRUE,
        .synchronization2 = VK_TRUE,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE,
    };
    VkPhysicalDeviceVulkan11Features features_1_1 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &features_1_3,
        .shaderDrawParameters = caps->draw_id,
    };
    VkPhysicalDeviceVulkan12Features features_1_2 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &features_1_1,
        .shaderFloat16 = caps->half_floats,
        .drawIndirectCount = gso_vk.counts_draws,
        .shaderSampledImageArrayNonUniformIndexing = gso_vk.indexes_textures,
        .descriptorBindingSampledImageUpdateAfterBind = gso_vk.indexes_textures,
        .descriptorBindingPartiallyBound = gso_vk.indexes_textures,
        .descriptorBindingVariableDescriptorCount = gso_vk.indexes_textures,
        .uniformBufferStandardLayout = VK_TRUE,
        .hostQueryReset = VK_TRUE,
        .timelineSemaphore = VK_TRUE, /* for programs that share the device */
        .shaderOutputViewportIndex = gso_vk.writes_layers,
        .shaderOutputLayer = gso_vk.writes_layers,
    };
    return create_with(&features_1_2);
}

bool gso_create_api_device(const gesso_desc *desc, gso_device_info *info) {
    gso_vk = (gso_vk_device_state){.adapter = gso_vk_api.adapters[gso_vk_api.chosen],
                                   .minimum_caps = desc->minimum_caps};
    present_features presents;
    if (desc->minimum_caps) {
        gso_vk.features.robustBufferAccess = VK_TRUE;
        gso_vk.adapter.timestamp_bits = 0;
    } else {
        find_features(gso_vk.adapter.physical, &info->caps);
        gso_vk.awaits_presents = desc->frames_in_flight == 1 &&
                                 desc->display.kind != GESSO_DISPLAY_NONE &&
                                 can_await_presents(gso_vk.adapter.physical, &presents);
    }
    if (!create_device(&info->caps, &presents)) {
        return false;
    }
    volkLoadDevice(gso_vk.device);
    vkGetDeviceQueue(gso_vk.device, gso_vk.adapter.family, 0, &gso_vk.queue);
    vkGetDeviceQueue(gso_vk.device, gso_vk.adapter.present_family, 0, &gso_vk.present_queue);
    gso_vk_describe_device(info);
    gso_vk_start_memory();
    gso_vk_open_pipeline_cache();
    if (!gso_vk_start_submissions()) {
        gso_destroy_api_device();
        return false;
    }
    return true;
}

void gso_destroy_api_device(void) {
    vkDeviceWaitIdle(gso_vk.device);
    gso_vk_stop_submissions();
    gso_vk_stop_presenting();
    gso_vk_close_pipeline_cache();
    gso_vk_free_set_cache();
    gso_vk_destroy_descriptor_pools();
    gso_vk_destroy_layouts();
    gso_vk_destroy_query_pools();
    gso_vk_stop_memory();
    gso_vk_forget_groups();
    vkDestroyDevice(gso_vk.device, NULL);
    gso_vk = (gso_vk_device_state){0};
}
