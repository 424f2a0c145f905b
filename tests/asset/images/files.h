/* Building texture files in memory. Everything here lasts until the case ends. */
#ifndef IMAGES_FILES_H
#define IMAGES_FILES_H

#include "harness/harness.h"

#include <gesso/image.h>

typedef struct test_file {
    uint8_t *bytes;
    size_t size;
    bool big_endian;
} test_file;

#define BYTES(...) ((gesso_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__}})
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__}))

test_file file_of_text(const char *text);
test_file file_at(const char *path);
void add_bytes(test_file *file, gesso_bytes bytes);
void add_words(test_file *file, const uint32_t *words, size_t count);
/* Bytes that count up from `first`. */
void add_counting(test_file *file, uint32_t first, size_t count);
void set_word(test_file *file, size_t at, uint32_t word);

/* A copy with one word changed. */
test_file patched(test_file file, size_t at, uint32_t word);

typedef struct dds_desc {
    uint32_t width, height, depth, levels, pitch, caps2;
    uint32_t flags, bits, masks[4];
    const char *fourcc;
    uint32_t dxgi, elements, misc; /* a DXGI format makes a DX10 header */
} dds_desc;

/* The header alone. The default size is 1x1. */
test_file dds_header(dds_desc desc);

/* The image of a file that must load with no warning. */
gesso_image decoded(test_file file);

/* The image of a file that must load with one warning, which has these words. */
gesso_image repaired(test_file file, const char *words);

/* The image has this format and exactly these bytes. */
void expect_image_texels(test_file file, gesso_format format, gesso_bytes texels);

/* Such a file has exactly these bytes. */
void expect_repair(test_file file, const char *words, gesso_bytes texels);

/* Loading fails with one error that names the file and has these words, and leaves nothing. */
void expect_refusal(test_file file, gesso_error_code code, const char *words);

/* The file loads, and every shorter start of it is refused as truncated. */
void expect_truncations_refused(test_file file);

/* The same, but `count` of them load with a warning of these words, and lose only lower levels. */
void expect_truncations_repaired(test_file file, size_t count, const char *words);

/* The first byte of one layer of one level. */
uint8_t first_byte(const gesso_image *image, uint32_t level, uint32_t layer);

#endif
