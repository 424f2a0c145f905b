/* What each API's folder defines, from which renderers.c makes the two raw renderers. */
#ifndef BENCH_RAW_BASELINE_H
#define BENCH_RAW_BASELINE_H

#include "raw/batches.h"
#include "renderer.h"

/* As a renderer's enter, leave, finish and read. */
void context_enter(void);
void context_leave(void);
void frames_finish(void);
void frames_read(uint8_t *picture);

/* One draw an object. Loading opens the adapter, and makes all but the textures. */
void single_load(const scene *loaded, const char *adapter);
void single_unload(void);
void single_create_textures(void);
void single_release_textures(void); /* once the GPU is idle */
void single_draw_frame(void);

/* Batching by hand, on that same device. `made` lasts until the unload. */
void batched_load(batcher *made);
void batched_unload(void);
void batched_draw_frame(void);

#endif
