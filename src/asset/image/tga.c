/* TGA: whether a file is whole, and the parts of its header that stb_image passes over. */
#include "asset/image/picture.h"

#include <gesso/memory.h>
#include <string.h>

/* Offsets from the start of the file. */
enum {
    ID_BYTES = 0,
    HAS_PALETTE = 1,
    TYPE = 2,
    PALETTE_FIRST = 3,
    PALETTE_COUNT = 5,
    PALETTE_BITS = 7,
    WIDTH = 12,
    HEIGHT = 14,
    BITS = 16,
    DESCRIPTOR = 17,
    HEADER_END = 18
};

enum { TYPE_INDEXED = 1, TYPE_COLOUR = 2, TYPE_GREY = 3, TYPE_RUNS = 8 };
enum { ALPHA_BITS = 0xF, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };

static bool is_texel_size(uint32_t bits) {
    return bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool gso_looks_like_tga(const gso_reader *reader) {
    uint32_t type = gso_read8(reader, TYPE) & ~(uint32_t)TYPE_RUNS;
    uint32_t bits = gso_read8(reader, BITS);
    return gso_read8(reader, HAS_PALETTE) <= 1 && type >= TYPE_INDEXED && type <= TYPE_GREY &&
           (reader->size < HEADER_END || bits == 1 || is_texel_size(bits));
}

/* A packet is a count, then one texel to repeat or that many texels. */
static bool check_runs(const gso_reader *reader, uint64_t at, uint64_t texels,
                       uint64_t texel_bytes) {
    for (uint64_t done = 0; done < texels && at <= reader->size;) {
        uint32_t packet = gso_read8(reader, at);
        uint64_t count = (packet & 127) + 1;
        if (count > texels - done) {
            count = texels - done;
            gso_repaired(reader, "its last run goes past the end of the picture, and is cut");
        }
        at += 1 + (packet & 128 ? 1 : count) * texel_bytes;
        done += count;
    }
    return gso_require(reader, 0, at);
}

/* Version 2 has a footer, which points to an area that says what the fourth channel means. */
static void apply_alpha_type(const gso_reader *reader) {
    static const char SIGNATURE[] = "TRUEVISION-XFILE.";
    enum { FOOTER_BYTES = 26, ALPHA_TYPE = 494, LAST_UNUSED = 1, PREMULTIPLIED = 4 };
    if (reader->size < HEADER_END + FOOTER_BYTES ||
        memcmp(reader->bytes + reader->size - sizeof SIGNATURE, SIGNATURE, sizeof SIGNATURE) != 0) {
        return;
    }
    uint64_t area = gso_read32(reader, reader->size - FOOTER_BYTES);
    if (area == 0 || !gso_holds(reader, area + ALPHA_TYPE, 1)) {
        return;
    }
    gesso_image *image = reader->image;
    uint32_t type = gso_read8(reader, area + ALPHA_TYPE);
    image->premultiplied = type == PREMULTIPLIED;
    for (size_t alpha = 3; type <= LAST_UNUSED && alpha < image->size; alpha += 4) {
        ((uint8_t *)image->data)[alpha] = UINT8_MAX;
    }
}

static bool is_indexed(const gso_reader *reader) {
    return (gso_read8(reader, TYPE) & ~(uint32_t)TYPE_RUNS) == TYPE_INDEXED;
}

static bool check_palette(const gso_reader *reader) {
    if (!is_indexed(reader)) {
        return true;
    }
    if (!gso_read8(reader, HAS_PALETTE)) {
        return gso_damaged(reader, "its palette is missing");
    }
    return gso_read16(reader, PALETTE_FIRST) + gso_read16(reader, PALETTE_COUNT) <= UINT16_MAX ||
           gso_damaged(reader, "its palette ends past entry 65535");
}

static bool has_alpha_bit(const gso_reader *reader) {
    return (gso_read8(reader, TYPE) & ~(uint32_t)TYPE_RUNS) == TYPE_COLOUR &&
           gso_read8(reader, BITS) == 16 && (gso_read8(reader, DESCRIPTOR) & ALPHA_BITS) == 1;
}

/* Each texel has its two bytes as grey and alpha. If no bit is set, it is unused. */
static void unpack_with_alpha_bit(const gesso_image *image) {
    uint8_t *texels = image->data;
    bool used = false;
    for (size_t at = 3; at < image->size; at += 4) {
        used |= texels[at] >> 7;
    }
    for (uint8_t *texel = texels; texel < texels + image->size; texel += 4) {
        uint32_t word = texel[0] | (uint32_t)texel[3] << 8;
        for (uint32_t i = 0; i < 3; i++) {
            texel[i] = (uint8_t)((word >> (10 - 5 * i) & 31) * UINT8_MAX / 31);
        }
        texel[3] = word >> 15 || !used ? UINT8_MAX : 0;
    }
}

/* Black and white, with each row in whole bytes. */
static bool decode_bits(const gso_reader *reader, size_t start, gso_orientation stored) {
    const gesso_image *image = reader->image;
    size_t pitch = (image->width + 7) / 8;
    if (gso_read8(reader, TYPE) != TYPE_GREY) {
        return gso_unsupported(reader, "1-bit TGA with runs or a palette");
    }
    if (!gso_require(reader, start, pitch * image->height) ||
        !gso_take_texel_memory(reader, image->size)) {
        return false;
    }
    uint8_t *texel = image->data;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++, texel += 4) {
            bool white = reader->bytes[start + y * pitch + x / 8] >> (7 - x % 8) & 1;
            memset(texel, white ? UINT8_MAX : 0, 3);
            texel[3] = UINT8_MAX;
        }
    }
    stored.bottom_up = !(gso_read8(reader, DESCRIPTOR) & TOP_DOWN);
    return gso_orient(reader, stored);
}

