/* ETC2 and EAC. Each part is one big-endian word, and numbers its texels column by column. */
#include "blocks.h"

enum { TEXELS = 16 };

static void put_word(uint8_t *bytes, uint64_t word) {
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(word >> (56 - 8 * i));
    }
}

static texel *texel_at(known_block *block, uint32_t number) {
    return &block->texels[number % 4 * 4 + number / 4];
}

/* Differential mode with table 3, and a right half three steps brighter than the left. */
static void put_colors(known_block *block, uint32_t at, uint32_t variant, bool cut_out) {
    enum { DELTA = 3, TABLE = 3, CLEAR_INDEX = 2 };
    static const int modifiers[2][4] = {{13, 42, -13, -42}, {0, 42, 0, -42}};
    const uint32_t base[3] = {22 - 4 * variant, 6 + 3 * variant, 14};
    uint64_t word = (uint64_t)(TABLE << 5 | TABLE << 2 | (cut_out ? 0 : 2)) << 32;
    for (uint32_t c = 0; c < 3; c++) {
        word |= (uint64_t)(base[c] << 3 | DELTA) << (56 - 8 * c);
    }
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t index = (i + 3 * (i / 4) + variant) % 4;
        word |= (uint64_t)(index / 2) << (16 + i) | (uint64_t)(index % 2) << i;
        for (uint32_t c = 0; c < 3; c++) {
            int five_bits = (int)base[c] + (i < 8 ? 0 : DELTA);
            int eight_bits = five_bits << 3 | five_bits >> 2;
            texel_at(block, i)->channel[c] = (eight_bits + modifiers[cut_out][index]) / 255.0;
        }
        if (cut_out && index == CLEAR_INDEX) {
            *texel_at(block, i) = (texel){{0, 0, 0, 0}};
        }
    }
    put_word(block->bytes + at, word);
}

/* Table 0. Alpha has eight bits, and red and green have eleven. */
static void put_eac(known_block *block, uint32_t at, int channel, uint32_t variant, bool snorm) {
    enum { MULTIPLIER = 4 };
    static const int modifiers[8] = {-3, -6, -9, -15, 2, 5, 8, 14};
    int base = (snorm ? -40 : 70) + 20 * (int)variant + 5 * channel;
    uint64_t word = (uint64_t)(uint8_t)base << 56 | (uint64_t)MULTIPLIER << 52;
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t index = (i + i / 8 + variant + 3 * (uint32_t)channel) % 8;
        int value = base + modifiers[index] * MULTIPLIER;
        double wide = snorm ? value * 8 / 1023.0 : (value * 8 + 4) / 2047.0;
        word |= (uint64_t)index << (45 - 3 * i);
        texel_at(block, i)->channel[channel] = channel == 3 ? value / 255.0 : wide;
    }
    put_word(block->bytes + at, word);
}

void make_etc_block(gesso_format format, uint32_t variant, known_block *block) {
    block->tolerance = 0.5 / 255;
    if (format <= GESSO_FORMAT_ETC2_RGB8_SRGB) {
        put_colors(block, 0, variant, false);
    } else if (format <= GESSO_FORMAT_ETC2_RGB8A1_SRGB) {
        put_colors(block, 0, variant, variant % 2 == 1);
    } else if (format <= GESSO_FORMAT_ETC2_RGBA8_SRGB) {
        put_colors(block, 8, variant, false);
        put_eac(block, 0, 3, variant, false);
    } else if (format <= GESSO_FORMAT_EAC_R11_SNORM) {
        put_eac(block, 0, 0, variant, format == GESSO_FORMAT_EAC_R11_SNORM);
    } else {
        put_eac(block, 0, 0, variant, format == GESSO_FORMAT_EAC_RG11_SNORM);
        put_eac(block, 8, 1, variant, format == GESSO_FORMAT_EAC_RG11_SNORM);
    }
}
