#include "shell/picture_scan.h"

#include <string.h>

static const char TRUNCATED[] = "the file is truncated";
static const uint8_t PNG_SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
static const uint8_t JPEG_SIGNATURE[] = {0xFF, 0xD8};
static const char EXIF_SIGNATURE[] = "Exif\0";

static uint32_t read_number(const uint8_t *bytes, size_t count, bool big_endian) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    }
    return value;
}

static uint32_t png_checksum(const uint8_t *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t i = 1; !table[255]; i++) {
        uint32_t entry = i;
        for (int bit = 0; bit < 8; bit++) {
            entry = entry >> 1 ^ (entry & 1 ? 0xEDB88320U : 0);
        }
        table[i] = entry;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 255];
    }
    return ~sum;
}

/* A chunk is a length, a type, the data and a checksum of those two. */
static const char *scan_png(picture *result, const uint8_t *file, size_t size) {
    enum { FRAME_BYTES = 12 };
    for (size_t at = sizeof PNG_SIGNATURE; at + FRAME_BYTES <= size;) {
        size_t length = read_number(file + at, 4, true);
        if (length > size - at - FRAME_BYTES) {
            break;
        }
        const uint8_t *type = file + at + 4;
        const uint8_t *data = type + 4;
        if (png_checksum(type, length + 4) != read_number(data + length, 4, true)) {
            return "the file is damaged (a chunk fails its checksum)";
        }
        if (memcmp(type, "IHDR", 4) == 0 && length >= 8) {
            result->width = read_number(data, 4, true);
            result->height = read_number(data + 4, 4, true);
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return NULL;
        }
        at += length + FRAME_BYTES;
    }
    return TRUNCATED;
}

/* EXIF data is a TIFF header, then a directory of tags. Any that makes no sense is ignored. */
static void scan_exif(picture *result, const uint8_t *tiff, size_t size) {
    enum { HEADER_BYTES = 8, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    if (size < HEADER_BYTES) {
        return;
    }
    bool big_endian = tiff[0] == 'M';
    size_t at = read_number(tiff + 4, 4, big_endian);
    if (at > size - 2) {
        return;
    }
    uint32_t entries = read_number(tiff + at, 2, big_endian);
    for (at += 2; entries > 0 && at + ENTRY_BYTES <= size; at += ENTRY_BYTES, entries--) {
        uint32_t value = read_number(tiff + at + 8, 2, big_endian);
        if (read_number(tiff + at, 2, big_endian) == ORIENTATION_TAG && value >= 1 && value <= 8) {
            result->orientation = value;
        }
    }
}

/* A marker is 0xFF and a code. Most are followed by a length that counts itself. */
static const char *scan_jpeg(picture *result, const uint8_t *file, size_t size) {
    enum { FIRST_FRAME = 0xC0, LAST_FRAME = 0xC3, RESTART = 0xD0, END = 0xD9, EXIF = 0xE1 };
    for (size_t at = sizeof JPEG_SIGNATURE; at + 2 <= size; at++) {
        uint8_t code = file[at + 1];
        if (file[at] != 0xFF || code <= 1 || code == 0xFF || (code >= RESTART && code < END)) {
            continue;
        }
        if (code == END) {
            return NULL;
        }
        size_t length = at + 4 <= size ? read_number(file + at + 2, 2, true) : size;
        if (length > size - at - 2) {
            break;
        }
        const uint8_t *data = file + at + 4;
        if (code >= FIRST_FRAME && code <= LAST_FRAME && length >= 7) {
            result->height = read_number(data + 1, 2, true);
            result->width = read_number(data + 3, 2, true);
        }
        if (code == EXIF && length >= 2 + sizeof EXIF_SIGNATURE &&
            memcmp(data, EXIF_SIGNATURE, sizeof EXIF_SIGNATURE) == 0) {
            scan_exif(result, data + sizeof EXIF_SIGNATURE, length - 2 - sizeof EXIF_SIGNATURE);
        }
        at += 1 + length;
    }
    return TRUNCATED;
}

static bool starts_as(const uint8_t *file, size_t size, const uint8_t *signature, size_t length) {
    return memcmp(file, signature, size < length ? size : length) == 0;
}

const char *picture_scan(picture *result, const uint8_t *file, size_t size) {
    *result = (picture){.orientation = 1};
    if (size == 0) {
        return "the file is empty";
    }
    if (starts_as(file, size, PNG_SIGNATURE, sizeof PNG_SIGNATURE)) {
        return scan_png(result, file, size);
    }
    if (starts_as(file, size, JPEG_SIGNATURE, sizeof JPEG_SIGNATURE)) {
        return scan_jpeg(result, file, size);
    }
    return "it is not a PNG or JPEG file";
}
