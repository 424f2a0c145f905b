/* Texel formats. */
#ifndef GESSO_FORMAT_H
#define GESSO_FORMAT_H

#include <gesso/base.h>

/* With no suffix, a format is unsigned and normalised. Channels are named in memory order. */
typedef enum gesso_format {
    GESSO_FORMAT_NONE,

    GESSO_FORMAT_R8,
    GESSO_FORMAT_R8_SNORM,
    GESSO_FORMAT_R8_UINT,
    GESSO_FORMAT_R8_SINT,
    GESSO_FORMAT_RG8,
    GESSO_FORMAT_RG8_SNORM,
    GESSO_FORMAT_RG8_UINT,
    GESSO_FORMAT_RG8_SINT,
    GESSO_FORMAT_RGBA8,
    GESSO_FORMAT_RGBA8_SRGB,
    GESSO_FORMAT_RGBA8_SNORM,
    GESSO_FORMAT_RGBA8_UINT,
    GESSO_FORMAT_RGBA8_SINT,
    GESSO_FORMAT_BGRA8,
    GESSO_FORMAT_BGRA8_SRGB,

    GESSO_FORMAT_R16,
    GESSO_FORMAT_R16_SNORM,
    GESSO_FORMAT_R16_UINT,
    GESSO_FORMAT_R16_SINT,
    GESSO_FORMAT_R16F,
    GESSO_FORMAT_RG16,
    GESSO_FORMAT_RG16_SNORM,
    GESSO_FORMAT_RG16_UINT,
    GESSO_FORMAT_RG16_SINT,
    GESSO_FORMAT_RG16F,
    GESSO_FORMAT_RGBA16,
    GESSO_FORMAT_RGBA16_SNORM,
    GESSO_FORMAT_RGBA16_UINT,
    GESSO_FORMAT_RGBA16_SINT,
    GESSO_FORMAT_RGBA16F,

    GESSO_FORMAT_R32_UINT,
    GESSO_FORMAT_R32_SINT,
    GESSO_FORMAT_R32F,
    GESSO_FORMAT_RG32_UINT,
    GESSO_FORMAT_RG32_SINT,
    GESSO_FORMAT_RG32F,
    GESSO_FORMAT_RGBA32_UINT,
    GESSO_FORMAT_RGBA32_SINT,
    GESSO_FORMAT_RGBA32F,

    /* One little-endian 32-bit word, with red in the lowest bits. */
    GESSO_FORMAT_RGB10A2,
    GESSO_FORMAT_R11G11B10F,
    GESSO_FORMAT_RGB9E5,

    /*
     * The classic formats, on every device: one little-endian word, with the first channel of the
     * name in the highest bits. So the bytes of R8G8B8 are blue, green, red. A8 samples as
     * (0, 0, 0, a). The seventh, A8R8G8B8, is BGRA8 by its older name.
     */
    GESSO_FORMAT_R3G3B2,
    GESSO_FORMAT_R5G6B5,
    GESSO_FORMAT_A4R4G4B4,
    GESSO_FORMAT_A1R5G5B5,
    GESSO_FORMAT_R8G8B8,
    GESSO_FORMAT_A8,

    /* Depth is drawn, never written, and reads back as one float a texel. */
    GESSO_FORMAT_DEPTH16,
    GESSO_FORMAT_DEPTH32F,
    GESSO_FORMAT_DEPTH24_STENCIL8,
    GESSO_FORMAT_DEPTH32F_STENCIL8,

    GESSO_FORMAT_BC1, /* with one bit of alpha */
    GESSO_FORMAT_BC1_SRGB,
    GESSO_FORMAT_BC2,
    GESSO_FORMAT_BC2_SRGB,
    GESSO_FORMAT_BC3,
    GESSO_FORMAT_BC3_SRGB,
    GESSO_FORMAT_BC4,
    GESSO_FORMAT_BC4_SNORM,
    GESSO_FORMAT_BC5,
    GESSO_FORMAT_BC5_SNORM,
    GESSO_FORMAT_BC6H_UFLOAT,
    GESSO_FORMAT_BC6H_SFLOAT,
    GESSO_FORMAT_BC7,
    GESSO_FORMAT_BC7_SRGB,

    GESSO_FORMAT_ETC2_RGB8,
    GESSO_FORMAT_ETC2_RGB8_SRGB,
    GESSO_FORMAT_ETC2_RGB8A1,
    GESSO_FORMAT_ETC2_RGB8A1_SRGB,
    GESSO_FORMAT_ETC2_RGBA8,
    GESSO_FORMAT_ETC2_RGBA8_SRGB,
    GESSO_FORMAT_EAC_R11,
    GESSO_FORMAT_EAC_R11_SNORM,
    GESSO_FORMAT_EAC_RG11,
    GESSO_FORMAT_EAC_RG11_SNORM,

    GESSO_FORMAT_ASTC_4X4,
    GESSO_FORMAT_ASTC_4X4_SRGB,
    GESSO_FORMAT_ASTC_5X4,
    GESSO_FORMAT_ASTC_5X4_SRGB,
    GESSO_FORMAT_ASTC_5X5,
    GESSO_FORMAT_ASTC_5X5_SRGB,
    GESSO_FORMAT_ASTC_6X5,
    GESSO_FORMAT_ASTC_6X5_SRGB,
    GESSO_FORMAT_ASTC_6X6,
    GESSO_FORMAT_ASTC_6X6_SRGB,
    GESSO_FORMAT_ASTC_8X5,
    GESSO_FORMAT_ASTC_8X5_SRGB,
    GESSO_FORMAT_ASTC_8X6,
    GESSO_FORMAT_ASTC_8X6_SRGB,
    GESSO_FORMAT_ASTC_8X8,
    GESSO_FORMAT_ASTC_8X8_SRGB,
    GESSO_FORMAT_ASTC_10X5,
    GESSO_FORMAT_ASTC_10X5_SRGB,
    GESSO_FORMAT_ASTC_10X6,
    GESSO_FORMAT_ASTC_10X6_SRGB,
    GESSO_FORMAT_ASTC_10X8,
    GESSO_FORMAT_ASTC_10X8_SRGB,
    GESSO_FORMAT_ASTC_10X10,
    GESSO_FORMAT_ASTC_10X10_SRGB,
    GESSO_FORMAT_ASTC_12X10,
    GESSO_FORMAT_ASTC_12X10_SRGB,
    GESSO_FORMAT_ASTC_12X12,
    GESSO_FORMAT_ASTC_12X12_SRGB,

    GESSO_FORMAT_COUNT,
    GESSO_FORMAT_A8R8G8B8 = GESSO_FORMAT_BGRA8
} gesso_format;

