/* An SDL3 GPU device on Vulkan, and the objects that it makes. */
#ifndef BENCH_SDL3_DEVICE_H
#define BENCH_SDL3_DEVICE_H

#include "scene.h"

#include <SDL3/SDL.h>

extern SDL_GPUDevice *device;

/* Ends the program if `object` is NULL. */
void *require(void *object);

/* False, with a note on stderr, if SDL does not start or takes another adapter. */
bool device_open(const char *adapter);
void device_close(void);

SDL_GPUTransferBuffer *create_transfer(size_t size, SDL_GPUTransferBufferUsage usage);

/* Records a copy of what the host has written in `from`. */
void upload_buffer(SDL_GPUCommandBuffer *commands, SDL_GPUTransferBuffer *from, SDL_GPUBuffer *to,
                   size_t size);

/* `data` may be NULL. */
SDL_GPUBuffer *create_buffer(size_t size, SDL_GPUBufferUsageFlags usage, const void *data);
SDL_GPUTexture *create_target(const scene *work, uint32_t target);
SDL_GPUSampler *create_sampler(bool compares);

/* Makes the scene's textures, and submits their texels through `staging`, which fits any one. */
void create_textures(const scene *work, SDL_GPUTransferBuffer *staging, SDL_GPUTexture **made);

/* An object's data is a pushed uniform block, or else one instance's attributes. */
SDL_GPUGraphicsPipeline *create_pipeline(const scene_pipeline *pipeline, bool pushed);

#endif
