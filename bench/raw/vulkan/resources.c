#include "resources.h"

#include "support.h"

#include <string.h>

const image_use as_color_target = {
    VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
};
const image_use as_depth_target = {
    VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
};
static const image_use as_sampled = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                     VK_ACCESS_SHADER_READ_BIT};
static const image_use as_copy_source = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                         VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         VK_ACCESS_TRANSFER_READ_BIT};
static const image_use as_copy_target = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                         VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         VK_ACCESS_TRANSFER_WRITE_BIT};

static const VkMemoryPropertyFlags on_device = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
static const VkMemoryPropertyFlags mappable =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

static uint32_t find_memory_type(uint32_t allowed, VkMemoryPropertyFlags flags) {
    for (uint32_t i = 0; i < vk.memory.memoryTypeCount; i++) {
        if ((allowed >> i & 1) && (vk.memory.memoryTypes[i].propertyFlags & flags) == flags) {
            return i;
        }
    }
    return UINT32_MAX;
}

static VkDeviceMemory allocate_memory(VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = find_memory_type(needs.memoryTypeBits, flags | on_device),
    };
    if (info.memoryTypeIndex == UINT32_MAX) {
        info.memoryTypeIndex = find_memory_type(needs.memoryTypeBits, flags);
    }
    VkDeviceMemory memory = VK_NULL_HANDLE;
    require(vk.AllocateMemory(vk.device, &info, NULL, &memory), "allocate memory");
    return memory;
}

static raw_buffer create_buffer(size_t size, VkBufferUsageFlags usage,
                                VkMemoryPropertyFlags flags) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage,
    };
    raw_buffer made = {0};
    VkMemoryRequirements needs;
    require(vk.CreateBuffer(vk.device, &info, NULL, &made.buffer), "create a buffer");
    vk.GetBufferMemoryRequirements(vk.device, made.buffer, &needs);
    made.memory = allocate_memory(needs, flags);
    require(vk.BindBufferMemory(vk.device, made.buffer, made.memory, 0), "bind a buffer's memory");
    return made;
}

raw_buffer buffer_create_mapped(size_t size, VkBufferUsageFlags usage) {
    raw_buffer made = create_buffer(size, usage, mappable);
    void *mapped = NULL;
    require(vk.MapMemory(vk.device, made.memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    made.mapped = mapped;
    return made;
}

void buffer_destroy(const raw_buffer *buffer) {
    vk.DestroyBuffer(vk.device, buffer->buffer, NULL);
    vk.FreeMemory(vk.device, buffer->memory, NULL);
}

static raw_buffer stage(size_t size, const void *data) {
    const raw_buffer staging = buffer_create_mapped(size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    memcpy(staging.mapped, data, size);
    return staging;
}

/* Submits a copy and waits, having made what it wrote visible to `access`. */
static void complete_copy(VkCommandBuffer commands, VkPipelineStageFlags stages,
                          VkAccessFlags access) {
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = access,
    };
    vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stages, 0, 1, &barrier, 0, NULL,
                          0, NULL);
    device_submit();
    device_finish();
}

raw_buffer buffer_create_filled(size_t size, VkBufferUsageFlags usage, const void *data) {
    const raw_buffer made = create_buffer(size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 0);
    const raw_buffer staging = stage(size, data);
    VkCommandBuffer commands = device_begin();
    vk.CmdCopyBuffer(commands, staging.buffer, made.buffer, 1, &(VkBufferCopy){.size = size});
    complete_copy(commands, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                  VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT);
    buffer_destroy(&staging);
    return made;
}

static raw_image create_image(VkFormat format, uint32_t size, uint32_t levels,
                              VkImageUsageFlags usage) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size, size, 1},
        .mipLevels = levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage,
    };
    raw_image made = {
        .aspect = format == DEPTH_FORMAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
    };
    VkMemoryRequirements needs;
    require(vk.CreateImage(vk.device, &info, NULL, &made.image), "create an image");
    vk.GetImageMemoryRequirements(vk.device, made.image, &needs);
    made.memory = allocate_memory(needs, 0);
    require(vk.BindImageMemory(vk.device, made.image, made.memory, 0), "bind an image's memory");
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = made.image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {made.aspect, 0, levels, 0, 1},
    };
    require(vk.CreateImageView(vk.device, &view, NULL, &made.view), "create a view");
    return made;
}

void image_destroy(const raw_image *image) {
    vk.DestroyImageView(vk.device, image->view, NULL);
    vk.DestroyImage(vk.device, image->image, NULL);
    vk.FreeMemory(vk.device, image->memory, NULL);
}

static void transition(VkCommandBuffer commands, const raw_image *image, image_use from,
                       image_use to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = from.access,
        .dstAccessMask = to.access,
        .oldLayout = from.layout,
        .newLayout = to.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->image,
        .subresourceRange = {image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1},
    };
    vk.CmdPipelineBarrier(commands, from.stages, to.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void image_reuse(VkCommandBuffer commands, const raw_image *image, image_use use) {
    transition(commands, image, (image_use){VK_IMAGE_LAYOUT_UNDEFINED, use.stages, use.access},
               use);
}

static VkBufferImageCopy whole_level(uint32_t size, uint32_t level, size_t offset) {
    return (VkBufferImageCopy){
        .bufferOffset = offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
        .imageExtent = {size >> level, size >> level, 1},
    };
}

raw_image image_create_target(VkFormat format, uint32_t size) {
    return create_image(format, size, 1,
                        format == DEPTH_FORMAT ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                               : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                     VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
}

raw_image image_create_texture(const scene_texture *texture) {
    const raw_image made =
        create_image(COLOR_FORMAT, texture->size, texture->levels,
                     VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    const raw_buffer staging = stage(texture->offsets[texture->levels], texture->texels);
    VkBufferImageCopy regions[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        regions[level] = whole_level(texture->size, level, texture->offsets[level]);
    }
    VkCommandBuffer commands = device_begin();
    image_reuse(commands, &made, as_copy_target);
    vk.CmdCopyBufferToImage(commands, staging.buffer, made.image, as_copy_target.layout,
                            texture->levels, regions);
    transition(commands, &made, as_copy_target, as_sampled);
    device_submit();
    device_finish();
    buffer_destroy(&staging);
    return made;
}

void image_read_target(const raw_image *image, uint32_t size, uint8_t *picture) {
    const size_t bytes = (size_t)size * size * SCENE_TEXEL_BYTES;
    const raw_buffer staging = buffer_create_mapped(bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkBufferImageCopy region = whole_level(size, 0, 0);
    VkCommandBuffer commands = device_begin();
    transition(commands, image, as_color_target, as_copy_source);
    vk.CmdCopyImageToBuffer(commands, image->image, as_copy_source.layout, staging.buffer, 1,
                            &region);
    transition(commands, image, as_copy_source, as_color_target);
    complete_copy(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    memcpy(picture, staging.mapped, bytes);
    buffer_destroy(&staging);
}
