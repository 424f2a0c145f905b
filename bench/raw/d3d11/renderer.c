/*
 * The scene on Direct3D 11: a single-threaded device, immutable geometry and textures, and small
 * constant buffers that stay bound and are discarded for each write.
 */
#include "renderer.h"

#include "objects.h"

#include "os/os.h"

#include <string.h>

static const scene *work;
static raw_objects raw;
static raw_pipeline bound_pipeline;
static uint32_t slot;

static void signal_fence(ID3D11Query *fence) {
    ID3D11DeviceContext_End(raw.context, (ID3D11Asynchronous *)fence);
    ID3D11DeviceContext_Flush(raw.context);
}

static void wait_for_fence(ID3D11Query *fence) {
    for (;;) {
        const HRESULT state =
            ID3D11DeviceContext_GetData(raw.context, (ID3D11Asynchronous *)fence, NULL, 0, 0);
        require(state, "wait");
        if (state == S_OK) {
            return;
        }
        gso_thread_yield();
    }
}

static void load(const scene *loaded) {
    work = loaded;
    bound_pipeline = (raw_pipeline){0};
    objects_create(&raw, work);

    ID3D11DeviceContext *context = raw.context;
    ID3D11Buffer *constants[] = {raw.uniforms, raw.data};
    const D3D11_VIEWPORT viewport = {0, 0, (FLOAT)work->size, (FLOAT)work->size, 0, 1};
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &raw.color_view, raw.depth_view);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_IASetInputLayout(context, raw.layout);
    ID3D11DeviceContext_VSSetShader(context, raw.vertex_shader, NULL, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 2, constants);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &raw.sampler);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        signal_fence(raw.fences[i]);
    }
}

static void unload(void) {
    ID3D11DeviceContext_ClearState(raw.context);
    objects_release();
}

static void write_constants(ID3D11Buffer *buffer, const scene_constants *constants) {
    ID3D11Resource *resource = (ID3D11Resource *)buffer;
    D3D11_MAPPED_SUBRESOURCE mapped;
    require(ID3D11DeviceContext_Map(raw.context, resource, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped),
            "map constants");
    memcpy(mapped.pData, constants, sizeof *constants);
    ID3D11DeviceContext_Unmap(raw.context, resource, 0);
}

static void bind_pipeline(const raw_pipeline *next) {
    if (next->shader != bound_pipeline.shader) {
        ID3D11DeviceContext_PSSetShader(raw.context, next->shader, NULL, 0);
    }
    if (next->blend != bound_pipeline.blend) {
        ID3D11DeviceContext_OMSetBlendState(raw.context, next->blend, NULL, UINT32_MAX);
    }
    if (next->rasterizer != bound_pipeline.rasterizer) {
        ID3D11DeviceContext_RSSetState(raw.context, next->rasterizer);
    }
    if (next->depth != bound_pipeline.depth) {
        ID3D11DeviceContext_OMSetDepthStencilState(raw.context, next->depth, 0);
    }
    bound_pipeline = *next;
}

static void bind_mesh(const raw_mesh *mesh) {
    const UINT stride = sizeof(scene_vertex);
    const UINT offset = 0;
    ID3D11DeviceContext_IASetVertexBuffers(raw.context, 0, 1, &mesh->vertices, &stride, &offset);
    ID3D11DeviceContext_IASetIndexBuffer(raw.context, mesh->indices, mesh->index_format, 0);
}

static void set_state(const scene_state *state) {
    const scene_rect to = state->scissor;
    const D3D11_RECT scissor = {to.x, to.y, to.x + to.width, to.y + to.height};
    ID3D11DeviceContext_RSSetScissorRects(raw.context, 1, &scissor);
    write_constants(raw.uniforms, &state->uniforms);
}

static void draw_objects(void) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &raw.meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&raw.pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            ID3D11DeviceContext_PSSetShaderResources(raw.context, 0, 1,
                                                     &raw.textures[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            bind_mesh(mesh);
        }
        if (work->states) {
            set_state(&work->states[i]);
        }
        write_constants(raw.data, &draw->data);
        ID3D11DeviceContext_DrawIndexed(raw.context, mesh->index_count, 0, 0);
    }
}

static void draw_frame(void) {
    wait_for_fence(raw.fences[slot]);
    ID3D11DeviceContext_ClearRenderTargetView(raw.context, raw.color_view, scene_background);
    ID3D11DeviceContext_ClearDepthStencilView(raw.context, raw.depth_view, D3D11_CLEAR_DEPTH, 1, 0);
    if (!work->states) {
        write_constants(raw.uniforms, &work->uniforms);
    }
    draw_objects();
    signal_fence(raw.fences[slot]);
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
}

static void finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        wait_for_fence(raw.fences[i]);
    }
}

static void read_picture(uint8_t *picture) {
    const size_t row_bytes = (size_t)work->size * SCENE_TEXEL_BYTES;
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(raw.context, raw.staging, raw.color);
    require(ID3D11DeviceContext_Map(raw.context, raw.staging, 0, D3D11_MAP_READ, 0, &mapped),
            "read the picture");
    for (size_t row = 0; row < work->size; row++) {
        memcpy(picture + row * row_bytes, (uint8_t *)mapped.pData + row * mapped.RowPitch,
               row_bytes);
    }
    ID3D11DeviceContext_Unmap(raw.context, raw.staging, 0);
}

const renderer renderer_on_raw_api = {
    .name = "raw Direct3D",
    .load = load,
    .unload = unload,
    .draw_frame = draw_frame,
    .finish = finish,
    .read = read_picture,
};
