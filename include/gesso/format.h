/**
 * @file
 * Texel formats, and what the device can do with each.
 */
#ifndef GESSO_FORMAT_H
#define GESSO_FORMAT_H

#include <gesso/base.h>

/**
 * How a texel is stored.
 *
 * A name gives the channels in memory order, and the bits of each. Its suffix says what a shader
 * receives. With none, that is a float from 0 to 1, and with SNORM one from -1 to 1. UINT and SINT
 * are integers, and F is floating point. With SRGB, the colour channels are decoded to linear light
 * when they are sampled, and encoded when they are drawn. A format and its SRGB form are called
 * twins.
 *
 * The packed formats, RGB10A2 to R8G8B8, are each one little-endian word. Depth formats are drawn
 * to and never written from the host, and read back as one float a texel. The compressed formats,
 * from BC1 on, and the 16-bit normalised ones are not on every device: ask gesso_format_query.
 * Every device has the others, except that DEPTH32F_STENCIL8 is optional in WebGPU.
 */
typedef enum gesso_format {
    GESSO_FORMAT_NONE = 0, /**< No format. In a description it means the default. */

    GESSO_FORMAT_R8 = 1,           /**< One `uint8_t`, read as 0 to 1. */
    GESSO_FORMAT_R8_SNORM = 2,     /**< One `int8_t`, read as -1 to 1. */
    GESSO_FORMAT_R8_UINT = 3,      /**< One `uint8_t`, read as an integer. */
    GESSO_FORMAT_R8_SINT = 4,      /**< One `int8_t`, read as an integer. */
    GESSO_FORMAT_RG8 = 5,          /**< Two `uint8_t`, read as 0 to 1. */
    GESSO_FORMAT_RG8_SNORM = 6,    /**< Two `int8_t`, read as -1 to 1. */
    GESSO_FORMAT_RG8_UINT = 7,     /**< Two `uint8_t`, read as integers. */
    GESSO_FORMAT_RG8_SINT = 8,     /**< Two `int8_t`, read as integers. */
    GESSO_FORMAT_RGBA8 = 9,        /**< Four `uint8_t`, read as 0 to 1. */
    GESSO_FORMAT_RGBA8_SRGB = 10,  /**< The sRGB twin of RGBA8. */
    GESSO_FORMAT_RGBA8_SNORM = 11, /**< Four `int8_t`, read as -1 to 1. */
    GESSO_FORMAT_RGBA8_UINT = 12,  /**< Four `uint8_t`, read as integers. */
    GESSO_FORMAT_RGBA8_SINT = 13,  /**< Four `int8_t`, read as integers. */
    GESSO_FORMAT_BGRA8 = 14,       /**< Four `uint8_t`, read as 0 to 1. */
    GESSO_FORMAT_BGRA8_SRGB = 15,  /**< The sRGB twin of BGRA8. */

    GESSO_FORMAT_R16 = 16,          /**< One `uint16_t`, read as 0 to 1. */
    GESSO_FORMAT_R16_SNORM = 17,    /**< One `int16_t`, read as -1 to 1. */
    GESSO_FORMAT_R16_UINT = 18,     /**< One `uint16_t`, read as an integer. */
    GESSO_FORMAT_R16_SINT = 19,     /**< One `int16_t`, read as an integer. */
    GESSO_FORMAT_R16F = 20,         /**< One half float. */
    GESSO_FORMAT_RG16 = 21,         /**< Two `uint16_t`, read as 0 to 1. */
    GESSO_FORMAT_RG16_SNORM = 22,   /**< Two `int16_t`, read as -1 to 1. */
    GESSO_FORMAT_RG16_UINT = 23,    /**< Two `uint16_t`, read as integers. */
    GESSO_FORMAT_RG16_SINT = 24,    /**< Two `int16_t`, read as integers. */
    GESSO_FORMAT_RG16F = 25,        /**< Two half floats. */
    GESSO_FORMAT_RGBA16 = 26,       /**< Four `uint16_t`, read as 0 to 1. */
    GESSO_FORMAT_RGBA16_SNORM = 27, /**< Four `int16_t`, read as -1 to 1. */
    GESSO_FORMAT_RGBA16_UINT = 28,  /**< Four `uint16_t`, read as integers. */
    GESSO_FORMAT_RGBA16_SINT = 29,  /**< Four `int16_t`, read as integers. */
    GESSO_FORMAT_RGBA16F = 30,      /**< Four half floats. */

    GESSO_FORMAT_R32_UINT = 31,    /**< One `uint32_t`, read as an integer. */
    GESSO_FORMAT_R32_SINT = 32,    /**< One `int32_t`, read as an integer. */
    GESSO_FORMAT_R32F = 33,        /**< One 32-bit float. */
    GESSO_FORMAT_RG32_UINT = 34,   /**< Two `uint32_t`, read as integers. */
    GESSO_FORMAT_RG32_SINT = 35,   /**< Two `int32_t`, read as integers. */
    GESSO_FORMAT_RG32F = 36,       /**< Two 32-bit floats. */
    GESSO_FORMAT_RGBA32_UINT = 37, /**< Four `uint32_t`, read as integers. */
    GESSO_FORMAT_RGBA32_SINT = 38, /**< Four `int32_t`, read as integers. */
    GESSO_FORMAT_RGBA32F = 39,     /**< Four 32-bit floats. */

    GESSO_FORMAT_RGB10A2 = 40,    /**< 4 bytes, with red in the lowest bits. */
    GESSO_FORMAT_R11G11B10F = 41, /**< 4 bytes of unsigned floats, with red in the lowest bits. */
    GESSO_FORMAT_RGB9E5 = 42, /**< 4 bytes: three mantissas, red lowest, and a shared exponent. */

    GESSO_FORMAT_R3G3B2 = 43,   /**< 1 byte, with red in the highest bits. */
    GESSO_FORMAT_R5G6B5 = 44,   /**< 2 bytes, with red in the highest bits. */
    GESSO_FORMAT_A4R4G4B4 = 45, /**< 2 bytes, with alpha in the highest bits. */
    GESSO_FORMAT_A1R5G5B5 = 46, /**< 2 bytes, with alpha in the highest bit. */
    GESSO_FORMAT_R8G8B8 = 47,   /**< 3 bytes, which in memory are blue, green and red. */
    GESSO_FORMAT_A8 = 48,       /**< 1 byte, which samples as (0, 0, 0, a). */

    GESSO_FORMAT_DEPTH16 = 49,           /**< Depth in 65,536 even steps. */
    GESSO_FORMAT_DEPTH32F = 50,          /**< Depth as a float, which suits reversed depth. */
    GESSO_FORMAT_DEPTH24_STENCIL8 = 51,  /**< If the API lacks it, the next one stands in. */
    GESSO_FORMAT_DEPTH32F_STENCIL8 = 52, /**< Depth as a float, with 8 bits of stencil. */

    GESSO_FORMAT_BC1 = 53,         /**< DXT1: colour and 1 bit of alpha, in 8 bytes for 4x4. */
    GESSO_FORMAT_BC1_SRGB = 54,    /**< The sRGB twin of BC1. */
    GESSO_FORMAT_BC2 = 55,         /**< DXT3: colour and 4 bits of alpha, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC2_SRGB = 56,    /**< The sRGB twin of BC2. */
    GESSO_FORMAT_BC3 = 57,         /**< DXT5: colour and smooth alpha, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC3_SRGB = 58,    /**< The sRGB twin of BC3. */
    GESSO_FORMAT_BC4 = 59,         /**< Red from 0 to 1, in 8 bytes for 4x4. */
    GESSO_FORMAT_BC4_SNORM = 60,   /**< Red from -1 to 1, in 8 bytes for 4x4. */
    GESSO_FORMAT_BC5 = 61,         /**< Red and green from 0 to 1, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC5_SNORM = 62,   /**< Red and green from -1 to 1, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC6H_UFLOAT = 63, /**< HDR colour with no sign, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC6H_SFLOAT = 64, /**< HDR colour with a sign, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC7 = 65,         /**< Colour and alpha, in 16 bytes for 4x4. */
    GESSO_FORMAT_BC7_SRGB = 66,    /**< The sRGB twin of BC7. */

    GESSO_FORMAT_ETC2_RGB8 = 67,        /**< Colour, in 8 bytes for 4x4. It can hold ETC1 too. */
    GESSO_FORMAT_ETC2_RGB8_SRGB = 68,   /**< The sRGB twin of ETC2_RGB8. */
    GESSO_FORMAT_ETC2_RGB8A1 = 69,      /**< Colour and 1 bit of alpha, in 8 bytes for 4x4. */
    GESSO_FORMAT_ETC2_RGB8A1_SRGB = 70, /**< The sRGB twin of ETC2_RGB8A1. */
    GESSO_FORMAT_ETC2_RGBA8 = 71,       /**< Colour and alpha, in 16 bytes for 4x4. */
    GESSO_FORMAT_ETC2_RGBA8_SRGB = 72,  /**< The sRGB twin of ETC2_RGBA8. */
    GESSO_FORMAT_EAC_R11 = 73,          /**< Red from 0 to 1, in 8 bytes for 4x4. */
    GESSO_FORMAT_EAC_R11_SNORM = 74,    /**< Red from -1 to 1, in 8 bytes for 4x4. */
    GESSO_FORMAT_EAC_RG11 = 75,         /**< Red and green from 0 to 1, in 16 bytes for 4x4. */
    GESSO_FORMAT_EAC_RG11_SNORM = 76,   /**< Red and green from -1 to 1, in 16 bytes for 4x4. */

    GESSO_FORMAT_ASTC_4X4 = 77,         /**< RGBA in 16-byte blocks: 8 bits a texel. */
    GESSO_FORMAT_ASTC_4X4_SRGB = 78,    /**< The sRGB twin of ASTC_4X4. */
    GESSO_FORMAT_ASTC_5X4 = 79,         /**< RGBA in 16-byte blocks: 6.4 bits a texel. */
    GESSO_FORMAT_ASTC_5X4_SRGB = 80,    /**< The sRGB twin of ASTC_5X4. */
    GESSO_FORMAT_ASTC_5X5 = 81,         /**< RGBA in 16-byte blocks: 5.12 bits a texel. */
    GESSO_FORMAT_ASTC_5X5_SRGB = 82,    /**< The sRGB twin of ASTC_5X5. */
    GESSO_FORMAT_ASTC_6X5 = 83,         /**< RGBA in 16-byte blocks: 4.27 bits a texel. */
    GESSO_FORMAT_ASTC_6X5_SRGB = 84,    /**< The sRGB twin of ASTC_6X5. */
    GESSO_FORMAT_ASTC_6X6 = 85,         /**< RGBA in 16-byte blocks: 3.56 bits a texel. */
    GESSO_FORMAT_ASTC_6X6_SRGB = 86,    /**< The sRGB twin of ASTC_6X6. */
    GESSO_FORMAT_ASTC_8X5 = 87,         /**< RGBA in 16-byte blocks: 3.2 bits a texel. */
    GESSO_FORMAT_ASTC_8X5_SRGB = 88,    /**< The sRGB twin of ASTC_8X5. */
    GESSO_FORMAT_ASTC_8X6 = 89,         /**< RGBA in 16-byte blocks: 2.67 bits a texel. */
    GESSO_FORMAT_ASTC_8X6_SRGB = 90,    /**< The sRGB twin of ASTC_8X6. */
    GESSO_FORMAT_ASTC_8X8 = 91,         /**< RGBA in 16-byte blocks: 2 bits a texel. */
    GESSO_FORMAT_ASTC_8X8_SRGB = 92,    /**< The sRGB twin of ASTC_8X8. */
    GESSO_FORMAT_ASTC_10X5 = 93,        /**< RGBA in 16-byte blocks: 2.56 bits a texel. */
    GESSO_FORMAT_ASTC_10X5_SRGB = 94,   /**< The sRGB twin of ASTC_10X5. */
    GESSO_FORMAT_ASTC_10X6 = 95,        /**< RGBA in 16-byte blocks: 2.13 bits a texel. */
    GESSO_FORMAT_ASTC_10X6_SRGB = 96,   /**< The sRGB twin of ASTC_10X6. */
    GESSO_FORMAT_ASTC_10X8 = 97,        /**< RGBA in 16-byte blocks: 1.6 bits a texel. */
    GESSO_FORMAT_ASTC_10X8_SRGB = 98,   /**< The sRGB twin of ASTC_10X8. */
    GESSO_FORMAT_ASTC_10X10 = 99,       /**< RGBA in 16-byte blocks: 1.28 bits a texel. */
    GESSO_FORMAT_ASTC_10X10_SRGB = 100, /**< The sRGB twin of ASTC_10X10. */
    GESSO_FORMAT_ASTC_12X10 = 101,      /**< RGBA in 16-byte blocks: 1.07 bits a texel. */
    GESSO_FORMAT_ASTC_12X10_SRGB = 102, /**< The sRGB twin of ASTC_12X10. */
    GESSO_FORMAT_ASTC_12X12 = 103,      /**< RGBA in 16-byte blocks: 0.89 bits a texel. */
    GESSO_FORMAT_ASTC_12X12_SRGB = 104, /**< The sRGB twin of ASTC_12X12. */

    GESSO_FORMAT_COUNT = 105,                  /**< The number of values above. */
    GESSO_FORMAT_A8R8G8B8 = GESSO_FORMAT_BGRA8 /**< Direct3D 9's name for BGRA8. */
} gesso_format;

