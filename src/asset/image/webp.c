/* WebP, through libwebp. */
#include "asset/image/reader.h"

#include <gesso/memory.h>
#include <string.h>
#include <webp/decode.h>

/* The file starts with a tag, and the size of what follows that size. */
enum { RIFF_SIZE = 4, RIFF_SIZE_END = 8 };

bool gso_reads_webp(void) {
    return true;
}

static bool succeeded(const gso_reader *reader, VP8StatusCode status) {
    switch (status) {
    case VP8_STATUS_OK:
        return true;
    case VP8_STATUS_OUT_OF_MEMORY:
        return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to decode it");
    case VP8_STATUS_UNSUPPORTED_FEATURE:
        return gso_unsupported(reader, "this kind of WebP");
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return gso_damaged(reader, "its WebP data ends too soon");
    default:
        return gso_damaged(reader, "its WebP data does not decode");
    }
}

static bool decode(const gso_reader *reader, const uint8_t *file) {
    const gesso_image *image = reader->image;
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return gso_unsupported(reader, "this version of libwebp");
    }
    if (!succeeded(reader, WebPGetFeatures(file, reader->size, &config.input))) {
        return false;
    }
    if (config.input.has_animation) {
        return gso_unsupported(reader, "animated WebP");
    }
    if (!gso_picture_shape(reader, GESSO_FORMAT_RGBA8, (uint32_t)config.input.width,
                           (uint32_t)config.input.height) ||
        !gso_take_texel_memory(reader, image->size)) {
        return false;
    }
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){
        .rgba = image->data, .stride = 4 * config.input.width, .size = image->size};
    return succeeded(reader, WebPDecode(file, reader->size, &config));
}

bool gso_decode_webp(gso_reader *reader) {
    if (gso_holds(reader, RIFF_SIZE_END, gso_read32(reader, RIFF_SIZE))) {
        return decode(reader, reader->bytes);
    }
    /* What is missing may be only padding or metadata, but the library would not look. */
    uint8_t *copy = gso_reader_allocate_raw(reader, reader->size);
    if (!copy) {
        return false;
    }
    memcpy(copy, reader->bytes, reader->size);
    for (size_t i = 0; i < 4; i++) {
        copy[RIFF_SIZE + i] = (uint8_t)((reader->size - RIFF_SIZE_END) >> 8 * i);
    }
    bool decoded = decode(reader, copy);
    gesso_free(copy);
    gso_blame_truncation(reader);
    return decoded &&
           gso_repaired(reader, "it is shorter than its header says, but has its whole picture");
}
