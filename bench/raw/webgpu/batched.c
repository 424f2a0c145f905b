/*
 * Batching by hand on WebGPU, which has no multi-draw: instanced draws with no rebinding. A pass
 * that is `recorded` is one render bundle.
 */
#include "frames.h"

#include "support.h"

#include <stdlib.h>

/* Gives a command to the bundle that is being recorded, or else to the pass. */
#define ENCODE(command, ...) \
    (recorder ? wgpuRenderBundleEncoder##command(recorder, __VA_ARGS__) \
              : wgpuRenderPassEncoder##command(encoder, __VA_ARGS__))

static batcher *plan;
static raw_mesh geometry;
static WGPUBindGroup arrays[MAX_TEXTURE_ARRAYS][2]; /* by whether they are lit */
static WGPURenderPipeline pipelines[SCENE_MAX_PIPELINES];
static WGPUBuffer rows[SCENE_MAX_PASSES];
static WGPURenderBundle bundles[SCENE_MAX_PASSES];
static uint8_t *host_rows;

static size_t bytes_of_rows(const batch_list *list) {
    return (size_t)list->pass->draw_count * list->row_bytes;
}

void batched_load(batcher *made) {
    const scene *work = made->work;
    plan = made;
    geometry = create_mesh(&plan->geometry);
    WGPUBuffer materials =
        create_buffer(sizeof work->materials, WGPUBufferUsage_Uniform, work->materials);
    for (uint32_t i = 0; i < plan->array_count; i++) {
        const WGPUBindGroupEntry entries[] = {
            {.textureView = create_texture(&plan->arrays[i])},
            {.binding = TINTS_BINDING, .buffer = materials, .size = sizeof work->materials}};
        arrays[i][false] = create_group(layouts.materials[true][false], entries, 1);
        arrays[i][true] = create_group(layouts.materials[true][true], entries, 2);
    }
    size_t most = 1;
    for (uint32_t i = 0; i < plan->list_count; i++) {
        rows[i] = create_buffer(bytes_of_rows(&plan->lists[i]), WGPUBufferUsage_Vertex, NULL);
        bundles[i] = NULL;
        most = GSO_MAX(most, bytes_of_rows(&plan->lists[i]));
    }
    host_rows = allocate(most, 1);
    create_pipelines(pipelines, work, true);
}

/* Its objects go with those of the other way of drawing. */
void batched_unload(void) {
    free(host_rows);
}

void batched_fill(uint32_t list, uint32_t slot) {
    (void)slot;
    batcher_run(plan, &plan->lists[list], host_rows);
    wgpuQueueWriteBuffer(gso_wgpu.queue, rows[list], 0, host_rows,
                         bytes_of_rows(&plan->lists[list]));
}

static void encode_batches(WGPURenderBundleEncoder recorder, uint32_t list) {
    const batch_list *drawn = &plan->lists[list];
    const scene_pass_kind kind = drawn->pass->kind;
    WGPUBuffer vertices = kind == PASS_STREAMED ? stream_vertices(drawn->pass) : geometry.vertices;
    ENCODE(SetBindGroup, GROUP_DRAW, pass_groups[GROUP_DRAW], 1, &(uint32_t){0});
    ENCODE(SetVertexBuffer, 0, vertices, 0, WGPU_WHOLE_SIZE);
    ENCODE(SetVertexBuffer, 1, rows[list], 0, WGPU_WHOLE_SIZE);
    ENCODE(SetIndexBuffer, geometry.indices, geometry.index_format, 0, WGPU_WHOLE_SIZE);
    for (const batch *next = drawn->batches; next < drawn->batches + drawn->batch_count; next++) {
        if (next == drawn->batches || next->pipeline != next[-1].pipeline) {
            ENCODE(SetPipeline, pipelines[next->pipeline]);
        }
        if (kind != PASS_SHADOW && (next == drawn->batches || next->array != next[-1].array)) {
            ENCODE(SetBindGroup, GROUP_MATERIAL, arrays[next->array][kind == PASS_LIT], 0, NULL);
        }
        for (uint32_t i = next->first; i < next->first + next->count; i++) {
            const scene_command *draw = &drawn->commands[i];
            ENCODE(DrawIndexed, draw->count, draw->instances, draw->first, draw->base_vertex,
                   draw->first_instance);
        }
    }
}

static WGPURenderBundle record_bundle(uint32_t list) {
    static const WGPUTextureFormat color = WGPUTextureFormat_RGBA8Unorm;
    const scene_pass *pass = plan->lists[list].pass;
    const uint32_t offset = offset_of_uniforms(pass);
    WGPURenderBundleEncoder recorder = wgpuDeviceCreateRenderBundleEncoder(
        gso_wgpu.device,
        &(WGPURenderBundleEncoderDescriptor){
            .colorFormatCount = pass->color != SCENE_NONE,
            .colorFormats = &color,
            .depthStencilFormat = pass->depth == SCENE_NONE ? WGPUTextureFormat_Undefined
                                                            : WGPUTextureFormat_Depth32Float,
            .sampleCount = 1,
            .stencilReadOnly = true});
    wgpuRenderBundleEncoderSetBindGroup(recorder, GROUP_VIEW, pass_groups[GROUP_VIEW], 1, &offset);
    if (pass->kind == PASS_LIT) {
        wgpuRenderBundleEncoderSetBindGroup(recorder, GROUP_SHADOWS, pass_groups[GROUP_SHADOWS], 0,
                                            NULL);
    }
    encode_batches(recorder, list);
    WGPURenderBundle made = wgpuRenderBundleEncoderFinish(recorder, NULL);
    wgpuRenderBundleEncoderRelease(recorder);
    return own(BUNDLE, made);
}

void batched_draw(uint32_t list, uint32_t slot) {
    (void)slot;
    if (!plan->lists[list].pass->recorded) {
        encode_batches(NULL, list);
        return;
    }
    if (!bundles[list]) {
        bundles[list] = record_bundle(list);
    }
    wgpuRenderPassEncoderExecuteBundles(encoder, 1, &bundles[list]);
}
