/* One draw an object on Vulkan: push constants, and descriptor sets that are made ahead. */
#include "frames.h"
#include "pipelines.h"
#include "textures.h"

#include <stdlib.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static VkDeviceMemory mesh_memory;
static raw_textures textures;
static VkPipeline pipelines[SCENE_MAX_PIPELINES];
static raw_buffer materials, indirect;

/* A material's set takes the place of its first texture's. */
void single_create_textures(void) {
    textures_upload(&textures);
    for (size_t i = 0; i < work->material_count; i++) {
        const size_t first = i * MATERIAL_TEXTURES;
        textures.sets[first] = set_with_block(
            SET_OF_MATERIAL, (VkDescriptorBufferInfo){materials.buffer, i * MATERIAL_STRIDE,
                                                      sizeof(scene_material)});
        set_write_images(textures.sets[first], 0, &textures.images[first], MATERIAL_TEXTURES);
    }
}

void single_release_textures(void) {
    textures_release(&textures);
}

void single_load(const scene *loaded, const char *adapter) {
    work = loaded;
    frames_open(work, adapter);
    pipelines_create(pipelines, work, false);
    mesh_memory = meshes_create(meshes, work->meshes, work->mesh_count);
    textures_open(&textures, work->textures, work->texture_count);
    materials = indirect = (raw_buffer){0};
    if (work->material_count > 0) {
        uint8_t *blocks = spread_materials(work);
        materials = buffer_create_filled(
            (gesso_bytes){blocks, (size_t)work->material_count * MATERIAL_STRIDE},
            VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        free(blocks);
    }
    if (work->passes->commands) {
        indirect = buffer_create_filled(
            (gesso_bytes){work->passes->commands, scene_command_bytes(work->passes)},
            VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    }
}

void single_unload(void) {
    buffer_destroy(&indirect);
    buffer_destroy(&materials);
    textures_close(&textures);
    meshes_destroy(meshes, work->mesh_count, mesh_memory);
    pipelines_destroy(pipelines, work);
    frames_close();
}

static void bind_pipeline(const scene_draw *draw) {
    vk.CmdBindPipeline(recording, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines[draw->pipeline]);
}

static void push_data(const scene_draw *draw, uint32_t size) {
    vk.CmdPushConstants(recording, pass_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, size, &draw->data);
}

void single_draw_objects(const scene_pass *pass) {
    const uint32_t data_bytes = scene_data_bytes(pass);
    scene_draw bound = {.mesh = SCENE_NONE, .texture = SCENE_NONE, .pipeline = SCENE_NONE};
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(draw);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_textures(textures.sets[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            mesh_bind(recording, mesh);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
            bind_uniforms(&pass->states[i].uniforms);
        }
        push_data(draw, data_bytes);
        vk.CmdDrawIndexed(recording, mesh->index_count, 1, 0, 0, 0);
    }
}

void single_draw_streamed(const scene_pass *pass) {
    const raw_mesh *quads = &meshes[pass->draws->mesh];
    const uint32_t vertex_count = work->meshes[pass->draws->mesh].vertex_count;
    bind_pipeline(pass->draws);
    stream_vertices(pass);
    vk.CmdBindIndexBuffer(recording, quads->indices, 0, quads->index_type);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        if (i == 0 || draw->texture != draw[-1].texture) {
            bind_textures(textures.sets[draw->texture]);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
        }
        push_data(draw, sizeof draw->data);
        vk.CmdDrawIndexed(recording, quads->index_count, 1, 0, (int32_t)(i * vertex_count), 0);
    }
}

void single_draw_indirect(const scene_pass *pass) {
    const scene_draw *draw = pass->draws;
    bind_pipeline(draw);
    bind_textures(textures.sets[draw->texture]);
    mesh_bind(recording, &meshes[draw->mesh]);
    push_data(draw, sizeof draw->data);
    vk.CmdDrawIndexedIndirect(recording, indirect.buffer, 0, pass->command_count,
                              sizeof(scene_command));
}
