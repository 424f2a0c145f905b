/* PNG: its chunks, and its passes of rows. libdeflate inflates them. */
#include "asset/image/png.h"

#include "asset/image/reader.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_BYTES = 8, CHUNK_FRAME_BYTES = 12, ZLIB_HEADER_BYTES = 2 };
/* Offsets from the start of the file. */
enum { WIDTH = 16, HEIGHT = 20, DEPTH = 24, COLOUR_TYPE = 25, METHODS = 26, INTERLACED = 28 };
enum { GREY = 0, COLOUR = 2, INDEXED = 3, GREY_ALPHA = 4, COLOUR_ALPHA = 6, COLOUR_TYPES };

/* A chunk is a length, a type, the data and a checksum of those two. */
typedef struct chunk {
    size_t at; /* of its data */
    uint32_t size;
} chunk;

typedef struct png {
    chunk palette, transparency, first_data;
    size_t data_bytes; /* in all its data chunks */
    gso_png_pixels pixels;
} png;

/* The pixels of a pass lie on a grid. */
typedef struct pass {
    uint8_t x, y, across, down;
} pass;

/* Each list ends with an empty pass. */
static const pass IN_ORDER[2] = {{0, 0, 1, 1}};
static const pass ADAM7[8] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                              {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

static chunk chunk_at(const gso_reader *reader, size_t start) {
    return (chunk){start + 8, gso_read32(reader, start)};
}

static size_t chunk_end(chunk of) {
    return of.at + of.size + 4;
}

static bool has_type(const gso_reader *reader, chunk of, const char *type) {
    return memcmp(reader->bytes + of.at - 4, type, 4) == 0;
}

static bool note_chunk(const gso_reader *reader, png *file, chunk found) {
    enum { HEADER_BYTES = 13, CAN_BE_IGNORED = 0x20 };
    if (has_type(reader, found, "CgBI")) {
        return gso_unsupported(reader, "Apple's CgBI form of PNG");
    }
    if (found.at == WIDTH) {
        return (has_type(reader, found, "IHDR") && found.size == HEADER_BYTES) ||
               gso_damaged(reader, "it does not start with a header");
    }
    if (has_type(reader, found, "IDAT")) {
        file->first_data = file->data_bytes ? file->first_data : found;
        file->data_bytes += found.size;
    } else if (has_type(reader, found, "PLTE")) {
        file->palette = found;
    } else if (has_type(reader, found, "tRNS")) {
        file->transparency = found;
    } else if (!has_type(reader, found, "IEND") &&
               !(gso_read8(reader, found.at - 4) & CAN_BE_IGNORED)) {
        return gso_damaged(reader, "the chunk at byte %" PRIu64 " is unknown or out of place",
                           (uint64_t)found.at - 8);
    }
    return true;
}

static bool read_chunks(const gso_reader *reader, png *file) {
    for (size_t start = SIGNATURE_BYTES;;) {
        chunk found = chunk_at(reader, start);
        if (!gso_require(reader, start, (uint64_t)found.size + CHUNK_FRAME_BYTES)) {
            return false;
        }
        if (libdeflate_crc32(0, reader->bytes + found.at - 4, found.size + 4) !=
            gso_read32(reader, found.at + found.size)) {
            return gso_damaged(reader, "the chunk at byte %" PRIu64 " fails its checksum",
                               (uint64_t)start);
        }
        if (!note_chunk(reader, file, found)) {
            return false;
        }
        if (has_type(reader, found, "IEND")) {
            return true;
        }
        start = chunk_end(found);
    }
}

static bool read_header(const gso_reader *reader, gso_png_pixels *pixels) {
    static const struct {
        uint8_t channels;
        uint8_t depths; /* the sum of those allowed */
    } TYPES[COLOUR_TYPES] = {[GREY] = {1, 31},
                             [COLOUR] = {3, 24},
                             [INDEXED] = {1, 15},
                             [GREY_ALPHA] = {2, 24},
                             [COLOUR_ALPHA] = {4, 24}};
    uint32_t depth = gso_read8(reader, DEPTH);
    uint32_t type = gso_read8(reader, COLOUR_TYPE);
    if (type >= COLOUR_TYPES || depth & (depth - 1) || !(depth & TYPES[type].depths)) {
        return gso_damaged(reader, "PNG has no colour type %" PRIu32 " with %" PRIu32 " bits", type,
                           depth);
    }
    if (gso_read16(reader, METHODS) != 0 || gso_read8(reader, INTERLACED) > 1) {
        return gso_damaged(reader, "its compression, filtering or interlacing is unknown");
    }
    pixels->channels = TYPES[type].channels;
    pixels->depth = depth;
    pixels->indexed = type == INDEXED;
    return gso_picture_shape(reader, depth == 16 ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8,
                             gso_read32(reader, WIDTH), gso_read32(reader, HEIGHT));
}

/* An index beyond the palette is opaque black. */
static bool read_palette(const gso_reader *reader, png *file) {
    for (size_t i = 0; i < (size_t)1 << file->pixels.depth; i++) {
        uint8_t *colour = file->pixels.palette[i];
        if (i < file->palette.size / 3) {
            memcpy(colour, reader->bytes + file->palette.at + 3 * i, 3);
        }
        colour[3] =
            i < file->transparency.size ? reader->bytes[file->transparency.at + i] : UINT8_MAX;
    }
    return file->palette.size >= 3 || gso_damaged(reader, "its palette is missing");
}

static void read_key(const gso_reader *reader, png *file) {
    gso_png_pixels *pixels = &file->pixels;
    uint32_t white = (1U << pixels->depth) - 1;
    pixels->keyed = pixels->channels % 2 == 1 && file->transparency.size == 2 * pixels->channels;
    for (size_t i = 0; pixels->keyed && i < pixels->channels; i++) {
        pixels->key[i] = gso_read16(reader, file->transparency.at + 2 * i) & white;
    }
    for (uint32_t grey = 0; pixels->channels == 1 && pixels->depth <= 8 && grey <= white; grey++) {
        memset(pixels->palette[grey], (int)(grey * (UINT8_MAX / white)), 3);
        pixels->palette[grey][3] = pixels->keyed && grey == pixels->key[0] ? 0 : UINT8_MAX;
    }
}

static size_t count_on_grid(size_t size, size_t first, size_t spacing) {
    return (size + spacing - 1 - first) / spacing;
}

static size_t coded_bytes(const gesso_image *image, const png *file, const pass *passes) {
    size_t bytes = 0;
    for (const pass *grid = passes; grid->down; grid++) {
        size_t width = count_on_grid(image->width, grid->x, grid->across);
        size_t rows = width ? count_on_grid(image->height, grid->y, grid->down) : 0;
        bytes += rows * (1 + gso_png_row_bytes(&file->pixels, width));
    }
    return bytes;
}

static void gather_data(const gso_reader *reader, const png *file, uint8_t *stream) {
    size_t done = 0;
    for (chunk next = file->first_data; done < file->data_bytes;
         next = chunk_at(reader, chunk_end(next))) {
        if (has_type(reader, next, "IDAT")) {
            memcpy(stream + done, reader->bytes + next.at, next.size);
            done += next.size;
        }
    }
}

/* Some writers add data after the last row. libdeflate cannot stop short of that, but zlib can. */
static bool inflate_start(gesso_bytes stream, gesso_output coded) {
    uLongf size = (uLongf)coded.size;
    return uncompress(coded.data, &size, stream.data, (uLong)stream.size) == Z_BUF_ERROR &&
           size == coded.size;
}

/* The chunks' checksums have covered the stream, so its own is passed over. */
static bool inflate_stream(const gso_reader *reader, gesso_bytes stream, gesso_output coded) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) {
        return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to inflate it");
    }
    enum libdeflate_result result = libdeflate_deflate_decompress(
        inflater, (const uint8_t *)stream.data + ZLIB_HEADER_BYTES, stream.size - ZLIB_HEADER_BYTES,
        coded.data, coded.size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SHORT_OUTPUT) {
        return gso_too_little_data(reader);
    }
    return result == LIBDEFLATE_SUCCESS ||
           (result == LIBDEFLATE_INSUFFICIENT_SPACE && inflate_start(stream, coded)) ||
           gso_damaged(reader, "its data does not inflate");
}

