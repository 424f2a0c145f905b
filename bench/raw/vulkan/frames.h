/* What both ways of drawing share: the target, frames in flight and uniform blocks. */
#ifndef BENCH_RAW_VULKAN_FRAMES_H
#define BENCH_RAW_VULKAN_FRAMES_H

#include "raw/baseline.h"
#include "resources.h"

void frames_open(const scene *work, const char *adapter);
void frames_close(void);

/* Waits for the oldest frame, and begins rendering. vk.slot is the free part of each ring. */
VkCommandBuffer frames_begin(void);
void frames_end(VkCommandBuffer commands);

void bind_texture(VkCommandBuffer commands, VkDescriptorSet set);

/* Sets the scissor and the uniforms of a draw that has its own. */
void bind_state(VkCommandBuffer commands, uint32_t draw);

#endif
