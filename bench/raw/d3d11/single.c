/* One draw an object on Direct3D 11: a small constant buffer, discarded for each. */
#include "frames.h"

#include "raw/shaders.h"
#include "support.h"

#include <stdlib.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static ID3D11ShaderResourceView *textures[SCENE_MAX_TEXTURES];
static ID3D11Buffer *materials[SCENE_MAX_MATERIALS];
static raw_pipeline pipelines[SCENE_MAX_PIPELINES];
static ID3D11Buffer *data, *commands, *instance_numbers;
static size_t lasting_objects;

void single_create_textures(void) {
    lasting_objects = count_objects();
    for (uint32_t i = 0; i < work->texture_count; i++) {
        textures[i] = create_texture(&work->textures[i]);
    }
}

void single_release_textures(void) {
    release_objects(lasting_objects);
}

static void prepare_indirect(const scene_pass *pass) {
    float *numbers = allocate(pass->command_count, sizeof *numbers);
    for (uint32_t i = 0; i < pass->command_count; i++) {
        numbers[i] = (float)i;
    }
    instance_numbers =
        create_buffer(pass->command_count * sizeof *numbers, D3D11_BIND_VERTEX_BUFFER, numbers);
    commands = create_commands(pass);
    free(numbers);
}

void single_load(const scene *loaded, const char *adapter) {
    work = loaded;
    frames_open(work, adapter);
    create_pipelines(pipelines, work, false);
    data = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 1, 1, &data);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    for (uint32_t i = 0; i < work->material_count; i++) {
        materials[i] =
            create_buffer(sizeof(scene_material), D3D11_BIND_CONSTANT_BUFFER, &work->materials[i]);
    }
    if (work->passes->commands) {
        prepare_indirect(work->passes);
    }
}

void single_unload(void) {
    frames_close();
}

static void bind_textures(const scene_pass *pass, uint32_t first) {
    const bool lit = pass->kind == PASS_LIT;
    ID3D11DeviceContext_PSSetShaderResources(context, 0, lit ? MATERIAL_TEXTURES : 1,
                                             &textures[first]);
    if (lit) {
        ID3D11DeviceContext_PSSetConstantBuffers(context, MATERIAL_BINDING, 1,
                                                 &materials[first / MATERIAL_TEXTURES]);
    }
}

void single_draw_objects(const scene_pass *pass) {
    const uint32_t data_bytes = scene_data_bytes(pass);
    scene_draw bound = {.mesh = SCENE_NONE, .texture = SCENE_NONE, .pipeline = SCENE_NONE};
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_textures(pass, draw->texture);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            bind_mesh(mesh);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
            bind_uniforms(&pass->states[i].uniforms);
        }
        write_buffer(data, &draw->data, data_bytes);
        ID3D11DeviceContext_DrawIndexed(context, mesh->index_count, 0, 0);
    }
}

void single_draw_streamed(const scene_pass *pass) {
    const raw_mesh *quads = &meshes[pass->draws->mesh];
    const uint32_t vertex_count = work->meshes[pass->draws->mesh].vertex_count;
    bind_pipeline(&pipelines[pass->draws->pipeline]);
    stream_vertices(pass);
    ID3D11DeviceContext_IASetIndexBuffer(context, quads->indices, quads->index_format, 0);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        if (i == 0 || draw->texture != draw[-1].texture) {
            bind_textures(pass, draw->texture);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
        }
        write_buffer(data, &draw->data, sizeof draw->data);
        ID3D11DeviceContext_DrawIndexed(context, quads->index_count, 0, (INT)(i * vertex_count));
    }
}

/* There is no multi-draw. */
void single_draw_indirect(const scene_pass *pass) {
    const scene_draw *draw = pass->draws;
    bind_pipeline(&pipelines[draw->pipeline]);
    bind_textures(pass, draw->texture);
    bind_mesh(&meshes[draw->mesh]);
    bind_vertices(1, instance_numbers, sizeof(float));
    write_buffer(data, &draw->data, sizeof draw->data);
    for (uint32_t i = 0; i < pass->command_count; i++) {
        ID3D11DeviceContext_DrawIndexedInstancedIndirect(context, commands,
                                                         i * (UINT)sizeof(scene_command));
    }
}