static size_t entry_bytes(const gso_reader *reader) {
    return (gso_read8(reader, PALETTE_BITS) + 7) / 8;
}

/* stb_image takes every palette to start at entry 0, so the entries before the first are added. */
static bool decode_with_late_palette(const gso_reader *reader, gso_orientation stored) {
    uint32_t first = gso_read16(reader, PALETTE_FIRST);
    uint32_t count = first + gso_read16(reader, PALETTE_COUNT);
    size_t at = HEADER_END + gso_read8(reader, ID_BYTES);
    size_t added = first * entry_bytes(reader);
    uint8_t *plain = gso_reader_allocate(reader, reader->size + added);
    if (!plain) {
        return false;
    }
    memcpy(plain, reader->bytes, at);
    memcpy(plain + at + added, reader->bytes + at, reader->size - at);
    memcpy(plain + PALETTE_FIRST, (const uint8_t[]){0, 0, (uint8_t)count, (uint8_t)(count >> 8)},
           4);
    bool decoded = gso_picture_decode(reader, (gesso_bytes){plain, reader->size + added}, stored);
    gesso_free(plain);
    return decoded;
}

/*
 * stb_image would use any palette, so one that is unused is dropped. It would lose an alpha bit, so
 * such texels pass through it as grey.
 */
static bool decode_texels(const gso_reader *reader, size_t texels_at, gso_orientation stored) {
    if (is_indexed(reader) && gso_read16(reader, PALETTE_FIRST) > 0) {
        return decode_with_late_palette(reader, stored);
    }
    if (is_indexed(reader) || (!gso_read8(reader, HAS_PALETTE) && !has_alpha_bit(reader))) {
        return gso_picture_decode(reader, (gesso_bytes){reader->bytes, reader->size}, stored);
    }
    size_t size = HEADER_END + (reader->size - texels_at);
    uint8_t *plain = gso_reader_allocate_raw(reader, size);
    if (!plain) {
        return false;
    }
    memcpy(plain, reader->bytes, HEADER_END);
    memcpy(plain + HEADER_END, reader->bytes + texels_at, size - HEADER_END);
    plain[ID_BYTES] = plain[HAS_PALETTE] = 0;
    plain[TYPE] |= has_alpha_bit(reader) ? TYPE_GREY : 0;
    bool decoded = gso_picture_decode(reader, (gesso_bytes){plain, size}, stored);
    gesso_free(plain);
    if (decoded && has_alpha_bit(reader)) {
        unpack_with_alpha_bit(reader->image);
    }
    return decoded;
}

bool gso_decode_tga(gso_reader *reader) {
    if (!gso_require(reader, 0, HEADER_END) || !check_palette(reader)) {
        return false;
    }
    uint32_t width = gso_read16(reader, WIDTH);
    uint32_t height = gso_read16(reader, HEIGHT);
    uint64_t texels = (uint64_t)width * height;
    uint64_t texel_bytes = (gso_read8(reader, BITS) + 7) / 8;
    uint32_t entries = gso_read8(reader, HAS_PALETTE) ? gso_read16(reader, PALETTE_COUNT) : 0;
    size_t start = HEADER_END + gso_read8(reader, ID_BYTES) + entries * entry_bytes(reader);

    gso_orientation stored = {.right_to_left = gso_read8(reader, DESCRIPTOR) & RIGHT_TO_LEFT};
    if (!gso_picture_shape(reader, GESSO_FORMAT_RGBA8, width, height)) {
        return false;
    }
    if (gso_read8(reader, BITS) == 1) {
        return decode_bits(reader, start, stored);
    }
    bool decoded =
        (gso_read8(reader, TYPE) & TYPE_RUNS ? check_runs(reader, start, texels, texel_bytes)
                                             : gso_require(reader, start, texels * texel_bytes)) &&
        decode_texels(reader, start, stored);
    if (decoded) {
        apply_alpha_type(reader);
    }
    return decoded;
}
