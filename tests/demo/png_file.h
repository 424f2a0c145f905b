/* PNG files through libpng, which shares no code with the demo's decoder. */
#ifndef DEMO_PNG_FILE_H
#define DEMO_PNG_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One step of 8 bits, in 16. */
enum { STEP = 257 };

typedef struct raster {
    uint32_t width, height;
    bool deep;        /* the file has 16 bits a channel */
    uint16_t *values; /* RGBA as stored, scaled to 16 bits; to be freed */
} raster;

raster raster_read(const char *path);

/* The share of pixels whose channels all differ by `steps` at most. */
double raster_agreement(const raster *a, const raster *b, int steps);

#endif
