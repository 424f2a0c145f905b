/* Picture files with known pixels. */
#ifndef DEMO_INPUTS_H
#define DEMO_INPUTS_H

#include <stddef.h>
#include <stdint.h>

enum { JPEG_WIDTH = 48, JPEG_HEIGHT = 32 };

/* The quarters of the JPEG file as it is stored: top left, top right, bottom left, bottom right. */
static const uint8_t JPEG_QUARTERS[4][3] = {
    {220, 40, 40}, {40, 200, 60}, {50, 60, 210}, {230, 220, 90}};

/* Channel `index` of the PNG file, counting from the first pixel's red. It does not compress. */
uint8_t png_value(size_t index);

void make_png(const char *path, uint32_t width, uint32_t height);

/* `orientation` is EXIF's, in the byte order 'I' or 'M'. */
void make_jpeg(const char *path, uint8_t orientation, char byte_order);

#endif
