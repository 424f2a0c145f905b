/*
 * BMP. stb_image misreads several of its headers and has no run lengths, so it is given every file
 * in one plain form: a version 4 header, a full palette if any, and uncompressed rows.
 */
#include "asset/image/picture.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <string.h>

/* Offsets from the start of the file, for all but the oldest header. */
enum {
    PIXELS_AT = 10,
    HEADER = 14,
    WIDTH = 18,
    HEIGHT = 22,
    PLANES = 26,
    BITS = 28,
    COMPRESSION = 30,
    COLOURS_USED = 46,
    MASKS = 54,
    ALPHA_MASK = 66
};

enum { CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56, OS2_HEADER = 64, V4_HEADER = 108 };
enum { PLAIN, RUNS_8, RUNS_4, FIELDS };
enum { PALETTE_ENTRIES = 256 };

typedef struct bmp {
    uint32_t header_bytes;
    uint32_t width, height, bits, compression;
    bool top_down;
    uint64_t pixels_at;
} bmp;

/* Where the masks or the palette that follow the header end. */
static uint64_t tables_end(const gso_reader *reader, const bmp *file) {
    uint64_t colours = gso_read32(reader, COLOURS_USED);
    if (colours == 0 && file->bits <= 8) {
        colours = 1U << file->bits;
    }
    bool has_masks = file->compression == FIELDS && file->header_bytes == INFO_HEADER;
    return (has_masks ? ALPHA_MASK : HEADER + (uint64_t)file->header_bytes) + 4 * colours;
}

static bmp read_header(const gso_reader *reader) {
    bmp file = {.header_bytes = gso_read32(reader, HEADER),
                .pixels_at = gso_read32(reader, PIXELS_AT)};
    if (file.header_bytes == CORE_HEADER) {
        file.width = gso_read16(reader, WIDTH);
        file.height = gso_read16(reader, WIDTH + 2);
        file.bits = gso_read16(reader, WIDTH + 6);
        return file;
    }
    uint32_t height = gso_read32(reader, HEIGHT);
    file.top_down = height > INT32_MAX;
    file.width = gso_read32(reader, WIDTH);
    file.height = file.top_down ? 0 - height : height;
    file.bits = gso_read16(reader, BITS);
    file.compression = gso_read32(reader, COMPRESSION);
    /* Some writers give no place for the pixels, or the palette's, which would leave it no room. */
    if (file.pixels_at == 0 ||
        (file.bits <= 8 && file.pixels_at == (uint64_t)HEADER + file.header_bytes)) {
        uint64_t claimed = file.pixels_at;
        file.pixels_at = tables_end(reader, &file);
        gso_repaired(reader,
                     "its pixels are said to start at byte %" PRIu64
                     ", and are read from byte %" PRIu64,
                     claimed, file.pixels_at);
    }
    return file;
}

static bool has_runs(const bmp *file) {
    return file->compression == RUNS_8 || file->compression == RUNS_4;
}

static size_t masks_end(const bmp *file) {
    return ALPHA_MASK + (file->header_bytes >= ALPHA_HEADER ? 4U : 0U);
}

static bool check_masks(const gso_reader *reader, const bmp *file) {
    for (size_t at = MASKS; file->compression == FIELDS && at < masks_end(file); at += 4) {
        uint32_t mask = gso_read32(reader, at);
        uint32_t lowest_bit = mask & (0 - mask);
        if (mask && mask / lowest_bit > UINT8_MAX) {
            return gso_unsupported(reader, "BMP with a channel of more than 8 bits");
        }
    }
    return true;
}

static uint64_t pitch_of(const bmp *file, uint32_t bits) {
    return gso_round_up((uint64_t)file->width * bits, 32) / 8;
}

static bool check_header(const gso_reader *reader, const bmp *file) {
    if (!gso_require(reader, HEADER,
                     file->header_bytes < CORE_HEADER ? CORE_HEADER : file->header_bytes)) {
        return false;
    }
    if (file->header_bytes < CORE_HEADER || file->pixels_at < HEADER + file->header_bytes) {
        return gso_damaged(reader, "its pixels start inside its header");
    }
    /* OS/2's header starts as Windows' does, but gives other meanings to the later compressions. */
    if ((file->header_bytes == OS2_HEADER && file->compression >= FIELDS) ||
        (file->header_bytes > CORE_HEADER && file->header_bytes < INFO_HEADER)) {
        return gso_unsupported(reader, "BMP with a short header or a compression of OS/2 2.0");
    }
    uint32_t bits = file->bits;
    bool known = file->compression == PLAIN &&
                 (bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32);
    known |= has_runs(file) && bits == (file->compression == RUNS_8 ? 8 : 4);
    known |= file->compression == FIELDS && (bits == 16 || bits == 32);
    return known || gso_refuse(reader, GESSO_ERROR_UNSUPPORTED,
                               "%" PRIu32 "-bit BMP with compression %" PRIu32 " is not supported",
                               bits, file->compression);
}

/* Puts `count` indices into a row: from the bytes at `at`, or repeating the first. */
static void put_run(const gso_reader *reader, const bmp *file, uint8_t *row, uint64_t x,
                    uint32_t count, uint64_t at, bool repeat) {
    for (uint32_t i = 0; i < count && x + i < file->width; i++) {
        uint32_t byte = gso_read8(reader, repeat ? at : at + i * file->bits / 8);
        row[x + i] =
            (uint8_t)(byte >> (8 - file->bits - i * file->bits % 8) & ((1U << file->bits) - 1));
    }
}

