/* The picture that a scene must give, worked out on the CPU. */
#ifndef BENCH_REFERENCE_H
#define BENCH_REFERENCE_H

#include "scene.h"

/* RGBA8 rows from the top, for free(). It neither clips nor corrects for perspective. */
uint8_t *reference_picture(const scene *work);

#endif
