/* PNG: what its chunks (png.c) say about its rows (png_rows.c). */
#ifndef GSO_IMAGE_PNG_H
#define GSO_IMAGE_PNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GSO_PNG_PALETTE_SIZE = 256 };

typedef struct gso_png_pixels {
    uint32_t channels, depth;
    /* Each RGBA8 colour of one channel of up to 8 bits, whether that is an index or a grey. */
    uint8_t palette[GSO_PNG_PALETTE_SIZE][4];
    bool indexed, keyed;
    uint32_t key[3]; /* the grey or colour that is transparent */
} gso_png_pixels;

/* With no filter byte. */
size_t gso_png_row_bytes(const gso_png_pixels *pixels, size_t width);

/* `coded` is a filter's number and then `size` bytes. False if there is no such filter. */
bool gso_png_unfilter(const gso_png_pixels *pixels, uint8_t *row, const uint8_t *coded,
                      const uint8_t *above, size_t size);

/* Writes `width` texels of RGBA8 or RGBA16, `step` bytes apart. It reads one byte past `row`. */
void gso_png_expand(const gso_png_pixels *pixels, uint8_t *to, size_t step, const uint8_t *row,
                    size_t width);

#endif
