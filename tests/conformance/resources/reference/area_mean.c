#include "area_mean.h"

#include <math.h>

/* The share that upper texel `from` has in lower texel `to`, along one axis. */
static double share(size_t from, uint32_t upper_size, size_t to, uint32_t lower_size) {
    double span = (double)upper_size / lower_size;
    double start = fmax((double)to * span, (double)from);
    double end = fmin((double)(to + 1) * span, (double)(from + 1));
    return fmax(end - start, 0) / span;
}

texel area_mean(const texel *texels, extent upper, extent lower, size_t index) {
    size_t upper_area = (size_t)upper.width * upper.height;
    size_t lower_area = (size_t)lower.width * lower.height;
    texel mean = {{0}};
    for (size_t i = 0; i < upper_area * upper.depth; i++) {
        double weight = share(i % upper.width, upper.width, index % lower.width, lower.width) *
                        share(i % upper_area / upper.width, upper.height,
                              index % lower_area / lower.width, lower.height) *
                        share(i / upper_area, upper.depth, index / lower_area, lower.depth);
        for (int c = 0; c < 4; c++) {
            mean.channel[c] += weight * texels[i].channel[c];
        }
    }
    return mean;
}
