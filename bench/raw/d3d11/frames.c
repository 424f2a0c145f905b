#include "frames.h"

#include "raw/shaders.h"

#include "os/os.h"

#include <string.h>

typedef struct frame {
    ID3D11Query *fence;
    ID3D11Resource *picture;
    bool in_flight;
} frame;

static const scene *work;
static raw_target targets[SCENE_MAX_TARGETS];
static ID3D11Buffer *uniforms, *streamed;
static raw_pipeline bound_pipeline;
static frame frames[FRAMES_IN_FLIGHT];
static uint32_t slot;

void frames_open(const scene *loaded, const char *adapter) {
    work = loaded;
    bound_pipeline = (raw_pipeline){0};
    create_device(adapter);
    for (uint32_t i = 0; i < work->target_count; i++) {
        targets[i] = create_target(work, i);
    }
    if (count_streamed_bytes(work) > 0) {
        streamed = create_buffer(count_streamed_bytes(work), D3D11_BIND_VERTEX_BUFFER, NULL);
    }
    uniforms = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        frames[i] = (frame){.fence = create_fence(), .picture = create_staging_picture(work)};
    }

    ID3D11SamplerState *samplers[] = {create_sampler(false), create_sampler(true)};
    const D3D11_VIEWPORT viewport = {0, 0, (FLOAT)work->width, (FLOAT)work->height, 0, 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &uniforms);
    ID3D11DeviceContext_PSSetSamplers(context, 0, 2, samplers);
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
    if (next->vertex_shader != bound_pipeline.vertex_shader) {
        ID3D11DeviceContext_IASetInputLayout(context, next->layout);
        ID3D11DeviceContext_VSSetShader(context, next->vertex_shader, NULL, 0);
    }
    if (next->pixel_shader != bound_pipeline.pixel_shader) {
        ID3D11DeviceContext_PSSetShader(context, next->pixel_shader, NULL, 0);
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

void bind_vertices(UINT index, ID3D11Buffer *buffer, UINT stride) {
    ID3D11DeviceContext_IASetVertexBuffers(context, index, 1, &buffer, &stride, &(UINT){0});
}

void bind_mesh(const raw_mesh *mesh) {
    bind_vertices(0, mesh->vertices, sizeof(scene_vertex));
    ID3D11DeviceContext_IASetIndexBuffer(context, mesh->indices, mesh->index_format, 0);
}

void bind_uniforms(const scene_constants *values) {
    write_buffer(uniforms, values, sizeof *values);
}

void set_scissor(scene_rect to) {
    const D3D11_RECT scissor = {to.x, to.y, to.x + to.width, to.y + to.height};
    ID3D11DeviceContext_RSSetScissorRects(context, 1, &scissor);
}

void stream_vertices(const scene_pass *pass) {
    copy_streamed(work, pass, map_buffer(streamed));
    unmap_buffer(streamed);
    bind_vertices(0, streamed, sizeof(scene_vertex));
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

uint32_t frames_begin(void) {
    retire(&frames[slot]);
    set_scissor((scene_rect){0, 0, (int32_t)work->width, (int32_t)work->height});
    return slot;
}

/* The runtime unbinds a target's sampled view when it is next drawn to. */
void frames_begin_pass(const scene_pass *pass) {
    ID3D11RenderTargetView *color =
        pass->color == SCENE_NONE ? NULL : targets[pass->color].color_view;
    ID3D11DepthStencilView *depth =
        pass->depth == SCENE_NONE ? NULL : targets[pass->depth].depth_view;
    ID3D11DeviceContext_OMSetRenderTargets(context, color != NULL, &color, depth);
    if (color && pass->load == LOAD_CLEAR) {
        ID3D11DeviceContext_ClearRenderTargetView(context, color, scene_background);
    }
    if (depth) {
        ID3D11DeviceContext_ClearDepthStencilView(context, depth, D3D11_CLEAR_DEPTH, 1, 0);
    }
    bind_uniforms(&pass->uniforms);
    if (pass->kind == PASS_LIT) {
        ID3D11ShaderResourceView *maps[SHADOW_MAPS];
        for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
            maps[i] = targets[TARGET_SHADOWS + i].sampled_view;
        }
        ID3D11DeviceContext_PSSetShaderResources(context, SHADOW_BINDING, SHADOW_MAPS, maps);
    } else if (pass->kind == PASS_FILTER) {
        ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &targets[pass->input].sampled_view);
    }
}

void frames_end_pass(void) {
}

void frames_end(void) {
    frame *recorded = &frames[slot];
    if (work->delivered) {
        ID3D11DeviceContext_CopyResource(context, recorded->picture, targets[TARGET_PICTURE].image);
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
    ID3D11DeviceContext_CopyResource(context, frames[slot].picture, targets[TARGET_PICTURE].image);
    copy_out(frames[slot].picture, picture);
}

/* This API has no current context. */
void context_enter(void) {
}

void context_leave(void) {
}
