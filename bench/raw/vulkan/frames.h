/* What both ways of drawing share: targets, frames in flight, and what is streamed. */
#ifndef BENCH_RAW_VULKAN_FRAMES_H
#define BENCH_RAW_VULKAN_FRAMES_H

#include "bindings.h"
#include "raw/baseline.h"

/* Of the pass that is being recorded. */
extern VkCommandBuffer recording;
extern VkPipelineLayout pass_layout;

void frames_open(const scene *work, const char *adapter);
void frames_close(void);

void bind_textures(VkDescriptorSet set);
void bind_uniforms(const scene_constants *uniforms);
void set_scissor(scene_rect to);

/* Sends a streamed pass's vertices, and binds them. */
void stream_vertices(const scene_pass *pass);

#endif
