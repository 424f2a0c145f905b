/*
 * PNG. libspng makes the pixels, and is given every file in one plain form: the header, a full
 * palette and transparency if any, and one chunk of uncompressed data. That is because it refuses
 * or misreads chunks that writers get slightly wrong, such as a palette that is too long, and
 * because its zlib inflates flat pictures several times more slowly than libdeflate.
 */
#include "asset/image/reader.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <spng.h>
#include <string.h>
#include <zlib.h>

enum { SIGNATURE_BYTES = 8, CHUNK_FRAME_BYTES = 12, ZLIB_HEADER_BYTES = 2, MOST_COLOURS = 256 };
/* Offsets from the start of the file. */
enum { WIDTH = 16, HEIGHT = 20, DEPTH = 24, COLOUR_TYPE = 25, METHODS = 26, INTERLACED = 28 };
enum { HEADER_END = 33 };
/* A bit in the first letter of a chunk's type. */
enum { CAN_BE_IGNORED = 0x20 };
enum { GREY = 0, COLOUR = 2, INDEXED = 3, GREY_ALPHA = 4, COLOUR_ALPHA = 6, COLOUR_TYPES };

/* A chunk is a length, a type, the data and a checksum of those two. */
typedef struct chunk {
    size_t at; /* of its data */
    uint32_t size;
} chunk;

typedef struct png {
    chunk palette, transparency, first_data;
    size_t data_bytes; /* in all its data chunks */
    uint32_t type, depth, channels;
    bool lacks_end;
} png;

/* ---- Checking ---- */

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
    enum { HEADER_BYTES = 13 };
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

static bool is_ignored(const gso_reader *reader, chunk of) {
    bool ancillary = gso_read8(reader, of.at - 4) & CAN_BE_IGNORED;
    return has_type(reader, of, "IEND") || (ancillary && !has_type(reader, of, "tRNS")) ||
           (has_type(reader, of, "PLTE") && gso_read8(reader, COLOUR_TYPE) != INDEXED);
}

static bool check_sum(const gso_reader *reader, chunk of) {
    if (libdeflate_crc32(0, reader->bytes + of.at - 4, of.size + 4) ==
        gso_read32(reader, of.at + of.size)) {
        return true;
    }
    uint64_t start = of.at - 8;
    return is_ignored(reader, of)
               ? gso_repaired(reader, "the unused chunk at byte %" PRIu64 " fails its checksum",
                              start)
               : gso_damaged(reader, "the chunk at byte %" PRIu64 " fails its checksum", start);
}

static bool read_chunks(const gso_reader *reader, png *file) {
    for (size_t start = SIGNATURE_BYTES;;) {
        chunk found = chunk_at(reader, start);
        if (!gso_holds(reader, start, (uint64_t)found.size + CHUNK_FRAME_BYTES)) {
            /* Inflating will tell whether the whole chunks have all the rows. */
            file->lacks_end = true;
            return file->data_bytes > 0 || gso_truncated(reader);
        }
        if (!check_sum(reader, found) || !note_chunk(reader, file, found)) {
            return false;
        }
        if (has_type(reader, found, "IEND")) {
            return true;
        }
        start = chunk_end(found);
    }
}

static bool read_header(const gso_reader *reader, png *file) {
    static const struct {
        uint8_t channels;
        uint8_t depths; /* the sum of those allowed */
    } TYPES[COLOUR_TYPES] = {[GREY] = {1, 31},
                             [COLOUR] = {3, 24},
                             [INDEXED] = {1, 15},
                             [GREY_ALPHA] = {2, 24},
                             [COLOUR_ALPHA] = {4, 24}};
    uint32_t depth = file->depth = gso_read8(reader, DEPTH);
    uint32_t type = file->type = gso_read8(reader, COLOUR_TYPE);
    if (type >= COLOUR_TYPES || depth & (depth - 1) || !(depth & TYPES[type].depths)) {
        return gso_damaged(reader, "PNG has no colour type %" PRIu32 " with %" PRIu32 " bits", type,
                           depth);
    }
    if (gso_read16(reader, METHODS) != 0 || gso_read8(reader, INTERLACED) > 1) {
        return gso_damaged(reader, "its compression, filtering or interlacing is unknown");
    }
    file->channels = TYPES[type].channels;
    return gso_picture_shape(reader, depth == 16 ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8,
                             gso_read32(reader, WIDTH), gso_read32(reader, HEIGHT));
}

static size_t count_on_grid(size_t size, size_t first, size_t spacing) {
    return (size + spacing - 1 - first) / spacing;
}

/* Each row of each pass has a byte for its filter. The pixels of a pass lie on a grid. */
static size_t inflated_size(const gso_reader *reader, const png *file) {
    static const struct pass {
        uint8_t x, y, across, down;
    } IN_ORDER[2] = {{0, 0, 1, 1}},
      ADAM7[8] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    size_t bytes = 0;
    for (const struct pass *grid = gso_read8(reader, INTERLACED) ? ADAM7 : IN_ORDER; grid->down;
         grid++) {
        size_t width = count_on_grid(reader->image->width, grid->x, grid->across);
        size_t rows = width ? count_on_grid(reader->image->height, grid->y, grid->down) : 0;
        bytes += rows * (1 + (width * file->channels * file->depth + 7) / 8);
    }
    return bytes;
}

