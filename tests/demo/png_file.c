#include "png_file.h"

#include <criterion/criterion.h>
#include <png.h>
#include <stdlib.h>

static void refuse(png_structp png, const char *message) {
    cr_assert_fail("libpng cannot read %s: %s", (const char *)png_get_error_ptr(png), message);
}

raster raster_read(const char *path) {
    FILE *file = fopen(path, "rb");
    cr_assert(file, "there is no %s", path);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)path, refuse, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    raster image = {
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
        .deep = png_get_bit_depth(png, info) == 16,
    };

    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t row = (size_t)image.width * 4;
    image.values = calloc(row * image.height, sizeof(uint16_t));
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t y = 0; y < image.height; y++) {
            png_read_row(png, (png_bytep)(image.values + y * row), NULL);
        }
    }
    png_read_end(png, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return image;
}

double raster_agreement(const raster *a, const raster *b, int steps) {
    cr_assert(a->width == b->width && a->height == b->height, "the sizes are %ux%u and %ux%u",
              a->width, a->height, b->width, b->height);
    size_t pixels = (size_t)a->width * a->height;
    size_t close = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        bool within = true;
        for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++) {
            within = within && abs(a->values[i] - b->values[i]) <= steps * STEP;
        }
        close += within;
    }
    return (double)close / (double)pixels;
}
