/* Writes to buffers and textures. A run of them shares its copy commands and its barrier. */
#include "barriers.h"
#include "resources.h"

#include <string.h>

/* Loading meshes writes to an arena of vertices and one of indices in turn. */
enum { HELD_BUFFERS = 2, BUFFER_REGIONS = 256, IMAGE_REGIONS = 32 };

typedef struct buffer_upload {
    VkBuffer source, target;
    uint32_t count;
    VkBufferCopy regions[BUFFER_REGIONS];
} buffer_upload;

static buffer_upload buffer_uploads[HELD_BUFFERS];
static uint32_t buffer_upload_count;

/* All of its regions lie in the same images, and none meets another. */
static struct image_upload {
    VkBuffer source;
    VkImage target;
    uint32_t count;
    VkBufferImageCopy regions[IMAGE_REGIONS];
} image_upload;

static void record_buffer_uploads(void) {
    for (uint32_t i = 0; i < buffer_upload_count; i++) {
        const buffer_upload *upload = &buffer_uploads[i];
        vkCmdCopyBuffer(gso_vk.commands, upload->source, upload->target, upload->count,
                        upload->regions);
    }
}

static buffer_upload *buffer_upload_with_room(VkBuffer source, VkBuffer target) {
    bool joins = gso_vk_can_join(record_buffer_uploads);
    for (uint32_t i = 0; joins && i < buffer_upload_count; i++) {
        buffer_upload *held = &buffer_uploads[i];
        if (held->source == source && held->target == target && held->count < BUFFER_REGIONS) {
            return held;
        }
    }
    if (!joins || buffer_upload_count == HELD_BUFFERS) {
        gso_vk_commands();
        gso_vk_hold(record_buffer_uploads);
        buffer_upload_count = 0;
    }
    buffer_upload *added = &buffer_uploads[buffer_upload_count++];
    added->source = source;
    added->target = target;
    added->count = 0;
    return added;
}

/* Common puts a barrier between writes that overlap. */
bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    gso_buffer_span staged;
    if (!gso_stage_upload(data, &staged)) {
        return false;
    }
    buffer_upload *upload = buffer_upload_with_room(staged.buffer->api.buffer, buffer->api.buffer);
    upload->regions[upload->count++] = (VkBufferCopy){staged.offset, offset, staged.size};
    return true;
}

static void record_image_upload(void) {
    vkCmdCopyBufferToImage(gso_vk.commands, image_upload.source, image_upload.target,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, image_upload.count,
                           image_upload.regions);
}

static bool lies_beside(const VkBufferImageCopy *one, const VkBufferImageCopy *other) {
    VkOffset3D at = one->imageOffset;
    VkOffset3D other_at = other->imageOffset;
    return at.x + (int32_t)one->imageExtent.width <= other_at.x ||
           other_at.x + (int32_t)other->imageExtent.width <= at.x ||
           at.y + (int32_t)one->imageExtent.height <= other_at.y ||
           other_at.y + (int32_t)other->imageExtent.height <= at.y;
}

static bool joins_image_upload(VkBuffer source, VkImage target, const VkBufferImageCopy *region) {
    bool joins = gso_vk_can_join(record_image_upload) && image_upload.source == source &&
                 image_upload.target == target && image_upload.count < IMAGE_REGIONS &&
                 memcmp(&image_upload.regions[0].imageSubresource, &region->imageSubresource,
                        sizeof region->imageSubresource) == 0;
    for (uint32_t i = 0; joins && i < image_upload.count; i++) {
        joins = lies_beside(&image_upload.regions[i], region);
    }
    return joins;
}

bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data) {
    gso_buffer_span staged;
    if (!gso_stage_upload(data, &staged)) {
        return false;
    }
    VkBufferImageCopy region = gso_vk_region(texture, box);
    region.bufferOffset = staged.offset;
    if (!joins_image_upload(staged.buffer->api.buffer, texture->api.image, &region)) {
        gso_vk_commands();
        gso_vk_hold(record_image_upload);
        image_upload.source = staged.buffer->api.buffer;
        image_upload.target = texture->api.image;
        image_upload.count = 0;
    }
    image_upload.regions[image_upload.count++] = region;
    return true;
}
