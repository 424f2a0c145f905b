/*
 * The libFuzzer targets. FUZZ_TARGET names which: each keeps the fuzzer to its own parser by
 * passing over files with another signature.
 */
#include "asset/image/jpeg.h"
#include "common/seam/shader_blob.h"

#include <gesso/memory.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Partial cubes and zstd let a few bytes ask for much, which would only slow the search. */
enum { MOST_TEXEL_BYTES = 1 << 22 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static bool reserve(size_t bytes, void *user) {
    (void)user;
    return bytes <= MOST_TEXEL_BYTES;
}

/* A file gives either a cause and nothing else, or exactly the data that its shape needs. */
static void decode(const uint8_t *data, size_t size, const char *signature) {
    if (size < strlen(signature) || memcmp(data, signature, strlen(signature)) != 0) {
        return;
    }
    gesso_image image;
    gso_image_fault fault = {0};
    if (!gso_decode_image(&image, (gesso_bytes){data, size},
                          &(gso_decode_options){.reserve = reserve}, &fault)) {
        require(fault.code != GESSO_OK && fault.cause[0] && !image.data);
        return;
    }
    uint32_t level = image.mips - 1;
    gesso_bytes last = gesso_image_texels(&image, level, gso_image_level(&image, level).layers - 1);
    require(fault.code == GESSO_OK && last.size > 0);
    require((const char *)last.data + last.size == (const char *)image.data + image.size);
    require(strspn(image.swizzle, "rgba01z") == 4);
    for (uint32_t i = 0; i < image.warning_count; i++) {
        require(image.warnings[i].count > 0 && strlen(image.warnings[i].message) > 0);
    }
    gesso_image_free(&image);
}

/* The input is the TIFF structure alone, and then the whole of a JPEG file after its first marker.
 */
static void read_exif(const uint8_t *data, size_t size) {
    gso_exif_orientation(data, size);
    uint8_t *jpeg = malloc(size + 2);
    require(jpeg);
    jpeg[0] = 0xFF;
    jpeg[1] = 0xD8;
    memcpy(jpeg + 2, data, size);
    gso_reader reader = {
        .bytes = jpeg,
        .size = size + 2,
        .image = &(gesso_image){.mips = 1},
        .options = &(gso_decode_options){0},
        .fault = &(gso_image_fault){0},
        .repairs = &(gso_repairs){0},
    };
    gso_jpeg found;
    require(gso_check_jpeg(&reader, &found) == (reader.fault->code == GESSO_OK));
    free(jpeg);
}

/* The chunks are given their checksums, which the fuzzer could never guess. */
static void decode_png(const uint8_t *data, size_t size) {
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 };
    uint8_t *file = malloc(size ? size : 1);
    require(file);
    gso_reader reader = {.bytes = memcpy(file, data, size), .size = size, .big_endian = true};
    for (uint64_t at = SIGNATURE_BYTES;
         gso_holds(&reader, at, (uint64_t)gso_read32(&reader, at) + FRAME_BYTES);) {
        uint32_t length = gso_read32(&reader, at);
        uLong sum = crc32(0, file + at + 4, length + 4);
        at += length + FRAME_BYTES;
        for (size_t i = 0; i < 4; i++) {
            file[at - 1 - i] = (uint8_t)(sum >> 8 * i);
        }
    }
    decode(file, size, "\x89PNG");
    free(file);
}

static void ignore_error(const gesso_error *error, void *user) {
    (void)error;
    (void)user;
}

static void require_within(const gso_blob *blob, gso_blob_span span) {
    require(span.size == 0 || (uint64_t)span.offset + span.size < blob->size);
    require(gso_blob_text(blob, span)[span.size] == '\0');
}

/* The header is given its size and checksum. A blob gives either an error or sound spans. */
static void load_blob(const uint8_t *data, size_t size) {
    gso_blob_header *header = malloc(size ? size : 1);
    require(header);
    memcpy(header, data, size);
    if (size >= sizeof *header) {
        header->size = (uint32_t)size;
        header->checksum = gso_blob_checksum(header, size);
    }
    gesso_set_error_handler(ignore_error, NULL);
    gesso_clear_error();
    gso_blob *blob = gso_load_blob((gesso_bytes){header, size});
    free(header);
    require(gesso_last_error().code == (blob ? GESSO_OK : GESSO_ERROR_SHADER));
    for (gso_stage stage = 0; blob && stage < GSO_STAGE_COUNT; stage++) {
        require_within(blob, blob->name);
        require_within(blob, blob->tables[stage]);
        for (gso_language language = 0; language < GSO_CODE_COUNT; language++) {
            for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
                require_within(blob, blob->code[language][path][stage]);
            }
        }
    }
    gesso_free(blob);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (strcmp(FUZZ_TARGET, "blob") == 0) {
        load_blob(data, size);
    } else if (strcmp(FUZZ_TARGET, "exif") == 0) {
        read_exif(data, size);
    } else if (strcmp(FUZZ_TARGET, "png") == 0) {
        decode_png(data, size);
    } else if (strcmp(FUZZ_TARGET, "pictures") == 0) {
        /* BMP, Radiance HDR and TGA, whose second byte is 0 or 1. */
        decode(data, size, "BM");
        decode(data, size, "#?");
        decode(data, size > 1 && data[1] <= 1 ? size : 0, "");
    } else if (strcmp(FUZZ_TARGET, "webp") == 0) {
        decode(data, size, "RIFF");
    } else {
        /* `basis` differs from `ktx` in its seeds, and so in where it spends its time. */
        decode(data, size, strcmp(FUZZ_TARGET, "dds") == 0 ? "DDS " : "\xABKTX ");
    }
    return 0;
}
