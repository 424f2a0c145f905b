/*
 * One row of a PNG file, from filtered bytes to RGBA. The inline functions are called with
 * constants, which unrolls their inner loops and keeps a pixel's channels in registers.
 */
#include "asset/image/png.h"

#include <string.h>

enum { NONE, SUB, UP, AVERAGE, PAETH };
enum { MOST_PIXEL_BYTES = 8, RGBA = 4, ALPHA = 3 };

typedef struct filtered_row {
    uint8_t *row;
    const uint8_t *coded, *above;
    size_t size;
} filtered_row;

size_t gso_png_row_bytes(const gso_png_pixels *pixels, size_t width) {
    return (width * pixels->channels * pixels->depth + 7) / 8;
}

/*
 * Whichever is nearest to left + up - corner. That is the lesser or greater of left and up if the
 * corner is far enough to the other side, and so it needs no branch.
 */
static inline int paeth(int left, int up, int corner) {
    int low = left < up ? left : up;
    int high = left < up ? up : left;
    int lean = 3 * corner - up - left;
    int nearest = lean >= high ? low : corner;
    return lean <= low ? high : nearest;
}

static inline void add_predictions(filtered_row of, int filter, size_t pixel_bytes) {
    int left[MOST_PIXEL_BYTES] = {0};
    int corner[MOST_PIXEL_BYTES] = {0};
    for (size_t at = 0; at < of.size; at += pixel_bytes) {
        for (size_t i = 0; i < pixel_bytes; i++) {
            int up = of.above[at + i];
            int predicted = filter == SUB       ? left[i]
                            : filter == AVERAGE ? (left[i] + up) >> 1
                                                : paeth(left[i], up, corner[i]);
            left[i] = (of.coded[at + i] + predicted) & UINT8_MAX;
            corner[i] = up;
            of.row[at + i] = (uint8_t)left[i];
        }
    }
}

static inline void undo_filter(filtered_row of, int filter, size_t pixel_bytes) {
    if (filter == SUB) {
        add_predictions(of, SUB, pixel_bytes);
    } else if (filter == AVERAGE) {
        add_predictions(of, AVERAGE, pixel_bytes);
    } else {
        add_predictions(of, PAETH, pixel_bytes);
    }
}

static void undo_filter_from_left(filtered_row of, int filter, size_t pixel_bytes) {
    switch (pixel_bytes) {
    case 1:
        undo_filter(of, filter, 1);
        break;
    case 2:
        undo_filter(of, filter, 2);
        break;
    case 3:
        undo_filter(of, filter, 3);
        break;
    case 4:
        undo_filter(of, filter, 4);
        break;
    case 6:
        undo_filter(of, filter, 6);
        break;
    default:
        undo_filter(of, filter, MOST_PIXEL_BYTES);
        break;
    }
}

bool gso_png_unfilter(const gso_png_pixels *pixels, uint8_t *row, const uint8_t *coded,
                      const uint8_t *above, size_t size) {
    int filter = *coded++;
    if (filter == NONE) {
        memcpy(row, coded, size);
    } else if (filter == UP) {
        for (size_t at = 0; at < size; at++) {
            row[at] = (uint8_t)(coded[at] + above[at]);
        }
    } else if (filter <= PAETH) {
        undo_filter_from_left((filtered_row){row, coded, above, size}, filter,
                              gso_png_row_bytes(pixels, 1));
    }
    return filter <= PAETH;
}

typedef struct expansion {
    const gso_png_pixels *pixels;
    uint8_t *to;
    size_t step;
    const uint8_t *row;
    size_t width;
} expansion;

static inline void look_up(expansion of, size_t depth) {
    for (size_t x = 0; x < of.width; x++) {
        size_t bit = x * depth;
        size_t index = (size_t)of.row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1);
        memcpy(of.to + x * of.step, of.pixels->palette[index], RGBA);
    }
}

/* Four bytes move at once, and alpha then replaces the next pixel's red. */
static void add_alpha(expansion of) {
    uint32_t opaque = 0;
    memcpy(&opaque, (const uint8_t[RGBA]){[ALPHA] = UINT8_MAX}, RGBA);
    for (size_t x = 0; x < of.width; x++) {
        uint32_t texel = 0;
        memcpy(&texel, of.row + 3 * x, RGBA);
        texel |= opaque;
        memcpy(of.to + x * of.step, &texel, RGBA);
    }
}

/* With no look-up, this takes many pixels at once. */
static void spread_grey(expansion of) {
    for (size_t x = 0; x < of.width; x++) {
        uint8_t grey = of.row[x];
        uint8_t *texel = of.to + x * RGBA;
        texel[0] = texel[1] = texel[2] = grey;
        texel[ALPHA] = UINT8_MAX;
    }
}

static inline void widen(expansion of, size_t channels, size_t bytes) {
    const size_t colours = channels < 3 ? 1 : 3;
    const bool keyed = of.pixels->keyed;
    for (size_t x = 0; x < of.width; x++) {
        const uint8_t *pixel = of.row + x * channels * bytes;
        bool clear = keyed;
        for (size_t i = 0; i < RGBA; i++) {
            size_t channel = i == ALPHA ? colours : i % colours;
            uint16_t value = clear ? 0 : UINT16_MAX;
            if (channel < channels) {
                const uint8_t *sample = pixel + channel * bytes;
                value = (uint16_t)(bytes == 2 ? sample[0] << 8 | sample[1] : sample[0]);
                clear = clear && value == of.pixels->key[i % colours];
            }
            if (bytes == 2) {
                memcpy(of.to + x * of.step + 2 * i, &value, 2);
            } else {
                of.to[x * of.step + i] = (uint8_t)value;
            }
        }
    }
}

static inline void widen_channels(expansion of, size_t bytes) {
    switch (of.pixels->channels) {
    case 1:
        widen(of, 1, bytes);
        break;
    case 2:
        widen(of, 2, bytes);
        break;
    case 3:
        widen(of, 3, bytes);
        break;
    default:
        widen(of, RGBA, bytes);
        break;
    }
}

void gso_png_expand(const gso_png_pixels *pixels, uint8_t *to, size_t step, const uint8_t *row,
                    size_t width) {
    expansion of = {pixels, to, step, row, width};
    if (pixels->depth == 16) {
        widen_channels(of, 2);
    } else if (pixels->depth < 8) {
        look_up(of, pixels->depth);
    } else if (pixels->channels == 1 && !pixels->indexed && !pixels->keyed && step == RGBA) {
        spread_grey(of);
    } else if (pixels->channels == 1) {
        look_up(of, 8);
    } else if (pixels->channels == 3 && !pixels->keyed) {
        add_alpha(of);
    } else if (pixels->channels == RGBA && step == RGBA) {
        memcpy(to, row, width * RGBA);
    } else {
        widen_channels(of, 1);
    }
}
