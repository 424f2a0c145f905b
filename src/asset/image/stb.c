/* stb_image, with every symbol private so that a program can have its own copy. */
#include "asset/image/picture.h"

#include <stdlib.h>
#include <string.h>

/* stb_image grows its buffer for as long as a PNG's data inflates, whatever the picture's size. */
static _Thread_local uint64_t largest_buffer;

/* What stb_image asks for to hold a JPEG's finished pixels, all of which it writes. */
static _Thread_local size_t pixel_buffer;

/* The rest is zeroed, since a JPEG whose scans stop early leaves its planes as it finds them. */
static void *allocate(size_t size) {
    return size == pixel_buffer ? malloc(size) : calloc(size, 1);
}

static void *grow(void *buffer, size_t size) {
    return size <= largest_buffer ? realloc(buffer, size) : NULL;
}

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) allocate(size)
#define STBI_REALLOC(buffer, size) grow(buffer, size)
#define STBI_FREE(buffer) free(buffer)
/* An assertion that a bad file can reach must not end the program. */
#define STBI_ASSERT(condition) (void)0
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

bool gso_picture_shape(const gso_reader *reader, gesso_format format, uint32_t width,
                       uint32_t height) {
    gesso_image *image = reader->image;
    image->format = format;
    image->width = width;
    image->height = height;
    image->size = gesso_format_size(format, width, height, 1);
    return gso_shape_layers(reader, 1, false, false) && gso_reserve(reader, image->size);
}

static void *load(gesso_format format, gesso_bytes file, int *width, int *height) {
    int channels = 0;
    int size = (int)file.size;
    if (format == GESSO_FORMAT_RGBA32F) {
        return stbi_loadf_from_memory(file.data, size, width, height, &channels, 4);
    }
    if (format == GESSO_FORMAT_RGBA16) {
        return stbi_load_16_from_memory(file.data, size, width, height, &channels, 4);
    }
    return stbi_load_from_memory(file.data, size, width, height, &channels, 4);
}

bool gso_picture_decode(const gso_reader *reader, gesso_bytes file, gso_orientation stored) {
    enum { SLACK_BYTES = 1 << 16 };
    gesso_image *image = reader->image;
    largest_buffer = 4 * ((uint64_t)image->size + file.size) + SLACK_BYTES;
    pixel_buffer = image->size + 1;
    int width = 0;
    int height = 0;
    image->data = load(image->format, file, &width, &height);
    if (!image->data) {
        const char *reason = stbi_failure_reason();
        return gso_refuse(reader, GESSO_ERROR_FILE,
                          "the file is damaged or of an unsupported kind (%s)",
                          reason ? reason : "bad data");
    }
    if ((uint32_t)width != image->width || (uint32_t)height != image->height) {
        return gso_damaged(reader, "it gives two different sizes");
    }
    return gso_orient(reader, stored);
}
