#include "asset/image/reader.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool gso_refuse(const gso_reader *reader, gesso_error_code code, const char *format, ...) {
    reader->fault->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->fault->cause, sizeof reader->fault->cause, format, arguments);
    va_end(arguments);
    return false;
}

bool gso_damaged(const gso_reader *reader, const char *format, ...) {
    char detail[sizeof reader->fault->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    return gso_refuse(reader, GESSO_ERROR_FILE, "the file is damaged (%s)", detail);
}

bool gso_unsupported(const gso_reader *reader, const char *what) {
    return gso_refuse(reader, GESSO_ERROR_UNSUPPORTED, "%s is not supported", what);
}

bool gso_truncated(const gso_reader *reader) {
    return gso_refuse(reader, GESSO_ERROR_FILE, "the file is truncated after %" PRIu64 " bytes",
                      (uint64_t)reader->size);
}

void gso_blame_truncation(const gso_reader *reader) {
    if (reader->fault->code == GESSO_ERROR_FILE) {
        gso_truncated(reader);
    }
}

bool gso_too_little_data(const gso_reader *reader) {
    return gso_damaged(reader, "it has too little data for %" PRIu32 "x%" PRIu32,
                       reader->image->width, reader->image->height);
}

static uint64_t read_number(const uint8_t *bytes, size_t count, bool big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[big_endian ? i : count - 1 - i];
    }
    return value;
}

bool gso_holds(const gso_reader *reader, uint64_t at, uint64_t count) {
    return at <= reader->size && count <= reader->size - at;
}

bool gso_require(const gso_reader *reader, uint64_t at, uint64_t count) {
    return gso_holds(reader, at, count) || gso_truncated(reader);
}

static uint64_t number_at(const gso_reader *reader, uint64_t at, size_t count) {
    return gso_holds(reader, at, count) ? read_number(reader->bytes + at, count, reader->big_endian)
                                        : 0;
}

uint32_t gso_read8(const gso_reader *reader, uint64_t at) {
    return at < reader->size ? reader->bytes[at] : 0;
}

uint32_t gso_read16(const gso_reader *reader, uint64_t at) {
    return (uint32_t)number_at(reader, at, 2);
}

uint32_t gso_read32(const gso_reader *reader, uint64_t at) {
    return (uint32_t)number_at(reader, at, 4);
}

uint64_t gso_read64(const gso_reader *reader, uint64_t at) {
    return number_at(reader, at, 8);
}

bool gso_reserve(const gso_reader *reader, uint64_t size) {
    const gso_decode_options *options = reader->options;
    return !options->reserve ||
           (size == (size_t)size && options->reserve((size_t)size, options->user)) ||
           gso_refuse(reader, GESSO_ERROR_LIMIT,
                      "its %" PRIu64 " bytes of texels pass the memory limit", size);
}

void *gso_reader_allocate_raw(const gso_reader *reader, uint64_t size) {
    void *memory = size > 0 && size == (size_t)size ? gesso_reallocate(NULL, (size_t)size) : NULL;
    if (!memory) {
        gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory for %" PRIu64 " bytes", size);
    }
    return memory;
}

void *gso_reader_allocate(const gso_reader *reader, uint64_t size) {
    void *memory = gso_reader_allocate_raw(reader, size);
    return memory ? memset(memory, 0, (size_t)size) : NULL;
}

bool gso_take_texel_memory(const gso_reader *reader, uint64_t size) {
    /* A program that ends no frames would keep it for good. */
    enum { MOST_BORROWED_BYTES = 256 << 20 };
    gesso_image *image = reader->image;
    if (reader->options->borrowed && size <= MOST_BORROWED_BYTES) {
        image->data = gesso_scratch((size_t)size);
        *reader->options->borrowed = image->data != NULL;
    }
    if (!image->data) {
        image->data = gso_reader_allocate_raw(reader, size);
    }
    return image->data != NULL;
}

static uint32_t halved(uint32_t size, uint32_t times) {
    return times < 32 && size >> times ? size >> times : 1;
}

gso_level gso_image_level(const gesso_image *image, uint32_t level) {
    gso_level found = {0};
    for (uint32_t i = 0; i <= level; i++) {
        found.offset += found.layer_bytes * found.layers;
        found.width = halved(image->width, i);
        found.height = halved(image->height, i);
        found.layers = image->kind == GESSO_TEXTURE_3D ? halved(image->layers, i) : image->layers;
        found.layer_bytes = gesso_format_size(image->format, found.width, found.height, 1);
    }
    return found;
}

