#include "textures.h"

#include "pipelines.h"
#include "renderer.h"

#include <string.h>

enum { STAGED_TEXTURES = 4 };

static size_t bytes_of(const scene_texture *texture) {
    return texture->offsets[texture->levels];
}

void textures_open(raw_textures *all, const scene *work, bool as_array) {
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    *all = (raw_textures){
        .work = work, .as_array = as_array, .count = as_array ? 1 : work->texture_count};
    require(vk.CreateSampler(vk.device, &info, NULL, &all->sampler), "create a sampler");
    for (uint32_t i = 0; i < work->texture_count; i++) {
        const size_t bytes = STAGED_TEXTURES * bytes_of(&work->textures[i]);
        all->staging_stride = bytes > all->staging_stride ? bytes : all->staging_stride;
    }
    all->staging = buffer_create_mapped(all->staging_stride * FRAMES_IN_FLIGHT,
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    for (uint32_t i = 0; i < all->count; i++) {
        all->sets[i] = layout_allocate_set(TEXTURE_SET);
    }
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
    vk.DestroySampler(vk.device, all->sampler, NULL);
}

static void create_images(raw_textures *all) {
    image_shape shapes[SCENE_MAX_TEXTURES];
    for (uint32_t i = 0; i < all->count; i++) {
        const scene_texture *texture = &all->work->textures[i];
        shapes[i] = (image_shape){
            .format = COLOR_FORMAT,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .width = texture->size,
            .height = texture->size,
            .levels = texture->levels,
            .layers = all->as_array ? all->work->texture_count : 0,
        };
    }
    all->memory = images_create(all->images, shapes, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = all->sets[i],
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .pImageInfo =
                &(VkDescriptorImageInfo){all->sampler, all->images[i].view, as_sampled.layout},
        };
        vk.UpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
    }
}

static void stage_texture(VkCommandBuffer commands, const raw_textures *all, uint32_t index,
                          size_t offset) {
    const scene_texture *texture = &all->work->textures[index];
    VkBufferImageCopy regions[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        regions[level] = (VkBufferImageCopy){
            .bufferOffset = offset + texture->offsets[level],
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, all->as_array ? index : 0, 1},
            .imageExtent = {texture->size >> level, texture->size >> level, 1},
        };
    }
    memcpy(all->staging.mapped + offset, texture->texels, bytes_of(texture));
    vk.CmdCopyBufferToImage(commands, all->staging.buffer,
                            all->images[all->as_array ? 0 : index].image, as_copy_target.layout,
                            texture->levels, regions);
}

void textures_upload(raw_textures *all) {
    create_images(all);
    VkCommandBuffer commands = device_begin();
    for (uint32_t i = 0; i < all->count; i++) {
        image_reuse(commands, &all->images[i], as_copy_target);
    }
    size_t used = 0;
    for (uint32_t i = 0; i < all->work->texture_count; i++) {
        const size_t bytes = bytes_of(&all->work->textures[i]);
        if (used + bytes > all->staging_stride) {
            device_submit();
            commands = device_begin();
            used = 0;
        }
        stage_texture(commands, all, i, vk.slot * all->staging_stride + used);
        used += bytes;
    }
    for (uint32_t i = 0; i < all->count; i++) {
        image_transition(commands, &all->images[i], as_copy_target, as_sampled);
    }
    device_submit();
}
