/* What the device can do: limits by feature level, and formats by asking. */
#include "internal.h"

enum { MEGABYTE = 1024 * 1024 };

static UINT format_support(DXGI_FORMAT format) {
    UINT support = 0;
    HRESULT result = ID3D11Device_CheckFormatSupport(gso_d3d11.device, format, &support);
    return SUCCEEDED(result) ? support : 0;
}

static uint32_t sample_counts(DXGI_FORMAT format) {
    uint32_t counts = 1;
    for (UINT count = 2; count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; count *= 2) {
        UINT qualities = 0;
        ID3D11Device_CheckMultisampleQualityLevels(gso_d3d11.device, format, count, &qualities);
        counts |= qualities > 0 ? count : 0;
    }
    return counts;
}

static gesso_format_features describe_format(gesso_format format) {
    DXGI_FORMAT typed = gso_dxgi_format(format);
    UINT support = typed ? format_support(typed) : 0;
    const gesso_format_info *info = gesso_format_describe(format);
    if (info->depth) {
        /* Every feature level that Gesso runs at can sample and filter each depth format. */
        bool usable = support & D3D11_FORMAT_SUPPORT_DEPTH_STENCIL;
        return (gesso_format_features){.sample = usable,
                                       .filter = usable,
                                       .render = usable,
                                       .sample_counts = usable ? sample_counts(typed) : 0};
    }
    UINT needed = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_LOAD;
    /* Wine keeps A8 in red, which a target does not allow for. */
    if ((support & needed) != needed || (gso_d3d11.wined3d && format == GESSO_FORMAT_A8)) {
        return (gesso_format_features){0};
    }
    bool integer = info->type == GESSO_TYPE_UINT || info->type == GESSO_TYPE_SINT;
    bool render = support & D3D11_FORMAT_SUPPORT_RENDER_TARGET;
    bool garbles_volumes = gso_d3d11.wined3d && info->block_width > 1;
    return (gesso_format_features){
        .sample = true,
        .filter = !integer && (support & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
        .render = render,
        .blend = render && !integer && (support & D3D11_FORMAT_SUPPORT_BLENDABLE),
        .storage = !info->srgb && (support & D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW),
        .volume = !garbles_volumes && (support & D3D11_FORMAT_SUPPORT_TEXTURE3D),
        .sample_counts = render ? sample_counts(typed) : 1};
}

/* Direct3D promises a resource a quarter of the adapter's memory, within two bounds. */
static size_t largest_resource(IDXGIAdapter1 *adapter) {
    size_t least = (size_t)D3D11_REQ_RESOURCE_SIZE_IN_MEGABYTES_EXPRESSION_A_TERM * MEGABYTE;
    size_t most = (size_t)D3D11_REQ_RESOURCE_SIZE_IN_MEGABYTES_EXPRESSION_C_TERM * MEGABYTE;
    size_t quarter = gso_dxgi_memory(adapter) / 4 / MEGABYTE * MEGABYTE;
    return GSO_MIN(GSO_MAX(quarter, least), most);
}

/* What every feature level from 10_0 has. */
static void describe_level_10(gesso_caps *caps) {
    caps->max_texture_size = D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    caps->max_texture_size_3d = D3D10_REQ_TEXTURE3D_U_V_OR_W_DIMENSION;
    caps->max_texture_layers = D3D10_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION;
    caps->max_color_targets = D3D10_SIMULTANEOUS_RENDER_TARGET_COUNT;
    caps->max_anisotropy = D3D10_REQ_MAXANISOTROPY;
    caps->max_storage_size = GSO_MIN(
        caps->max_buffer_size, sizeof(uint32_t) << D3D10_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP);
    caps->vertex_storage = true;
    caps->wireframe = true;
    caps->depth_clamp = true;
    caps->depth_bias_clamp = true;
    caps->border_wrap = true;
    caps->timestamps = true;
    caps->primitive_id = !gso_d3d11.wined3d; /* Wine leaves it at 0 */
    /* On some drivers Wine takes depth through the range from -1 to 1. */
    caps->full_depth_precision = !gso_d3d11.wined3d;
}

static void describe_level_11(gesso_caps *caps) {
    caps->max_texture_size = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    caps->max_texture_layers = D3D11_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION;
    for (size_t i = 0; i < GSO_COUNT_OF(caps->max_dispatch_groups); i++) {
        caps->max_dispatch_groups[i] = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
    }
    caps->max_group_size[0] = D3D11_CS_THREAD_GROUP_MAX_X;
    caps->max_group_size[1] = D3D11_CS_THREAD_GROUP_MAX_Y;
    caps->max_group_size[2] = D3D11_CS_THREAD_GROUP_MAX_Z;
    caps->max_group_threads = D3D11_CS_THREAD_GROUP_MAX_THREADS_PER_GROUP;
    caps->max_shared_memory = D3D11_CS_TGSM_REGISTER_COUNT * sizeof(uint32_t);
    caps->compute = true;
    caps->indirect = true;
    caps->cube_arrays = true;
}

void gso_d3d11_describe_device(IDXGIAdapter1 *adapter, gso_device_info *info) {
    info->caps.max_buffer_size = largest_resource(adapter);
    describe_level_10(&info->caps);
    if (ID3D11Device_GetFeatureLevel(gso_d3d11.device) >= D3D_FEATURE_LEVEL_11_0) {
        describe_level_11(&info->caps);
    }
    info->traits = (gso_traits){.prefers_whole_images = true,
                                .uniform_alignment = GSO_D3D11_CONSTANT_STEP,
                                .max_multi_draw = UINT32_MAX,
                                .vertex_id_has_base = false,
                                .instance_id_has_base = false,
                                .languages = 1U << GSO_LANGUAGE_DXBC | 1U << GSO_LANGUAGE_HLSL};
    for (int format = 0; format < GESSO_FORMAT_COUNT; format++) {
        info->formats[format] = describe_format((gesso_format)format);
    }
}
