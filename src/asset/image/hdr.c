/* Radiance HDR. stb_image knows one header and one orientation, so it is given the file with those.
 */
#include "asset/image/picture.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 128, TEXEL_BYTES = 4 };

/* The start of the line at `*at`, which moves to the next. */
static bool read_line(const gso_reader *reader, size_t *at, char line[LINE_BYTES]) {
    const uint8_t *start = reader->bytes + *at;
    const uint8_t *end = memchr(start, '\n', reader->size - *at);
    if (!end) {
        gso_truncated(reader);
        return false;
    }
    size_t length = (size_t)(end - start);
    *at += length + 1;
    length -= length > 0 && end[-1] == '\r';
    length = length < LINE_BYTES ? length : LINE_BYTES - 1;
    memcpy(line, start, length);
    line[length] = '\0';
    return true;
}

typedef struct axis {
    char name;
    bool reversed; /* it does not run down or to the right */
    uint32_t size;
} axis;

/* "-Y 480" or the like. Returns what follows, or NULL. */
static const char *parse_axis(const char *text, axis *found) {
    text += strspn(text, " ");
    if ((text[0] != '+' && text[0] != '-') || (text[1] != 'X' && text[1] != 'Y')) {
        return NULL;
    }
    char *end = NULL;
    unsigned long long size = strtoull(text + 2, &end, 10);
    *found = (axis){.name = text[1],
                    .reversed = (text[0] == '+') == (text[1] == 'Y'),
                    .size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX};
    return end;
}

/* Variables up to an empty line, then the axes: first that along which the rows follow each other.
 */
static bool read_header(const gso_reader *reader, size_t *at, gso_orientation *stored) {
    char line[LINE_BYTES];
    do {
        if (!read_line(reader, at, line)) {
            return false;
        }
        if (strncmp(line, "FORMAT=", strlen("FORMAT=")) == 0 && !strstr(line, "32-bit_rle_rgbe")) {
            return gso_unsupported(reader, "Radiance XYZE, or any FORMAT but 32-bit_rle_rgbe,");
        }
    } while (line[0]);
    if (!read_line(reader, at, line)) {
        return false;
    }
    axis rows = {0};
    axis columns = {0};
    const char *rest = parse_axis(line, &rows);
    if (!rest || !parse_axis(rest, &columns) || rows.name == columns.name) {
        return gso_damaged(reader, "its header does not end with a size");
    }
    *stored = (gso_orientation){.right_to_left = columns.reversed,
                                .bottom_up = rows.reversed,
                                .sideways = rows.name == 'X'};
    return gso_picture_shape(reader, GESSO_FORMAT_RGBA32F, columns.size, rows.size);
}

static bool starts_runs(const gso_reader *reader, uint64_t at) {
    return gso_read16(reader, at) == 0x202 && gso_read8(reader, at + 2) < 128;
}

/* Each channel of a row in turn is packets: a count, then one byte to repeat or that many bytes. */
static bool check_row(const gso_reader *reader, uint64_t *at) {
    uint32_t width = reader->image->width;
    bool sound = starts_runs(reader, *at);
    *at += TEXEL_BYTES;
    for (uint32_t done = 0; sound && done < TEXEL_BYTES * width;) {
        uint32_t packet = gso_read8(reader, *at);
        uint32_t count = packet > 128 ? packet - 128 : packet;
        sound = count > 0 && count <= width - done % width;
        done += count;
        *at += packet > 128 ? 2 : 1 + count;
    }
    return gso_require(reader, 0, *at) &&
           (sound || gso_damaged(reader, "a run does not fit its row"));
}

static bool check_rows(const gso_reader *reader, uint64_t at) {
    for (uint32_t y = 0; y < reader->image->height; y++) {
        if (!check_row(reader, &at)) {
            return false;
        }
    }
    return true;
}

/* Radiance once repeated the last texel with 1, 1, 1 and a count. */
static bool check_flat_texels(const gso_reader *reader, uint64_t at) {
    uint64_t size = (uint64_t)reader->image->width * reader->image->height * TEXEL_BYTES;
    for (uint64_t next = TEXEL_BYTES; next < size && gso_holds(reader, at + next, TEXEL_BYTES);
         next += TEXEL_BYTES) {
        if (memcmp(reader->bytes + at + next, "\1\1\1", 3) == 0) {
            return gso_unsupported(reader, "Radiance's old kind of runs");
        }
    }
    return gso_require(reader, at, size);
}

bool gso_decode_hdr(gso_reader *reader) {
    size_t at = 0;
    gso_orientation stored = {0};
    if (!read_header(reader, &at, &stored)) {
        return false;
    }
    const gesso_image *image = reader->image;
    bool by_channel = image->width >= 8 && image->width <= INT16_MAX && starts_runs(reader, at);
    if (!(by_channel ? check_rows(reader, at) : check_flat_texels(reader, at))) {
        return false;
    }
    size_t row_bytes = reader->size - at;
    uint8_t *plain = gso_reader_allocate_raw(reader, LINE_BYTES + row_bytes);
    if (!plain) {
        return false;
    }
    size_t header_bytes =
        (size_t)snprintf((char *)plain, LINE_BYTES,
                         "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y %" PRIu32 " +X %" PRIu32 "\n",
                         image->height, image->width);
    memcpy(plain + header_bytes, reader->bytes + at, row_bytes);
    bool decoded =
        gso_picture_decode(reader, (gesso_bytes){plain, header_bytes + row_bytes}, stored);
    gesso_free(plain);
    return decoded;
}
