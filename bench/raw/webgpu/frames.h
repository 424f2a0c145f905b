/* What both ways of drawing share: targets, frames in flight, uniforms and what is streamed. */
#ifndef BENCH_RAW_WEBGPU_FRAMES_H
#define BENCH_RAW_WEBGPU_FRAMES_H

#include "objects.h"
#include "raw/baseline.h"

/* The open pass. */
extern WGPURenderPassEncoder encoder;
/* Those that a pass starts with, by their numbers. Materials have none. */
extern WGPUBindGroup pass_groups[GROUP_COUNT];

void frames_open(const scene *loaded);
void frames_close(void);

/* The same in every frame. */
uint32_t offset_of_uniforms(const scene_pass *pass);

/* Adds a block to those that the frame sends, and binds it as GROUP_VIEW or GROUP_DRAW. */
void bind_block(uint32_t group, const scene_constants *values, size_t size);
void set_scissor(scene_rect to);

/* Sends a streamed pass's vertices, and returns their buffer. */
WGPUBuffer stream_vertices(const scene_pass *pass);

#endif
