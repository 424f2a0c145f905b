/*
 * The scene on Vulkan 1.3: geometry in device memory, push constants for an object's data, a
 * descriptor set made ahead for each texture, and uniform blocks at dynamic offsets in a ring.
 */
#include "renderer.h"

#include "pipelines.h"
#include "resources.h"
#include "support.h"

#include <string.h>

typedef struct raw_mesh {
    raw_buffer vertices, indices;
    uint32_t index_count;
    VkIndexType index_type;
} raw_mesh;

static struct {
    const scene *work;
    raw_image color, depth;
    raw_mesh meshes[SCENE_MAX_MESHES];
    raw_image textures[SCENE_MAX_TEXTURES];
    VkDescriptorSet texture_sets[SCENE_MAX_TEXTURES];
    raw_pipelines all;
    VkSampler sampler;
    VkDescriptorPool pool;
    raw_buffer ring;
    VkDescriptorSet ring_set;
    size_t block_stride, frame_stride;
} raw;

static raw_mesh create_mesh(const scene_mesh *mesh) {
    return (raw_mesh){
        .vertices = buffer_create_filled(mesh->vertex_count * sizeof(scene_vertex),
                                         VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, mesh->vertices),
        .indices = buffer_create_filled((size_t)mesh->index_count * mesh->index_size,
                                        VK_BUFFER_USAGE_INDEX_BUFFER_BIT, mesh->indices),
        .index_count = mesh->index_count,
        .index_type = mesh->index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32,
    };
}

static void create_pool(void) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SCENE_MAX_TEXTURES},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SCENE_MAX_TEXTURES + 1,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    require(vk.CreateDescriptorPool(vk.device, &info, NULL, &raw.pool), "create a descriptor pool");
}

/* `write` needs only its type and its resource. */
static VkDescriptorSet create_set(uint32_t set, VkWriteDescriptorSet write) {
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = raw.pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &raw.all.sets[set],
    };
    require(vk.AllocateDescriptorSets(vk.device, &info, &write.dstSet), "allocate a set");
    write.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET;
    write.descriptorCount = 1;
    vk.UpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
    return write.dstSet;
}

static void create_textures(const scene *work) {
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    require(vk.CreateSampler(vk.device, &info, NULL, &raw.sampler), "create a sampler");
    for (uint32_t i = 0; i < work->texture_count; i++) {
        raw.textures[i] = image_create_texture(&work->textures[i]);
        const VkWriteDescriptorSet write = {
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .pImageInfo = &(VkDescriptorImageInfo){raw.sampler, raw.textures[i].view,
                                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
        };
        raw.texture_sets[i] = create_set(TEXTURE_SET, write);
    }
}

static void create_ring(const scene *work) {
    raw.block_stride = round_up(sizeof(scene_constants), vk.limits.minUniformBufferOffsetAlignment);
    raw.frame_stride = raw.block_stride * (work->states ? work->draw_count : 1);
    raw.ring = buffer_create_mapped(raw.frame_stride * FRAMES_IN_FLIGHT,
                                    VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    const VkWriteDescriptorSet write = {
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
        .pBufferInfo = &(VkDescriptorBufferInfo){raw.ring.buffer, 0, sizeof(scene_constants)},
    };
    raw.ring_set = create_set(UNIFORM_SET, write);
}

static void load(const scene *work) {
    device_open();
    raw.work = work;
    raw.color = image_create_target(COLOR_FORMAT, work->size);
    raw.depth = image_create_target(DEPTH_FORMAT, work->size);
    raw.all = pipelines_create(work);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        raw.meshes[i] = create_mesh(&work->meshes[i]);
    }
    create_pool();
    create_textures(work);
    create_ring(work);
}

static void unload(void) {
    device_finish();
    vk.DestroyDescriptorPool(vk.device, raw.pool, NULL);
    vk.DestroySampler(vk.device, raw.sampler, NULL);
    for (uint32_t i = 0; i < raw.work->mesh_count; i++) {
        buffer_destroy(&raw.meshes[i].vertices);
        buffer_destroy(&raw.meshes[i].indices);
    }
    for (uint32_t i = 0; i < raw.work->texture_count; i++) {
        image_destroy(&raw.textures[i]);
    }
    buffer_destroy(&raw.ring);
    pipelines_destroy(&raw.all);
    image_destroy(&raw.color);
    image_destroy(&raw.depth);
    device_close();
}

static void bind_uniforms(VkCommandBuffer commands, uint32_t block,
                          const scene_constants *uniforms) {
    const uint32_t offset = (uint32_t)(vk.slot * raw.frame_stride + block * raw.block_stride);
    memcpy(raw.ring.mapped + offset, uniforms, sizeof *uniforms);
    vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, raw.all.layout, UNIFORM_SET,
                             1, &raw.ring_set, 1, &offset);
}

static void draw_objects(VkCommandBuffer commands, const scene *work) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &raw.meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                               raw.all.pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, raw.all.layout,
                                     TEXTURE_SET, 1, &raw.texture_sets[draw->texture], 0, NULL);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            vk.CmdBindVertexBuffers(commands, 0, 1, &mesh->vertices.buffer, &(VkDeviceSize){0});
            vk.CmdBindIndexBuffer(commands, mesh->indices.buffer, 0, mesh->index_type);
        }
        if (work->states) {
            const scene_rect *to = &work->states[i].scissor;
            const VkRect2D scissor = {{to->x, to->y}, {(uint32_t)to->width, (uint32_t)to->height}};
            vk.CmdSetScissor(commands, 0, 1, &scissor);
            bind_uniforms(commands, i, &work->states[i].uniforms);
        }
        vk.CmdPushConstants(commands, raw.all.layout, VK_SHADER_STAGE_VERTEX_BIT, 0,
                            sizeof draw->data, &draw->data);
        vk.CmdDrawIndexed(commands, mesh->index_count, 1, 0, 0, 0);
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

static void draw_frame(void) {
    VkCommandBuffer commands = device_begin();
    VkRenderingAttachmentInfo color = attach(commands, &raw.color, as_color_target);
    VkRenderingAttachmentInfo depth = attach(commands, &raw.depth, as_depth_target);
    memcpy(color.clearValue.color.float32, scene_background, sizeof scene_background);
    depth.clearValue.depthStencil.depth = 1;
    const VkRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {raw.work->size, raw.work->size},
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &color,
        .pDepthAttachment = &depth,
    };
    vk.CmdBeginRendering(commands, &rendering);
    if (!raw.work->states) {
        vk.CmdSetScissor(commands, 0, 1, &rendering.renderArea);
        bind_uniforms(commands, 0, &raw.work->uniforms);
    }
    draw_objects(commands, raw.work);
    vk.CmdEndRendering(commands);
    device_submit();
}

static void read_picture(uint8_t *picture) {
    image_read_target(&raw.color, raw.work->size, picture);
}

const renderer renderer_on_raw_api = {
    .name = "raw Vulkan",
    .load = load,
    .unload = unload,
    .draw_frame = draw_frame,
    .finish = device_finish,
    .read = read_picture,
};