/** How the bits of a channel are read. */
typedef enum gesso_format_type {
    GESSO_TYPE_UNORM = 0, /**< An unsigned integer that stands for 0 to 1. */
    GESSO_TYPE_SNORM = 1, /**< A signed integer that stands for -1 to 1. */
    GESSO_TYPE_FLOAT = 2, /**< A floating-point number. */
    GESSO_TYPE_UINT = 3,  /**< An unsigned integer, for a `usampler2D` and its kin. */
    GESSO_TYPE_SINT = 4   /**< A signed integer, for an `isampler2D` and its kin. */
} gesso_format_type;

/** The bits of gesso_format_info.channels and gesso_color_state.masked_channels. */
enum {
    GESSO_CHANNEL_R = 1,    /**< Red, or the depth of a depth format. */
    GESSO_CHANNEL_G = 2,    /**< Green. */
    GESSO_CHANNEL_B = 4,    /**< Blue. */
    GESSO_CHANNEL_A = 8,    /**< Alpha. */
    GESSO_CHANNEL_RGB = 7,  /**< All but alpha. */
    GESSO_CHANNEL_RGBA = 15 /**< All four. */
};

/** What a format is, on any device. A block is one texel unless the format is compressed. */
typedef struct gesso_format_info {
    /** Its name without the prefix, such as "RGBA8_SRGB". */
    const char *name;
    /** How its channels are read. */
    gesso_format_type type;
    /** GESSO_CHANNEL_ bits. An absent colour samples as 0, and alpha as 1. */
    uint32_t channels;
    /** The size of a block, as it is written and read back. */
    uint32_t block_bytes;
    /** The texels across a block. */
    uint32_t block_width;
    /** The texels down a block. */
    uint32_t block_height;
    /** The same bytes with sRGB turned on or off, or 0 if there is none. */
    gesso_format twin;
    /** Its colours are stored in the sRGB encoding. */
    bool srgb;
    /** It is for a depth attachment, not a colour one. */
    bool depth;
    /** It has 8 bits of stencil beside its depth. */
    bool stencil;
} gesso_format_info;

