/* What the decoders share: the file in hand, its errors, and the limits on what it may hold. */
#ifndef GSO_IMAGE_READER_H
#define GSO_IMAGE_READER_H

#include "asset/image/decode.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* No deflate stream grows by more than this. */
enum { GSO_DEFLATE_RATIO = 1032 };

typedef struct gso_repair {
    const char *format; /* of its message, which stands for the cause */
    uint32_t count;
    char message[160];
} gso_repair;

typedef struct gso_repairs {
    uint32_t count;
    gso_repair list[8]; /* no format has more causes than this */
} gso_repairs;

typedef struct gso_reader {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
    gesso_image *image; /* a decoder that fails leaves its data for the caller to free */
    const gso_decode_options *options;
    gso_image_fault *fault;
    gso_repairs *repairs;
} gso_reader;

/* Each notes the cause in the reader's fault, and returns false. */
bool gso_refuse(const gso_reader *reader, gesso_error_code code, const char *format, ...)
    GESSO_PRINTF(3, 4);
bool gso_damaged(const gso_reader *reader, const char *format, ...) GESSO_PRINTF(2, 3);
bool gso_unsupported(const gso_reader *reader, const char *what);
bool gso_truncated(const gso_reader *reader);
bool gso_too_little_data(const gso_reader *reader); /* to decompress to the image's size */

/* Adds a warning of a fault that the reader has put right. Returns true. */
bool gso_repaired(const gso_reader *reader, const char *format, ...) GESSO_PRINTF(2, 3);

/* Gives those warnings to the image. */
bool gso_keep_warnings(const gso_reader *reader);

/* For a file that lacks its end: if it has been refused as damaged, that is why. */
void gso_blame_truncation(const gso_reader *reader);

/* Numbers in the file's byte order. Past the end of the file they are 0. */
uint32_t gso_read8(const gso_reader *reader, uint64_t at);
uint32_t gso_read16(const gso_reader *reader, uint64_t at);
uint32_t gso_read32(const gso_reader *reader, uint64_t at);
uint64_t gso_read64(const gso_reader *reader, uint64_t at);

/* Whether the file has `count` bytes from `at`. The second refuses it as truncated if not. */
bool gso_holds(const gso_reader *reader, uint64_t at, uint64_t count);
bool gso_require(const gso_reader *reader, uint64_t at, uint64_t count);

/* Asks the options whether the image may have this much. */
bool gso_reserve(const gso_reader *reader, uint64_t size);

/* Zeroed memory, or NULL with an error. */
void *gso_reader_allocate(const gso_reader *reader, uint64_t size);
/* The same without the zeros. */
void *gso_reader_allocate_raw(const gso_reader *reader, uint64_t size);

/* Gives the image `size` bytes of data, which are not zeroed. */
bool gso_take_texel_memory(const gso_reader *reader, uint64_t size);

/* Gives the image its format, RGBA8, RGBA16 or RGBA32F, and its size, if that is within limits. */
bool gso_picture_shape(const gso_reader *reader, gesso_format format, uint32_t width,
                       uint32_t height);

/* Sets the image's kind and layers from a header's counts, and holds its shape to the limits. */
bool gso_shape_layers(const gso_reader *reader, uint32_t elements, bool array, bool cube);
bool gso_shape_volume(const gso_reader *reader, uint32_t depth);

/* No size has more levels than this. */
enum { GSO_MOST_LEVELS = 32 };

/* Gives an image that has its shape the levels that a header claims, but for any past 1x1. */
bool gso_set_levels(const gso_reader *reader, uint32_t claimed);

/* Leaves it the first `count` of them, which are all that the file holds. Returns true. */
bool gso_keep_levels(const gso_reader *reader, uint32_t count);

uint32_t gso_most_levels(const gesso_image *image);

/* Gives an image whose shape has been checked its zeroed data. */
bool gso_allocate_texels(const gso_reader *reader);

typedef struct gso_level {
    uint32_t width, height, layers;
    size_t offset; /* in the image's data */
    size_t layer_bytes;
} gso_level;

/* Level `image->mips` starts where the data ends. */
gso_level gso_image_level(const gesso_image *image, uint32_t level);

static inline uint64_t gso_round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

bool gso_decode_dds(gso_reader *reader);
bool gso_decode_ktx1(gso_reader *reader);
bool gso_decode_ktx2(gso_reader *reader);
bool gso_decode_png(gso_reader *reader);
bool gso_decode_jpeg(gso_reader *reader);
bool gso_decode_webp(gso_reader *reader);
bool gso_decode_bmp(gso_reader *reader);
bool gso_decode_hdr(gso_reader *reader);
bool gso_decode_tga(gso_reader *reader);

/* Refuses a file of a known kind that Gesso does not read, by saying what it is. */
bool gso_check_not_foreign(const gso_reader *reader);

/* TGA has no signature, so this asks whether the header makes sense. */
bool gso_looks_like_tga(const gso_reader *reader);

#endif
