/* A scene's pipelines. */
#ifndef BENCH_RAW_VULKAN_PIPELINES_H
#define BENCH_RAW_VULKAN_PIPELINES_H

#include "device.h"
#include "scene.h"

/* If `batched`, they take a batch_row an instance from binding 1. */
void pipelines_create(VkPipeline *pipelines, const scene *work, bool batched);
void pipelines_destroy(const VkPipeline *pipelines, const scene *work);

#endif
