#include "common/device/convert.h"

#include "common/device/format_support.h"

#include <math.h>
#include <string.h>

enum { CHANNELS = 4, ALPHA = 3 };

/* Where red, green, blue and alpha lie in a little-endian word. */
typedef struct packing {
    uint8_t bits[CHANNELS];
    uint8_t shifts[CHANNELS];
} packing;

static const packing packings[GESSO_FORMAT_COUNT] = {
    [GESSO_FORMAT_BGRA8] = {{8, 8, 8, 8}, {16, 8, 0, 24}},
    [GESSO_FORMAT_BGRA8_SRGB] = {{8, 8, 8, 8}, {16, 8, 0, 24}},
    [GESSO_FORMAT_R3G3B2] = {{3, 3, 2, 0}, {5, 2, 0, 0}},
    [GESSO_FORMAT_R5G6B5] = {{5, 6, 5, 0}, {11, 5, 0, 0}},
    [GESSO_FORMAT_A4R4G4B4] = {{4, 4, 4, 4}, {8, 4, 0, 12}},
    [GESSO_FORMAT_A1R5G5B5] = {{5, 5, 5, 1}, {10, 5, 0, 15}},
    [GESSO_FORMAT_R8G8B8] = {{8, 8, 8, 0}, {16, 8, 0, 0}},
    [GESSO_FORMAT_A8] = {{0, 0, 0, 8}, {0, 0, 0, 0}},
};

/*
 * Moves channels from one word to another. Each entry is a channel's new value, already in place,
 * so a texel is four look-ups.
 */
typedef struct recoder {
    uint32_t values[CHANNELS][256];
    uint32_t masks[CHANNELS];
    uint32_t shifts[CHANNELS];
} recoder;

static const packing rgba8 = {{8, 8, 8, 8}, {0, 8, 16, 24}};

bool gso_converts_to_rgba8(gesso_format format) {
    return packings[format].bits[0] || packings[format].bits[ALPHA];
}

/* Rounding to the nearest both ways brings every narrow value back as it was. */
static void make_recoder(recoder *made, const packing *to, const packing *from) {
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        uint32_t from_most = (1U << from->bits[channel]) - 1;
        uint32_t to_most = (1U << to->bits[channel]) - 1;
        uint32_t absent = channel == ALPHA ? to_most : 0;
        made->masks[channel] = from_most;
        made->shifts[channel] = from->shifts[channel];
        for (uint32_t value = 0; value <= from_most; value++) {
            uint32_t scaled = from_most ? (value * to_most + from_most / 2) / from_most : absent;
            made->values[channel][value] = scaled << to->shifts[channel];
        }
    }
}

/* A copy into part of a word would pass through memory, and stall. */
static inline uint32_t load_word(const uint8_t *bytes, size_t size) {
    uint32_t word = bytes[0];
    if (size == CHANNELS) {
        memcpy(&word, bytes, CHANNELS);
    } else if (size == 2) {
        word |= (uint32_t)bytes[1] << 8;
    }
    return word;
}

/* The sizes are constants where this inlines, which makes each copy one move. */
static inline void recode_row(const recoder *with, uint8_t *to, size_t to_size, const uint8_t *from,
                              size_t from_size, size_t width) {
    for (size_t x = 0; x < width; x++) {
        uint32_t word = load_word(from + x * from_size, from_size);
        uint32_t recoded = 0;
        for (size_t channel = 0; channel < CHANNELS; channel++) {
            recoded |= with->values[channel][word >> with->shifts[channel] & with->masks[channel]];
        }
        memcpy(to + x * to_size, &recoded, to_size);
    }
}

static inline void recode_rows(const recoder *with, const gso_rows *rows, size_t packed_size,
                               bool to_device) {
    for (size_t y = 0; y < rows->count; y++) {
        uint8_t *to = rows->to + y * rows->to_pitch;
        const uint8_t *from = rows->from + y * rows->from_pitch;
        if (to_device) {
            recode_row(with, to, CHANNELS, from, packed_size, rows->width);
        } else {
            recode_row(with, to, packed_size, from, CHANNELS, rows->width);
        }
    }
}

/* Blue, green, red, and perhaps alpha, are the same bytes as RGBA8 in another order. */
static inline void reorder_rows(const gso_rows *rows, size_t to_size, size_t from_size) {
    const size_t width = rows->width;
    for (size_t y = 0; y < rows->count; y++) {
        uint8_t *restrict to = rows->to + y * rows->to_pitch;
        const uint8_t *restrict from = rows->from + y * rows->from_pitch;
        for (size_t x = 0; x < width; x++) {
            const uint8_t *texel = from + x * from_size;
            uint32_t word = 0xFF000000;
            if (from_size == CHANNELS) {
                memcpy(&word, texel, CHANNELS);
                word = (word & 0xFF00FF00) | (word >> 16 & 0xFF) | (word & 0xFF) << 16;
            } else {
                word |= (uint32_t)texel[0] << 16 | (uint32_t)texel[1] << 8 | texel[2];
            }
            memcpy(to + x * to_size, &word, to_size);
        }
    }
}

