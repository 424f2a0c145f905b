#include "frames.h"

#include "os/os.h"

#include <string.h>

typedef struct frame {
    ID3D11Query *fence;
    ID3D11Resource *picture;
    bool in_flight;
} frame;

static const scene *work;
static raw_target target;
static ID3D11Buffer *uniforms;
static raw_pipeline bound_pipeline;
static frame frames[FRAMES_IN_FLIGHT];
static uint32_t slot;

void frames_open(const scene *loaded, const char *adapter) {
    work = loaded;
    bound_pipeline = (raw_pipeline){0};
    create_device(adapter);
    target = create_target(work);
    uniforms = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        frames[i] = (frame){.fence = create_fence(), .picture = create_staging_picture(work)};
    }

    ID3D11SamplerState *sampler = create_sampler();
    const D3D11_VIEWPORT viewport = {0, 0, (FLOAT)work->width, (FLOAT)work->height, 0, 1};
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target.color_view, target.depth_view);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &uniforms);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &sampler);
}

void frames_close(void) {
    ID3D11DeviceContext_ClearState(context);
    release_objects(0);
}

void *map_buffer(ID3D11Buffer *buffer) {
    D3D11_MAPPED_SUBRESOURCE mapped;
    require(ID3D11DeviceContext_Map(context, (ID3D11Resource *)buffer, 0, D3D11_MAP_WRITE_DISCARD,
                                    0, &mapped),
            "map a buffer");
    return mapped.pData;
}

void unmap_buffer(ID3D11Buffer *buffer) {
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)buffer, 0);
}

void write_buffer(ID3D11Buffer *buffer, const void *data, size_t size) {
    memcpy(map_buffer(buffer), data, size);
    unmap_buffer(buffer);
}

void bind_pipeline(const raw_pipeline *next) {
    if (next->shader != bound_pipeline.shader) {
        ID3D11DeviceContext_PSSetShader(context, next->shader, NULL, 0);
    }
    if (next->blend != bound_pipeline.blend) {
        ID3D11DeviceContext_OMSetBlendState(context, next->blend, NULL, UINT32_MAX);
    }
    if (next->rasterizer != bound_pipeline.rasterizer) {
        ID3D11DeviceContext_RSSetState(context, next->rasterizer);
    }
    if (next->depth != bound_pipeline.depth) {
        ID3D11DeviceContext_OMSetDepthStencilState(context, next->depth, 0);
    }
    bound_pipeline = *next;
}

void bind_mesh(const raw_mesh *mesh) {
    const UINT stride = sizeof(scene_vertex);
    const UINT offset = 0;
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &mesh->vertices, &stride, &offset);
    ID3D11DeviceContext_IASetIndexBuffer(context, mesh->indices, mesh->index_format, 0);
}

void bind_state(const scene_state *state) {
    const scene_rect to = state->scissor;
    const D3D11_RECT scissor = {to.x, to.y, to.x + to.width, to.y + to.height};
    ID3D11DeviceContext_RSSetScissorRects(context, 1, &scissor);
    write_buffer(uniforms, &state->uniforms, sizeof state->uniforms);
}

static void wait_for_fence(ID3D11Query *fence) {
    for (;;) {
        const HRESULT state =
            ID3D11DeviceContext_GetData(context, (ID3D11Asynchronous *)fence, NULL, 0, 0);
        require(state, "wait");
        if (state == S_OK) {
            return;
        }
        gso_thread_sleep(GSO_NAP_NS);
    }
}

static void copy_out(ID3D11Resource *staging, uint8_t *picture) {
    const size_t row_bytes = (size_t)work->width * SCENE_TEXEL_BYTES;
    D3D11_MAPPED_SUBRESOURCE mapped;
    require(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped),
            "read the picture");
    for (size_t row = 0; row < work->height; row++) {
        memcpy(picture + row * row_bytes, (uint8_t *)mapped.pData + row * mapped.RowPitch,
               row_bytes);
    }
    ID3D11DeviceContext_Unmap(context, staging, 0);
}

static void retire(frame *oldest) {
    if (!oldest->in_flight) {
        return;
    }
    wait_for_fence(oldest->fence);
    if (work->delivered) {
        copy_out(oldest->picture, work->delivered);
    }
    oldest->in_flight = false;
}

void frames_begin(const raw_pipelines *pipelines) {
    retire(&frames[slot]);
    ID3D11DeviceContext_ClearRenderTargetView(context, target.color_view, scene_background);
    ID3D11DeviceContext_ClearDepthStencilView(context, target.depth_view, D3D11_CLEAR_DEPTH, 1, 0);
    ID3D11DeviceContext_IASetInputLayout(context, pipelines->layout);
    ID3D11DeviceContext_VSSetShader(context, pipelines->vertex_shader, NULL, 0);
    if (!work->states) {
        write_buffer(uniforms, &work->uniforms, sizeof work->uniforms);
    }
}

void frames_end(void) {
    frame *recorded = &frames[slot];
    if (work->delivered) {
        ID3D11DeviceContext_CopyResource(context, recorded->picture, target.color);
    }
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)recorded->fence);
    ID3D11DeviceContext_Flush(context);
    recorded->in_flight = true;
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
}

void frames_finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire(&frames[(slot + i) % FRAMES_IN_FLIGHT]);
    }
}

void frames_read(uint8_t *picture) {
    ID3D11DeviceContext_CopyResource(context, frames[slot].picture, target.color);
    copy_out(frames[slot].picture, picture);
}

/* This API has no current context. */
void context_enter(void) {
}

void context_leave(void) {
}
