/* Loading: which decoder a file's first bytes ask for. */
#include "asset/image/decode.h"

#include "asset/file.h"
#include "asset/image/reader.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <string.h>

enum { RIFF_HEADER_BYTES = 12 };

static const struct {
    const char *signature;
    bool (*decode)(gso_reader *reader);
} DECODERS[] = {
    {"\x89PNG\r\n\x1A\n", gso_decode_png},
    {"\xFF\xD8", gso_decode_jpeg},
    {"DDS ", gso_decode_dds},
    {"\xABKTX 11\xBB\r\n\x1A\n", gso_decode_ktx1},
    {"\xABKTX 20\xBB\r\n\x1A\n", gso_decode_ktx2},
    {"BM", gso_decode_bmp},
    {"#?", gso_decode_hdr},
};

/* A file that ends within its signature has it, and is then refused as truncated. */
static bool has_text(const gso_reader *reader, size_t at, const char *text) {
    size_t length = strlen(text);
    size_t left = at < reader->size ? reader->size - at : 0;
    return left == 0 || memcmp(reader->bytes + at, text, length < left ? length : left) == 0;
}

static bool is_webp(const gso_reader *reader) {
    return has_text(reader, 0, "RIFF") && has_text(reader, 8, "WEBP");
}

static bool decode_by_content(gso_reader *reader) {
    if (reader->size == 0) {
        return gso_refuse(reader, GESSO_ERROR_FILE, "the file is empty");
    }
    for (size_t i = 0; i < COUNT_OF(DECODERS); i++) {
        if (has_text(reader, 0, DECODERS[i].signature)) {
            return gso_require(reader, 0, strlen(DECODERS[i].signature)) &&
                   DECODERS[i].decode(reader);
        }
    }
    if (is_webp(reader)) {
        return gso_require(reader, 0, RIFF_HEADER_BYTES) && gso_decode_webp(reader);
    }
    if (!gso_check_not_foreign(reader)) {
        return false;
    }
    if (gso_looks_like_tga(reader)) {
        return gso_decode_tga(reader);
    }
    return gso_refuse(reader, GESSO_ERROR_FILE,
                      "it is not a PNG, JPEG, WebP, TGA, BMP, Radiance HDR, DDS or KTX file");
}

bool gso_decode_image(gesso_image *image, gesso_bytes file, const gso_decode_options *options,
                      gso_image_fault *fault) {
    *image = (gesso_image){.mips = 1, .swizzle = "rgba"};
    gso_reader reader = {.bytes = file.data,
                         .size = file.size,
                         .image = image,
                         .options = options,
                         .fault = fault,
                         .repairs = &(gso_repairs){0}};
    bool decoded = file.size <= GESSO_MAX_FILE_BYTES
                       ? decode_by_content(&reader) && gso_keep_warnings(&reader)
                       : gso_refuse(&reader, GESSO_ERROR_LIMIT, GSO_FILE_TOO_LARGE);
    if (!decoded) {
        image->data = options->borrowed && *options->borrowed ? NULL : image->data;
        gesso_image_free(image);
    }
    return decoded;
}

static bool cannot_read(const char *call, const char *name, gesso_error_code code,
                        const char *cause) {
    return gesso_report(code, call, "cannot read '%s': %s", name, cause);
}

static bool decode(const char *call, gesso_image *image, gesso_bytes file, const char *name,
                   const gso_decode_options *options) {
    gso_image_fault fault = {0};
    return gso_decode_image(image, file, options, &fault) ||
           cannot_read(call, name, fault.code, fault.cause);
}

bool gso_image_load(const char *call, gesso_image *image, const char *path,
                    const gso_decode_options *options) {
    if (image) {
        *image = (gesso_image){0};
    }
    if (!image || !path) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "%s is NULL", image ? "path" : "image");
    }
    gesso_output file;
    const char *fault = gso_read_file(path, &file);
    if (fault) {
        return cannot_read(call, path, gso_file_error_code(fault), fault);
    }
    bool decoded = decode(call, image, (gesso_bytes){file.data, file.size}, path, options);
    gesso_free(file.data);
    return decoded;
}

bool gesso_image_load(gesso_image *image, const char *path) {
    return gso_image_load(__func__, image, path, &(gso_decode_options){0});
}

bool gesso_image_decode(gesso_image *image, gesso_bytes file, const char *name) {
    if (!image) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "image is NULL");
    }
    if (!file.data && file.size) {
        *image = (gesso_image){0};
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "file.data is NULL");
    }
    return decode(__func__, image, file, name ? name : "image in memory", &(gso_decode_options){0});
}

void gesso_image_free(gesso_image *image) {
    if (image) {
        gesso_free(image->data);
        gesso_free((void *)image->warnings);
        *image = (gesso_image){0};
    }
}

bool gso_image_check(const char *call, const gesso_image *image) {
    if (!image || !image->data || image->mips == 0 || image->mips > 32) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the image is NULL or has not been loaded");
    }
    size_t needed = gso_image_level(image, image->mips).offset;
    return (needed > 0 && needed <= image->size) ||
           gesso_report(GESSO_ERROR_SIZE, call,
                        "the image has %" PRIu64 " bytes, and its shape needs %" PRIu64,
                        (uint64_t)image->size, (uint64_t)needed);
}

gesso_bytes gesso_image_texels(const gesso_image *image, uint32_t level, uint32_t layer) {
    if (!gso_image_check(__func__, image)) {
        return GESSO_NO_BYTES;
    }
    if (level >= image->mips) {
        gesso_report(GESSO_ERROR_RANGE, __func__,
                     "there is no level %" PRIu32 "; the image has %" PRIu32, level, image->mips);
        return GESSO_NO_BYTES;
    }
    gso_level found = gso_image_level(image, level);
    if (layer >= found.layers) {
        gesso_report(GESSO_ERROR_RANGE, __func__,
                     "there is no layer %" PRIu32 "; level %" PRIu32 " has %" PRIu32, layer, level,
                     found.layers);
        return GESSO_NO_BYTES;
    }
    const uint8_t *data = image->data;
    return (gesso_bytes){data + found.offset + layer * found.layer_bytes, found.layer_bytes};
}
