/* Pipelines, the one layout that they share, and its descriptor sets. */
#ifndef BENCH_RAW_VULKAN_PIPELINES_H
#define BENCH_RAW_VULKAN_PIPELINES_H

#include "device.h"
#include "scene.h"

enum { TEXTURE_SET, UNIFORM_SET, SET_COUNT };

extern VkPipelineLayout pipeline_layout;

void layout_create(void);
void layout_destroy(void);
VkDescriptorSet layout_allocate_set(uint32_t set);

/* If `batched`, they take a batch_row an instance from binding 1. */
void pipelines_create(VkPipeline *pipelines, const scene *work, bool batched);
void pipelines_destroy(const VkPipeline *pipelines, const scene *work);

#endif