static bool inflate_data(const gso_reader *reader, const png *file, gesso_output coded) {
    if (file->first_data.size == file->data_bytes) {
        gesso_bytes only = {reader->bytes + file->first_data.at, file->data_bytes};
        return inflate_stream(reader, only, coded);
    }
    uint8_t *stream = gso_reader_allocate_raw(reader, file->data_bytes);
    if (!stream) {
        return false;
    }
    gather_data(reader, file, stream);
    bool inflated = inflate_stream(reader, (gesso_bytes){stream, file->data_bytes}, coded);
    gesso_free(stream);
    return inflated;
}

/* `two_rows` holds each row and the one above it in turn. Returns the next pass's data, or NULL. */
static const uint8_t *decode_pass(const gesso_image *image, const gso_png_pixels *pixels, pass grid,
                                  const uint8_t *coded, uint8_t *two_rows) {
    size_t texel_bytes = pixels->depth == 16 ? 8 : 4;
    size_t width = count_on_grid(image->width, grid.x, grid.across);
    size_t size = gso_png_row_bytes(pixels, width);
    uint8_t *above = memset(two_rows, 0, 2 * size + 1);
    uint8_t *row = two_rows + size;
    for (size_t y = grid.y; width > 0 && y < image->height; y += grid.down) {
        if (!gso_png_unfilter(pixels, row, coded, above, size)) {
            return NULL;
        }
        uint8_t *first = (uint8_t *)image->data + (y * image->width + grid.x) * texel_bytes;
        gso_png_expand(pixels, first, grid.across * texel_bytes, row, width);
        coded += 1 + size;
        uint8_t *spare = above;
        above = row;
        row = spare;
    }
    return coded;
}

