#ifndef IMAGE_UPRIGHT_H
#define IMAGE_UPRIGHT_H

#include <gesso/image.h>

/*
 * Draws `stored`, a 2D texture of one of the image's layers, into `target` of the same size. One
 * channel becomes grey, integers and signed values are spread over 0 to 1, and floats are clamped.
 */
void draw_upright(const gesso_image *image, gesso_texture stored, gesso_texture target);

#endif
