#include "texel.h"

#include <math.h>
#include <string.h>

/* clang-format off */
#define ONE(type, n) {GESSO_TYPE_##type, (n) / 8, {n}, {0}, false}
#define TWO(type, n) {GESSO_TYPE_##type, (n) / 4, {n, n}, {0, n}, false}
#define FOUR(type, n) {GESSO_TYPE_##type, (n) / 2, {n, n, n, n}, {0, n, 2 * (n), 3 * (n)}, false}
/* clang-format on */

enum { SMALL_EXPONENT_BITS = 5, SMALL_EXPONENT_BIAS = 15, SHARED_EXPONENT_OFFSET = 27 };

static const texel_layout layouts[GESSO_FORMAT_COUNT] = {
    [GESSO_FORMAT_R8] = ONE(UNORM, 8),
    [GESSO_FORMAT_R8_SNORM] = ONE(SNORM, 8),
    [GESSO_FORMAT_R8_UINT] = ONE(UINT, 8),
    [GESSO_FORMAT_R8_SINT] = ONE(SINT, 8),
    [GESSO_FORMAT_RG8] = TWO(UNORM, 8),
    [GESSO_FORMAT_RG8_SNORM] = TWO(SNORM, 8),
    [GESSO_FORMAT_RG8_UINT] = TWO(UINT, 8),
    [GESSO_FORMAT_RG8_SINT] = TWO(SINT, 8),
    [GESSO_FORMAT_RGBA8] = FOUR(UNORM, 8),
    [GESSO_FORMAT_RGBA8_SNORM] = FOUR(SNORM, 8),
    [GESSO_FORMAT_RGBA8_UINT] = FOUR(UINT, 8),
    [GESSO_FORMAT_RGBA8_SINT] = FOUR(SINT, 8),
    [GESSO_FORMAT_R16] = ONE(UNORM, 16),
    [GESSO_FORMAT_R16_SNORM] = ONE(SNORM, 16),
    [GESSO_FORMAT_R16_UINT] = ONE(UINT, 16),
    [GESSO_FORMAT_R16_SINT] = ONE(SINT, 16),
    [GESSO_FORMAT_R16F] = ONE(FLOAT, 16),
    [GESSO_FORMAT_RG16] = TWO(UNORM, 16),
    [GESSO_FORMAT_RG16_SNORM] = TWO(SNORM, 16),
    [GESSO_FORMAT_RG16_UINT] = TWO(UINT, 16),
    [GESSO_FORMAT_RG16_SINT] = TWO(SINT, 16),
    [GESSO_FORMAT_RG16F] = TWO(FLOAT, 16),
    [GESSO_FORMAT_RGBA16] = FOUR(UNORM, 16),
    [GESSO_FORMAT_RGBA16_SNORM] = FOUR(SNORM, 16),
    [GESSO_FORMAT_RGBA16_UINT] = FOUR(UINT, 16),
    [GESSO_FORMAT_RGBA16_SINT] = FOUR(SINT, 16),
    [GESSO_FORMAT_RGBA16F] = FOUR(FLOAT, 16),
    [GESSO_FORMAT_R32_UINT] = ONE(UINT, 32),
    [GESSO_FORMAT_R32_SINT] = ONE(SINT, 32),
    [GESSO_FORMAT_R32F] = ONE(FLOAT, 32),
    [GESSO_FORMAT_RG32_UINT] = TWO(UINT, 32),
    [GESSO_FORMAT_RG32_SINT] = TWO(SINT, 32),
    [GESSO_FORMAT_RG32F] = TWO(FLOAT, 32),
    [GESSO_FORMAT_RGBA32_UINT] = FOUR(UINT, 32),
    [GESSO_FORMAT_RGBA32_SINT] = FOUR(SINT, 32),
    [GESSO_FORMAT_RGBA32F] = FOUR(FLOAT, 32),
    [GESSO_FORMAT_RGBA8_SRGB] = {GESSO_TYPE_UNORM, 4, {8, 8, 8, 8}, {0, 8, 16, 24}, true},
    [GESSO_FORMAT_BGRA8] = {GESSO_TYPE_UNORM, 4, {8, 8, 8, 8}, {16, 8, 0, 24}, false},
    [GESSO_FORMAT_BGRA8_SRGB] = {GESSO_TYPE_UNORM, 4, {8, 8, 8, 8}, {16, 8, 0, 24}, true},
    [GESSO_FORMAT_RGB10A2] = {GESSO_TYPE_UNORM, 4, {10, 10, 10, 2}, {0, 10, 20, 30}, false},
    [GESSO_FORMAT_R11G11B10F] = {GESSO_TYPE_FLOAT, 4, {11, 11, 10}, {0, 11, 22}, false},
    [GESSO_FORMAT_RGB9E5] = {GESSO_TYPE_FLOAT, 4, {9, 9, 9}, {0, 9, 18}, false},
    [GESSO_FORMAT_R3G3B2] = {GESSO_TYPE_UNORM, 1, {3, 3, 2}, {5, 2, 0}, false},
    [GESSO_FORMAT_R5G6B5] = {GESSO_TYPE_UNORM, 2, {5, 6, 5}, {11, 5, 0}, false},
    [GESSO_FORMAT_A4R4G4B4] = {GESSO_TYPE_UNORM, 2, {4, 4, 4, 4}, {8, 4, 0, 12}, false},
    [GESSO_FORMAT_A1R5G5B5] = {GESSO_TYPE_UNORM, 2, {5, 5, 5, 1}, {10, 5, 0, 15}, false},
    [GESSO_FORMAT_R8G8B8] = {GESSO_TYPE_UNORM, 3, {8, 8, 8}, {16, 8, 0}, false},
    [GESSO_FORMAT_A8] = {GESSO_TYPE_UNORM, 1, {0, 0, 0, 8}, {0}, false},
};

