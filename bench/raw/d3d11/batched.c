/* Batching by hand on Direct3D 11, which has no multi-draw: instanced draws with no rebinding. */
#include "frames.h"

static batcher *plan;
static raw_mesh geometry;
static ID3D11ShaderResourceView *textures;
static raw_pipelines pipelines;
static ID3D11Buffer *rows;

void batched_load(batcher *made) {
    const scene *work = made->work;
    plan = made;
    geometry = create_mesh(&plan->geometry);
    textures = create_texture_array(work);
    pipelines = create_pipelines(work, true);
    rows = create_buffer(work->draw_count * sizeof(batch_row), D3D11_BIND_VERTEX_BUFFER, NULL);
}

void batched_unload(void) {
    /* Its objects go with the device. */
}

static void draw_batch(const batch *next) {
    bind_pipeline(&pipelines.each[next->pipeline]);
    for (uint32_t i = next->first; i < next->first + next->count; i++) {
        const batch_command *draw = &plan->commands[i];
        ID3D11DeviceContext_DrawIndexedInstanced(context, draw->count, draw->instances, draw->first,
                                                 draw->base_vertex, draw->first_instance);
    }
}

void batched_draw_frame(void) {
    const UINT stride = sizeof(batch_row);
    const UINT offset = 0;
    frames_begin(&pipelines);
    batcher_run(plan, map_buffer(rows));
    unmap_buffer(rows);
    bind_mesh(&geometry);
    ID3D11DeviceContext_IASetVertexBuffers(context, 1, 1, &rows, &stride, &offset);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &textures);
    for (uint32_t i = 0; i < plan->batch_count; i++) {
        draw_batch(&plan->batches[i]);
    }
    frames_end();
}
