#include "blocks.h"

#include <string.h>

/* A void-extent block is one colour, whatever its footprint. */
static void make_astc_block(uint32_t variant, known_block *block) {
    static const uint8_t void_extent[8] = {0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF};
    const uint32_t color[4] = {250 - 50 * variant, 20 + 40 * variant, 128, 255 - 30 * variant};
    memcpy(block->bytes, void_extent, sizeof void_extent);
    for (uint32_t c = 0; c < 4; c++) {
        put_bits(block->bytes, 64 + 16 * c, 16, color[c] * 257);
        for (int i = 0; i < MAX_BLOCK_TEXELS; i++) {
            block->texels[i].channel[c] = color[c] / 255.0;
        }
    }
    block->tolerance = 1.0 / 255;
}

static void decode_block_srgb(known_block *block) {
    for (int i = 0; i < MAX_BLOCK_TEXELS; i++) {
        for (int c = 0; c < 3; c++) {
            block->texels[i].channel[c] = decode_srgb(block->texels[i].channel[c]);
        }
    }
    /* The curve is at most this steep. */
    block->tolerance *= 2.4 / 1.055;
}

void make_known_block(gesso_format format, uint32_t variant, known_block *block) {
    memset(block->bytes, 0, sizeof block->bytes);
    for (int i = 0; i < MAX_BLOCK_TEXELS; i++) {
        block->texels[i] = (texel){{0, 0, 0, 1}};
    }
    if (format >= GESSO_FORMAT_ASTC_4X4) {
        make_astc_block(variant, block);
    } else if (format >= GESSO_FORMAT_ETC2_RGB8) {
        make_etc_block(format, variant, block);
    } else {
        make_bc_block(format, variant, block);
    }
    if (gesso_format_describe(format)->srgb) {
        decode_block_srgb(block);
    }
}