const texel_layout *texel_layout_of(gesso_format format) {
    return &layouts[format];
}

gesso_format widest_format(gesso_format_type type) {
    if (type == GESSO_TYPE_UINT) {
        return GESSO_FORMAT_RGBA32_UINT;
    }
    return type == GESSO_TYPE_SINT ? GESSO_FORMAT_RGBA32_SINT : GESSO_FORMAT_RGBA32F;
}

uint32_t get_bits(const uint8_t *bytes, uint32_t offset, uint32_t count) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bit = offset + i;
        value |= (((uint32_t)bytes[bit / 8] >> (bit % 8)) & 1U) << i;
    }
    return value;
}

void put_bits(uint8_t *bytes, uint32_t offset, uint32_t count, uint32_t value) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bit = offset + i;
        uint32_t others = bytes[bit / 8] & ~(1U << (bit % 8));
        bytes[bit / 8] = (uint8_t)(others | (((value >> i) & 1U) << (bit % 8)));
    }
}

double decode_srgb(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

/* A finite float with no sign and five bits of exponent. */
static double decode_small_float(uint32_t value, int fraction_bits) {
    uint32_t one = 1U << fraction_bits;
    int exponent = (int)(value >> fraction_bits);
    uint32_t mantissa = exponent == 0 ? 2 * (value % one) : one + value % one;
    return ldexp(mantissa, exponent - SMALL_EXPONENT_BIAS - fraction_bits);
}

double decode_half(uint32_t half) {
    double size = decode_small_float(half & 0x7FFFU, 10);
    return half & 0x8000U ? -size : size;
}

static int fraction_bits_of(uint32_t bits) {
    if (bits == 32) {
        return 23;
    }
    if (bits == 16) {
        return 10;
    }
    return bits == 11 ? 6 : 5;
}

static double decode_float(uint32_t value, uint32_t bits) {
    if (bits == 32) {
        float single;
        memcpy(&single, &value, sizeof single);
        return single;
    }
    return bits == 16 ? decode_half(value) : decode_small_float(value, fraction_bits_of(bits));
}

static double decode_channel(gesso_format_type type, uint32_t value, uint32_t bits) {
    double range = ldexp(1, (int)bits);
    double with_sign = value < range / 2 ? value : value - range;
    switch (type) {
    case GESSO_TYPE_UNORM:
        return value / (range - 1);
    case GESSO_TYPE_SNORM:
        return fmax(with_sign / (range / 2 - 1), -1);
    case GESSO_TYPE_FLOAT:
        return decode_float(value, bits);
    case GESSO_TYPE_SINT:
        return with_sign;
    default:
        return value;
    }
}

texel texel_decode(gesso_format format, const uint8_t *bytes) {
    const texel_layout *layout = &layouts[format];
    texel result = {{0, 0, 0, 1}};
    for (int c = 0; c < 4; c++) {
        if (layout->bits[c] == 0) {
            continue;
        }
        uint32_t value = get_bits(bytes, layout->offset[c], layout->bits[c]);
        if (format == GESSO_FORMAT_RGB9E5) {
            int exponent = (int)get_bits(bytes, SHARED_EXPONENT_OFFSET, SMALL_EXPONENT_BITS);
            result.channel[c] = ldexp(value, exponent - SMALL_EXPONENT_BIAS - 9);
        } else {
            double stored = decode_channel(layout->type, value, layout->bits[c]);
            result.channel[c] = layout->srgb && c < 3 ? decode_srgb(stored) : stored;
        }
    }
    return result;
}

static double float_step(double value, int fraction_bits) {
    int exponent = 0;
    frexp(fmax(fabs(value), ldexp(1, 1 - SMALL_EXPONENT_BIAS)), &exponent);
    return ldexp(1, exponent - 1 - fraction_bits);
}

/* The slope of the sRGB curve at a linear value. */
static double srgb_slope(double linear) {
    return fmax(1 / 12.92, 2.4 / 1.055 * pow(fmax(linear, 0), 1.4 / 2.4));
}

double texel_step(gesso_format format, texel value, int channel) {
    const texel_layout *layout = &layouts[format];
    int bits = layout->bits[channel];
    if (bits == 0) {
        return 0;
    }
    if (format == GESSO_FORMAT_RGB9E5) {
        return float_step(fmax(value.channel[0], fmax(value.channel[1], value.channel[2])), 8);
    }
    if (layout->srgb && channel < 3) {
        return srgb_slope(value.channel[channel]) / 255;
    }
    switch (layout->type) {
    case GESSO_TYPE_UNORM:
        return 1 / (ldexp(1, bits) - 1);
    case GESSO_TYPE_SNORM:
        return 1 / (ldexp(1, bits - 1) - 1);
    case GESSO_TYPE_FLOAT:
        return float_step(value.channel[channel], fraction_bits_of((uint32_t)bits));
    default:
        return 1;
    }
}

void fill_noise(void *data, size_t size, uint32_t seed) {
    uint8_t *bytes = data;
    uint64_t state = (seed + 1ULL) * 0x9E3779B97F4A7C15ULL;
    for (size_t i = 0; i < size; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        bytes[i] = (uint8_t)(state >> 56);
    }
}

/* Leaves an exponent one of the four that give values from 1/4 up to 4. */
static void tame_exponent(uint8_t *bytes, uint32_t offset, uint32_t count) {
    uint32_t bias = (1U << (count - 1)) - 1;
    put_bits(bytes, offset, count, bias - 2 + get_bits(bytes, offset, 2));
}

static void tame_floats(gesso_format format, uint8_t *bytes) {
    const texel_layout *layout = &layouts[format];
    if (format == GESSO_FORMAT_RGB9E5) {
        tame_exponent(bytes, SHARED_EXPONENT_OFFSET, SMALL_EXPONENT_BITS);
        return;
    }
    for (int c = 0; c < 4 && layout->bits[c] != 0; c++) {
        uint32_t offset = layout->offset[c] + (uint32_t)fraction_bits_of(layout->bits[c]);
        tame_exponent(bytes, offset, layout->bits[c] == 32 ? 8 : SMALL_EXPONENT_BITS);
    }
}

void fill_texels(gesso_format format, uint8_t *bytes, size_t count, uint32_t seed) {
    const texel_layout *layout = &layouts[format];
    fill_noise(bytes, count * layout->bytes, seed);
    for (size_t i = 0; layout->type == GESSO_TYPE_FLOAT && i < count; i++) {
        tame_floats(format, bytes + i * layout->bytes);
    }
}
