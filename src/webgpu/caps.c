/* What the device can do, in Gesso's terms. */
#include "internal.h"

/* WebGPU takes any number, and uses what the hardware has of it. */
enum { MAX_ANISOTROPY = 16 };

/* What such an attachment counts as. A pass should be able to have its most of those. */
enum { RGBA8_TARGET_BYTES = 8 };

static void describe_limits(gesso_caps *caps, const WGPULimits *limits) {
    caps->max_texture_size = limits->maxTextureDimension2D;
    caps->max_texture_size_3d = limits->maxTextureDimension3D;
    caps->max_texture_layers = limits->maxTextureArrayLayers;
    caps->max_pass_layers = 1;
    caps->max_color_targets =
        GSO_MIN(GSO_MIN(limits->maxColorAttachments, GESSO_MAX_COLOR_TARGETS),
                limits->maxColorAttachmentBytesPerSample / RGBA8_TARGET_BYTES);
    caps->max_anisotropy = MAX_ANISOTROPY;
    caps->max_buffer_size = (size_t)GSO_MIN(limits->maxBufferSize, SIZE_MAX / 2) & ~(size_t)15;
    caps->max_storage_size =
        (size_t)GSO_MIN(limits->maxStorageBufferBindingSize, caps->max_buffer_size);
    caps->max_storage_slots = GSO_MIN(
        GSO_MIN(limits->maxStorageBuffersPerShaderStage, limits->maxStorageTexturesPerShaderStage),
        GESSO_MAX_STORAGE_SLOTS);
    caps->max_vertex_storage_buffers = caps->max_storage_slots;
    caps->max_fragment_storage_buffers = caps->max_storage_slots;
    caps->max_draw_storage_buffers = 2 * caps->max_storage_slots;
    for (size_t axis = 0; axis < 3; axis++) {
        caps->max_dispatch_groups[axis] = limits->maxComputeWorkgroupsPerDimension;
    }
    caps->max_group_size[0] = limits->maxComputeWorkgroupSizeX;
    caps->max_group_size[1] = limits->maxComputeWorkgroupSizeY;
    caps->max_group_size[2] = limits->maxComputeWorkgroupSizeZ;
    caps->max_group_threads = limits->maxComputeInvocationsPerWorkgroup;
    caps->max_shared_memory = limits->maxComputeWorkgroupStorageSize;
}

static void describe_features(gesso_caps *caps) {
    caps->compute = true;
    caps->vertex_storage = true;
    caps->fragment_storage = true;
    caps->fragment_writes = true;
    caps->cube_arrays = true;
    caps->depth_bias_clamp = true;
    caps->independent_blend = true;
    caps->native_views = true;
    caps->native_texel_copies = true;
    caps->sample_variables = true;
    caps->full_depth_precision = true;
    caps->depth_copies = true;
    caps->read_only_depth_sampling = true;
    caps->draw_id = true;
    caps->fine_derivatives = true;
    caps->indirect = gso_wgpu_has(WGPUFeatureName_IndirectFirstInstance);
    caps->depth_clamp = gso_wgpu_has(WGPUFeatureName_DepthClipControl);
    caps->timestamps = gso_wgpu_has(WGPUFeatureName_TimestampQuery);
    caps->primitive_id = gso_wgpu_has(WGPUFeatureName_PrimitiveIndex);
    caps->clip_distances = gso_wgpu_has(WGPUFeatureName_ClipDistances);
    caps->dual_source_blend = gso_wgpu_has(WGPUFeatureName_DualSourceBlending);
}

void gso_wgpu_describe_device(gso_device_info *info) {
    wgpuDeviceGetLimits(gso_wgpu.device, &gso_wgpu.limits);
    describe_limits(&info->caps, &gso_wgpu.limits);
    describe_features(&info->caps);
    info->traits = (gso_traits){
        .uniform_alignment = GSO_MAX(gso_wgpu.limits.minUniformBufferOffsetAlignment, 16),
        .max_multi_draw = 1,
        .vertex_id_has_base = true,
        .instance_id_has_base = true,
        .languages = 1U << GSO_LANGUAGE_WGSL,
        .draws_depth24_reads = true,
        .draws_depth_parts = true,
        .zeroes_flat_images = true,
    };
    for (gesso_format format = 0; format < GESSO_FORMAT_COUNT; format++) {
        info->formats[format] = gso_wgpu_format_features(format);
    }
}