/** What this device can do with a format. */
typedef struct gesso_format_features {
    /** Textures of it can be made, written, copied, read back and sampled. */
    bool sample;
    /** It can be sampled with a linear filter. */
    bool filter;
    /** A pass can draw to it. */
    bool render;
    /** A pipeline can blend into it. */
    bool blend;
    /** A compute shader can write it as a storage image. */
    bool storage;
    /** A compute shader can also read that image, with `imageLoad`. */
    bool storage_load;
    /** A 3D texture can have it. */
    bool volume;
    /** Gesso can make its lower mip levels. */
    bool generate_mips;
    /** The device holds it in another format, and Gesso converts each transfer. */
    bool converted;
    /** The sample counts that it can have, as bits: 5 means 1 and 4. */
    uint32_t sample_counts;
} gesso_format_features;

/**
 * Returns what a format is. It is never NULL: a value outside the enum is GESSO_FORMAT_NONE.
 *
 * Threads: any, with or without a device.
 */
GESSO_API const gesso_format_info *gesso_format_describe(gesso_format format);

/**
 * Returns the bytes in `layers` tightly packed images of one size, or 0 if that overflows.
 *
 * A compressed format is rounded up to whole blocks.
 *
 * Threads: any, with or without a device.
 */
GESSO_API size_t gesso_format_size(gesso_format format, uint32_t width, uint32_t height,
                                   uint32_t layers);

/**
 * Returns what the device can do with a format.
 *
 * It is all zero if the device lacks the format or there is no device, and no error is reported.
 *
 * Threads: any.
 */
GESSO_API gesso_format_features gesso_format_query(gesso_format format);

#endif
