/* Converts texels of any uncompressed format to one that PNG has. */
#include "asset/image/coding.h"

#include <math.h>
#include <string.h>

enum { SHARED_MANTISSA_BITS = 9, SMALL_EXPONENT_BITS = 5, SMALL_EXPONENT_BIAS = 15 };

gesso_format gso_png_format(const gso_coding *coding) {
    const gso_field *fields = coding->fields[0];
    bool deep = fields[0].bits > 8;
    if (fields[1].bits == 0 && fields[3].bits == 0) {
        return deep ? GESSO_FORMAT_R16 : GESSO_FORMAT_R8;
    }
    return deep ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8;
}

/* A half, or a float of 10 or 11 bits, which has no sign. */
static double small_float(uint32_t word, uint32_t bits) {
    enum { HALF_BITS = 16, INFINITE = (1 << SMALL_EXPONENT_BITS) - 1 };
    uint32_t mantissa_bits = bits - SMALL_EXPONENT_BITS - (bits == HALF_BITS);
    uint32_t mantissa = word & ((1U << mantissa_bits) - 1);
    uint32_t exponent = word >> mantissa_bits & INFINITE;
    if (exponent == INFINITE && mantissa) {
        return NAN;
    }
    uint64_t scaled =
        exponent ? (uint64_t)(mantissa | 1U << mantissa_bits) << (exponent - 1) : mantissa;
    double size = (double)scaled / (double)(1U << (mantissa_bits + SMALL_EXPONENT_BIAS - 1));
    return word >> (HALF_BITS - 1) ? -size : size;
}

static double float_field(const uint8_t *texel, gso_field field) {
    uint32_t word = (uint32_t)gso_read_field(texel, field, 0);
    if (field.bits == SHARED_MANTISSA_BITS) {
        uint64_t scaled = (uint64_t)word << (texel[3] >> (8 - SMALL_EXPONENT_BITS));
        return (double)scaled / (1 << (SMALL_EXPONENT_BIAS + SHARED_MANTISSA_BITS));
    }
    if (field.bits < 32) {
        return small_float(word, field.bits);
    }
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* From 0 to 1, unless it is a float. An absent colour is wherever the format's 0 would be. */
static double channel(const gso_coding *coding, const uint8_t *texel, gso_field field) {
    bool is_signed = coding->type == GESSO_TYPE_SNORM || coding->type == GESSO_TYPE_SINT;
    if (field.bits == 0) {
        return field.one ? 1 : is_signed / 2.0;
    }
    if (coding->type == GESSO_TYPE_FLOAT) {
        return float_field(texel, field);
    }
    double value = (double)gso_read_field(texel, field, 0);
    double count = (double)(INT64_C(1) << field.bits);
    if (coding->type == GESSO_TYPE_SNORM) {
        return value / (count - 2) + 0.5;
    }
    return (is_signed ? value + count / 2 : value) / (count - 1);
}

void gso_convert_for_png(const gso_coding *coding, const uint8_t *texels, size_t count, void *to) {
    const gesso_format_info *info = gesso_format_describe(gso_png_format(coding));
    const size_t channels = gso_channel_count(info);
    const bool deep = info->block_bytes > channels;
    const double white = deep ? UINT16_MAX : UINT8_MAX;
    for (size_t at = 0; at < count * channels; texels += coding->unit_bytes) {
        for (size_t i = 0; i < channels; i++, at++) {
            double value = channel(coding, texels, coding->fields[0][i]);
            value = value > 1 ? 1 : value;
            uint16_t level = value > 0 ? (uint16_t)lround(value * white) : 0;
            if (deep) {
                ((uint16_t *)to)[at] = level;
            } else {
                ((uint8_t *)to)[at] = (uint8_t)level;
            }
        }
    }
}
