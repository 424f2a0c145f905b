#include "frames.h"

#include "raw/shaders.h"
#include "support.h"

#include <string.h>

VkCommandBuffer recording;
VkPipelineLayout pass_layout;

static struct {
    const scene *work;
    raw_image targets[SCENE_MAX_TARGETS];
    VkDeviceMemory target_memory;
    VkDescriptorSet inputs[SCENE_MAX_TARGETS], uniform_set, shadow_set;
    raw_buffer uniforms, vertices, pictures;
    size_t block_stride, uniforms_stride, vertices_stride, next_block;
    bool undelivered[FRAMES_IN_FLIGHT];
} frames;

static image_shape shape_of(const scene *work, uint32_t target) {
    image_shape shape = {
        COLOR_FORMAT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, work->width, work->height, 1, 0};
    if (scene_is_depth(target)) {
        shape.format = DEPTH_FORMAT;
        shape.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    }
    shape.usage |= target == TARGET_PICTURE ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0;
    shape.usage |= target >= TARGET_SHADOWS ? VK_IMAGE_USAGE_SAMPLED_BIT : 0;
    return shape;
}

static void create_targets(const scene *work) {
    image_shape shapes[SCENE_MAX_TARGETS] = {0};
    for (uint32_t i = 0; i < work->target_count; i++) {
        shapes[i] = shape_of(work, i);
    }
    frames.target_memory = images_create(frames.targets, shapes, work->target_count);
    for (uint32_t i = TARGET_FILTERED; i < work->target_count; i++) {
        frames.inputs[i] = set_allocate(SET_OF_TEXTURE);
        set_write_images(frames.inputs[i], 0, &frames.targets[i], 1);
    }
    if (work->material_count > 0) {
        frames.shadow_set = set_allocate(SET_OF_SHADOWS);
        set_write_images(frames.shadow_set, SHADOW_BINDING, &frames.targets[TARGET_SHADOWS],
                         SHADOW_MAPS);
    }
}

