/* What the device can do, in Gesso's terms. */
#include "minimum.h"
#include "vk_formats.h"

static uint32_t least(const uint32_t *values, size_t count) {
    uint32_t found = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        found = GSO_MIN(found, values[i]);
    }
    return found;
}

static void describe_limits(gesso_caps *caps, const VkPhysicalDeviceLimits *limits) {
    const uint32_t sides[] = {
        limits->maxImageDimension2D,      limits->maxImageDimensionCube,
        limits->maxFramebufferWidth,      limits->maxFramebufferHeight,
        limits->maxViewportDimensions[0], limits->maxViewportDimensions[1],
    };
    const uint32_t targets[] = {
        GESSO_MAX_COLOR_TARGETS,
        limits->maxColorAttachments,
        limits->maxFragmentOutputAttachments,
    };
    const uint32_t storage[] = {
        GESSO_MAX_STORAGE_SLOTS,
        limits->maxPerStageDescriptorStorageBuffers,
        limits->maxPerStageDescriptorStorageImages,
    };
    caps->max_texture_size = least(sides, GSO_COUNT_OF(sides));
    caps->max_texture_size_3d = limits->maxImageDimension3D;
    caps->max_texture_layers = limits->maxImageArrayLayers;
    caps->max_pass_layers =
        gso_vk.writes_layers ? GSO_MIN(limits->maxFramebufferLayers, caps->max_texture_layers) : 1;
    caps->max_table_textures = gso_vk.indexes_textures ? GSO_MAX_TABLE_TEXTURES : 0;
    caps->max_color_targets = least(targets, GSO_COUNT_OF(targets));
    caps->max_anisotropy =
        gso_vk.features.samplerAnisotropy ? (uint32_t)limits->maxSamplerAnisotropy : 1;
    caps->max_lod_bias =
        gso_vk_biases_lod(&gso_vk.adapter.subset) ? (uint32_t)limits->maxSamplerLodBias : 0;
    caps->max_storage_size = GSO_MIN(caps->max_buffer_size, limits->maxStorageBufferRange);
    caps->max_storage_slots = least(storage, GSO_COUNT_OF(storage));
    caps->max_vertex_storage_buffers = caps->max_storage_slots;
    caps->max_fragment_storage_buffers = caps->max_storage_slots;
    caps->max_draw_storage_buffers = 2 * caps->max_storage_slots;
    for (size_t axis = 0; axis < 3; axis++) {
        caps->max_dispatch_groups[axis] = limits->maxComputeWorkGroupCount[axis];
        caps->max_group_size[axis] = limits->maxComputeWorkGroupSize[axis];
    }
    caps->max_group_threads = limits->maxComputeWorkGroupInvocations;
    caps->max_point_size = gso_vk.features.largePoints ? (uint32_t)limits->pointSizeRange[1] : 0;
    caps->max_shared_memory = limits->maxComputeSharedMemorySize;
}

static void describe_features(gesso_caps *caps, const VkPhysicalDeviceFeatures *features) {
    caps->compute = true;
    caps->vertex_storage = true;
    caps->fragment_storage = true;
    caps->image_atomics = true;
    caps->exact_occlusion = features->occlusionQueryPrecise;
    caps->independent_blend = features->independentBlend;
    caps->native_views = true;
    caps->depth_copies = true;
    caps->read_only_depth_sampling = true;
    caps->sample_variables = features->sampleRateShading;
    caps->indirect = features->drawIndirectFirstInstance;
    caps->cube_arrays = features->imageCubeArray;
    caps->wireframe = features->fillModeNonSolid;
    caps->depth_clamp = features->depthClamp;
    caps->depth_bias_clamp = features->depthBiasClamp;
    caps->border_wrap = true;
    caps->timestamps = gso_vk.adapter.timestamp_bits > 0;
    caps->fragment_writes = features->fragmentStoresAndAtomics;
    caps->primitive_id = features->geometryShader;
    caps->clip_distances = features->shaderClipDistance;
    caps->dual_source_blend = features->dualSrcBlend;
    caps->fine_derivatives = true;
    caps->early_fragment_tests = true;
    caps->full_depth_precision = true;
    caps->multi_draw = caps->indirect && features->multiDrawIndirect;
    caps->native_texel_copies = true;
    caps->native_draw_counts =
        caps->multi_draw && gso_vk.counts_draws && !gso_vk_quirks.keeps_draw_counts;
}

/* Returns the size of the largest buffer. */
static VkDeviceSize read_properties(void) {
    VkPhysicalDeviceVulkan13Properties properties_1_3 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
    };
    VkPhysicalDeviceVulkan12Properties properties_1_2 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
        .pNext = &properties_1_3,
    };
    VkPhysicalDeviceVulkan11Properties properties_1_1 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
        .pNext = &properties_1_2,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &properties_1_1,
    };
    vkGetPhysicalDeviceProperties2(gso_vk.adapter.physical, &properties);
    gso_vk.limits = properties.properties.limits;
    gso_vk.max_allocation = properties_1_1.maxMemoryAllocationSize;
    gso_vk_find_driver_quirks(properties_1_2.driverID, properties.properties.driverVersion);
    if (gso_vk.minimum_caps) {
        gso_vk_lower_limits(&gso_vk.limits);
        gso_vk.max_allocation = GSO_MIN(gso_vk.max_allocation, GSO_VK_LEAST_BUFFER_BYTES);
    }
    return GSO_MIN(gso_vk.max_allocation, properties_1_3.maxBufferSize);
}

void gso_vk_describe_device(gso_device_info *info) {
    VkDeviceSize largest = read_properties();
    info->caps.max_buffer_size = (size_t)GSO_MIN(largest, SIZE_MAX / 2) & ~(size_t)15;
    describe_limits(&info->caps, &gso_vk.limits);
    describe_features(&info->caps, &gso_vk.features);
    info->traits = (gso_traits){
        .uniform_alignment = (uint32_t)GSO_MAX(gso_vk.limits.minUniformBufferOffsetAlignment, 16),
        .max_multi_draw = info->caps.multi_draw ? gso_vk.limits.maxDrawIndirectCount : 1,
        .vertex_id_has_base = true,
        .instance_id_has_base = true,
        .numbers_draws = true,
        .languages = 1U << GSO_LANGUAGE_SPIRV,
        .builds_pipelines_aside = true,
        .flattens_slices = !gso_vk_draws_to_volumes(&gso_vk.adapter.subset),
        .indexes_textures = gso_vk.indexes_textures,
        .indices_vary_in_draw = gso_vk.indexes_textures,
    };
    for (gesso_format format = 0; format < GESSO_FORMAT_COUNT; format++) {
        info->formats[format] = gso_vk_format_features(format);
    }
    if (gso_vk.minimum_caps) {
        gso_vk_lower_formats(info->formats);
    }
}
