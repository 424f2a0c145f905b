/* Texel formats, and what WebGPU's specification says that each can do. */
#include "internal.h"

enum {
    SAMPLE = 1,
    FILTER = 2,
    RENDER = 4,
    BLEND = 8,
    SAMPLES = 16,
    RESOLVE = 32,
    STORE = 64,
    LOAD = 128 /* in a shader that also stores */
};

enum {
    TEXTURE = SAMPLE | FILTER,
    TARGET = SAMPLE | RENDER | SAMPLES,
    DRAWN = RENDER | BLEND | SAMPLES | RESOLVE,
    COLOR = TEXTURE | DRAWN,
    WIDE = SAMPLE | RENDER | STORE,
    NORM16 = TARGET | BLEND | STORE
};

typedef struct format_row {
    uint8_t theirs;       /* WGPUTextureFormat */
    uint8_t core;         /* what it can do on any device */
    uint8_t tier1, tier2; /* and with those features */
} format_row;

#define ROW(ours, theirs, ...) [GESSO_FORMAT_##ours] = {WGPUTextureFormat_##theirs, __VA_ARGS__}
#define INTEGERS(name, ...) \
    ROW(name##_UINT, name##Uint, __VA_ARGS__), ROW(name##_SINT, name##Sint, __VA_ARGS__)
#define PLAIN(ours, theirs, core) ROW(ours, theirs, core, 0, 0)
#define TWINS(ours, theirs) \
    PLAIN(ours, theirs##Unorm, TEXTURE), PLAIN(ours##_SRGB, theirs##UnormSrgb, TEXTURE)
#define ASTC(across, down) TWINS(ASTC_##across##X##down, ASTC##across##x##down)

/* clang-format off */
static const format_row rows[GESSO_FORMAT_COUNT] = {
    ROW(R8, R8Unorm, COLOR, STORE, LOAD),         ROW(R8_SNORM, R8Snorm, TEXTURE, DRAWN | STORE, 0),
    ROW(RG8, RG8Unorm, COLOR, STORE, 0),          ROW(RG8_SNORM, RG8Snorm, TEXTURE, DRAWN | STORE, 0),
    ROW(RGBA8, RGBA8Unorm, COLOR | STORE, 0, LOAD),
    ROW(RGBA8_SNORM, RGBA8Snorm, TEXTURE | STORE, DRAWN, 0),
    PLAIN(RGBA8_SRGB, RGBA8UnormSrgb, COLOR),
    PLAIN(BGRA8, BGRA8Unorm, COLOR),              PLAIN(BGRA8_SRGB, BGRA8UnormSrgb, COLOR),

    ROW(R16, R16Unorm, 0, NORM16, 0),             ROW(R16_SNORM, R16Snorm, 0, NORM16, 0),
    ROW(RG16, RG16Unorm, 0, NORM16, 0),           ROW(RG16_SNORM, RG16Snorm, 0, NORM16, 0),
    ROW(RGBA16, RGBA16Unorm, 0, NORM16, 0),       ROW(RGBA16_SNORM, RGBA16Snorm, 0, NORM16, 0),

    ROW(R16F, R16Float, COLOR, STORE, LOAD),      ROW(R32F, R32Float, WIDE | SAMPLES | LOAD, 0, 0),
    ROW(RG16F, RG16Float, COLOR, STORE, 0),       ROW(RG32F, RG32Float, WIDE, 0, 0),
    ROW(RGBA16F, RGBA16Float, COLOR | STORE, 0, LOAD),
    ROW(RGBA32F, RGBA32Float, WIDE, 0, LOAD),

    INTEGERS(R8, TARGET, STORE, LOAD),            INTEGERS(R16, TARGET, STORE, LOAD),
    INTEGERS(RG8, TARGET, STORE, 0),              INTEGERS(RG16, TARGET, STORE, 0),
    INTEGERS(RGBA8, TARGET | STORE, 0, LOAD),     INTEGERS(RGBA16, TARGET | STORE, 0, LOAD),
    INTEGERS(R32, WIDE | LOAD, 0, 0),             INTEGERS(RG32, WIDE, 0, 0),
    INTEGERS(RGBA32, WIDE, 0, LOAD),

    ROW(RGB10A2, RGB10A2Unorm, COLOR, STORE, 0),  ROW(R11G11B10F, RG11B10Ufloat, TEXTURE, STORE, 0),
    PLAIN(RGB9E5, RGB9E5Ufloat, TEXTURE),

    PLAIN(DEPTH16, Depth16Unorm, TARGET),         PLAIN(DEPTH24_STENCIL8, Depth24PlusStencil8, TARGET),
    PLAIN(DEPTH32F, Depth32Float, TARGET),        PLAIN(DEPTH32F_STENCIL8, Depth32FloatStencil8, TARGET),

    TWINS(BC1, BC1RGBA), TWINS(BC2, BC2RGBA), TWINS(BC3, BC3RGBA), TWINS(BC7, BC7RGBA),
    PLAIN(BC4, BC4RUnorm, TEXTURE),               PLAIN(BC4_SNORM, BC4RSnorm, TEXTURE),
    PLAIN(BC5, BC5RGUnorm, TEXTURE),              PLAIN(BC5_SNORM, BC5RGSnorm, TEXTURE),
    PLAIN(BC6H_UFLOAT, BC6HRGBUfloat, TEXTURE),   PLAIN(BC6H_SFLOAT, BC6HRGBFloat, TEXTURE),

    TWINS(ETC2_RGB8, ETC2RGB8), TWINS(ETC2_RGB8A1, ETC2RGB8A1), TWINS(ETC2_RGBA8, ETC2RGBA8),
    PLAIN(EAC_R11, EACR11Unorm, TEXTURE),         PLAIN(EAC_R11_SNORM, EACR11Snorm, TEXTURE),
    PLAIN(EAC_RG11, EACRG11Unorm, TEXTURE),       PLAIN(EAC_RG11_SNORM, EACRG11Snorm, TEXTURE),

    ASTC(4, 4), ASTC(5, 4),  ASTC(5, 5),  ASTC(6, 5),  ASTC(6, 6),   ASTC(8, 5),   ASTC(8, 6),
    ASTC(8, 8), ASTC(10, 5), ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
};
/* clang-format on */

WGPUTextureFormat gso_wgpu_format(gesso_format format) {
    return (WGPUTextureFormat)rows[format].theirs;
}

static unsigned with(WGPUFeatureName feature, unsigned abilities) {
    return gso_wgpu_has(feature) ? abilities : 0;
}

static bool has_family_of(gesso_format format) {
    if (format >= GESSO_FORMAT_ASTC_4X4) {
        return gso_wgpu_has(WGPUFeatureName_TextureCompressionASTC);
    }
    if (format >= GESSO_FORMAT_ETC2_RGB8) {
        return gso_wgpu_has(WGPUFeatureName_TextureCompressionETC2);
    }
    return format < GESSO_FORMAT_BC1 || gso_wgpu_has(WGPUFeatureName_TextureCompressionBC);
}

static unsigned abilities_of(gesso_format format) {
    if (!has_family_of(format)) {
        return 0;
    }
    const format_row *row = &rows[format];
    unsigned abilities = row->core | with(WGPUFeatureName_TextureFormatsTier1, row->tier1) |
                         with(WGPUFeatureName_TextureFormatsTier2, row->tier2);
    switch (format) {
    case GESSO_FORMAT_R32F:
    case GESSO_FORMAT_RG32F:
    case GESSO_FORMAT_RGBA32F:
        return abilities | with(WGPUFeatureName_Float32Filterable, FILTER) |
               with(WGPUFeatureName_Float32Blendable, BLEND);
    case GESSO_FORMAT_R11G11B10F:
        return abilities | with(WGPUFeatureName_RG11B10UfloatRenderable, DRAWN);
    case GESSO_FORMAT_DEPTH32F_STENCIL8:
        return with(WGPUFeatureName_Depth32FloatStencil8, abilities);
    case GESSO_FORMAT_EAC_R11_SNORM:
    case GESSO_FORMAT_EAC_RG11_SNORM:
        return gso_wgpu_quirks.misreads_signed_eac ? 0 : abilities;
    default:
        return abilities;
    }
}

static bool has_volumes(gesso_format format) {
    if (format >= GESSO_FORMAT_ASTC_4X4) {
        return gso_wgpu_has(WGPUFeatureName_TextureCompressionASTCSliced3D);
    }
    if (format >= GESSO_FORMAT_BC1) {
        return format < GESSO_FORMAT_ETC2_RGB8 &&
               gso_wgpu_has(WGPUFeatureName_TextureCompressionBCSliced3D);
    }
    return !gesso_format_describe(format)->depth;
}

gesso_format_features gso_wgpu_format_features(gesso_format format) {
    unsigned abilities = abilities_of(format);
    return (gesso_format_features){
        .sample = abilities & SAMPLE,
        .filter = abilities & FILTER,
        .render = abilities & RENDER,
        .blend = abilities & BLEND,
        .storage = abilities & STORE,
        .storage_load = abilities & LOAD,
        .volume = abilities && has_volumes(format),
        .sample_counts = abilities & SAMPLES ? 1 | 4 : 1,
    };
}

bool gso_wgpu_resolves(gesso_format format) {
    return abilities_of(format) & RESOLVE;
}

/* Packed floats and four normalised channels count as if each channel had at least 16 bits. */
static uint32_t add_target_bytes(uint32_t bytes, gesso_format format) {
    enum { WIDENED = 8 };
    const gesso_format_info *info = gesso_format_describe(format);
    bool packed = format == GESSO_FORMAT_RGB10A2 || format == GESSO_FORMAT_R11G11B10F;
    uint32_t channels = info->channels & GESSO_CHANNEL_B   ? 4
                        : info->channels & GESSO_CHANNEL_G ? 2
                                                           : 1;
    uint32_t cost = channels == 4 && !gso_is_integer(format) ? GSO_MAX(info->block_bytes, WIDENED)
                                                             : info->block_bytes;
    return (uint32_t)gso_align(bytes, packed ? 4 : info->block_bytes / channels) + cost;
}

bool gso_wgpu_check_target_bytes(const gso_target_formats *formats) {
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < formats->color_count; i++) {
        bytes = add_target_bytes(bytes, formats->color[i]);
    }
    return bytes <= gso_wgpu.limits.maxColorAttachmentBytesPerSample ||
           gso_fail(
               GESSO_ERROR_LIMIT,
               "%u colour attachments take %u bytes for each sample; this device's limit is %u",
               formats->color_count, bytes, gso_wgpu.limits.maxColorAttachmentBytesPerSample);
}