static void recode(gesso_format format, const gso_rows *rows, bool to_device) {
    const size_t size = gesso_format_describe(format)->block_bytes;
    if (size == CHANNELS) {
        reorder_rows(rows, CHANNELS, CHANNELS);
    } else if (size == 3 && to_device) {
        reorder_rows(rows, CHANNELS, 3);
    } else if (size == 3) {
        reorder_rows(rows, 3, CHANNELS);
    } else {
        recoder with;
        const packing *packed = &packings[format];
        make_recoder(&with, to_device ? &rgba8 : packed, to_device ? packed : &rgba8);
        if (size == 1) {
            recode_rows(&with, rows, 1, to_device);
        } else {
            recode_rows(&with, rows, 2, to_device);
        }
    }
}

static float depth_at(const uint8_t *row, size_t x, gso_depth_encoding encoding) {
    enum { MOST_24 = 0xFFFFFF };
    uint32_t word = 0;
    float depth = 0;
    switch (encoding) {
    case GSO_DEPTH_UNORM16:
        memcpy(&word, row + x * 2, 2);
        return (float)word / UINT16_MAX;
    case GSO_DEPTH_UNORM24:
        memcpy(&word, row + x * 4, 4);
        return (float)(word & MOST_24) / MOST_24;
    default:
        memcpy(&depth, row + x * (encoding == GSO_DEPTH_FLOAT_PADDED ? 8 : 4), sizeof depth);
        return depth;
    }
}

static void decode_depth(gso_depth_encoding encoding, const gso_rows *rows) {
    for (size_t y = 0; y < rows->count; y++) {
        for (size_t x = 0; x < rows->width; x++) {
            float depth = depth_at(rows->from + y * rows->from_pitch, x, encoding);
            memcpy(rows->to + y * rows->to_pitch + x * sizeof depth, &depth, sizeof depth);
        }
    }
}

void gso_copy_rows(gesso_format format, const gso_rows *rows) {
    size_t size = (size_t)rows->width * gesso_format_describe(format)->block_bytes;
    if (rows->to_pitch == size && rows->from_pitch == size) {
        memcpy(rows->to, rows->from, size * rows->count);
        return;
    }
    for (size_t y = 0; y < rows->count; y++) {
        memcpy(rows->to + y * rows->to_pitch, rows->from + y * rows->from_pitch, size);
    }
}

void gso_rows_to_device(gesso_format format, const gso_rows *rows) {
    if (gso_format_features(format)->converted) {
        recode(format, rows, true);
    } else {
        gso_copy_rows(format, rows);
    }
}

void gso_rows_from_device(gesso_format format, gso_depth_encoding depth, const gso_rows *rows) {
    if (gesso_format_describe(format)->depth) {
        decode_depth(depth, rows);
    } else if (gso_format_features(format)->converted) {
        recode(format, rows, false);
    } else {
        gso_copy_rows(format, rows);
    }
}

/* NaN becomes 0. */
static double clamp(float value, double least, double most) {
    return isnan(value) ? 0 : GSO_MIN(GSO_MAX(value, least), most);
}

static int64_t nearest_integer(float value, double least, double most) {
    double clamped = clamp(value, least, most);
    return (int64_t)(clamped + (clamped < 0 ? -0.5 : 0.5));
}

/* How many values one channel of an integer format has. Its channels are 1, 2 or 4, all alike. */
static double integer_range(const gesso_format_info *info) {
    uint32_t channels = info->channels == GESSO_CHANNEL_RGBA ? 4 : (info->channels + 1) / 2;
    return (double)((uint64_t)1 << 8 * info->block_bytes / channels);
}

gso_clear_color gso_clear_value(gesso_format format, gesso_color color) {
    const gesso_format_info *info = gesso_format_describe(format);
    const float given[4] = {color.r, color.g, color.b, color.a};
    const float absent[4] = {0, 0, 0, 1};
    gso_clear_color clear;
    for (uint32_t i = 0; i < 4; i++) {
        float value = info->channels >> i & 1 ? given[i] : absent[i];
        if (info->type == GESSO_TYPE_UINT) {
            clear.uints[i] = (uint32_t)nearest_integer(value, 0, integer_range(info) - 1);
        } else if (info->type == GESSO_TYPE_SINT) {
            double half = integer_range(info) / 2;
            clear.sints[i] = (int32_t)nearest_integer(value, -half, half - 1);
        } else if (info->type == GESSO_TYPE_FLOAT) {
            clear.floats[i] = value;
        } else {
            clear.floats[i] = (float)clamp(value, info->type == GESSO_TYPE_SNORM ? -1 : 0, 1);
        }
    }
    return clear;
}
