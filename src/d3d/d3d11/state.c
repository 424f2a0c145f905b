/* Setting pipelines, geometry and dynamic state on the context. */
#include "internal.h"

static const D3D11_PRIMITIVE_TOPOLOGY topologies[GESSO_TOPOLOGY_COUNT] = {
    [GESSO_TRIANGLES] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
    [GESSO_TRIANGLE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP,
    [GESSO_LINES] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST,
    [GESSO_LINE_STRIP] = D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP,
    [GESSO_POINTS] = D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
};

/* No part of this equals that of a real pipeline. */
static const gso_pipeline unknown = {.topology = GESSO_TOPOLOGY_COUNT};

static const gso_pipeline *active = &unknown;

/* Direct3D sets each of these together with a state object. */
static UINT stencil_reference;
static float blend_constant[4];

void gso_d3d11_forget_pipeline(void) {
    active = &unknown;
}

static void set_blend(void) {
    ID3D11DeviceContext1_OMSetBlendState(gso_d3d11.context, active->api.blend, blend_constant,
                                         D3D11_DEFAULT_SAMPLE_MASK);
}

static void set_depth_stencil(void) {
    ID3D11DeviceContext1_OMSetDepthStencilState(gso_d3d11.context, active->api.depth_stencil,
                                                stencil_reference);
}

void gso_activate_pipeline(gso_pipeline *pipeline) {
    ID3D11DeviceContext1 *context = gso_d3d11.context;
    const gso_program *program = pipeline->program;
    if (program->api.compute) {
        ID3D11DeviceContext1_CSSetShader(context, program->api.compute, NULL, 0);
        gso_d3d11_use_program(program);
        return;
    }
    const gso_pipeline *before = active;
    active = pipeline;
    if (program != before->program) {
        ID3D11DeviceContext1_VSSetShader(context, program->api.vertex, NULL, 0);
        ID3D11DeviceContext1_PSSetShader(context, program->api.pixel, NULL, 0);
        gso_d3d11_use_program(program);
    }
    if (program != before->program || pipeline->input != before->input) {
        ID3D11DeviceContext1_IASetInputLayout(context, pipeline->api.layout);
    }
    if (pipeline->topology != before->topology) {
        ID3D11DeviceContext1_IASetPrimitiveTopology(context, topologies[pipeline->topology]);
    }
    if (pipeline->api.rasterizer != before->api.rasterizer) {
        ID3D11DeviceContext1_RSSetState(context, pipeline->api.rasterizer);
    }
    if (pipeline->api.blend != before->api.blend) {
        set_blend();
    }
    if (pipeline->api.depth_stencil != before->api.depth_stencil) {
        set_depth_stencil();
    }
}

void gso_activate_vertices(uint32_t stream, gso_buffer *buffer, size_t offset, uint32_t stride) {
    UINT start = (UINT)offset;
    ID3D11DeviceContext1_IASetVertexBuffers(gso_d3d11.context, stream, 1, &buffer->api.buffer,
                                            &stride, &start);
}

void gso_activate_indices(gso_buffer *buffer, gesso_index_type type) {
    DXGI_FORMAT format = type == GESSO_INDEX_UINT16 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
    ID3D11DeviceContext1_IASetIndexBuffer(gso_d3d11.context, buffer->api.buffer, format, 0);
}

void gso_set_viewport(const gesso_viewport *viewport) {
    D3D11_VIEWPORT native = {.TopLeftX = (float)viewport->x,
                             .TopLeftY = (float)viewport->y,
                             .Width = (float)viewport->width,
                             .Height = (float)viewport->height,
                             .MinDepth = viewport->min_depth,
                             .MaxDepth = viewport->max_depth.value};
    /* Reversed depth's sky is at 0. Widened and clamped, this range is still exactly that. */
    if (gso_d3d11_quirks.widens_depth_ranges && native.MaxDepth == 0) {
        native.MinDepth = -1;
    }
    ID3D11DeviceContext1_RSSetViewports(gso_d3d11.context, 1, &native);
}

void gso_set_scissor(const gesso_rect *scissor) {
    D3D11_RECT native = {.left = scissor->x,
                         .top = scissor->y,
                         .right = scissor->x + scissor->width,
                         .bottom = scissor->y + scissor->height};
    ID3D11DeviceContext1_RSSetScissorRects(gso_d3d11.context, 1, &native);
}

void gso_set_stencil_reference(uint8_t reference) {
    stencil_reference = reference;
    if (active != &unknown) {
        set_depth_stencil();
    }
}

void gso_set_blend_constant(const gesso_color *constant) {
    blend_constant[0] = constant->r;
    blend_constant[1] = constant->g;
    blend_constant[2] = constant->b;
    blend_constant[3] = constant->a;
    if (active != &unknown) {
        set_blend();
    }
}