uint32_t gso_most_levels(const gesso_image *image) {
    uint32_t depth = image->kind == GESSO_TEXTURE_3D ? image->layers : 1;
    uint32_t most = 0;
    for (uint32_t sizes = image->width | image->height | depth; sizes; sizes >>= 1) {
        most++;
    }
    return most;
}

#define TOO_MANY_LEVELS "it claims %" PRIu32 " levels, and its size allows %" PRIu32

bool gso_set_levels(const gso_reader *reader, uint32_t claimed) {
    uint32_t most = gso_most_levels(reader->image);
    reader->image->mips = claimed < most ? claimed : most;
    if (claimed > GSO_MOST_LEVELS) {
        return gso_damaged(reader, TOO_MANY_LEVELS, claimed, most);
    }
    return claimed <= most ||
           gso_repaired(reader, TOO_MANY_LEVELS "; the rest are left out", claimed, most);
}

bool gso_keep_levels(const gso_reader *reader, uint32_t count) {
    gso_repaired(reader, "it holds only %" PRIu32 " of its %" PRIu32 " levels", count,
                 reader->image->mips);
    reader->image->mips = count;
    return true;
}

static bool check_shape(const gso_reader *reader, gesso_texture_kind kind, uint64_t layers) {
    gesso_image *image = reader->image;
    if (image->width == 0 || image->height == 0 || layers == 0) {
        return gso_damaged(reader, "its size is %" PRIu32 "x%" PRIu32 "x%" PRIu64, image->width,
                           image->height, layers);
    }
    if (layers > GESSO_MAX_IMAGE_LAYERS) {
        return gso_refuse(reader, GESSO_ERROR_LIMIT,
                          "%" PRIu64 " layers are too many; the limit is %d", layers,
                          GESSO_MAX_IMAGE_LAYERS);
    }
    image->kind = kind;
    image->layers = (uint32_t)layers;
    size_t bytes = gesso_format_size(image->format, image->width, image->height, image->layers);
    if (image->width > GESSO_MAX_IMAGE_SIZE || image->height > GESSO_MAX_IMAGE_SIZE || bytes == 0 ||
        bytes > GESSO_MAX_TEXTURE_BYTES) {
        return gso_refuse(reader, GESSO_ERROR_LIMIT,
                          "%" PRIu32 "x%" PRIu32 " is too large; the limit is %d texels each way, "
                          "and 1 GiB for all layers",
                          image->width, image->height, GESSO_MAX_IMAGE_SIZE);
    }
    return true;
}

bool gso_shape_layers(const gso_reader *reader, uint32_t elements, bool array, bool cube) {
    const gesso_image *image = reader->image;
    if (!cube) {
        return check_shape(reader, array ? GESSO_TEXTURE_ARRAY : GESSO_TEXTURE_2D, elements);
    }
    if (image->width != image->height) {
        return gso_damaged(reader, "its cube faces are %" PRIu32 "x%" PRIu32 ", not square",
                           image->width, image->height);
    }
    return check_shape(reader, array ? GESSO_TEXTURE_CUBE_ARRAY : GESSO_TEXTURE_CUBE,
                       (uint64_t)elements * GESSO_CUBE_FACES);
}

bool gso_shape_volume(const gso_reader *reader, uint32_t depth) {
    return check_shape(reader, GESSO_TEXTURE_3D, depth);
}

bool gso_picture_shape(const gso_reader *reader, gesso_format format, uint32_t width,
                       uint32_t height) {
    gesso_image *image = reader->image;
    image->format = format;
    image->width = width;
    image->height = height;
    image->size = gesso_format_size(format, width, height, 1);
    return gso_shape_layers(reader, 1, false, false) && gso_reserve(reader, image->size);
}

bool gso_allocate_texels(const gso_reader *reader) {
    gesso_image *image = reader->image;
    /* Levels of part blocks hardly shrink, so the sum may not fit a 32-bit size_t. */
    uint64_t size = 0;
    for (uint32_t i = 0; i < image->mips; i++) {
        gso_level level = gso_image_level(image, i);
        size += (uint64_t)level.layer_bytes * level.layers;
    }
    if (!gso_reserve(reader, size) || !gso_take_texel_memory(reader, size)) {
        return false;
    }
    image->size = (size_t)size;
    memset(image->data, 0, image->size);
    return true;
}
