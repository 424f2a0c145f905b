/* The picture that a scene must give, worked out on the CPU. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "scene.h"

/*
 * Ends the program, naming `drawer` and `subject`, unless `picture` is the scene's. An idle GPU
 * draws none, so nothing is compared there. It neither clips nor corrects for perspective.
 */
void reference_require(const scene *work, const uint8_t *picture, const char *subject,
                       const char *drawer);

#endif
