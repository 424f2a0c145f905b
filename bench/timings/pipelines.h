/* What a process does to have its start timed. */
#ifndef BENCH_TIMINGS_PIPELINES_H
#define BENCH_TIMINGS_PIPELINES_H

#include <stdint.h>

enum { FEW_PIPELINES = 8, MANY_PIPELINES = 200 };

/* Draws a pixel with each of `count` pipelines, which go round ten shaders, and checks them. */
void draw_with_pipelines(uint32_t count);

#endif
