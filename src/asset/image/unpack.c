/* Converts stored texels to the format that their coding has chosen. */
#include "asset/image/coding.h"

#include <math.h>
#include <string.h>

enum { HALF_ONE = 0x3C00, FLOAT_ONE = 0x3F800000 };

/* The channels of the format that the texels become. */
typedef struct target {
    gesso_format_type type;
    uint32_t count;
    uint32_t bytes;
    uint32_t one;
} target;

static target target_of(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    target to = {.type = info->type, .one = 1};
    to.count = gso_channel_count(info);
    to.bytes = info->block_bytes / to.count;
    if (to.type == GESSO_TYPE_FLOAT) {
        to.one = to.bytes == 2 ? HALF_ONE : FLOAT_ONE;
    } else if (to.type == GESSO_TYPE_UNORM || to.type == GESSO_TYPE_SNORM) {
        to.one = (1U << (8 * to.bytes - (to.type == GESSO_TYPE_SNORM))) - 1;
    }
    return to;
}

/* XOR with this turns a byte's place in little-endian words into its place in the file. */
static size_t byte_order(const gso_coding *coding) {
    return coding->swapped_bytes ? coding->swapped_bytes - 1 : 0;
}

int64_t gso_read_field(const uint8_t *unit, gso_field field, size_t order) {
    uint64_t word = 0;
    for (size_t end = (field.shift + field.bits + 7U) / 8; end > field.shift / 8U; end--) {
        word = word << 8 | unit[(end - 1) ^ order];
    }
    int64_t range = INT64_C(1) << field.bits;
    int64_t value = (int64_t)(word >> field.shift % 8) & (range - 1);
    return field.is_signed && value >= range / 2 ? value - range : value;
}

static double normalised(int64_t value, gso_field field) {
    if (field.bits == 0) {
        return field.one;
    }
    int64_t largest = (INT64_C(1) << (field.bits - field.is_signed)) - 1;
    return value < -largest ? -1 : (double)value / (double)(largest ? largest : 1);
}

static void yuv_to_rgb(double colour[3], uint32_t bits) {
    /* Deeper formats add bits below those of the 8-bit scale. */
    double scale = (ldexp(1, (int)bits) - 1) / ldexp(1, (int)bits - 8);
    double luma = (colour[0] * scale - 16) / 219;
    double blue = luma + 1.772 * (colour[1] * scale - 128) / 224;
    double red = luma + 1.402 * (colour[2] * scale - 128) / 224;
    const double rgb[3] = {red, (luma - 0.299 * red - 0.114 * blue) / 0.587, blue};
    for (int i = 0; i < 3; i++) {
        colour[i] = fmin(fmax(rgb[i], 0), 1);
    }
}

static void rescale(const gso_coding *coding, const gso_field fields[4], const target *to,
                    int64_t values[4]) {
    double colour[4];
    for (int i = 0; i < 4; i++) {
        bool biased = coding->model == GSO_MODEL_XR_BIAS && i < 3;
        colour[i] = biased ? (double)(values[i] - 384) / 510 : normalised(values[i], fields[i]);
    }
    if (coding->model == GSO_MODEL_YUV) {
        yuv_to_rgb(colour, fields[0].bits);
    }
    for (int i = 0; i < 4; i++) {
        float single = (float)colour[i];
        uint32_t bits = 0;
        memcpy(&bits, &single, sizeof bits);
        values[i] = to->type == GESSO_TYPE_FLOAT ? bits : llround(colour[i] * to->one);
    }
}

static void convert_row(const gso_coding *coding, const target *to, const uint8_t *stored,
                        uint8_t *row, uint32_t width) {
    bool scaled = coding->type == GESSO_TYPE_UNORM || coding->type == GESSO_TYPE_SNORM;
    for (size_t x = 0; x < width; x++) {
        const uint8_t *unit = stored + x / coding->unit_width * coding->unit_bytes;
        const gso_field *fields = coding->fields[x % coding->unit_width];
        int64_t values[4];
        for (int i = 0; i < 4; i++) {
            values[i] = fields[i].bits ? gso_read_field(unit, fields[i], byte_order(coding))
                                       : (int64_t)fields[i].one * to->one;
        }
        if (scaled) {
            rescale(coding, fields, to, values);
        }
        for (uint32_t i = 0; i < to->count * to->bytes; i++) {
            *row++ = (uint8_t)((uint64_t)values[i / to->bytes] >> 8 * (i % to->bytes));
        }
    }
}

