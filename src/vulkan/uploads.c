/* Writes to buffers and textures. A run of them shares its copy commands and its barrier. */
#include "common/seam/uploads.h"
#include "barriers.h"
#include "resources.h"

static gso_uploads held;

static void record_buffer_writes(const gso_upload_batch *batch) {
    const gso_staged_write *writes = batch->writes;
    VkBufferCopy regions[GSO_BATCHED_WRITES];
    for (uint32_t i = 0; i < batch->count; i++) {
        regions[i] =
            (VkBufferCopy){writes[i].source.offset, writes[i].offset, writes[i].source.size};
    }
    vkCmdCopyBuffer(gso_vk.commands, writes->source.buffer->api.buffer, writes->buffer->api.buffer,
                    batch->count, regions);
}

static void record_texture_writes(const gso_upload_batch *batch) {
    const gso_staged_write *writes = batch->writes;
    const gesso_format_info *format = gesso_format_describe(writes->texture->format);
    VkBufferImageCopy regions[GSO_BATCHED_WRITES];
    for (uint32_t i = 0; i < batch->count; i++) {
        regions[i] = gso_vk_region(writes->texture, &writes[i].box);
        regions[i].bufferOffset = writes[i].source.offset;
        regions[i].bufferRowLength =
            (uint32_t)(writes[i].row_pitch / format->block_bytes) * format->block_width;
    }
    vkCmdCopyBufferToImage(gso_vk.commands, writes->source.buffer->api.buffer,
                           writes->texture->api.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                           batch->count, regions);
}

static void record_uploads(void) {
    for (const gso_upload_batch *batch = held.batches; batch < held.batches + held.count; batch++) {
        (batch->writes->texture ? record_texture_writes : record_buffer_writes)(batch);
    }
}

static bool hold(const gso_staged_write *write) {
    if (!gso_vk_can_join(record_uploads) || !gso_join_uploads(&held, write)) {
        gso_vk_commands();
        gso_vk_hold(record_uploads);
        gso_restart_uploads(&held, write);
    }
    return true;
}

bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    gso_staged_write write;
    return gso_stage_buffer_write(buffer, offset, data, &write) && hold(&write);
}

/* The driver only prefers these. A short row goes without, as padding would multiply its size. */
static gso_texel_alignment alignment_for(size_t row_size) {
    size_t pitch = (size_t)GSO_MAX(gso_vk.limits.optimalBufferCopyRowPitchAlignment, 1);
    size_t offset = (size_t)gso_vk.limits.optimalBufferCopyOffsetAlignment;
    return row_size < pitch ? (gso_texel_alignment){.offset = 1, .row_pitch = 1}
                            : (gso_texel_alignment){.offset = offset, .row_pitch = pitch};
}

bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data) {
    const gso_texel_alignment alignment =
        alignment_for(gesso_format_size(texture->format, box->width, 1, 1));
    gso_staged_write write;
    gso_vk_set_copy_apart(texture);
    bool held_now = gso_stage_texture_write(texture, box, data, alignment, &write) && hold(&write);
    gso_vk_set_copy_apart(texture);
    return held_now;
}
