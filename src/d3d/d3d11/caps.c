/* What the device can do, by its feature level. */
#include "internal.h"

enum { MEGABYTE = 1024 * 1024 };

/* Direct3D promises a resource a quarter of the adapter's memory, within two bounds. */
static size_t largest_resource(IDXGIAdapter1 *adapter, bool minimum) {
    size_t least = (size_t)D3D11_REQ_RESOURCE_SIZE_IN_MEGABYTES_EXPRESSION_A_TERM * MEGABYTE;
    size_t most = (size_t)D3D11_REQ_RESOURCE_SIZE_IN_MEGABYTES_EXPRESSION_C_TERM * MEGABYTE;
    size_t quarter = gso_dxgi_memory(adapter) / 4 / MEGABYTE * MEGABYTE;
    return minimum ? least : GSO_MIN(GSO_MAX(quarter, least), most);
}

uint32_t gso_d3d11_largest_side(void) {
    return gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0 ? D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION
                                                     : D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION;
}

static void describe_level_10_0(gesso_caps *caps) {
    caps->shader_model = GSO_SHADER_MODEL_4_0;
    caps->max_texture_size = gso_d3d11_largest_side();
    caps->max_texture_size_3d = D3D10_REQ_TEXTURE3D_U_V_OR_W_DIMENSION;
    caps->max_texture_layers = D3D10_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION;
    caps->max_color_targets = D3D10_SIMULTANEOUS_RENDER_TARGET_COUNT;
    caps->max_pass_layers = 1;
    caps->max_anisotropy = D3D10_REQ_MAXANISOTROPY;
    caps->max_lod_bias = (uint32_t)D3D10_MIP_LOD_BIAS_MAX;
    caps->max_storage_size = GSO_MIN(
        caps->max_buffer_size, sizeof(uint32_t) << D3D10_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP);
    caps->max_storage_slots = GESSO_MAX_STORAGE_SLOTS;
    caps->max_vertex_storage_buffers = caps->max_storage_slots;
    caps->max_fragment_storage_buffers = caps->max_storage_slots;
    caps->max_draw_storage_buffers = 2 * caps->max_storage_slots;
    caps->vertex_storage = true;
    caps->fragment_storage = true;
    caps->exact_occlusion = true;
    caps->native_views = true;
    caps->wireframe = true;
    caps->depth_clamp = true;
    caps->depth_bias_clamp = true;
    caps->border_wrap = true;
    caps->clip_distances = true;
    caps->draw_id = true;
    caps->dual_source_blend = true;
    caps->timestamps = true;
    caps->primitive_id = !gso_d3d11_quirks.lacks_primitive_id;
    caps->full_depth_precision = !gso_d3d11_quirks.coarsens_depth;
}

static void describe_level_10_1(gesso_caps *caps) {
    caps->shader_model = GSO_SHADER_MODEL_4_1;
    caps->cube_arrays = true;
    caps->depth_copies = true;
    caps->independent_blend = true;
    caps->sample_variables = true;
}

static void describe_level_11_0(gesso_caps *caps) {
    caps->shader_model = GSO_SHADER_MODEL_5_0;
    caps->fragment_writes = true;
    caps->max_texture_layers = D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION;
    caps->max_pass_layers = gso_d3d11.writes_layers ? caps->max_texture_layers : 1;
    for (size_t i = 0; i < GSO_COUNT_OF(caps->max_dispatch_groups); i++) {
        caps->max_dispatch_groups[i] = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
    }
    caps->max_group_size[0] = D3D11_CS_THREAD_GROUP_MAX_X;
    caps->max_group_size[1] = D3D11_CS_THREAD_GROUP_MAX_Y;
    caps->max_group_size[2] = D3D11_CS_THREAD_GROUP_MAX_Z;
    caps->max_group_threads = D3D11_CS_THREAD_GROUP_MAX_THREADS_PER_GROUP;
    caps->max_shared_memory = D3D11_CS_TGSM_REGISTER_COUNT * sizeof(uint32_t);
    caps->compute = true;
    caps->image_atomics = true;
    caps->fine_derivatives = true;
    caps->early_fragment_tests = true;
    caps->indirect = true;
    caps->read_only_depth_sampling = true;
}

void gso_d3d11_describe_device(IDXGIAdapter1 *adapter, bool minimum, gso_device_info *info) {
    info->caps.max_buffer_size = largest_resource(adapter, minimum);
    describe_level_10_0(&info->caps);
    if (gso_d3d11.level >= D3D_FEATURE_LEVEL_10_1) {
        describe_level_10_1(&info->caps);
    }
    if (gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0) {
        describe_level_11_0(&info->caps);
    }
    uint32_t alignment = gso_d3d11.binds_constant_spans ? GSO_D3D11_CONSTANT_STEP : GSO_ROW_BYTES;
    info->traits =
        (gso_traits){.prefers_whole_images = true,
                     .uniform_alignment = alignment,
                     .max_multi_draw = UINT32_MAX,
                     /* A clear takes floats, which cannot hold every 32-bit integer. */
                     .draws_integer_clears = true,
                     /* Drivers disagree on which end of its word holds 24-bit depth. */
                     .draws_depth24_reads = true,
                     .draws_depth_parts = true,
                     .indirect_vertex_id_in_doubt = gso_d3d11_quirks.may_count_indirect_base,
                     .takes_fallback_code = gso_d3d11_quirks.misreads_shaders ||
                                            gso_d3d11.level < D3D_FEATURE_LEVEL_11_0,
                     .vertex_id_has_base = false,
                     .instance_id_has_base = false,
                     .builds_programs_aside = true,
                     .languages = 1U << GSO_LANGUAGE_DXBC | 1U << GSO_LANGUAGE_HLSL};
    for (int format = 0; format < GESSO_FORMAT_COUNT; format++) {
        info->formats[format] = gso_d3d11_describe_format((gesso_format)format, minimum);
    }
}
