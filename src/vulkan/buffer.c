/* Buffers, and copies between them. */
#include "barriers.h"
#include "descriptors.h"
#include "resources.h"

#include <string.h>

VkResult gso_vk_create_buffer(api_buffer *buffer, size_t size, VkBufferUsageFlags usage,
                              gso_vk_memory_use use) {
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage,
    };
    VkBuffer created;
    VkResult result = vkCreateBuffer(gso_vk.device, &info, NULL, &created);
    if (result != VK_SUCCESS) {
        return result;
    }
    buffer->buffer = created;
    return gso_vk_back_buffer(created, use, &buffer->memory);
}

void gso_vk_destroy_buffer(api_buffer *buffer) {
    vkDestroyBuffer(gso_vk.device, buffer->buffer, NULL);
    gso_vk_release_memory(&buffer->memory);
    buffer->buffer = VK_NULL_HANDLE;
}

static VkBufferUsageFlags usage_of(const gso_buffer *buffer) {
    static const struct {
        uint32_t ours;
        VkBufferUsageFlags theirs;
    } usages[] = {
        {GESSO_BUFFER_VERTEX, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT},
        {GESSO_BUFFER_INDEX, VK_BUFFER_USAGE_INDEX_BUFFER_BIT},
        {GESSO_BUFFER_STORAGE, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT},
        {GESSO_BUFFER_INDIRECT, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT},
        {GSO_BUFFER_UNIFORM, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT},
        {GSO_BUFFER_STAGING, VK_BUFFER_USAGE_TRANSFER_SRC_BIT},
    };
    VkBufferUsageFlags usage =
        buffer->ring ? 0 : VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    for (size_t i = 0; i < GSO_COUNT_OF(usages); i++) {
        usage |= buffer->usage & usages[i].ours ? usages[i].theirs : 0;
    }
    return usage;
}

static gso_vk_memory_use memory_use_of(const gso_buffer *buffer) {
    if (!buffer->ring) {
        return GSO_VK_MEMORY_DEVICE;
    }
    if (buffer->usage & GSO_BUFFER_STAGING) {
        return GSO_VK_MEMORY_STAGING;
    }
    /* Transient geometry and appended storage can be large, and are read in long runs. */
    bool bulky = buffer->usage & (GESSO_BUFFER_INDEX | GESSO_BUFFER_STORAGE);
    return bulky ? GSO_VK_MEMORY_RING : GSO_VK_MEMORY_PER_DRAW;
}

bool gso_create_api_buffer(gso_buffer *buffer) {
    VkResult result =
        gso_vk_create_buffer(&buffer->api, buffer->size, usage_of(buffer), memory_use_of(buffer));
    if (!gso_vk_check(result, "create the buffer", buffer->label)) {
        gso_vk_destroy_buffer(&buffer->api);
        return false;
    }
    gso_vk_name(VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->api.buffer, buffer->label);
    buffer->mapped = buffer->ring && buffer->api.memory.coherent ? buffer->api.memory.mapped : NULL;
    return true;
}

void gso_destroy_api_buffer(gso_buffer *buffer) {
    if (buffer->usage & (GSO_BUFFER_UNIFORM | GESSO_BUFFER_STORAGE)) {
        gso_vk_forget_sets();
    }
    gso_vk_destroy_buffer(&buffer->api);
}

bool gso_fill_api_ring(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    const gso_vk_memory *memory = &buffer->api.memory;
    memcpy(memory->mapped + offset, data.data, data.size);
    return memory->coherent ||
           gso_vk_check(gso_vk_flush_memory(memory, offset, data.size), "flush", buffer->label);
}

void gso_copy_api_buffer(gso_buffer *target, size_t offset, gso_buffer_span source) {
    const VkBufferCopy region = {source.offset, offset, source.size};
    vkCmdCopyBuffer(gso_vk_commands(), source.buffer->api.buffer, target->api.buffer, 1, &region);
}

bool gso_clear_api_buffer(gso_buffer_span span, uint32_t value) {
    vkCmdFillBuffer(gso_vk_commands(), span.buffer->api.buffer, span.offset, span.size, value);
    return true;
}
