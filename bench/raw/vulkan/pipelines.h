/* The scene's pipelines, which share one layout. */
#ifndef BENCH_RAW_VULKAN_PIPELINES_H
#define BENCH_RAW_VULKAN_PIPELINES_H

#include "device.h"
#include "scene.h"

enum { TEXTURE_SET, UNIFORM_SET, SET_COUNT };

typedef struct raw_pipelines {
    VkDescriptorSetLayout sets[SET_COUNT];
    VkPipelineLayout layout;
    VkPipeline pipelines[SCENE_MAX_PIPELINES];
} raw_pipelines;

raw_pipelines pipelines_create(const scene *work);
void pipelines_destroy(const raw_pipelines *all);

#endif
