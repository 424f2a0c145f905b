/* What the device can do with each format: what it says, within what its feature level allows. */
#include "internal.h"

static UINT format_support(DXGI_FORMAT format) {
    UINT support = 0;
    HRESULT result = ID3D11Device_CheckFormatSupport(gso_d3d11.device, format, &support);
    return format && SUCCEEDED(result) ? support : 0;
}

static uint32_t sample_counts(DXGI_FORMAT format) {
    uint32_t counts = 1;
    /* Drawing a resolve takes shader model 4.1. */
    if (gso_d3d11_quirks.resolves_wrongly && gso_d3d11.level == D3D_FEATURE_LEVEL_10_0) {
        return counts;
    }
    for (UINT count = 2; count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; count *= 2) {
        UINT qualities = 0;
        ID3D11Device_CheckMultisampleQualityLevels(gso_d3d11.device, format, count, &qualities);
        counts |= qualities > 0 ? count : 0;
    }
    return counts;
}

/* Loads from any other storage image are optional, at every feature level. */
static bool is_one_word(gesso_format format) {
    return format == GESSO_FORMAT_R32F || format == GESSO_FORMAT_R32_UINT ||
           format == GESSO_FORMAT_R32_SINT;
}

/* One option answers for the usual formats with one or four channels; the rest go one by one. */
static bool loads_storage(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    bool wide_unorm =
        info->type == GESSO_TYPE_UNORM && format != GESSO_FORMAT_R8 && format != GESSO_FORMAT_RGBA8;
    bool usual = (info->channels == GESSO_CHANNEL_R || info->channels == GESSO_CHANNEL_RGBA) &&
                 info->type != GESSO_TYPE_SNORM && !wide_unorm;
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options = {0};
    D3D11_FEATURE_DATA_FORMAT_SUPPORT2 support = {.InFormat = gso_dxgi_format(format)};
    ID3D11Device_CheckFeatureSupport(gso_d3d11.device, D3D11_FEATURE_D3D11_OPTIONS2, &options,
                                     sizeof options);
    ID3D11Device_CheckFeatureSupport(gso_d3d11.device, D3D11_FEATURE_FORMAT_SUPPORT2, &support,
                                     sizeof support);
    return is_one_word(format) ||
           (options.TypedUAVLoadAdditionalFormats &&
            (usual || (support.OutFormatSupport2 & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD)));
}

static gesso_format_features describe_depth(gesso_format format) {
    DXGI_FORMAT typed = gso_dxgi_format(format);
    if (!(format_support(typed) & D3D11_FORMAT_SUPPORT_DEPTH_STENCIL)) {
        return (gesso_format_features){0};
    }
    UINT sampled = format_support(gso_dxgi_sampled_format(format, GESSO_ASPECT_DEFAULT));
    return (gesso_format_features){.sample = true,
                                   .filter = gso_d3d11.level >= D3D_FEATURE_LEVEL_10_1 ||
                                             (sampled & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
                                   .render = true,
                                   .sample_counts = sample_counts(typed)};
}

static bool is_withheld(gesso_format format) {
    bool of_level_11 = format == GESSO_FORMAT_BC6H_UFLOAT || format == GESSO_FORMAT_BC6H_SFLOAT ||
                       format == GESSO_FORMAT_BC7 || format == GESSO_FORMAT_BC7_SRGB;
    return (of_level_11 && gso_d3d11.level < D3D_FEATURE_LEVEL_11_0) ||
           (gso_d3d11_quirks.keeps_alpha_in_red && format == GESSO_FORMAT_A8);
}

static gesso_format_features describe_color(gesso_format format) {
    DXGI_FORMAT typed = gso_dxgi_format(format);
    UINT support = format_support(typed);
    UINT needed = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_LOAD;
    if ((support & needed) != needed || is_withheld(format)) {
        return (gesso_format_features){0};
    }
    const gesso_format_info *info = gesso_format_describe(format);
    bool integer = info->type == GESSO_TYPE_UINT || info->type == GESSO_TYPE_SINT;
    bool render = support & D3D11_FORMAT_SUPPORT_RENDER_TARGET;
    bool resolves = integer || gso_d3d11_quirks.hides_resolves ||
                    (support & D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE);
    bool storage = !info->srgb && (support & D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW);
    bool garbles_volumes = gso_d3d11_quirks.garbles_compressed_volumes && info->block_width > 1;
    return (gesso_format_features){
        .sample = true,
        .filter = !integer && (support & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE),
        .render = render,
        .blend = render && !integer && (support & D3D11_FORMAT_SUPPORT_BLENDABLE),
        .storage = storage,
        .storage_load = storage && loads_storage(format),
        .volume = !garbles_volumes && (support & D3D11_FORMAT_SUPPORT_TEXTURE3D),
        .sample_counts = render && resolves ? sample_counts(typed) : 1};
}

static bool is_optional(gesso_format format) {
    bool bgra = format == GESSO_FORMAT_BGRA8 || format == GESSO_FORMAT_BGRA8_SRGB;
    return (bgra && gso_d3d11.level < D3D_FEATURE_LEVEL_11_0) ||
           (format == GESSO_FORMAT_R5G6B5 && gso_d3d11.level < D3D_FEATURE_LEVEL_11_1) ||
           format == GESSO_FORMAT_A4R4G4B4 || format == GESSO_FORMAT_A1R5G5B5;
}

/* Counts are bits. Texels of 128 bits are always one step behind. */
static uint32_t guaranteed_sample_counts(gesso_format format) {
    enum { WIDEST_TEXEL = 16, UP_TO_4 = 1 | 4, UP_TO_8 = UP_TO_4 | 8 };
    bool widest = gesso_format_describe(format)->block_bytes == WIDEST_TEXEL;
    if (gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0) {
        return widest ? UP_TO_4 : UP_TO_8;
    }
    return gso_d3d11.level == D3D_FEATURE_LEVEL_10_1 && !widest ? UP_TO_4 : 1;
}

/* Level 10_0 need not filter or blend 32-bit floats, nor blend SNORM or 16-bit UNORM. */
static void keep_to_level_10_0(gesso_format format, gesso_format_features *has) {
    const gesso_format_info *info = gesso_format_describe(format);
    bool wide_float = format == GESSO_FORMAT_R32F || format == GESSO_FORMAT_RG32F ||
                      format == GESSO_FORMAT_RGBA32F;
    bool wide_unorm =
        format == GESSO_FORMAT_R16 || format == GESSO_FORMAT_RG16 || format == GESSO_FORMAT_RGBA16;
    has->filter &= !wide_float && (!info->depth || format == GESSO_FORMAT_DEPTH16);
    has->blend &= !wide_float && !wide_unorm && info->type != GESSO_TYPE_SNORM;
}

static gesso_format_features guaranteed_part(gesso_format format, gesso_format_features has) {
    if (is_optional(format)) {
        return (gesso_format_features){0};
    }
    has.storage_load &= is_one_word(format);
    has.sample_counts &= guaranteed_sample_counts(format);
    if (gso_d3d11.level == D3D_FEATURE_LEVEL_10_0) {
        keep_to_level_10_0(format, &has);
    }
    return has;
}

gesso_format_features gso_d3d11_describe_format(gesso_format format, bool minimum) {
    gesso_format_features has =
        gesso_format_describe(format)->depth ? describe_depth(format) : describe_color(format);
    return minimum ? guaranteed_part(format, has) : has;
}
