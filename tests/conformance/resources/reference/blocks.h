/* Compressed blocks made by hand, with the colours that each format's specification gives them. */
#ifndef REFERENCE_BLOCKS_H
#define REFERENCE_BLOCKS_H

#include "texel.h"

enum { BLOCK_VARIANTS = 5, MAX_BLOCK_BYTES = 16, MAX_BLOCK_TEXELS = 12 * 12 };

typedef struct known_block {
    uint8_t bytes[MAX_BLOCK_BYTES];
    texel texels[MAX_BLOCK_TEXELS]; /* row by row, with sRGB decoded */
    double tolerance;               /* how far decoders may differ from them */
} known_block;

/* Each variant below BLOCK_VARIANTS has colours of its own. */
void make_known_block(gesso_format format, uint32_t variant, known_block *block);

/* The families. Each fills in a block of opaque black, and leaves sRGB encoded. */
void make_bc_block(gesso_format format, uint32_t variant, known_block *block);
void make_etc_block(gesso_format format, uint32_t variant, known_block *block);

#endif
