/* BC1 to BC7. Texels are numbered row by row, and fields count from the lowest bit. */
#include "blocks.h"

#include <math.h>

enum { TEXELS = 16 };

/* Direct3D lets BC1 to BC5 miss by one step and 3% of the distance between the end points. */
static const double palette_tolerance = 1.0 / 255 + 0.03;

/* The eight bytes of colour. With `cut_out` the palette has three colours and a clear one. */
static void put_colors(known_block *block, uint32_t at, uint32_t variant, bool cut_out) {
    static const uint32_t bits[3] = {5, 6, 5};
    static const uint32_t offsets[3] = {11, 5, 0};
    static const double weights[2][4] = {{0, 1, 1.0 / 3, 2.0 / 3}, {0, 1, 0.5, 0}};
    const uint32_t ends[2][3] = {{31 - 3 * variant, 12 * variant, 8}, {2, 60 - 9 * variant, 28}};
    const uint32_t *first = ends[cut_out];
    const uint32_t *second = ends[!cut_out];
    for (uint32_t c = 0; c < 3; c++) {
        put_bits(block->bytes, at + offsets[c], bits[c], first[c]);
        put_bits(block->bytes, at + 16 + offsets[c], bits[c], second[c]);
    }
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t index = (i + 3 * (i / 4) + variant) % 4;
        double weight = weights[cut_out][index];
        put_bits(block->bytes, at + 32 + 2 * i, 2, index);
        for (uint32_t c = 0; c < 3; c++) {
            double mixed = first[c] * (1 - weight) + second[c] * weight;
            block->texels[i].channel[c] = mixed / ((1 << bits[c]) - 1);
        }
        if (cut_out && index == 3) {
            block->texels[i] = (texel){{0, 0, 0, 0}};
        }
    }
}

static void put_explicit_alpha(known_block *block, uint32_t variant) {
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t alpha = (i + variant) % 16;
        put_bits(block->bytes, 4 * i, 4, alpha);
        block->texels[i].channel[3] = alpha / 15.0;
    }
}

/* The eight bytes of one channel, with a palette of eight values. */
static void put_ramp(known_block *block, uint32_t at, int channel, uint32_t variant, bool snorm) {
    int high = (snorm ? 90 : 250) - 10 * (int)variant;
    int low = (snorm ? -30 : 10) + 7 * channel;
    put_bits(block->bytes, at, 8, (uint32_t)high);
    put_bits(block->bytes, at + 8, 8, (uint32_t)low);
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t index = (i + i / 8 + variant + 3 * (uint32_t)channel) % 8;
        double weight = index < 2 ? index : (index - 1) / 7.0;
        put_bits(block->bytes, at + 16 + 3 * i, 3, index);
        block->texels[i].channel[channel] = (high + (low - high) * weight) / (snorm ? 127 : 255);
    }
}

/* Gives texel i the index i, for BC6H and BC7. The first index has no top bit. */
static void put_rising_indices(known_block *block) {
    for (uint32_t i = 1; i < TEXELS; i++) {
        put_bits(block->bytes, 64 + 4 * i, 4, i);
    }
}

static int interpolate(int first, int second, int index) {
    int weight = (int)lround(index * 64 / 15.0);
    return (first * (64 - weight) + second * weight + 32) / 64;
}

/* Mode 11: one region, with end points of ten bits. A signed block has negative green. */
static void put_bc6h(known_block *block, uint32_t variant, bool is_signed) {
    int scale = is_signed ? 2 : 1;
    put_bits(block->bytes, 0, 5, 3);
    put_rising_indices(block);
    for (uint32_t c = 0; c < 3; c++) {
        int sign = is_signed && c == 1 ? -1 : 1;
        int first = (430 + 10 * (int)(variant + c)) / scale;
        int second = (524 - 30 * (int)c) / scale;
        put_bits(block->bytes, 5 + 10 * c, 10, (uint32_t)(sign * first));
        put_bits(block->bytes, 35 + 10 * c, 10, (uint32_t)(sign * second));
        for (int i = 0; i < TEXELS; i++) {
            int mixed = interpolate(first * 64 + 32, second * 64 + 32, i);
            block->texels[i].channel[c] = sign * decode_half((uint32_t)(mixed * 31 * scale / 64));
        }
    }
    block->tolerance = 1.0 / 512;
}

/* Mode 6: one region, with end points of seven bits, and a lowest bit that only the second sets. */
static void put_bc7(known_block *block, uint32_t variant) {
    put_bits(block->bytes, 0, 7, 1U << 6);
    put_bits(block->bytes, 63, 2, 2);
    put_rising_indices(block);
    for (uint32_t c = 0; c < 4; c++) {
        uint32_t first = 127 - 20 * variant - 9 * c;
        uint32_t second = 5 + 31 * c;
        put_bits(block->bytes, 7 + 14 * c, 7, first);
        put_bits(block->bytes, 14 + 14 * c, 7, second);
        for (int i = 0; i < TEXELS; i++) {
            int mixed = interpolate(2 * (int)first, 2 * (int)second + 1, i);
            block->texels[i].channel[c] = mixed / 255.0;
        }
    }
    block->tolerance = 0.5 / 255;
}

void make_bc_block(gesso_format format, uint32_t variant, known_block *block) {
    block->tolerance = palette_tolerance;
    if (format <= GESSO_FORMAT_BC1_SRGB) {
        put_colors(block, 0, variant, variant % 2 == 1);
    } else if (format <= GESSO_FORMAT_BC2_SRGB) {
        put_colors(block, 64, variant, false);
        put_explicit_alpha(block, variant);
    } else if (format <= GESSO_FORMAT_BC3_SRGB) {
        put_colors(block, 64, variant, false);
        put_ramp(block, 0, 3, variant, false);
    } else if (format <= GESSO_FORMAT_BC4_SNORM) {
        put_ramp(block, 0, 0, variant, format == GESSO_FORMAT_BC4_SNORM);
    } else if (format <= GESSO_FORMAT_BC5_SNORM) {
        put_ramp(block, 0, 0, variant, format == GESSO_FORMAT_BC5_SNORM);
        put_ramp(block, 64, 1, variant, format == GESSO_FORMAT_BC5_SNORM);
    } else if (format <= GESSO_FORMAT_BC6H_SFLOAT) {
        put_bc6h(block, variant, format == GESSO_FORMAT_BC6H_SFLOAT);
    } else {
        put_bc7(block, variant);
    }
}
