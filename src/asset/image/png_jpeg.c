/* PNG and JPEG: whether a file is whole, how large it is, and which way up. */
#include "asset/image/picture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static bool decode_whole_file(const gso_reader *reader, gso_orientation stored) {
    return gso_picture_decode(reader, (gesso_bytes){reader->bytes, reader->size}, stored);
}

/* A chunk is a length, a type, the data and a checksum of those two. */
static bool check_png_chunks(const gso_reader *reader, uint64_t *data_bytes) {
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 };
    for (uint64_t at = SIGNATURE_BYTES;;) {
        uint32_t length = gso_read32(reader, at);
        if (!gso_require(reader, at, (uint64_t)length + FRAME_BYTES)) {
            return false;
        }
        const uint8_t *type = reader->bytes + at + 4;
        if (crc32(0, type, length + 4) != gso_read32(reader, at + 8 + length)) {
            return gso_damaged(reader, "the chunk at byte %" PRIu64 " fails its checksum", at);
        }
        if (memcmp(type, "CgBI", 4) == 0) {
            return gso_unsupported(reader, "Apple's CgBI form of PNG");
        }
        if (at == SIGNATURE_BYTES && (memcmp(type, "IHDR", 4) != 0 || length != 13)) {
            return gso_damaged(reader, "it does not start with a header");
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        *data_bytes += memcmp(type, "IDAT", 4) == 0 ? length : 0;
        at += length + FRAME_BYTES;
    }
}

bool gso_decode_png(gso_reader *reader) {
    enum { WIDTH = 16, HEIGHT = 20, DEPTH = 24, COLOUR_TYPE = 25, COLOUR_TYPES = 7 };
    static const struct {
        uint8_t channels;
        uint8_t depths; /* the sum of those allowed */
    } TYPES[COLOUR_TYPES] = {
        [0] = {1, 31}, [2] = {3, 24}, [3] = {1, 15}, [4] = {2, 24}, [6] = {4, 24}};

    reader->big_endian = true;
    uint64_t data_bytes = 0;
    if (!check_png_chunks(reader, &data_bytes)) {
        return false;
    }
    uint32_t depth = gso_read8(reader, DEPTH);
    uint32_t type = gso_read8(reader, COLOUR_TYPE);
    if (type >= COLOUR_TYPES || depth & (depth - 1) || !(depth & TYPES[type].depths)) {
        return gso_damaged(reader, "PNG has no colour type %" PRIu32 " with %" PRIu32 " bits", type,
                           depth);
    }
    uint32_t width = gso_read32(reader, WIDTH);
    uint32_t height = gso_read32(reader, HEIGHT);
    if (!gso_picture_shape(reader, depth == 16 ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8, width,
                           height)) {
        return false;
    }
    uint64_t bits = (uint64_t)width * height * depth * TYPES[type].channels;
    return bits / 8 < data_bytes * GSO_DEFLATE_RATIO
               ? decode_whole_file(reader, (gso_orientation){0})
               : gso_too_little_data(reader);
}

enum {
    BASELINE = 0xC0,
    PROGRESSIVE = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_ARITHMETIC = 0xC9,
    LAST_FRAME = 0xCF,
    FIRST_RESTART = 0xD0,
    END = 0xD9,
    SCAN = 0xDA,
    LATE_HEIGHT = 0xDC,
    EXIF = 0xE1,
    JPEG_LS = 0xF7
};

/* Offsets in a frame's segment. */
enum { FRAME_BITS = 0, FRAME_HEIGHT = 1, FRAME_WIDTH = 3 };

static bool read_frame(const gso_reader *reader, const gso_jpeg *file) {
    /* Every 8x8 block costs a bit, and one block of a sub-sampled channel covers up to four. */
    enum { MOST_PIXELS_A_BYTE = 8 * 64 * 4 };
    uint32_t height = gso_read16(reader, file->frame_at + FRAME_HEIGHT);
    uint32_t width = gso_read16(reader, file->frame_at + FRAME_WIDTH);
    height = height ? height : file->late_height;
    if (gso_read8(reader, file->frame_at + FRAME_BITS) == 12) {
        return gso_unsupported(reader, "12-bit JPEG");
    }
    return gso_picture_shape(reader, GESSO_FORMAT_RGBA8, width, height) &&
           ((uint64_t)width * height / MOST_PIXELS_A_BYTE <= reader->size ||
            gso_too_little_data(reader));
}