/* ---- Inflating ---- */

/* Some writers add data after the last row. libdeflate cannot stop short of that, but zlib can. */
static bool inflate_start(gesso_bytes stream, gesso_output rows) {
    uLongf size = (uLongf)rows.size;
    return uncompress(rows.data, &size, stream.data, (uLong)stream.size) == Z_BUF_ERROR &&
           size == rows.size;
}

/* The chunks' checksums have covered the stream, so its own is passed over. */
static bool inflate_stream(const gso_reader *reader, gesso_bytes stream, gesso_output rows) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) {
        return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to inflate it");
    }
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, (const uint8_t *)stream.data + ZLIB_HEADER_BYTES,
                                      stream.size - ZLIB_HEADER_BYTES, rows.data, rows.size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SHORT_OUTPUT) {
        return gso_too_little_data(reader);
    }
    return result == LIBDEFLATE_SUCCESS ||
           (result == LIBDEFLATE_INSUFFICIENT_SPACE && inflate_start(stream, rows) &&
            gso_repaired(reader, "it has data after its last row, which is ignored")) ||
           gso_damaged(reader, "its data does not inflate");
}

static bool inflate_data(const gso_reader *reader, const png *file, gesso_output rows) {
    uint8_t *stream = gso_reader_allocate_raw(reader, file->data_bytes);
    if (!stream) {
        return false;
    }
    size_t done = 0;
    for (chunk next = file->first_data; done < file->data_bytes;
         next = chunk_at(reader, chunk_end(next))) {
        if (has_type(reader, next, "IDAT")) {
            memcpy(stream + done, reader->bytes + next.at, next.size);
            done += next.size;
        }
    }
    bool inflated = inflate_stream(reader, (gesso_bytes){stream, done}, rows);
    gesso_free(stream);
    return inflated;
}

/* ---- The plain form ---- */

/* Frames a chunk at `*end`, which moves past it. Returns its data, for the caller to fill. */
static uint8_t *add_chunk(uint8_t **end, const char type[4], size_t size) {
    uint8_t *start = *end;
    for (size_t i = 0; i < 4; i++) {
        start[i] = (uint8_t)(size >> (24 - 8 * i));
        start[4 + i] = (uint8_t)type[i];
    }
    *end += size + CHUNK_FRAME_BYTES;
    return start + 8;
}

/* An index beyond the file's palette is opaque black. */
static void add_palette(const gso_reader *reader, const png *file, uint8_t **end) {
    size_t count = (size_t)1 << file->depth;
    uint8_t *colours = add_chunk(end, "PLTE", 3 * count);
    uint8_t *alphas = add_chunk(end, "tRNS", count);
    for (size_t i = 0; i < 3 * count; i++) {
        colours[i] = i / 3 < file->palette.size / 3 ? reader->bytes[file->palette.at + i] : 0;
    }
    for (size_t i = 0; i < count; i++) {
        alphas[i] =
            i < file->transparency.size ? reader->bytes[file->transparency.at + i] : UINT8_MAX;
    }
}

static bool has_key(const png *file) {
    return file->channels % 2 == 1 && file->transparency.size == 2 * file->channels;
}

/* libspng is slow to widen greys to RGBA. These it leaves as they are, and others get a palette. */
static bool is_opaque_grey8(const png *file) {
    return file->type == GREY && file->depth == 8 && !has_key(file);
}

static void add_palette_of_greys(const gso_reader *reader, const png *file, uint8_t **end) {
    size_t white = ((size_t)1 << file->depth) - 1;
    uint8_t *colours = add_chunk(end, "PLTE", 3 * (white + 1));
    for (size_t grey = 0; grey <= white; grey++) {
        memset(colours + 3 * grey, (int)(grey * (UINT8_MAX / white)), 3);
    }
    if (has_key(file)) {
        uint8_t *alphas = memset(add_chunk(end, "tRNS", white + 1), UINT8_MAX, white + 1);
        alphas[gso_read16(reader, file->transparency.at) & white] = 0;
    }
}

enum { BLOCK_BYTES = UINT16_MAX, BLOCK_FRAME_BYTES = 5 };

