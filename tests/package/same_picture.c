/* gesso-same-picture A.png B.png: succeeds if 99.5% of their pixels agree to within 3/255. */
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHANNELS = 4, TOLERANCE = 3 };

static png_byte *read_png(const char *path, png_image *image) {
    *image = (png_image){.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(image, path)) {
        image->format = PNG_FORMAT_RGBA;
        png_byte *pixels = calloc((size_t)image->width * image->height, CHANNELS);
        if (pixels && png_image_finish_read(image, NULL, pixels, 0, NULL)) {
            return pixels;
        }
    }
    fprintf(stderr, "cannot read %s: %s\n", path, image->message);
    exit(EXIT_FAILURE);
}

static size_t count_differences(const png_byte *first, const png_byte *second, size_t pixels) {
    size_t count = 0;
    for (size_t at = 0; at < pixels * CHANNELS; at += CHANNELS) {
        bool differs = false;
        for (size_t i = at; i < at + CHANNELS; i++) {
            differs = differs || abs(first[i] - second[i]) > TOLERANCE;
        }
        count += differs;
    }
    return count;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "Usage: gesso-same-picture A.png B.png\n");
        return EXIT_FAILURE;
    }
    png_image sizes[2];
    png_byte *first = read_png(argv[1], &sizes[0]);
    png_byte *second = read_png(argv[2], &sizes[1]);
    size_t pixels = (size_t)sizes[0].width * sizes[0].height;
    size_t different = pixels;
    if (sizes[0].width == sizes[1].width && sizes[0].height == sizes[1].height) {
        different = count_differences(first, second, pixels);
    }
    free(first);
    free(second);
    printf("%s and %s differ in %zu of %zu pixels\n", argv[1], argv[2], different, pixels);
    return different * 200 <= pixels ? EXIT_SUCCESS : EXIT_FAILURE;
}
