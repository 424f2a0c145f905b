/* What each API's folder defines, from which renderers.c makes the two raw renderers. */
#ifndef BENCH_RAW_BASELINE_H
#define BENCH_RAW_BASELINE_H

#include "raw/batches.h"
#include "raw/uploads.h"
#include "renderer.h"

/* As a renderer's enter, leave, finish and read. */
void context_enter(void);
void context_leave(void);
void frames_finish(void);
void frames_read(uint8_t *picture);

/* Waits for the oldest frame in flight. Returns its slot: the part of each ring that is now free.
 */
uint32_t frames_begin(void);
void frames_end(void);

/* Binds the pass's targets, its uniforms, and the targets that it reads. */
void frames_begin_pass(const scene_pass *pass);
void frames_end_pass(void);

/* One draw an object. Loading opens the adapter, and makes all but the textures. */
void single_load(const scene *loaded, const char *adapter);
void single_unload(void);
void single_create_textures(void);
void single_release_textures(void); /* once the GPU is idle */
void single_draw_objects(const scene_pass *pass);
void single_draw_streamed(const scene_pass *pass);
void single_draw_indirect(const scene_pass *pass);

/* Batching by hand, on that same device. `made` lasts until the unload. */
void batched_load(batcher *made);
void batched_unload(void);
void batched_fill(uint32_t list, uint32_t slot); /* runs the batcher, and uploads the result */
void batched_draw(uint32_t list, uint32_t slot);

#endif