typedef enum gesso_format_type {
    GESSO_TYPE_UNORM,
    GESSO_TYPE_SNORM,
    GESSO_TYPE_FLOAT,
    GESSO_TYPE_UINT,
    GESSO_TYPE_SINT
} gesso_format_type;

enum {
    GESSO_CHANNEL_R = 1,
    GESSO_CHANNEL_G = 2,
    GESSO_CHANNEL_B = 4,
    GESSO_CHANNEL_A = 8,
    GESSO_CHANNEL_RGB = 7,
    GESSO_CHANNEL_RGBA = 15
};

/* What a format is, on any device. */
typedef struct gesso_format_info {
    const char *name; /* "RGBA8_SRGB" */
    gesso_format_type type;
    uint32_t channels;     /* GESSO_CHANNEL_ bits; absent ones sample as 0, 0, 0, 1 */
    uint32_t block_bytes;  /* of one texel or compressed block, as written and read back */
    uint32_t block_width;  /* 1 unless compressed */
    uint32_t block_height; /* 1 unless compressed */
    gesso_format twin;     /* the same bytes with sRGB the other way, or NONE */
    bool srgb;
    bool depth;
    bool stencil;
} gesso_format_info;

/* What this device can do with a format. */
typedef struct gesso_format_features {
    bool sample; /* it can be made, written, copied, read back and sampled */
    bool filter; /* with a linear sampler */
    bool render;
    bool blend;
    bool storage;           /* as a storage image */
    bool storage_load;      /* which a shader can also read, with imageLoad */
    bool volume;            /* as a 3D texture */
    bool generate_mips;     /* Gesso can make its lower levels */
    bool converted;         /* the API lacks it, so the device holds a wider format */
    uint32_t sample_counts; /* each usable count is a bit: 1 | 4 means 1 and 4 */
} gesso_format_features;

/* Never NULL: a value outside the enum is described as NONE. Any thread, at any time. */
GESSO_API const gesso_format_info *gesso_format_describe(gesso_format format);

/* The bytes of a tightly packed image, or 0 if that overflows. Any thread, at any time. */
GESSO_API size_t gesso_format_size(gesso_format format, uint32_t width, uint32_t height,
                                   uint32_t layers);

/* All false for a format that the device lacks, or when there is no device. Any thread. */
GESSO_API gesso_format_features gesso_format_query(gesso_format format);

#endif