static size_t stored_size(size_t size) {
    return ZLIB_HEADER_BYTES + size + (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_FRAME_BYTES;
}

/* As a zlib stream of stored blocks, each a zero, its size and the complement of that. */
static void add_rows(gesso_output rows, uint8_t **end) {
    uint8_t *to = add_chunk(end, "IDAT", stored_size(rows.size));
    *to++ = 0x78;
    *to++ = 0x01;
    for (size_t done = 0; done < rows.size; done += BLOCK_BYTES) {
        size_t size = rows.size - done < BLOCK_BYTES ? rows.size - done : BLOCK_BYTES;
        const uint8_t frame[BLOCK_FRAME_BYTES] = {0, (uint8_t)size, (uint8_t)(size >> 8),
                                                  (uint8_t)~size, (uint8_t)(~size >> 8)};
        memcpy(to, frame, sizeof frame);
        memmove(to + sizeof frame, (const uint8_t *)rows.data + done, size);
        to += sizeof frame + size;
    }
}

/*
 * Returns its size. It has no checksums and no last chunk, which libspng will not look for. `rows`
 * lie further on in the same memory, and are moved down into it.
 */
static size_t write_plain_form(const gso_reader *reader, const png *file, gesso_output rows,
                               uint8_t *plain) {
    memcpy(plain, reader->bytes, HEADER_END);
    uint8_t *end = plain + HEADER_END;
    if (file->type == INDEXED) {
        add_palette(reader, file, &end);
    } else if (file->type == GREY && file->depth <= 8 && !is_opaque_grey8(file)) {
        plain[COLOUR_TYPE] = INDEXED;
        add_palette_of_greys(reader, file, &end);
    } else if (has_key(file)) {
        chunk key = file->transparency;
        memcpy(add_chunk(&end, "tRNS", key.size), reader->bytes + key.at, key.size);
    }
    add_rows(rows, &end);
    return (size_t)(end - plain);
}

/* ---- Decoding ---- */

/* libspng calls the data damaged when zlib has no memory, and gives its allocator no context. */
static _Thread_local bool lacked_memory;

static void *allocate_unzeroed(size_t size) {
    void *memory = gesso_reallocate(NULL, size);
    lacked_memory |= !memory;
    return memory;
}

static bool explain(const gso_reader *reader, int error) {
    if (error == SPNG_EMEM || lacked_memory) {
        return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to decode it");
    }
    return gso_damaged(
        reader, "%s", error == SPNG_EFILTER ? "a row has an unknown filter" : spng_strerror(error));
}

static bool decode(const gso_reader *reader, gesso_bytes plain, enum spng_format format) {
    const gesso_image *image = reader->image;
    struct spng_alloc allocator = {allocate_unzeroed, gesso_reallocate, gesso_allocate, gesso_free};
    lacked_memory = false;
    spng_ctx *decoder = spng_ctx_new2(&allocator, 0);
    if (!decoder) {
        return explain(reader, SPNG_EMEM);
    }
    spng_set_crc_action(decoder, SPNG_CRC_USE, SPNG_CRC_USE);
    spng_set_png_buffer(decoder, plain.data, plain.size);
    int error = spng_decode_image(decoder, image->data, image->size, (int)format, SPNG_DECODE_TRNS);
    spng_ctx_free(decoder);
    return error == SPNG_OK || explain(reader, error);
}

/* From a byte a texel. With them copied to `greys` first, the compiler takes many at once. */
static void spread_greys(const gesso_image *image, uint8_t *restrict greys) {
    size_t count = image->size / 4;
    uint8_t *restrict texels = image->data;
    memcpy(greys, texels, count);
    for (size_t i = 0; i < count; i++) {
        texels[4 * i] = texels[4 * i + 1] = texels[4 * i + 2] = greys[i];
        texels[4 * i + 3] = UINT8_MAX;
    }
}

static bool make_texels(const gso_reader *reader, const png *file, gesso_output rows,
                        uint8_t *plain) {
    gesso_bytes form = {plain, write_plain_form(reader, file, rows, plain)};
    if (!is_opaque_grey8(file)) {
        return decode(reader, form, file->depth == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8);
    }
    if (!decode(reader, form, SPNG_FMT_G8)) {
        return false;
    }
    spread_greys(reader->image, plain);
    return true;
}

static bool decode_data(const gso_reader *reader, const png *file) {
    enum { MOST_BESIDE_DATA = HEADER_END + 3 * CHUNK_FRAME_BYTES + 4 * MOST_COLOURS };
    size_t size = inflated_size(reader, file);
    if (file->data_bytes <= ZLIB_HEADER_BYTES || size / GSO_DEFLATE_RATIO >= file->data_bytes) {
        return gso_too_little_data(reader);
    }
    size_t room = MOST_BESIDE_DATA + stored_size(size);
    uint8_t *plain = gso_take_texel_memory(reader, reader->image->size)
                         ? gso_reader_allocate_raw(reader, room)
                         : NULL;
    if (!plain) {
        return false;
    }
    gesso_output rows = {plain + room - size, size};
    bool decoded = inflate_data(reader, file, rows) && make_texels(reader, file, rows, plain);
    gesso_free(plain);
    return decoded;
}

bool gso_decode_png(gso_reader *reader) {
    png file = {0};
    reader->big_endian = true;
    if (!read_chunks(reader, &file) || !read_header(reader, &file)) {
        return false;
    }
    if (file.type == INDEXED && file.palette.size < 3) {
        return gso_damaged(reader, "its palette is missing");
    }
    if (file.type != INDEXED && file.transparency.size > 0 && !has_key(&file)) {
        gso_repaired(reader, "its tRNS chunk does not suit its colour type, and is ignored");
    }
    bool decoded = decode_data(reader, &file);
    if (file.lacks_end) {
        gso_blame_truncation(reader);
    }
    return decoded && (!file.lacks_end || gso_repaired(reader, "its end marker is missing"));
}