static bool decode_passes(const gso_reader *reader, const png *file, const pass *passes,
                          const uint8_t *coded) {
    size_t row_bytes = gso_png_row_bytes(&file->pixels, reader->image->width);
    uint8_t *two_rows = gso_reader_allocate_raw(reader, 2 * row_bytes + 1);
    if (!two_rows) {
        return false;
    }
    for (const pass *grid = passes; coded && grid->down; grid++) {
        coded = decode_pass(reader->image, &file->pixels, *grid, coded, two_rows);
    }
    gesso_free(two_rows);
    return coded || gso_damaged(reader, "a row has an unknown filter");
}

/*
 * Rows in order are inflated into the end of the texels' own memory. That has a byte more for each
 * row, so the texels never catch up with the rows that are still to be read.
 */
static bool decode_data(const gso_reader *reader, const png *file) {
    gesso_image *image = reader->image;
    bool interlaced = gso_read8(reader, INTERLACED);
    const pass *passes = interlaced ? ADAM7 : IN_ORDER;
    size_t size = coded_bytes(image, file, passes);
    if (file->data_bytes <= ZLIB_HEADER_BYTES || size / GSO_DEFLATE_RATIO >= file->data_bytes) {
        return gso_too_little_data(reader);
    }
    size_t room = image->size + image->height;
    if (!gso_take_texel_memory(reader, room)) {
        return false;
    }
    uint8_t *coded =
        interlaced ? gso_reader_allocate_raw(reader, size) : (uint8_t *)image->data + room - size;
    bool decoded = coded && inflate_data(reader, file, (gesso_output){coded, size}) &&
                   decode_passes(reader, file, passes, coded);
    if (interlaced) {
        gesso_free(coded);
    }
    return decoded;
}

bool gso_decode_png(gso_reader *reader) {
    png file = {0};
    reader->big_endian = true;
    if (!read_chunks(reader, &file) || !read_header(reader, &file.pixels)) {
        return false;
    }
    if (file.pixels.indexed) {
        return read_palette(reader, &file) && decode_data(reader, &file);
    }
    read_key(reader, &file);
    return decode_data(reader, &file);
}
