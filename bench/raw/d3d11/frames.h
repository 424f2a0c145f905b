/* What both ways of drawing share: the target, frames in flight, binding and uniform blocks. */
#ifndef BENCH_RAW_D3D11_FRAMES_H
#define BENCH_RAW_D3D11_FRAMES_H

#include "objects.h"
#include "raw/baseline.h"

void frames_open(const scene *loaded, const char *adapter);
void frames_close(void);

/* Waits for the oldest frame, clears, and binds the vertex stage. */
void frames_begin(const raw_pipelines *pipelines);
void frames_end(void);

/* Discards what the buffer holds. */
void *map_buffer(ID3D11Buffer *buffer);
void unmap_buffer(ID3D11Buffer *buffer);
void write_buffer(ID3D11Buffer *buffer, const void *data, size_t size);

void bind_pipeline(const raw_pipeline *next);
void bind_mesh(const raw_mesh *mesh);

/* Sets the scissor and the uniforms of a draw that has its own. */
void bind_state(const scene_state *state);

#endif