/* To a byte a pixel. */
static bool expand_runs(const gso_reader *reader, const bmp *file, uint8_t *rows) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    uint64_t x = 0;
    uint64_t y = 0;
    for (uint64_t at = file->pixels_at; y < file->height; at += 2) {
        bool finished = y + 1 == file->height && x >= file->width;
        if (finished && at <= reader->size && !gso_holds(reader, at, 2)) {
            return gso_repaired(reader, "its end marker is missing");
        }
        if (!gso_require(reader, at, 2)) {
            return false;
        }
        uint8_t *row = rows + y * pitch_of(file, 8);
        uint32_t count = gso_read8(reader, at);
        uint32_t code = gso_read8(reader, at + 1);
        if (count > 0) {
            put_run(reader, file, row, x, count, at + 1, true);
            x += count;
        } else if (code == END_OF_ROW) {
            x = 0;
            y++;
        } else if (code == END_OF_PICTURE) {
            break;
        } else if (code == MOVE) {
            at += 2;
            x += gso_read8(reader, at);
            y += gso_read8(reader, at + 1);
        } else {
            put_run(reader, file, row, x, code, at + 2, false);
            x += code;
            at += gso_round_up((uint64_t)code * file->bits, 16) / 8;
        }
    }
    return true;
}

static void put32(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

/* The fourth byte of a plain pixel is unused, unless a later header gives it to alpha. */
static bool names_alpha(const gso_reader *reader, const bmp *file) {
    return file->header_bytes >= ALPHA_HEADER && gso_read32(reader, ALPHA_MASK) == 0xFF000000;
}

static void write_header(const gso_reader *reader, const bmp *file, const bmp *plain, uint8_t *to) {
    to[0] = 'B';
    to[1] = 'M';
    put32(to + PIXELS_AT, (uint32_t)plain->pixels_at);
    put32(to + HEADER, V4_HEADER);
    put32(to + WIDTH, file->width);
    put32(to + HEIGHT, file->top_down ? 0 - file->height : file->height);
    to[PLANES] = 1;
    to[BITS] = (uint8_t)plain->bits;
    if (file->compression == FIELDS) {
        to[COMPRESSION] = FIELDS;
        for (size_t at = MASKS; at < masks_end(file); at += 4) {
            put32(to + at, gso_read32(reader, at));
        }
    } else if (file->bits == 32 && !names_alpha(reader, file)) {
        to[COMPRESSION] = FIELDS;
        for (size_t i = 0; i < 3; i++) {
            put32(to + MASKS + 4 * i, 0xFF0000U >> 8 * i);
        }
    }
    uint64_t entry_bytes = file->header_bytes == CORE_HEADER ? 3 : 4;
    uint64_t at = HEADER + file->header_bytes;
    for (size_t i = 0; file->bits <= 8 && i < PALETTE_ENTRIES && at + 3 <= file->pixels_at; i++) {
        memcpy(to + HEADER + V4_HEADER + 4 * i, reader->bytes + at, 3);
        at += entry_bytes;
    }
}

static bool check_length(const gso_reader *reader, const bmp *file) {
    /* Runs give 128 pixels a byte at most, so a file beyond this would be almost wholly skipped. */
    enum { MOST_PIXELS_A_BYTE = 4096 };
    if (has_runs(file)) {
        return ((uint64_t)file->width * file->height / MOST_PIXELS_A_BYTE <= reader->size ||
                gso_too_little_data(reader)) &&
               gso_require(reader, 0, file->pixels_at);
    }
    uint64_t size = pitch_of(file, file->bits) * file->height;
    uint64_t padding = pitch_of(file, file->bits) - ((uint64_t)file->width * file->bits + 7) / 8;
    return gso_holds(reader, file->pixels_at, size) ||
           (gso_require(reader, file->pixels_at, size - padding) &&
            gso_repaired(reader, "the padding of its last row is missing"));
}

bool gso_decode_bmp(gso_reader *reader) {
    bmp file = read_header(reader);
    if (!check_header(reader, &file) || !check_masks(reader, &file) ||
        !gso_picture_shape(reader, GESSO_FORMAT_RGBA8, file.width, file.height) ||
        !check_length(reader, &file)) {
        return false;
    }
    bmp plain = {
        .bits = has_runs(&file) ? 8 : file.bits,
        .pixels_at = HEADER + V4_HEADER + (file.bits <= 8 ? 4 * PALETTE_ENTRIES : 0),
    };
    size_t size = (size_t)(plain.pixels_at + pitch_of(&file, plain.bits) * file.height);
    uint8_t *bytes = gso_reader_allocate(reader, size);
    if (!bytes) {
        return false;
    }
    write_header(reader, &file, &plain, bytes);
    uint8_t *rows = bytes + plain.pixels_at;
    if (!has_runs(&file)) {
        size_t needed = size - (size_t)plain.pixels_at;
        size_t held = reader->size - (size_t)file.pixels_at;
        memcpy(rows, reader->bytes + file.pixels_at, needed < held ? needed : held);
    }
    bool decoded = (!has_runs(&file) || expand_runs(reader, &file, rows)) &&
                   gso_picture_decode(reader, (gesso_bytes){bytes, size}, (gso_orientation){0});
    gesso_free(bytes);
    return decoded;
}