/* Some releases of stb_image write past their tables if one has more than 256 codes. */
static bool check_huffman_tables(const gso_reader *reader, uint64_t at, uint64_t end) {
    enum { LENGTHS = 16, MOST_CODES = 256 };
    while (at < end) {
        uint32_t codes = 0;
        for (uint32_t length = 1; length <= LENGTHS; length++) {
            codes += gso_read8(reader, at + length);
        }
        at += 1 + LENGTHS + codes;
        if (codes > MOST_CODES || at > end) {
            return gso_damaged(reader, "a Huffman table has %" PRIu32 " codes", codes);
        }
    }
    return true;
}

static bool read_segment(const gso_reader *reader, gso_jpeg *file, uint32_t code, uint64_t at,
                         size_t size) {
    static const char EXIF_SIGNATURE[] = "Exif\0";
    if (code >= BASELINE && code <= PROGRESSIVE) {
        if (file->frame_at) {
            return gso_unsupported(reader, "hierarchical JPEG");
        }
        file->frame_at = (size_t)at;
        return size > FRAME_WIDTH + 2 || gso_damaged(reader, "its frame header is too short");
    }
    if (code == LATE_HEIGHT) {
        file->late_height = gso_read16(reader, at);
    }
    if (code == HUFFMAN_TABLES) {
        return check_huffman_tables(reader, at, at + size);
    }
    if (code >= FIRST_ARITHMETIC && code <= LAST_FRAME) {
        return gso_unsupported(reader, "JPEG with arithmetic coding");
    }
    if ((code > PROGRESSIVE && code < FIRST_ARITHMETIC) || code == JPEG_LS) {
        return gso_unsupported(reader, "lossless or hierarchical JPEG");
    }
    const uint8_t *data = reader->bytes + at;
    if (code == EXIF && !file->has_exif && size >= sizeof EXIF_SIGNATURE &&
        memcmp(data, EXIF_SIGNATURE, sizeof EXIF_SIGNATURE) == 0) {
        file->has_exif = true;
        file->orientation =
            gso_exif_orientation(data + sizeof EXIF_SIGNATURE, size - sizeof EXIF_SIGNATURE);
    }
    file->has_scan |= code == SCAN && file->frame_at;
    return true;
}

/* A marker is 0xFF and a code. Most are followed by a length that counts itself. */
static bool read_segments(const gso_reader *reader, gso_jpeg *file) {
    for (size_t at = 2;;) {
        const uint8_t *marker = memchr(reader->bytes + at, 0xFF, reader->size - at);
        if (!marker) {
            return gso_truncated(reader);
        }
        at = (size_t)(marker + 1 - reader->bytes);
        uint32_t code = gso_read8(reader, at);
        if (code == END) {
            return true;
        }
        if (code <= 1 || code == 0xFF || (code >= FIRST_RESTART && code < END)) {
            continue;
        }
        size_t length = gso_read16(reader, at + 1);
        if (!gso_require(reader, at + 1, length < 2 ? 2 : length)) {
            return false;
        }
        if (length < 2) {
            return gso_damaged(reader, "a segment is shorter than its own length");
        }
        if (!read_segment(reader, file, code, at + 3, length - 2)) {
            return false;
        }
        at += 1 + length;
    }
}

bool gso_check_jpeg(gso_reader *reader, gso_jpeg *file) {
    reader->big_endian = true;
    *file = (gso_jpeg){0};
    return read_segments(reader, file) && (!file->frame_at || read_frame(reader, file)) &&
           (file->has_scan || gso_damaged(reader, "it holds no picture"));
}

bool gso_decode_jpeg(gso_reader *reader) {
    gso_jpeg file;
    if (!gso_check_jpeg(reader, &file)) {
        return false;
    }
    gso_orientation stored = reader->options->ignore_exif ? (gso_orientation){0} : file.orientation;
    if (!file.late_height) {
        return decode_whole_file(reader, stored);
    }
    /* stb_image needs the height before the data. */
    uint8_t *copy = gso_reader_allocate(reader, reader->size);
    if (!copy) {
        return false;
    }
    memcpy(copy, reader->bytes, reader->size);
    copy[file.frame_at + FRAME_HEIGHT] = (uint8_t)(reader->image->height >> 8);
    copy[file.frame_at + FRAME_HEIGHT + 1] = (uint8_t)reader->image->height;
    bool decoded = gso_picture_decode(reader, (gesso_bytes){copy, reader->size}, stored);
    free(copy);
    return decoded;
}
