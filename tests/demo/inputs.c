#include "inputs.h"

#include <criterion/criterion.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

uint8_t png_value(size_t index) {
    uint32_t bits = (uint32_t)index * 0x9E3779B1U;
    return (uint8_t)((bits ^ bits >> 15) * 0x2C1B3C6DU >> 24);
}

void make_png(const char *path, uint32_t width, uint32_t height) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    size_t size = (size_t)width * height * 4;
    uint8_t *pixels = malloc(size);
    for (size_t i = 0; i < size; i++) {
        pixels[i] = png_value(i);
    }
    bool written = png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
    free(pixels);
    cr_assert(written, "%s", image.message);
}

void make_jpeg(const char *path, uint8_t orientation, char byte_order) {
    /* A TIFF header, and a directory whose one entry is the orientation. */
    const uint8_t intel[32] = {'E', 'x', 'i', 'f',  0, 0, 'I', 'I', 42, 0, 8, 0,          0,
                               0,   1,   0,   0x12, 1, 3, 0,   1,   0,  0, 0, orientation};
    const uint8_t motorola[32] = {'E', 'x', 'i', 'f', 0,    0, 'M', 'M', 0, 42, 0, 0, 0,
                                  8,   0,   1,   1,   0x12, 0, 3,   0,   0, 0,  1, 0, orientation};

    FILE *file = fopen(path, "wb");
    cr_assert(file);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = JPEG_WIDTH;
    jpeg.image_height = JPEG_HEIGHT;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, byte_order == 'I' ? intel : motorola, sizeof intel);
    for (int y = 0; y < JPEG_HEIGHT; y++) {
        uint8_t row[JPEG_WIDTH * 3];
        for (int i = 0; i < JPEG_WIDTH * 3; i++) {
            row[i] = JPEG_QUARTERS[2 * (y >= JPEG_HEIGHT / 2) + (i / 3 >= JPEG_WIDTH / 2)][i % 3];
        }
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}
