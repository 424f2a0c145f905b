/* Batching by hand on Direct3D 11, which has no multi-draw: instanced draws with no rebinding. */
#include "frames.h"

#include "raw/shaders.h"

static batcher *plan;
static raw_mesh geometry;
static ID3D11ShaderResourceView *arrays[MAX_TEXTURE_ARRAYS];
static raw_pipeline pipelines[SCENE_MAX_PIPELINES];
static ID3D11Buffer *materials, *rows[SCENE_MAX_PASSES];

void batched_load(batcher *made) {
    const scene *work = made->work;
    plan = made;
    geometry = create_mesh(&plan->geometry);
    for (uint32_t i = 0; i < plan->array_count; i++) {
        arrays[i] = create_texture(&plan->arrays[i]);
    }
    for (uint32_t i = 0; i < plan->list_count; i++) {
        const batch_list *list = &plan->lists[i];
        rows[i] = create_buffer((size_t)list->pass->draw_count * list->row_bytes,
                                D3D11_BIND_VERTEX_BUFFER, NULL);
    }
    materials = create_buffer(sizeof work->materials, D3D11_BIND_CONSTANT_BUFFER, work->materials);
    create_pipelines(pipelines, work, true);
}

void batched_unload(void) {
    /* Its objects go with the device. */
}

/* The driver keeps a discarded buffer's frames apart, so there is no use for a slot. */
void batched_fill(uint32_t list, uint32_t slot) {
    (void)slot;
    batcher_run(plan, &plan->lists[list], map_buffer(rows[list]));
    unmap_buffer(rows[list]);
}

void batched_draw(uint32_t list, uint32_t slot) {
    const batch_list *drawn = &plan->lists[list];
    (void)slot;
    bind_mesh(&geometry);
    bind_vertices(1, rows[list], drawn->row_bytes);
    if (drawn->pass->kind == PASS_STREAMED) {
        stream_vertices(drawn->pass);
    } else if (drawn->pass->kind == PASS_LIT) {
        ID3D11DeviceContext_PSSetConstantBuffers(context, MATERIAL_BINDING, 1, &materials);
    }
    for (const batch *next = drawn->batches; next < drawn->batches + drawn->batch_count; next++) {
        bind_pipeline(&pipelines[next->pipeline]);
        if (next == drawn->batches || next->array != next[-1].array) {
            ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &arrays[next->array]);
        }
        for (uint32_t i = next->first; i < next->first + next->count; i++) {
            const scene_command *draw = &drawn->commands[i];
            ID3D11DeviceContext_DrawIndexedInstanced(context, draw->count, draw->instances,
                                                     draw->first, draw->base_vertex,
                                                     draw->first_instance);
        }
    }
}
