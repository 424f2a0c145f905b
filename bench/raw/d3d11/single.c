/* One draw an object on Direct3D 11: a small constant buffer, discarded for each. */
#include "frames.h"

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static ID3D11ShaderResourceView *textures[SCENE_MAX_TEXTURES];
static raw_pipelines pipelines;
static ID3D11Buffer *data;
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

void single_load(const scene *loaded, const char *adapter) {
    work = loaded;
    frames_open(work, adapter);
    pipelines = create_pipelines(work, false);
    data = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 1, 1, &data);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    if (work->streams) {
        meshes[0].vertices =
            create_buffer(scene_vertex_bytes(&work->meshes[0]), D3D11_BIND_VERTEX_BUFFER, NULL);
    }
}

void single_unload(void) {
    frames_close();
}

static void draw_objects(void) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&pipelines.each[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &textures[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            bind_mesh(mesh);
        }
        if (work->states) {
            bind_state(&work->states[i]);
        }
        write_buffer(data, &draw->data, sizeof draw->data);
        ID3D11DeviceContext_DrawIndexed(context, mesh->index_count, 0, 0);
    }
}

void single_draw_frame(void) {
    frames_begin(&pipelines);
    if (work->streams) {
        write_buffer(meshes[0].vertices, work->meshes[0].vertices,
                     scene_vertex_bytes(&work->meshes[0]));
    }
    draw_objects();
    frames_end();
}
