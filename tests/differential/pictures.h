/*
 * The textures that shaders look up, which the runner makes and the evaluator knows. A slot gets
 * the picture of the first digit in its name, and one with no digit gets a table of them all. Its
 * sampler takes the nearest texel and level, and repeats unless the name has "clamping" in it.
 */
#ifndef DIFFERENTIAL_PICTURES_H
#define DIFFERENTIAL_PICTURES_H

#include <stdint.h>

enum { PICTURES = 6, MAX_PICTURE_TEXELS = 256 /* in all levels */ };

typedef struct picture_shape {
    uint32_t width, height, levels;
} picture_shape;

picture_shape shape_of_picture(uint32_t picture, uint32_t level);
/* A small multiple of 0.25. Texels count row after row, and have four channels. */
float picture_value(uint32_t picture, uint32_t level, uint32_t texel, uint32_t channel);

#endif
