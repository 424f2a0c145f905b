/* Mip levels by their definition: a texel is the mean of the area that it covers above. */
#ifndef REFERENCE_AREA_MEAN_H
#define REFERENCE_AREA_MEAN_H

#include "texel.h"

typedef struct extent {
    uint32_t width, height;
    uint32_t depth; /* layers or slices */
} extent;

/* Texel number `index` of an image of size `lower`, made from the `texels` of one of `upper`. */
texel area_mean(const texel *texels, extent upper, extent lower, size_t index);

#endif
