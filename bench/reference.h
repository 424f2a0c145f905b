/* The picture that a scene must give, worked out on the CPU. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "scene.h"

/* RGBA8 rows from the top, for free(). It neither clips nor corrects for perspective. */
uint8_t *reference_picture(const scene *work);

/* Ends the program, naming `drawer` and `subject`, unless `picture` matches `expected`. */
void reference_require(const scene *work, const uint8_t *expected, const uint8_t *picture,
                       const char *subject, const char *drawer);

#endif
