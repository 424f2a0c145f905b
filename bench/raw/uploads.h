/* How the baselines and SDL3 lay out what they send to the device. */
#ifndef BENCH_RAW_UPLOADS_H
#define BENCH_RAW_UPLOADS_H

#include "scene.h"

/* No device asks uniform blocks for a greater alignment. */
enum { MATERIAL_STRIDE = 256 };

/* Every material's block, MATERIAL_STRIDE apart, for free(). */
uint8_t *spread_materials(const scene *work);

/* The most uniform blocks that the passes and draws of a frame set. */
uint32_t count_uniform_blocks(const scene *work);

/* Of the vertices that a frame streams, or 0. */
size_t count_streamed_bytes(const scene *work);

/* Copies a streamed pass's vertices, one draw's after another. */
void copy_streamed(const scene *work, const scene_pass *pass, uint8_t *to);

#endif
