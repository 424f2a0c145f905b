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

/* Makes room at the end of `total`, and returns where. */
static VkDeviceSize reserve(VkMemoryRequirements *total, VkMemoryRequirements needs) {
    const VkDeviceSize offset = round_up(total->size, needs.alignment);
    total->size = offset + needs.size;
    total->memoryTypeBits &= needs.memoryTypeBits;
    return offset;
}

static VkBuffer create_buffer(size_t size, VkBufferUsageFlags usage, VkMemoryRequirements *needs) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage,
    };
    VkBuffer made = VK_NULL_HANDLE;
    require(vk.CreateBuffer(vk.device, &info, NULL, &made), "create a buffer");
    vk.GetBufferMemoryRequirements(vk.device, made, needs);
    return made;
}

raw_buffer buffer_create_mapped(size_t size, VkBufferUsageFlags usage) {
    const bool drawn_from =
        !(usage & (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT));
    VkMemoryRequirements needs;
    raw_buffer made = {.buffer = create_buffer(size, usage, &needs)};
    made.memory = allocate_memory(needs, mappable,
                                  drawn_from ? on_device : VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    require(vk.BindBufferMemory(vk.device, made.buffer, made.memory, 0), "bind a buffer's memory");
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

/* Makes buffers in one allocation of the device's memory, and returns that once they are filled. */
static VkDeviceMemory create_filled(VkBuffer *buffers, const gesso_bytes *contents, uint32_t count,
                                    VkBufferUsageFlags usage) {
    VkDeviceSize offsets[2 * SCENE_MAX_MESHES];
    VkMemoryRequirements total = {.memoryTypeBits = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        VkMemoryRequirements needs;
        buffers[i] =
            create_buffer(contents[i].size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, &needs);
        offsets[i] = reserve(&total, needs);
    }
    VkDeviceMemory memory = allocate_memory(total, 0, on_device);
    const raw_buffer staging = buffer_create_mapped(total.size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    VkCommandBuffer commands = device_begin();
    for (uint32_t i = 0; i < count; i++) {
        require(vk.BindBufferMemory(vk.device, buffers[i], memory, offsets[i]),
                "bind a buffer's memory");
        memcpy(staging.mapped + offsets[i], contents[i].data, contents[i].size);
        vk.CmdCopyBuffer(commands, staging.buffer, buffers[i], 1,
                         &(VkBufferCopy){.srcOffset = offsets[i], .size = contents[i].size});
    }
    buffer_barrier(commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_ACCESS_MEMORY_READ_BIT);
    device_submit();
    device_finish();
    buffer_destroy(&staging);
    return memory;
}

raw_buffer buffer_create_filled(gesso_bytes contents, VkBufferUsageFlags usage) {
    raw_buffer made = {0};
    made.memory = create_filled(&made.buffer, &contents, 1, usage);
    return made;
}

VkDeviceMemory meshes_create(raw_mesh *made, const scene_mesh *meshes, uint32_t count) {
    gesso_bytes contents[2 * SCENE_MAX_MESHES];
    VkBuffer buffers[2 * SCENE_MAX_MESHES];
    for (size_t i = 0; i < count; i++) {
        contents[2 * i] = (gesso_bytes){meshes[i].vertices, scene_vertex_bytes(&meshes[i])};
        contents[2 * i + 1] = (gesso_bytes){meshes[i].indices, scene_index_bytes(&meshes[i])};
    }
    VkDeviceMemory memory =
        create_filled(buffers, contents, 2 * count,
                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    for (size_t i = 0; i < count; i++) {
        made[i] =
            (raw_mesh){buffers[2 * i], buffers[2 * i + 1], meshes[i].index_count,
                       meshes[i].index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32};
    }
    return memory;
}

void meshes_destroy(const raw_mesh *meshes, uint32_t count, VkDeviceMemory memory) {
    for (uint32_t i = 0; i < count; i++) {
        vk.DestroyBuffer(vk.device, meshes[i].vertices, NULL);
        vk.DestroyBuffer(vk.device, meshes[i].indices, NULL);
    }
    vk.FreeMemory(vk.device, memory, NULL);
}

void mesh_bind(VkCommandBuffer commands, const raw_mesh *mesh) {
    vk.CmdBindVertexBuffers(commands, 0, 1, &mesh->vertices, &(VkDeviceSize){0});
    vk.CmdBindIndexBuffer(commands, mesh->indices, 0, mesh->index_type);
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
    raw_image made = {.aspect = depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                      .use.stages = VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT};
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
        offsets[i] = reserve(&total, needs);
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

void barriers_add(barrier_list *list, raw_image *image, image_use next, bool keeps) {
    list->each[list->count++] = (VkImageMemoryBarrier){
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = image->use.access,
        .dstAccessMask = next.access,
        .oldLayout = keeps ? image->use.layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = next.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->image,
        .subresourceRange = all_of(image),
    };
    list->before |= image->use.stages;
    list->after |= next.stages;
    image->use = next;
}

void barriers_record(VkCommandBuffer commands, const barrier_list *list) {
    vk.CmdPipelineBarrier(commands, list->before, list->after, 0, 0, NULL, 0, NULL, list->count,
                          list->each);
}

void image_transition(VkCommandBuffer commands, raw_image *image, image_use next) {
    barrier_list one = {0};
    barriers_add(&one, image, next, true);
    barriers_record(commands, &one);
}