static void create_rings(const scene *work) {
    frames.block_stride =
        round_up(sizeof(scene_constants), vk.limits.minUniformBufferOffsetAlignment);
    frames.uniforms_stride = frames.block_stride * count_uniform_blocks(work);
    frames.uniforms = buffer_create_mapped(frames.uniforms_stride * FRAMES_IN_FLIGHT,
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    frames.uniform_set =
        set_with_block(SET_OF_UNIFORMS, (VkDescriptorBufferInfo){frames.uniforms.buffer, 0,
                                                                 sizeof(scene_constants)});
    frames.vertices_stride = count_streamed_bytes(work);
    if (frames.vertices_stride > 0) {
        frames.vertices = buffer_create_mapped(frames.vertices_stride * FRAMES_IN_FLIGHT,
                                               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    }
    frames.pictures = buffer_create_mapped(scene_picture_bytes(work) * FRAMES_IN_FLIGHT,
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

void frames_open(const scene *work, const char *adapter) {
    device_open(adapter);
    bindings_open(work);
    memset(&frames, 0, sizeof frames);
    frames.work = work;
    create_targets(work);
    create_rings(work);
}

void frames_close(void) {
    buffer_destroy(&frames.uniforms);
    buffer_destroy(&frames.vertices);
    buffer_destroy(&frames.pictures);
    images_destroy(frames.targets, frames.work->target_count, frames.target_memory);
    bindings_close();
    device_close();
}

void bind_textures(VkDescriptorSet set) {
    vk.CmdBindDescriptorSets(recording, VK_PIPELINE_BIND_POINT_GRAPHICS, pass_layout, TEXTURE_SET,
                             1, &set, 0, NULL);
}

void bind_uniforms(const scene_constants *uniforms) {
    const uint32_t offset = (uint32_t)frames.next_block;
    memcpy(frames.uniforms.mapped + offset, uniforms, sizeof *uniforms);
    vk.CmdBindDescriptorSets(recording, VK_PIPELINE_BIND_POINT_GRAPHICS, pass_layout, UNIFORM_SET,
                             1, &frames.uniform_set, 1, &offset);
    frames.next_block += frames.block_stride;
}

void set_scissor(scene_rect to) {
    vk.CmdSetScissor(recording, 0, 1,
                     &(VkRect2D){{to.x, to.y}, {(uint32_t)to.width, (uint32_t)to.height}});
}

void stream_vertices(const scene_pass *pass) {
    const VkDeviceSize offset = vk.slot * frames.vertices_stride;
    copy_streamed(frames.work, pass, frames.vertices.mapped + offset);
    vk.CmdBindVertexBuffers(recording, 0, 1, &frames.vertices.buffer, &offset);
}

static void request_picture(void) {
    raw_image *color = &frames.targets[TARGET_PICTURE];
    const VkBufferImageCopy region = {
        .bufferOffset = vk.slot * scene_picture_bytes(frames.work),
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .imageExtent = {frames.work->width, frames.work->height, 1},
    };
    image_transition(recording, color, as_copy_source);
    vk.CmdCopyImageToBuffer(recording, color->image, as_copy_source.layout, frames.pictures.buffer,
                            1, &region);
    buffer_barrier(recording, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    frames.undelivered[vk.slot] = true;
}

static void retire(uint32_t slot, uint8_t *picture) {
    const size_t bytes = scene_picture_bytes(frames.work);
    if (frames.undelivered[slot]) {
        memcpy(picture, frames.pictures.mapped + slot * bytes, bytes);
        frames.undelivered[slot] = false;
    }
}

uint32_t frames_begin(void) {
    const scene *work = frames.work;
    recording = device_begin();
    retire(vk.slot, work->delivered);
    frames.next_block = vk.slot * frames.uniforms_stride;
    set_scissor((scene_rect){0, 0, (int32_t)work->width, (int32_t)work->height});
    return vk.slot;
}

static void record_barriers(const scene_pass *pass) {
    raw_image *targets = frames.targets;
    barrier_list barriers = {0};
    if (pass->color != SCENE_NONE) {
        barriers_add(&barriers, &targets[pass->color], as_color_target, pass->load == LOAD_KEEP);
    }
    if (pass->depth != SCENE_NONE) {
        barriers_add(&barriers, &targets[pass->depth], as_depth_target, false);
    }
    if (pass->input != SCENE_NONE) {
        barriers_add(&barriers, &targets[pass->input], as_sampled, true);
    }
    for (uint32_t i = 0; pass->kind == PASS_LIT && i < SHADOW_MAPS; i++) {
        barriers_add(&barriers, &targets[TARGET_SHADOWS + i], as_sampled, true);
    }
    barriers_record(recording, &barriers);
}

static VkRenderingAttachmentInfo attach(uint32_t target, scene_load load) {
    static const VkAttachmentLoadOp loads[] = {
        VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_LOAD_OP_LOAD, VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    VkRenderingAttachmentInfo made = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (target != SCENE_NONE) {
        made.imageView = frames.targets[target].view;
        made.imageLayout = frames.targets[target].use.layout;
        made.loadOp = loads[load];
    }
    return made;
}

void frames_begin_pass(const scene_pass *pass) {
    record_barriers(pass);
    VkRenderingAttachmentInfo color = attach(pass->color, pass->load);
    VkRenderingAttachmentInfo depth = attach(pass->depth, LOAD_CLEAR);
    memcpy(color.clearValue.color.float32, scene_background, sizeof scene_background);
    depth.clearValue.depthStencil.depth = 1;
    const VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {frames.work->width, frames.work->height},
        .layerCount = 1,
        .colorAttachmentCount = pass->color != SCENE_NONE,
        .pColorAttachments = &color,
        .pDepthAttachment = pass->depth != SCENE_NONE ? &depth : NULL,
    };
    vk.CmdBeginRendering(recording, &rendering);
    pass_layout = layout_for(pass->kind == PASS_LIT);
    bind_uniforms(&pass->uniforms);
    if (pass->kind == PASS_LIT) {
        vk.CmdBindDescriptorSets(recording, VK_PIPELINE_BIND_POINT_GRAPHICS, pass_layout,
                                 SHADOW_SET, 1, &frames.shadow_set, 0, NULL);
    } else if (pass->kind == PASS_FILTER) {
        bind_textures(frames.inputs[pass->input]);
    }
}

void frames_end_pass(void) {
    vk.CmdEndRendering(recording);
}

void frames_end(void) {
    if (frames.work->delivered) {
        request_picture();
    }
    device_submit();
}

void frames_finish(void) {
    device_finish();
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire((vk.slot + i) % FRAMES_IN_FLIGHT, frames.work->delivered);
    }
}

void frames_read(uint8_t *picture) {
    const uint32_t slot = vk.slot;
    recording = device_begin();
    request_picture();
    device_submit();
    device_finish();
    retire(slot, picture);
}

/* This API has no current context. */
void context_enter(void) {
}

void context_leave(void) {
}