/* Whether every byte of the result is a stored byte or a constant, as when RGB becomes RGBA. */
static bool only_moves_bytes(const gso_coding *coding, const target *to) {
    bool moves =
        coding->model == GSO_MODEL_RGB && coding->unit_width == 1 && coding->type == to->type;
    for (uint32_t i = 0; i < to->count; i++) {
        gso_field field = coding->fields[0][i];
        bool fits = field.bits == 8 * to->bytes && field.shift % 8 == 0 &&
                    (field.is_signed || to->type != GESSO_TYPE_SNORM);
        moves = moves && (field.bits == 0 || fits);
    }
    return moves;
}

static void shuffle_row(const gso_coding *coding, const target *to, const uint8_t *stored,
                        uint8_t *row, uint32_t width) {
    const size_t texel_bytes = (size_t)to->count * to->bytes;
    const size_t unit_bytes = coding->unit_bytes;
    for (size_t i = 0; i < texel_bytes; i++) {
        gso_field field = coding->fields[0][i / to->bytes];
        size_t source = (field.shift / 8U + i % to->bytes) ^ byte_order(coding);
        uint8_t constant = (uint8_t)(field.one ? to->one >> 8 * (i % to->bytes) : 0);
        for (size_t x = 0; x < width; x++) {
            row[x * texel_bytes + i] = field.bits ? stored[x * unit_bytes + source] : constant;
        }
    }
}

static void copy_row(const gso_coding *coding, const uint8_t *stored, uint8_t *row, size_t size) {
    size_t order = byte_order(coding);
    if (order == 0) {
        memcpy(row, stored, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        row[i] = stored[i ^ order];
    }
}

static uint64_t stored_pitch(const gso_coding *coding, uint32_t width, uint32_t alignment) {
    uint64_t units = gso_round_up(width, coding->unit_width) / coding->unit_width;
    return gso_round_up(units * coding->unit_bytes, alignment);
}

static uint32_t stored_rows(const gso_coding *coding, uint32_t height) {
    return (height + coding->unit_height - 1) / coding->unit_height;
}

uint64_t gso_stored_bytes(const gso_coding *coding, const gso_level *level, uint32_t alignment) {
    uint64_t width = level->width;
    uint64_t height = level->height;
    if (coding->layout == GSO_LAYOUT_BITS) {
        return (width + 7) / 8 * height;
    }
    if (coding->layout == GSO_LAYOUT_PLANES) {
        uint64_t squares = (width + 1) / 2 * ((height + 1) / 2);
        return (width * height + 2 * squares) * (coding->unit_bytes / 3);
    }
    return stored_pitch(coding, level->width, alignment) * stored_rows(coding, level->height);
}

/* Puts together the unit of a texel that is not stored as one. */
static void gather_unit(const gso_coding *coding, const uint8_t *stored, const gso_level *level,
                        size_t x, size_t y, uint8_t *unit) {
    size_t width = level->width;
    if (coding->layout == GSO_LAYOUT_BITS) {
        *unit = stored[y * ((width + 7) / 8) + x / 8] & 0x80 >> x % 8 ? UINT8_MAX : 0;
        return;
    }
    size_t bytes = coding->unit_bytes / 3;
    size_t square = y / 2 * ((width + 1) / 2) + x / 2;
    memcpy(unit, stored + (y * width + x) * bytes, bytes);
    memcpy(unit + bytes, stored + (width * level->height + 2 * square) * bytes, 2 * bytes);
}

static void unpack_scattered(const gso_coding *coding, const uint8_t *stored,
                             const gso_level *level, uint8_t *texel) {
    target to = target_of(coding->format);
    for (size_t y = 0; y < level->height; y++) {
        for (size_t x = 0; x < level->width; x++) {
            uint8_t unit[3 * sizeof(uint16_t)] = {0};
            gather_unit(coding, stored, level, x, y, unit);
            convert_row(coding, &to, unit, texel, 1);
            texel += (size_t)to.count * to.bytes;
        }
    }
}

void gso_unpack_layer(const gso_coding *coding, const uint8_t *stored, uint32_t alignment,
                      void *data, const gso_level *level, uint32_t layer) {
    size_t pitch = (size_t)stored_pitch(coding, level->width, alignment);
    uint32_t rows = stored_rows(coding, level->height);
    size_t row_bytes = level->layer_bytes / rows;
    uint8_t *row = (uint8_t *)data + level->offset + layer * level->layer_bytes;
    if (coding->layout != GSO_LAYOUT_ROWS) {
        unpack_scattered(coding, stored, level, row);
        return;
    }
    if (coding->copied) {
        for (size_t y = 0; y < rows; y++) {
            copy_row(coding, stored + y * pitch, row + y * row_bytes, row_bytes);
        }
        return;
    }
    target to = target_of(coding->format);
    bool moves = only_moves_bytes(coding, &to);
    for (size_t y = 0; y < rows; y++) {
        (moves ? shuffle_row : convert_row)(coding, &to, stored + y * pitch, row + y * row_bytes,
                                            level->width);
    }
}
