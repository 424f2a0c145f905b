/* What the bytes of an uncompressed format mean, worked out apart from the library. */
#ifndef REFERENCE_TEXEL_H
#define REFERENCE_TEXEL_H

#include <gesso/format.h>

/* Red, green, blue and alpha as a shader sees them. A double holds every format's values. */
typedef struct texel {
    double channel[4];
} texel;

typedef struct texel_layout {
    gesso_format_type type;
    uint32_t bytes;    /* 0 for a compressed or depth format */
    uint8_t bits[4];   /* 0 for an absent channel */
    uint8_t offset[4]; /* in bits, from the lowest of the first byte */
    bool srgb;
} texel_layout;

const texel_layout *texel_layout_of(gesso_format format);

/* The RGBA32 format that holds values of a type as a shader does. */
gesso_format widest_format(gesso_format_type type);

texel texel_decode(gesso_format format, const uint8_t *bytes);

/* The distance between neighbouring values of one channel near `value`. */
double texel_step(gesso_format format, texel value, int channel);

/* Fills memory with bytes that depend only on `seed`. */
void fill_noise(void *data, size_t size, uint32_t seed);

/* As fill_noise, but floats are normal and near 1, so that arithmetic on them is well defined. */
void fill_texels(gesso_format format, uint8_t *bytes, size_t count, uint32_t seed);

double decode_srgb(double encoded);
double decode_half(uint32_t half);

uint32_t get_bits(const uint8_t *bytes, uint32_t offset, uint32_t count);
void put_bits(uint8_t *bytes, uint32_t offset, uint32_t count, uint32_t value);

#endif
