/* What both ways of drawing share: targets, frames in flight, binding and what is streamed. */
#ifndef BENCH_RAW_D3D11_FRAMES_H
#define BENCH_RAW_D3D11_FRAMES_H

#include "objects.h"
#include "raw/baseline.h"

void frames_open(const scene *loaded, const char *adapter);
void frames_close(void);

/* Discards what the buffer holds. */
void *map_buffer(ID3D11Buffer *buffer);
void unmap_buffer(ID3D11Buffer *buffer);
void write_buffer(ID3D11Buffer *buffer, const void *data, size_t size);

void bind_pipeline(const raw_pipeline *next);
void bind_mesh(const raw_mesh *mesh);
void bind_vertices(UINT index, ID3D11Buffer *buffer, UINT stride);
void bind_uniforms(const scene_constants *values);
void set_scissor(scene_rect to);

/* Sends a streamed pass's vertices, and binds them. */
void stream_vertices(const scene_pass *pass);

#endif
