/* A JPEG file's markers: how large it is, and which way up. */
#include "asset/image/jpeg.h"

#include <string.h>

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

/* Each scan goes over the whole picture, however short it is. Real files have about ten. */
enum { MOST_SCANS = 500 };

static bool read_frame(const gso_reader *reader, const gso_jpeg *file) {
    /* Every 8x8 block costs a bit, and one block of a sub-sampled channel covers up to four. */
    enum { MOST_PIXELS_A_BYTE = 8 * 64 * 4 };
    uint32_t height = gso_read16(reader, file->frame_at + GSO_JPEG_HEIGHT);
    uint32_t width = gso_read16(reader, file->frame_at + GSO_JPEG_WIDTH);
    height = height ? height : file->late_height;
    if (gso_read8(reader, file->frame_at + GSO_JPEG_BITS) == 12) {
        return gso_unsupported(reader, "12-bit JPEG");
    }
    return gso_picture_shape(reader, GESSO_FORMAT_RGBA8, width, height) &&
           ((uint64_t)width * height / MOST_PIXELS_A_BYTE <= reader->size ||
            gso_too_little_data(reader));
}

static bool read_segment(const gso_reader *reader, gso_jpeg *file, uint32_t code, uint64_t at,
                         size_t size) {
    static const char EXIF_SIGNATURE[] = "Exif\0";
    if (code >= BASELINE && code <= PROGRESSIVE) {
        if (file->frame_at) {
            return gso_unsupported(reader, "hierarchical JPEG");
        }
        file->frame_at = (size_t)at;
        return size > GSO_JPEG_WIDTH + 2 || gso_damaged(reader, "its frame header is too short");
    }
    if (code == LATE_HEIGHT) {
        file->late_height = gso_read16(reader, at);
    }
    if (code >= FIRST_ARITHMETIC && code <= LAST_FRAME) {
        return gso_unsupported(reader, "JPEG with arithmetic coding");
    }
    if ((code > PROGRESSIVE && code < FIRST_ARITHMETIC && code != HUFFMAN_TABLES) ||
        code == JPEG_LS) {
        return gso_unsupported(reader, "lossless or hierarchical JPEG");
    }
    const uint8_t *data = reader->bytes + at;
    if (code == EXIF && !file->has_exif && size >= sizeof EXIF_SIGNATURE &&
        memcmp(data, EXIF_SIGNATURE, sizeof EXIF_SIGNATURE) == 0) {
        file->has_exif = true;
        file->orientation =
            gso_exif_orientation(data + sizeof EXIF_SIGNATURE, size - sizeof EXIF_SIGNATURE);
    }
    file->scans += code == SCAN && file->frame_at;
    return file->scans <= MOST_SCANS ||
           gso_refuse(reader, GESSO_ERROR_LIMIT, "it has more than %d scans", MOST_SCANS);
}

/* A marker is 0xFF and a code. Most are followed by a length that counts itself. */
static bool read_segments(const gso_reader *reader, gso_jpeg *file) {
    for (size_t at = 2;;) {
        const uint8_t *marker = memchr(reader->bytes + at, 0xFF, reader->size - at);
        if (!marker) {
            file->lacks_end = true;
            return true;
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
           (file->scans || gso_damaged(reader, "it holds no picture"));
}
