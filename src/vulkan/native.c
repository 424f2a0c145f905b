/* The calls of gesso/native_vulkan.h. */
#include "barriers.h"
#include "resources.h"
#include "vk_formats.h"

#include <gesso/native_vulkan.h>

gesso_vulkan_device gesso_vulkan_get_device(void) {
    if (!gso_enter(__func__)) {
        return (gesso_vulkan_device){0};
    }
    return (gesso_vulkan_device){
        .instance = gso_vk_api.instance,
        .physical_device = gso_vk.adapter.physical,
        .device = gso_vk.device,
        .queue = gso_vk.queue,
        .queue_family = gso_vk.adapter.family,
        .get_function = vkGetInstanceProcAddr,
    };
}

gesso_vulkan_image gesso_vulkan_export_texture(gesso_texture texture) {
    const gso_texture *exported = gso_export_texture(__func__, texture);
    if (!exported) {
        return (gesso_vulkan_image){0};
    }
    return (gesso_vulkan_image){
        .image = exported->api.image,
        .layout = gso_vk_texture_scope(exported->format, GSO_ACCESS_READ).layout,
        .format = exported->api.format,
        .usage = exported->api.usage,
        .flags = exported->api.flags,
    };
}

VkBuffer gesso_vulkan_export_buffer(gesso_buffer buffer) {
    const gso_buffer *exported = gso_export_buffer(__func__, buffer);
    return exported ? exported->api.buffer : VK_NULL_HANDLE;
}

static bool check_import(const gso_texture *texture) {
    const api_texture *given = &texture->api;
    VkImageCreateInfo needed = gso_vk_describe_image(texture);
    needed.flags &= ~(VkImageCreateFlags)VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    if (!given->image) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "the image for \"%s\" is null", texture->label);
    }
    if (given->format != needed.format) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "the image for \"%s\" has VkFormat %d, but %s is VkFormat %d",
                        texture->label, (int)given->format,
                        gesso_format_describe(texture->format)->name, (int)needed.format);
    }
    if (needed.usage & ~given->usage) {
        return gso_fail(GESSO_ERROR_MISMATCH, "the image for \"%s\" lacks the usage bits 0x%x",
                        texture->label, needed.usage & ~given->usage);
    }
    if (needed.flags & ~given->flags) {
        return gso_fail(GESSO_ERROR_MISMATCH, "the image for \"%s\" lacks the create flags 0x%x",
                        texture->label, needed.flags & ~given->flags);
    }
    return true;
}

bool gso_vk_adopt_image(const gso_texture *texture) {
    if (!check_import(texture)) {
        return false;
    }
    const VkImageSubresourceRange all = {gso_vk_aspects(texture->format), 0,
                                         VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
    const gso_vk_scope anything = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   VK_ACCESS_2_MEMORY_WRITE_BIT, texture->api.imported_layout};
    gso_vk_image_barrier(texture->api.image, all, anything,
                         gso_vk_texture_scope(texture->format, GSO_ACCESS_READ));
    return true;
}

gesso_texture gesso_vulkan_import_texture(const gesso_texture_desc *desc,
                                          gesso_vulkan_image image) {
    const api_texture native = {
        .image = image.image,
        .format = image.format,
        .usage = image.usage,
        .flags = image.flags,
        .imported_layout = image.layout,
    };
    return gso_import_texture(__func__, desc, &native);
}
