/* Textures, and copies between them. */
#include "barriers.h"
#include "resources.h"
#include "vk_formats.h"

static VkImageCreateFlags flags_of(const gso_texture *texture) {
    VkImageCreateFlags flags = 0;
    if (gesso_format_describe(texture->format)->twin && !texture->one_format) {
        flags |= VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT;
    }
    if (texture->kind == GESSO_TEXTURE_CUBE || texture->kind == GESSO_TEXTURE_CUBE_ARRAY) {
        flags |= VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    }
    if (texture->kind == GESSO_TEXTURE_3D && (texture->usage & GESSO_TEXTURE_TARGET) &&
        gso_vk_draws_to_volumes(&gso_vk.adapter.subset)) {
        flags |= VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT;
    }
    return flags;
}

VkImageCreateInfo gso_vk_describe_image(const gso_texture *texture) {
    VkImageUsageFlags usage = GSO_VK_BASE_USAGE;
    if (texture->usage & GESSO_TEXTURE_TARGET) {
        usage |= gso_vk_attachment_usage(texture->format);
    }
    if (texture->usage & GESSO_TEXTURE_STORAGE) {
        usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    }
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = flags_of(texture),
        .imageType = texture->kind == GESSO_TEXTURE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = gso_vk_format(texture->format),
        .extent = {texture->width, texture->height, texture->depth},
        .mipLevels = texture->levels,
        .arrayLayers = texture->layers,
        .samples = (VkSampleCountFlagBits)texture->samples,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = usage,
    };
}

/* A device can refuse a combination whose parts it each has, and creating one is undefined. */
static VkResult check_support(const VkImageCreateInfo *info) {
    VkImageFormatProperties most;
    VkResult result = vkGetPhysicalDeviceImageFormatProperties(
        gso_vk.adapter.physical, info->format, info->imageType, info->tiling, info->usage,
        info->flags, &most);
    if (result != VK_SUCCESS) {
        return result;
    }
    bool fits = info->extent.width <= most.maxExtent.width &&
                info->extent.height <= most.maxExtent.height &&
                info->extent.depth <= most.maxExtent.depth &&
                info->mipLevels <= most.maxMipLevels && info->arrayLayers <= most.maxArrayLayers &&
                (info->samples & most.sampleCounts);
    return fits ? VK_SUCCESS : VK_ERROR_FORMAT_NOT_SUPPORTED;
}

static VkResult create_image(gso_texture *texture) {
    VkImageCreateInfo info = gso_vk_describe_image(texture);
    /* Told that the twin is the only other format, a driver can still compress the image. */
    const VkFormat twins[] = {info.format,
                              gso_vk_format(gesso_format_describe(texture->format)->twin)};
    const VkImageFormatListCreateInfo view_formats = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO,
        .viewFormatCount = GSO_COUNT_OF(twins),
        .pViewFormats = twins,
    };
    info.pNext = info.flags & VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT ? &view_formats : NULL;
    VkImage image = VK_NULL_HANDLE;
    VkResult result = check_support(&info);
    if (result == VK_SUCCESS) {
        result = vkCreateImage(gso_vk.device, &info, NULL, &image);
    }
    if (result != VK_SUCCESS) {
        return result;
    }
    texture->api = (api_texture){
        .image = image, .format = info.format, .usage = info.usage, .flags = info.flags};
    return gso_vk_back_image(image, &texture->api.memory);
}

bool gso_create_api_texture(gso_texture *texture) {
    if (texture->imported) {
        return gso_vk_adopt_image(texture);
    }
    if (!gso_vk_check(create_image(texture), "create the texture", texture->label)) {
        gso_destroy_api_texture(texture);
        return false;
    }
    gso_vk_name(VK_OBJECT_TYPE_IMAGE, (uint64_t)texture->api.image, texture->label);
    return true;
}

void gso_destroy_api_texture(gso_texture *texture) {
    if (!texture->imported) {
        vkDestroyImage(gso_vk.device, texture->api.image, NULL);
        gso_vk_release_memory(&texture->api.memory);
    }
    texture->api = (api_texture){0};
}

VkBufferImageCopy gso_vk_region(const gso_texture *texture, const gso_box *box) {
    bool volume = texture->kind == GESSO_TEXTURE_3D;
    return (VkBufferImageCopy){
        .imageSubresource = {gso_vk_aspects(texture->format), box->level, volume ? 0 : box->z,
                             volume ? 1 : box->depth},
        .imageOffset = {(int32_t)box->x, (int32_t)box->y, volume ? (int32_t)box->z : 0},
        .imageExtent = {box->width, box->height, volume ? box->depth : 1},
    };
}

void gso_copy_api_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                          const gso_box *from) {
    VkBufferImageCopy read = gso_vk_region(source, from);
    VkBufferImageCopy written = gso_vk_region(target, to);
    const VkImageCopy region = {
        .srcSubresource = read.imageSubresource,
        .srcOffset = read.imageOffset,
        .dstSubresource = written.imageSubresource,
        .dstOffset = written.imageOffset,
        .extent = read.imageExtent,
    };
    gso_vk_set_copy_apart(source);
    gso_vk_set_copy_apart(target);
    vkCmdCopyImage(gso_vk_commands(), source->api.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                   target->api.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    gso_vk_set_copy_apart(source);
    gso_vk_set_copy_apart(target);
}

bool gso_unpack_api_texture(gso_texture *target, const gso_box *box, gso_buffer_span source) {
    VkBufferImageCopy region = gso_vk_region(target, box);
    region.bufferOffset = source.offset;
    gso_vk_set_copy_apart(target);
    vkCmdCopyBufferToImage(gso_vk_commands(), source.buffer->api.buffer, target->api.image,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    gso_vk_set_copy_apart(target);
    return true;
}

bool gso_pack_api_texture(gso_buffer_span target, gso_texture *source, const gso_box *box) {
    VkBufferImageCopy region = gso_vk_region(source, box);
    region.bufferOffset = target.offset;
    region.imageSubresource.aspectMask &= ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT;
    gso_vk_set_copy_apart(source);
    vkCmdCopyImageToBuffer(gso_vk_commands(), source->api.image,
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target.buffer->api.buffer, 1,
                           &region);
    gso_vk_set_copy_apart(source);
    return true;
}
