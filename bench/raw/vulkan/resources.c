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
const image_use as_sampled = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                              VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
const image_use as_copy_source = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                  VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
const image_use as_copy_target = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                  VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};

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

static VkDeviceMemory allocate_memory(VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                                      VkMemoryPropertyFlags preferred) {
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = needs.size,
        .memoryTypeIndex = find_memory_type(needs.memoryTypeBits, flags | preferred),
    };
    if (info.memoryTypeIndex == UINT32_MAX) {
        info.memoryTypeIndex = find_memory_type(needs.memoryTypeBits, flags);
    }
    VkDeviceMemory memory = VK_NULL_HANDLE;
    require(vk.AllocateMemory(vk.device, &info, NULL, &memory), "allocate memory");
    return memory;
}

static raw_buffer create_buffer(size_t size, VkBufferUsageFlags usage, VkMemoryPropertyFlags flags,
                                VkMemoryPropertyFlags preferred) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage,
    };
    raw_buffer made = {0};
    VkMemoryRequirements needs;
    require(vk.CreateBuffer(vk.device, &info, NULL, &made.buffer), "create a buffer");
    vk.GetBufferMemoryRequirements(vk.device, made.buffer, &needs);
    made.memory = allocate_memory(needs, flags, preferred);
    require(vk.BindBufferMemory(vk.device, made.buffer, made.memory, 0), "bind a buffer's memory");
    return made;
}

raw_buffer buffer_create_mapped(size_t size, VkBufferUsageFlags usage) {
    const bool drawn_from =
        !(usage & (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT));
    raw_buffer made = create_buffer(size, usage, mappable,
                                    drawn_from ? on_device : VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    void *mapped = NULL;
    require(vk.MapMemory(vk.device, made.memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
    made.mapped = mapped;
    return made;
}

void buffer_destroy(const raw_buffer *buffer) {
    vk.DestroyBuffer(vk.device, buffer->buffer, NULL);
    vk.FreeMemory(vk.device, buffer->memory, NULL);
}

void buffer_barrier(VkCommandBuffer commands, VkPipelineStageFlags stages, VkAccessFlags access) {
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = access,
    };
    vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stages, 0, 1, &barrier, 0, NULL,
                          0, NULL);
}

static raw_buffer create_filled(size_t size, VkBufferUsageFlags usage, const void *data) {
    const raw_buffer made =
        create_buffer(size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, 0, on_device);
    const raw_buffer staging = buffer_create_mapped(size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    memcpy(staging.mapped, data, size);
    VkCommandBuffer commands = device_begin();
    vk.CmdCopyBuffer(commands, staging.buffer, made.buffer, 1, &(VkBufferCopy){.size = size});
    buffer_barrier(commands, VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                   VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDEX_READ_BIT);
    device_submit();
    device_finish();
    buffer_destroy(&staging);
    return made;
}

raw_mesh mesh_create(const scene_mesh *mesh) {
    return (raw_mesh){
        .vertices = create_filled(scene_vertex_bytes(mesh), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                                  mesh->vertices),
        .indices =
            create_filled(scene_index_bytes(mesh), VK_BUFFER_USAGE_INDEX_BUFFER_BIT, mesh->indices),
        .index_count = mesh->index_count,
        .index_type = mesh->index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32,
    };
}

void mesh_bind(VkCommandBuffer commands, const raw_mesh *mesh) {
    vk.CmdBindVertexBuffers(commands, 0, 1, &mesh->vertices.buffer, &(VkDeviceSize){0});
    vk.CmdBindIndexBuffer(commands, mesh->indices.buffer, 0, mesh->index_type);
}

void mesh_destroy(const raw_mesh *mesh) {
    buffer_destroy(&mesh->vertices);
    buffer_destroy(&mesh->indices);
}

static raw_image create_image(const image_shape *shape) {
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = shape->format,
        .extent = {shape->width, shape->height, 1},
        .mipLevels = shape->levels,
        .arrayLayers = shape->layers ? shape->layers : 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = shape->usage,
    };
    const bool depth = shape->format == DEPTH_FORMAT;
    raw_image made = {.aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT};
    require(vk.CreateImage(vk.device, &info, NULL, &made.image), "create an image");
    return made;
}

static VkImageSubresourceRange all_of(const raw_image *image) {
    return (VkImageSubresourceRange){image->aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
}

static void create_view(raw_image *image, const image_shape *shape) {
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->image,
        .viewType = shape->layers ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = shape->format,
        .subresourceRange = all_of(image),
    };
    require(vk.CreateImageView(vk.device, &info, NULL, &image->view), "create a view");
}

VkDeviceMemory images_create(raw_image *images, const image_shape *shapes, uint32_t count) {
    VkDeviceSize offsets[SCENE_MAX_TEXTURES];
    VkMemoryRequirements total = {.memoryTypeBits = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        VkMemoryRequirements needs;
        images[i] = create_image(&shapes[i]);
        vk.GetImageMemoryRequirements(vk.device, images[i].image, &needs);
        offsets[i] = round_up(total.size, needs.alignment);
        total.size = offsets[i] + needs.size;
        total.memoryTypeBits &= needs.memoryTypeBits;
    }
    VkDeviceMemory memory = allocate_memory(total, 0, on_device);
    for (uint32_t i = 0; i < count; i++) {
        require(vk.BindImageMemory(vk.device, images[i].image, memory, offsets[i]),
                "bind an image's memory");
        create_view(&images[i], &shapes[i]);
    }
    return memory;
}

void images_destroy(const raw_image *images, uint32_t count, VkDeviceMemory memory) {
    for (uint32_t i = 0; i < count; i++) {
        vk.DestroyImageView(vk.device, images[i].view, NULL);
        vk.DestroyImage(vk.device, images[i].image, NULL);
    }
    vk.FreeMemory(vk.device, memory, NULL);
}

void image_transition(VkCommandBuffer commands, const raw_image *image, image_use from,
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
        .subresourceRange = all_of(image),
    };
    vk.CmdPipelineBarrier(commands, from.stages, to.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void image_reuse(VkCommandBuffer commands, const raw_image *image, image_use use) {
    image_transition(commands, image,
                     (image_use){VK_IMAGE_LAYOUT_UNDEFINED, use.stages, use.access}, use);
}
