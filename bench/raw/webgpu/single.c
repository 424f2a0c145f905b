/* One draw an object on WebGPU: its data is a block of one buffer, chosen by a dynamic offset. */
#include "frames.h"

#include "support.h"

#include <stdlib.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static WGPUBindGroup groups[SCENE_MAX_TEXTURES]; /* of a texture, or a material's first */
static WGPURenderPipeline pipelines[SCENE_MAX_PIPELINES];
static WGPUBuffer materials, commands;
static size_t lasting_objects;

static WGPUBindGroup create_material(uint32_t material) {
    WGPUBindGroupEntry entries[MATERIAL_TEXTURES + 1] = {
        [MATERIAL_TEXTURES] = {.binding = TINTS_BINDING,
                               .buffer = materials,
                               .offset = (uint64_t)material * MATERIAL_STRIDE,
                               .size = sizeof(scene_material)}};
    for (uint32_t i = 0; i < MATERIAL_TEXTURES; i++) {
        entries[i].binding = i;
        entries[i].textureView = create_texture(&work->textures[material * MATERIAL_TEXTURES + i]);
    }
    return create_group(layouts.materials[false][true], entries, COUNT_OF(entries));
}

void single_create_textures(void) {
    lasting_objects = count_objects();
    for (uint32_t i = 0; i < work->material_count; i++) {
        groups[(size_t)i * MATERIAL_TEXTURES] = create_material(i);
    }
    for (uint32_t i = work->material_count * MATERIAL_TEXTURES; i < work->texture_count; i++) {
        groups[i] = create_group(
            layouts.materials[false][false],
            &(WGPUBindGroupEntry){.textureView = create_texture(&work->textures[i])}, 1);
    }
}

void single_release_textures(void) {
    release_objects(lasting_objects);
}

void single_load(const scene *loaded, const char *adapter) {
    (void)adapter;
    work = loaded;
    frames_open(work);
    create_pipelines(pipelines, work, false);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    if (work->material_count > 0) {
        uint8_t *blocks = spread_materials(work);
        materials = create_buffer((size_t)work->material_count * MATERIAL_STRIDE,
                                  WGPUBufferUsage_Uniform, blocks);
        free(blocks);
    }
    if (work->passes->commands) {
        commands = create_buffer(scene_command_bytes(work->passes), WGPUBufferUsage_Indirect,
                                 work->passes->commands);
    }
}

void single_unload(void) {
    frames_close();
}

static void bind_mesh(WGPUBuffer vertices, const raw_mesh *mesh) {
    wgpuRenderPassEncoderSetVertexBuffer(encoder, 0, vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(encoder, mesh->indices, mesh->index_format, 0,
                                        WGPU_WHOLE_SIZE);
}

static void bind_texture(uint32_t texture) {
    wgpuRenderPassEncoderSetBindGroup(encoder, GROUP_MATERIAL, groups[texture], 0, NULL);
}

void single_draw_objects(const scene_pass *pass) {
    const uint32_t data_bytes = scene_data_bytes(pass);
    scene_draw bound = {.mesh = SCENE_NONE, .texture = SCENE_NONE, .pipeline = SCENE_NONE};
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            wgpuRenderPassEncoderSetPipeline(encoder, pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_texture(draw->texture);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            bind_mesh(mesh->vertices, mesh);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
            bind_block(GROUP_VIEW, &pass->states[i].uniforms, sizeof(scene_constants));
        }
        bind_block(GROUP_DRAW, &draw->data, data_bytes);
        wgpuRenderPassEncoderDrawIndexed(encoder, mesh->index_count, 1, 0, 0, 0);
    }
}

void single_draw_streamed(const scene_pass *pass) {
    const raw_mesh *quads = &meshes[pass->draws->mesh];
    const uint32_t vertex_count = work->meshes[pass->draws->mesh].vertex_count;
    wgpuRenderPassEncoderSetPipeline(encoder, pipelines[pass->draws->pipeline]);
    bind_mesh(stream_vertices(pass), quads);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        if (i == 0 || draw->texture != draw[-1].texture) {
            bind_texture(draw->texture);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
        }
        bind_block(GROUP_DRAW, &draw->data, sizeof draw->data);
        wgpuRenderPassEncoderDrawIndexed(encoder, quads->index_count, 1, 0,
                                         (int32_t)(i * vertex_count), 0);
    }
}

/* There is no multi-draw. */
void single_draw_indirect(const scene_pass *pass) {
    const scene_draw *draw = pass->draws;
    wgpuRenderPassEncoderSetPipeline(encoder, pipelines[draw->pipeline]);
    bind_texture(draw->texture);
    bind_mesh(meshes[draw->mesh].vertices, &meshes[draw->mesh]);
    bind_block(GROUP_DRAW, &draw->data, sizeof draw->data);
    for (uint32_t i = 0; i < pass->command_count; i++) {
        wgpuRenderPassEncoderDrawIndexedIndirect(encoder, commands, i * sizeof(scene_command));
    }
}
