#include "frames.h"

#include "pipelines.h"
#include "renderer.h"
#include "support.h"

#include <string.h>

enum { COLOR, DEPTH, TARGET_COUNT };

static struct {
    const scene *work;
    raw_image targets[TARGET_COUNT];
    VkDeviceMemory target_memory;
    raw_buffer uniforms, pictures;
    VkDescriptorSet uniform_set;
    size_t block_stride, frame_stride;
    bool undelivered[FRAMES_IN_FLIGHT];
} frames;

static void create_uniform_ring(const scene *work) {
    frames.block_stride =
        round_up(sizeof(scene_constants), vk.limits.minUniformBufferOffsetAlignment);
    frames.frame_stride = frames.block_stride * (work->states ? work->draw_count : 1);
    frames.uniforms = buffer_create_mapped(frames.frame_stride * FRAMES_IN_FLIGHT,
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    frames.uniform_set = layout_allocate_set(UNIFORM_SET);
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = frames.uniform_set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
        .pBufferInfo =
            &(VkDescriptorBufferInfo){frames.uniforms.buffer, 0, sizeof(scene_constants)},
    };
    vk.UpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
}

void frames_open(const scene *work, const char *adapter) {
    const VkImageUsageFlags color_usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageUsageFlags depth_usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const image_shape shapes[TARGET_COUNT] = {
        [COLOR] = {COLOR_FORMAT, color_usage, work->width, work->height, 1, 0},
        [DEPTH] = {DEPTH_FORMAT, depth_usage, work->width, work->height, 1, 0},
    };
    device_open(adapter);
    layout_create();
    frames.work = work;
    frames.target_memory = images_create(frames.targets, shapes, TARGET_COUNT);
    frames.pictures = buffer_create_mapped(scene_picture_bytes(work) * FRAMES_IN_FLIGHT,
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    create_uniform_ring(work);
}

void frames_close(void) {
    buffer_destroy(&frames.uniforms);
    buffer_destroy(&frames.pictures);
    images_destroy(frames.targets, TARGET_COUNT, frames.target_memory);
    layout_destroy();
    device_close();
}

void bind_texture(VkCommandBuffer commands, VkDescriptorSet set) {
    vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout,
                             TEXTURE_SET, 1, &set, 0, NULL);
}

static void bind_uniforms(VkCommandBuffer commands, uint32_t block,
                          const scene_constants *uniforms) {
    const uint32_t offset = (uint32_t)(vk.slot * frames.frame_stride + block * frames.block_stride);
    memcpy(frames.uniforms.mapped + offset, uniforms, sizeof *uniforms);
    vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout,
                             UNIFORM_SET, 1, &frames.uniform_set, 1, &offset);
}

void bind_state(VkCommandBuffer commands, uint32_t draw) {
    const scene_state *state = &frames.work->states[draw];
    const scene_rect to = state->scissor;
    vk.CmdSetScissor(commands, 0, 1,
                     &(VkRect2D){{to.x, to.y}, {(uint32_t)to.width, (uint32_t)to.height}});
    bind_uniforms(commands, draw, &state->uniforms);
}

static void request_picture(VkCommandBuffer commands) {
    const raw_image *color = &frames.targets[COLOR];
    const VkBufferImageCopy region = {
        .bufferOffset = vk.slot * scene_picture_bytes(frames.work),
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {frames.work->width, frames.work->height, 1},
    };
    image_transition(commands, color, as_color_target, as_copy_source);
    vk.CmdCopyImageToBuffer(commands, color->image, as_copy_source.layout, frames.pictures.buffer,
                            1, &region);
    image_transition(commands, color, as_copy_source, as_color_target);
    buffer_barrier(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    frames.undelivered[vk.slot] = true;
}

static void retire(uint32_t slot, uint8_t *picture) {
    const size_t bytes = scene_picture_bytes(frames.work);
    device_wait(slot);
    if (frames.undelivered[slot]) {
        memcpy(picture, frames.pictures.mapped + slot * bytes, bytes);
        frames.undelivered[slot] = false;
    }
}

static VkRenderingAttachmentInfo attach(VkCommandBuffer commands, const raw_image *image,
                                        image_use use) {
    image_reuse(commands, image, use);
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->view,
        .imageLayout = use.layout,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

VkCommandBuffer frames_begin(void) {
    const scene *work = frames.work;
    retire(vk.slot, work->delivered);
    VkCommandBuffer commands = device_begin();
    VkRenderingAttachmentInfo color = attach(commands, &frames.targets[COLOR], as_color_target);
    VkRenderingAttachmentInfo depth = attach(commands, &frames.targets[DEPTH], as_depth_target);
    memcpy(color.clearValue.color.float32, scene_background, sizeof scene_background);
    depth.clearValue.depthStencil.depth = 1;
    const VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {work->width, work->height},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
        .pDepthAttachment = &depth,
    };
    vk.CmdBeginRendering(commands, &rendering);
    if (!work->states) {
        vk.CmdSetScissor(commands, 0, 1, &rendering.renderArea);
        bind_uniforms(commands, 0, &work->uniforms);
    }
    return commands;
}

void frames_end(VkCommandBuffer commands) {
    vk.CmdEndRendering(commands);
    if (frames.work->delivered) {
        request_picture(commands);
    }
    device_submit();
}

void frames_finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire((vk.slot + i) % FRAMES_IN_FLIGHT, frames.work->delivered);
    }
}

void frames_read(uint8_t *picture) {
    const uint32_t slot = vk.slot;
    request_picture(device_begin());
    device_submit();
    retire(slot, picture);
}

/* This API has no current context. */
void context_enter(void) {
}

void context_leave(void) {
}
