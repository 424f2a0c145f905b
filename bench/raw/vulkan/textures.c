#include "textures.h"

#include "bindings.h"
#include "renderer.h"

#include <string.h>

enum { STAGED_TEXTURES = 4 };

void textures_open(raw_textures *all, const scene_texture *sources, uint32_t count) {
    *all = (raw_textures){.sources = sources, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        const size_t bytes = STAGED_TEXTURES * scene_texel_bytes(&sources[i]);
        all->staging_stride = bytes > all->staging_stride ? bytes : all->staging_stride;
        all->sets[i] = set_allocate(SET_OF_TEXTURE);
    }
    all->staging = buffer_create_mapped(all->staging_stride * FRAMES_IN_FLIGHT,
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
}

void textures_release(raw_textures *all) {
    if (all->memory) {
        images_destroy(all->images, all->count, all->memory);
        all->memory = VK_NULL_HANDLE;
    }
}

void textures_close(raw_textures *all) {
    textures_release(all);
    buffer_destroy(&all->staging);
}

static void create_images(raw_textures *all) {
    image_shape shapes[SCENE_MAX_TEXTURES];
    for (uint32_t i = 0; i < all->count; i++) {
        const scene_texture *texture = &all->sources[i];
        shapes[i] = (image_shape){
            .format = COLOR_FORMAT,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .width = texture->size,
            .height = texture->size,
            .levels = texture->levels,
            .layers = texture->layers,
        };
    }
    all->memory = images_create(all->images, shapes, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        set_write_images(all->sets[i], 0, &all->images[i], 1);
    }
}

static void stage_texture(VkCommandBuffer commands, const raw_textures *all, uint32_t index,
                          size_t offset) {
    const scene_texture *texture = &all->sources[index];
    VkBufferImageCopy regions[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        regions[level] = (VkBufferImageCopy){
            .bufferOffset = offset + texture->offsets[level],
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0,
                                 texture->layers ? texture->layers : 1},
            .imageExtent = {texture->size >> level, texture->size >> level, 1},
        };
    }
    memcpy(all->staging.mapped + offset, texture->texels, scene_texel_bytes(texture));
    vk.CmdCopyBufferToImage(commands, all->staging.buffer, all->images[index].image,
                            as_copy_target.layout, texture->levels, regions);
}

void textures_upload(raw_textures *all) {
    create_images(all);
    VkCommandBuffer commands = device_begin();
    for (uint32_t i = 0; i < all->count; i++) {
        image_transition(commands, &all->images[i], as_copy_target);
    }
    size_t used = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const size_t bytes = scene_texel_bytes(&all->sources[i]);
        if (used + bytes > all->staging_stride) {
            device_submit();
            commands = device_begin();
            used = 0;
        }
        stage_texture(commands, all, i, vk.slot * all->staging_stride + used);
        used += bytes;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        image_transition(commands, &all->images[i], as_sampled);
    }
    device_submit();
}
