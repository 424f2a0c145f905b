#include "asset/image/orient.h"

#include <gesso/memory.h>
#include <string.h>

/* Columns are turned into rows a strip at a time, so that both sides stay in the cache. */
enum { STRIP = 32, CHUNK_BYTES = 256 };

static inline void exchange(uint8_t *one, uint8_t *other, size_t size) {
    uint8_t kept[CHUNK_BYTES];
    memcpy(kept, one, size);
    memcpy(one, other, size);
    memcpy(other, kept, size);
}

/* Reverses the order of `count` items of `size` bytes. */
static void reverse(uint8_t *items, size_t count, size_t size) {
    uint8_t *last = items + (count - 1) * size;
    if (size == 4) {
        for (; items < last; items += 4, last -= 4) {
            exchange(items, last, 4);
        }
    }
    for (; items < last; items += size, last -= size) {
        for (size_t at = 0; at < size; at += CHUNK_BYTES) {
            exchange(items + at, last + at, size - at < CHUNK_BYTES ? size - at : CHUNK_BYTES);
        }
    }
}

static void flip_level(const gesso_image *image, const gso_level *level, gso_orientation stored) {
    uint8_t *texels = (uint8_t *)image->data + level->offset;
    size_t row_bytes = level->layer_bytes / level->height;
    for (size_t row = 0; stored.right_to_left && row < (size_t)level->height * level->layers;
         row++) {
        reverse(texels + row * row_bytes, level->width, row_bytes / level->width);
    }
    for (size_t layer = 0; stored.bottom_up && layer < level->layers; layer++) {
        reverse(texels + layer * level->layer_bytes, level->height, row_bytes);
    }
    if (stored.back_to_front && image->kind == GESSO_TEXTURE_3D) {
        reverse(texels, level->layers, level->layer_bytes);
    }
}

/* Makes a row of texels that lie `step` apart. Those of four bytes are written four at a time. */
static inline void gather(uint8_t *row, const uint8_t *first, ptrdiff_t step, size_t count,
                          size_t texel_bytes) {
    size_t done = 0;
    for (; texel_bytes == 4 && done + 4 <= count; done += 4) {
        uint32_t four[4];
        for (size_t i = 0; i < 4; i++) {
            memcpy(&four[i], first + (ptrdiff_t)(done + i) * step, 4);
        }
        memcpy(row + 4 * done, four, sizeof four);
    }
    for (; done < count; done++) {
        memcpy(row + done * texel_bytes, first + (ptrdiff_t)done * step, texel_bytes);
    }
}

static void turn_strip(const gesso_image *image, uint8_t *turned, gso_strip strip,
                       gso_orientation stored) {
    const size_t texel_bytes = gesso_format_describe(image->format)->block_bytes;
    const size_t width = image->width;
    const size_t height = image->height;
    const uint8_t *start = strip.rows + (stored.bottom_up ? (strip.count - 1) * strip.pitch : 0);
    const ptrdiff_t step = stored.bottom_up ? -(ptrdiff_t)strip.pitch : (ptrdiff_t)strip.pitch;
    const size_t column = stored.bottom_up ? height - strip.first - strip.count : strip.first;
    for (size_t x = 0; x < width; x++) {
        size_t row = stored.right_to_left ? width - 1 - x : x;
        gather(turned + (row * height + column) * texel_bytes, start + x * texel_bytes, step,
               strip.count, texel_bytes);
    }
}

void gso_place_strip(const gesso_image *image, uint8_t *upright, gso_strip strip,
                     gso_orientation stored) {
    if (stored.sideways) {
        turn_strip(image, upright, strip, stored);
        return;
    }
    const size_t texel_bytes = gesso_format_describe(image->format)->block_bytes;
    const size_t pitch = image->width * texel_bytes;
    const uint8_t *start = strip.rows + (stored.right_to_left ? pitch - texel_bytes : 0);
    const ptrdiff_t step = stored.right_to_left ? -(ptrdiff_t)texel_bytes : (ptrdiff_t)texel_bytes;
    for (size_t i = 0; i < strip.count; i++) {
        size_t y = stored.bottom_up ? image->height - 1 - strip.first - i : strip.first + i;
        gather(upright + y * pitch, start + i * strip.pitch, step, image->width, texel_bytes);
    }
}

void gso_exchange_sides(gesso_image *image) {
    uint32_t width = image->height;
    image->height = image->width;
    image->width = width;
}

static bool turn(const gso_reader *reader, gso_orientation stored) {
    gesso_image *image = reader->image;
    uint8_t *turned = gso_reader_allocate_raw(reader, image->size);
    if (!turned) {
        return false;
    }
    const uint8_t *rows = image->data;
    size_t pitch = image->size / image->height;
    for (size_t first = 0; first < image->height; first += STRIP) {
        size_t count = image->height - first < STRIP ? image->height - first : STRIP;
        turn_strip(image, turned, (gso_strip){rows + first * pitch, first, count, pitch}, stored);
    }
    gesso_free(image->data);
    image->data = turned;
    gso_exchange_sides(image);
    return true;
}

bool gso_orient(const gso_reader *reader, gso_orientation stored) {
    gesso_image *image = reader->image;
    if (stored.sideways) {
        return turn(reader, stored);
    }
    if (gesso_format_describe(image->format)->block_width > 1) {
        image->bottom_up = stored.bottom_up;
        image->right_to_left = stored.right_to_left;
        stored.bottom_up = stored.right_to_left = false;
    }
    for (uint32_t i = 0; i < image->mips; i++) {
        gso_level level = gso_image_level(image, i);
        flip_level(image, &level, stored);
    }
    return true;
}

/* A TIFF header, then a directory of tags. */
gso_orientation gso_exif_orientation(const uint8_t *tiff, size_t size) {
    enum { TIFF_MAGIC = 42, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112, TYPE_LONG = 4 };
    static const gso_orientation MEANINGS[9] = {
        [2] = {.right_to_left = true},
        [3] = {.right_to_left = true, .bottom_up = true},
        [4] = {.bottom_up = true},
        [5] = {.sideways = true},
        [6] = {.sideways = true, .bottom_up = true},
        [7] = {.sideways = true, .right_to_left = true, .bottom_up = true},
        [8] = {.sideways = true, .right_to_left = true},
    };
    gso_reader exif = {.bytes = tiff, .size = size, .big_endian = size > 0 && tiff[0] == 'M'};
    uint64_t at = gso_read32(&exif, 4);
    uint32_t entries = gso_read16(&exif, 2) == TIFF_MAGIC ? gso_read16(&exif, at) : 0;
    for (at += 2; entries > 0 && gso_holds(&exif, at, ENTRY_BYTES); at += ENTRY_BYTES, entries--) {
        bool wide = gso_read16(&exif, at + 2) == TYPE_LONG;
        uint32_t value = wide ? gso_read32(&exif, at + 8) : gso_read16(&exif, at + 8);
        if (gso_read16(&exif, at) == ORIENTATION_TAG && value <= 8) {
            return MEANINGS[value];
        }
    }
    return MEANINGS[1];
}
