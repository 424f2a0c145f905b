/* A scene's textures, with a descriptor set for each. */
#ifndef BENCH_RAW_VULKAN_TEXTURES_H
#define BENCH_RAW_VULKAN_TEXTURES_H

#include "resources.h"

typedef struct raw_textures {
    const scene_texture *sources;
    uint32_t count;
    raw_image images[SCENE_MAX_TEXTURES];
    VkDescriptorSet sets[SCENE_MAX_TEXTURES];
    VkDeviceMemory memory;
    raw_buffer staging; /* a part for each frame in flight */
    size_t staging_stride;
} raw_textures;

/* What lasts from one upload to the next. */
void textures_open(raw_textures *all, const scene_texture *sources, uint32_t count);
void textures_close(raw_textures *all);

/* Makes the images and submits their texels. It fills one part of staging while another is copied.
 */
void textures_upload(raw_textures *all);

/* Destroys the images, once the device is idle. */
void textures_release(raw_textures *all);

#endif
