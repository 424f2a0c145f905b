/* How a file stores its texels, and how they become one of Gesso's formats. */
#ifndef GSO_IMAGE_CODING_H
#define GSO_IMAGE_CODING_H

#include "asset/image/reader.h"

/* Where one channel is, counting from the lowest bit of a unit's first byte. */
typedef struct gso_field {
    uint8_t shift;
    uint8_t bits; /* 0 for a constant */
    bool is_signed;
    bool one; /* the constant is 1, not 0 */
} gso_field;

typedef enum gso_colour_model {
    GSO_MODEL_RGB,
    GSO_MODEL_YUV,    /* BT.601 with studio range, with Y, U and V in the first three fields */
    GSO_MODEL_XR_BIAS /* ten bits in which 384 is 0 and 894 is 1 */
} gso_colour_model;

/* Where a texel's unit is to be found. */
typedef enum gso_layout {
    GSO_LAYOUT_ROWS,
    GSO_LAYOUT_BITS,  /* one bit, from the highest of a byte down, stands for the whole unit */
    GSO_LAYOUT_PLANES /* a plane of Y, then one in which 2x2 texels share U and V */
} gso_layout;

typedef struct gso_coding {
    /* A unit is a texel, two texels that share their colour, or a block. */
    uint32_t unit_bytes, unit_width, unit_height;
    gso_field fields[2][4]; /* red, green, blue and alpha of each texel */
    gesso_format_type type;
    gso_colour_model model;
    gso_layout layout;
    bool srgb;
    bool whole;             /* a block or packed floats, which have no fields */
    char swizzle[5];        /* what is left to the program, for a whole unit */
    uint32_t swapped_bytes; /* the size of big-endian words, or 0 */

    /* What the texels become, which gso_coding_choose_format decides unless they are whole. */
    gesso_format format;
    bool copied; /* they are stored in that format already */
} gso_coding;

/* Of a format that has red, red and green, or all four. */
static inline uint32_t gso_channel_count(const gesso_format_info *info) {
    return info->channels == GESSO_CHANNEL_RGBA ? 4 : info->channels / 2 + 1;
}

/* A texel of `bytes` bytes that is (0, 0, 0, 1) until it is given fields. */
gso_coding gso_coding_blank(uint32_t bytes, gesso_format_type type);

/*
 * The coding that `name` stands for, or false if it is neither of these:
 *
 * - Channels and their bits from the lowest up, and a type unless it is UNORM: "B5G6R5",
 *   "R16G16B16_FLOAT", "R8G8B8_SRGB". L is luminance, I intensity, X unused, and Y, U and V are
 *   themselves. A channel that comes again is that of a second texel.
 * - The name of a whole format of Gesso's, and perhaps a swizzle: "BC7_SRGB", "BC1.rgb1".
 */
bool gso_coding_named(gso_coding *coding, const char *name);

/*
 * The fields of one of Gesso's own uncompressed formats, with depth as it is read back. Those of
 * RGB9E5 are its mantissas. False for any other.
 */
bool gso_coding_of_format(gso_coding *coding, gesso_format format);

/* Takes each channel from the one that `swizzle` names, out of "rgba01". */
void gso_coding_swizzle(gso_coding *coding, const char swizzle[4]);

/* Picks the format that the texels are in already, or else the narrowest that holds them. */
void gso_coding_choose_format(gso_coding *coding);

/* Chooses the format, and gives it to the image with what is left of the swizzle. */
void gso_coding_apply(gso_coding *coding, gesso_image *image);

/* The bytes of one stored layer of a level, whose rows are padded to a multiple of `alignment`. */
uint64_t gso_stored_bytes(const gso_coding *coding, const gso_level *level, uint32_t alignment);

/* Converts one such layer into its place in `data`. */
void gso_unpack_layer(const gso_coding *coding, const uint8_t *stored, uint32_t alignment,
                      void *data, const gso_level *level, uint32_t layer);

/* The number in one field of a unit. `order` is 0 for little-endian words. */
int64_t gso_read_field(const uint8_t *unit, gso_field field, size_t order);

/* Which of the formats that PNG has holds texels that have these fields. */
gesso_format gso_png_format(const gso_coding *coding);

/* Converts `count` texels to that format. */
void gso_convert_for_png(const gso_coding *coding, const uint8_t *texels, size_t count, void *to);

/* A row of a table from a file's number for a format to its name. */
typedef struct gso_format_code {
    uint32_t code;
    const char *name;
} gso_format_code;

/* NULL if the table, which ends with a NULL name, lacks the code. */
const char *gso_name_of_code(const gso_format_code *table, uint32_t code);

enum { GSO_FORMAT_NAME_BYTES = 48 };

/* The name of the `index`th ASTC block size, which every API counts in the same order. */
const char *gso_astc_name(uint32_t index, bool srgb);
enum { GSO_ASTC_SIZES = 14 };

/* gso_coding_named, which refuses by `name`, or where that is NULL by `family` and `code`. */
bool gso_find_coding(const gso_reader *reader, gso_coding *coding, const char *name,
                     const char *family, uint32_t code);

#endif
