#include "common/seam/formats.h"

#include "common/base/memory.h"

enum {
    R = GESSO_CHANNEL_R,
    RG = R | GESSO_CHANNEL_G,
    RGB = GESSO_CHANNEL_RGB,
    RGBA = GESSO_CHANNEL_RGBA,
    A = GESSO_CHANNEL_A
};

/* clang-format off */
#define ENTRY(id, kind, bits, bytes, width, height) \
    .name = #id, .type = GESSO_TYPE_##kind, .channels = (bits), .block_bytes = (bytes), \
    .block_width = (width), .block_height = (height)
#define BLOCKS(id, kind, bits, bytes, width, height) \
    [GESSO_FORMAT_##id] = {ENTRY(id, kind, bits, bytes, width, height)}
#define TWINS(id, bits, bytes, width, height) \
    [GESSO_FORMAT_##id] = \
        {ENTRY(id, UNORM, bits, bytes, width, height), .twin = GESSO_FORMAT_##id##_SRGB}, \
    [GESSO_FORMAT_##id##_SRGB] = \
        {ENTRY(id##_SRGB, UNORM, bits, bytes, width, height), .twin = GESSO_FORMAT_##id, \
         .srgb = true}
#define PLAIN(id, kind, bits, bytes) BLOCKS(id, kind, bits, bytes, 1, 1)
#define INTEGERS(id, bits, bytes) \
    PLAIN(id##_UINT, UINT, bits, bytes), PLAIN(id##_SINT, SINT, bits, bytes)
#define DEPTH(id, kind, has_stencil) \
    [GESSO_FORMAT_##id] = \
        {ENTRY(id, kind, R, sizeof(float), 1, 1), .depth = true, .stencil = (has_stencil)}
#define ASTC(width, height) TWINS(ASTC_##width##X##height, RGBA, 16, width, height)

static const gesso_format_info formats[GESSO_FORMAT_COUNT] = {
    PLAIN(NONE, UNORM, 0, 0),

    PLAIN(R8, UNORM, R, 1),        PLAIN(R8_SNORM, SNORM, R, 1),        INTEGERS(R8, R, 1),
    PLAIN(RG8, UNORM, RG, 2),      PLAIN(RG8_SNORM, SNORM, RG, 2),      INTEGERS(RG8, RG, 2),
    TWINS(RGBA8, RGBA, 4, 1, 1),   PLAIN(RGBA8_SNORM, SNORM, RGBA, 4),  INTEGERS(RGBA8, RGBA, 4),
    TWINS(BGRA8, RGBA, 4, 1, 1),

    PLAIN(R16, UNORM, R, 2),       PLAIN(R16_SNORM, SNORM, R, 2),       INTEGERS(R16, R, 2),
    PLAIN(RG16, UNORM, RG, 4),     PLAIN(RG16_SNORM, SNORM, RG, 4),     INTEGERS(RG16, RG, 4),
    PLAIN(RGBA16, UNORM, RGBA, 8), PLAIN(RGBA16_SNORM, SNORM, RGBA, 8), INTEGERS(RGBA16, RGBA, 8),

    PLAIN(R16F, FLOAT, R, 2),       PLAIN(R32F, FLOAT, R, 4),        INTEGERS(R32, R, 4),
    PLAIN(RG16F, FLOAT, RG, 4),     PLAIN(RG32F, FLOAT, RG, 8),      INTEGERS(RG32, RG, 8),
    PLAIN(RGBA16F, FLOAT, RGBA, 8), PLAIN(RGBA32F, FLOAT, RGBA, 16), INTEGERS(RGBA32, RGBA, 16),

    PLAIN(RGB10A2, UNORM, RGBA, 4),
    PLAIN(R11G11B10F, FLOAT, RGB, 4),
    PLAIN(RGB9E5, FLOAT, RGB, 4),

    PLAIN(R3G3B2, UNORM, RGB, 1),
    PLAIN(R5G6B5, UNORM, RGB, 2),
    PLAIN(A4R4G4B4, UNORM, RGBA, 2),
    PLAIN(A1R5G5B5, UNORM, RGBA, 2),
    PLAIN(R8G8B8, UNORM, RGB, 3),
    PLAIN(A8, UNORM, A, 1),

    DEPTH(DEPTH16, UNORM, false),  DEPTH(DEPTH24_STENCIL8, UNORM, true),
    DEPTH(DEPTH32F, FLOAT, false), DEPTH(DEPTH32F_STENCIL8, FLOAT, true),

    TWINS(BC1, RGBA, 8, 4, 4),
    TWINS(BC2, RGBA, 16, 4, 4),
    TWINS(BC3, RGBA, 16, 4, 4),
    BLOCKS(BC4, UNORM, R, 8, 4, 4),            BLOCKS(BC4_SNORM, SNORM, R, 8, 4, 4),
    BLOCKS(BC5, UNORM, RG, 16, 4, 4),          BLOCKS(BC5_SNORM, SNORM, RG, 16, 4, 4),
    BLOCKS(BC6H_UFLOAT, FLOAT, RGB, 16, 4, 4), BLOCKS(BC6H_SFLOAT, FLOAT, RGB, 16, 4, 4),
    TWINS(BC7, RGBA, 16, 4, 4),

    TWINS(ETC2_RGB8, RGB, 8, 4, 4),
    TWINS(ETC2_RGB8A1, RGBA, 8, 4, 4),
    TWINS(ETC2_RGBA8, RGBA, 16, 4, 4),
    BLOCKS(EAC_R11, UNORM, R, 8, 4, 4),    BLOCKS(EAC_R11_SNORM, SNORM, R, 8, 4, 4),
    BLOCKS(EAC_RG11, UNORM, RG, 16, 4, 4), BLOCKS(EAC_RG11_SNORM, SNORM, RG, 16, 4, 4),

    ASTC(4, 4), ASTC(5, 4),  ASTC(5, 5),  ASTC(6, 5),  ASTC(6, 6),   ASTC(8, 5),   ASTC(8, 6),
    ASTC(8, 8), ASTC(10, 5), ASTC(10, 6), ASTC(10, 8), ASTC(10, 10), ASTC(12, 10), ASTC(12, 12),
};
/* clang-format on */

const char *gso_format_name(gesso_format format) {
    return formats[format].name;
}

gso_scalar gso_format_scalar(gesso_format format) {
    switch (formats[format].type) {
    case GESSO_TYPE_UINT:
        return GSO_SCALAR_UINT;
    case GESSO_TYPE_SINT:
        return GSO_SCALAR_SINT;
    default:
        return GSO_SCALAR_FLOAT;
    }
}

bool gso_formats_alike(gesso_format one, gesso_format other) {
    return one == other || formats[one].twin == other;
}

const gesso_format_info *gesso_format_describe(gesso_format format) {
    return &formats[(unsigned)format < GESSO_FORMAT_COUNT ? format : GESSO_FORMAT_NONE];
}

size_t gesso_format_size(gesso_format format, uint32_t width, uint32_t height, uint32_t layers) {
    const gesso_format_info *info = gesso_format_describe(format);
    const size_t factors[] = {gso_blocks(width, info->block_width),
                              gso_blocks(height, info->block_height), layers};
    size_t size = info->block_bytes;
    for (size_t i = 0; i < GSO_COUNT_OF(factors); i++) {
        size = factors[i] && size <= SIZE_MAX / factors[i] ? size * factors[i] : 0;
    }
    return size;
}
