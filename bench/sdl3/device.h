/* An SDL3 GPU device on Vulkan, and the objects that it makes. */
#ifndef BENCH_SDL3_DEVICE_H
#define BENCH_SDL3_DEVICE_H

#include "scene.h"

#include <SDL3/SDL.h>

#define COLOR_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT

extern SDL_GPUDevice *device;

/* Ends the program if `object` is NULL. */
void *require(void *object);

/* False, with a note on stderr, if SDL does not start or takes another adapter. */
bool device_open(const char *adapter);
void device_close(void);

void submit_and_wait(SDL_GPUCommandBuffer *commands);
SDL_GPUTransferBuffer *create_transfer(size_t size, SDL_GPUTransferBufferUsage usage);

/* `data` may be NULL. */
SDL_GPUBuffer *create_buffer(size_t size, SDL_GPUBufferUsageFlags usage, const void *data);
SDL_GPUTexture *create_image(SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags usage,
                             uint32_t width, uint32_t height);

/* Of one level. */
SDL_GPUTexture *create_texture(const scene_texture *texture);

/* An object's data is a pushed uniform block, or else one instance's attributes. */
SDL_GPUGraphicsPipeline *create_pipeline(const scene_pipeline *pipeline, bool pushed);

#endif
