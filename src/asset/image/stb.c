/* stb_image, with every symbol private so that a program can have its own copy. */
#include "asset/image/picture.h"

#include <gesso/memory.h>
#include <string.h>

#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) gesso_reallocate(NULL, size)
#define STBI_REALLOC(memory, size) gesso_reallocate(memory, size)
#define STBI_FREE(memory) gesso_free(memory)
/* An assertion that a bad file can reach must not end the program. */
#define STBI_ASSERT(condition) (void)0
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

static void *load(gesso_format format, gesso_bytes file, int *width, int *height) {
    int channels = 0;
    int size = (int)file.size;
    if (format == GESSO_FORMAT_RGBA32F) {
        return stbi_loadf_from_memory(file.data, size, width, height, &channels, 4);
    }
    return stbi_load_from_memory(file.data, size, width, height, &channels, 4);
}

bool gso_picture_decode(const gso_reader *reader, gesso_bytes file, gso_orientation stored) {
    gesso_image *image = reader->image;
    int width = 0;
    int height = 0;
    image->data = load(image->format, file, &width, &height);
    if (!image->data) {
        const char *reason = stbi_failure_reason();
        if (reason && strcmp(reason, "Out of memory") == 0) {
            return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to decode it");
        }
        return gso_refuse(reader, GESSO_ERROR_FILE,
                          "the file is damaged or of an unsupported kind (%s)",
                          reason ? reason : "bad data");
    }
    if ((uint32_t)width != image->width || (uint32_t)height != image->height) {
        return gso_damaged(reader, "it gives two different sizes");
    }
    return gso_orient(reader, stored);
}
