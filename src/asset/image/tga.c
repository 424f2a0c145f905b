/* TGA: whether a file is whole, and the parts of its header that stb_image passes over. */
#include "asset/image/picture.h"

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

enum { TYPE_INDEXED = 1, TYPE_GREY = 3, TYPE_RUNS = 8, RIGHT_TO_LEFT = 0x10 };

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
        count = count < texels - done ? count : texels - done;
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

static bool check_palette(const gso_reader *reader) {
    bool indexed = (gso_read8(reader, TYPE) & ~(uint32_t)TYPE_RUNS) == TYPE_INDEXED;
    if (!gso_read8(reader, HAS_PALETTE)) {
        return !indexed || gso_damaged(reader, "its palette is missing");
    }
    if (!indexed || gso_read16(reader, PALETTE_FIRST) != 0) {
        return gso_unsupported(reader, "TGA with a palette that is unused or does not start at 0");
    }
    return true;
}

bool gso_decode_tga(gso_reader *reader) {
    if (!gso_require(reader, 0, HEADER_END) || !check_palette(reader)) {
        return false;
    }
    if (gso_read8(reader, BITS) == 1) {
        return gso_unsupported(reader, "1-bit TGA");
    }
    uint32_t width = gso_read16(reader, WIDTH);
    uint32_t height = gso_read16(reader, HEIGHT);
    uint64_t texels = (uint64_t)width * height;
    uint64_t texel_bytes = (gso_read8(reader, BITS) + 7) / 8;
    uint64_t entries = gso_read8(reader, HAS_PALETTE) ? gso_read16(reader, PALETTE_COUNT) : 0;
    uint64_t start = HEADER_END + gso_read8(reader, ID_BYTES) +
                     entries * ((gso_read8(reader, PALETTE_BITS) + 7) / 8);

    gso_orientation stored = {.right_to_left = gso_read8(reader, DESCRIPTOR) & RIGHT_TO_LEFT};
    bool decoded =
        gso_picture_shape(reader, GESSO_FORMAT_RGBA8, width, height) &&
        (gso_read8(reader, TYPE) & TYPE_RUNS ? check_runs(reader, start, texels, texel_bytes)
                                             : gso_require(reader, start, texels * texel_bytes)) &&
        gso_picture_decode(reader, (gesso_bytes){reader->bytes, reader->size}, stored);
    if (decoded) {
        apply_alpha_type(reader);
    }
    return decoded;
}
