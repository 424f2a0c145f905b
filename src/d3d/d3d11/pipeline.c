/* Pipelines, as state objects. The runtime gives equal states the same pointer. */
#include "internal.h"

static const D3D11_COMPARISON_FUNC comparisons[GESSO_COMPARE_COUNT] = {
    [GESSO_COMPARE_NONE] = D3D11_COMPARISON_ALWAYS,
    [GESSO_NEVER] = D3D11_COMPARISON_NEVER,
    [GESSO_LESS] = D3D11_COMPARISON_LESS,
    [GESSO_EQUAL] = D3D11_COMPARISON_EQUAL,
    [GESSO_LESS_EQUAL] = D3D11_COMPARISON_LESS_EQUAL,
    [GESSO_GREATER] = D3D11_COMPARISON_GREATER,
    [GESSO_NOT_EQUAL] = D3D11_COMPARISON_NOT_EQUAL,
    [GESSO_GREATER_EQUAL] = D3D11_COMPARISON_GREATER_EQUAL,
    [GESSO_ALWAYS] = D3D11_COMPARISON_ALWAYS,
};

static const D3D11_CULL_MODE culls[GESSO_CULL_COUNT] = {
    [GESSO_CULL_NONE] = D3D11_CULL_NONE,
    [GESSO_CULL_BACK] = D3D11_CULL_BACK,
    [GESSO_CULL_FRONT] = D3D11_CULL_FRONT,
};

static const D3D11_BLEND factors[GESSO_FACTOR_COUNT] = {
    [GESSO_FACTOR_ZERO] = D3D11_BLEND_ZERO,
    [GESSO_FACTOR_ONE] = D3D11_BLEND_ONE,
    [GESSO_FACTOR_SOURCE_COLOR] = D3D11_BLEND_SRC_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR] = D3D11_BLEND_INV_SRC_COLOR,
    [GESSO_FACTOR_SOURCE_ALPHA] = D3D11_BLEND_SRC_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA] = D3D11_BLEND_INV_SRC_ALPHA,
    [GESSO_FACTOR_TARGET_COLOR] = D3D11_BLEND_DEST_COLOR,
    [GESSO_FACTOR_ONE_MINUS_TARGET_COLOR] = D3D11_BLEND_INV_DEST_COLOR,
    [GESSO_FACTOR_TARGET_ALPHA] = D3D11_BLEND_DEST_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA] = D3D11_BLEND_INV_DEST_ALPHA,
    [GESSO_FACTOR_CONSTANT] = D3D11_BLEND_BLEND_FACTOR,
    [GESSO_FACTOR_ONE_MINUS_CONSTANT] = D3D11_BLEND_INV_BLEND_FACTOR,
    [GESSO_FACTOR_SECOND_COLOR] = D3D11_BLEND_SRC1_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SECOND_COLOR] = D3D11_BLEND_INV_SRC1_COLOR,
    [GESSO_FACTOR_SECOND_ALPHA] = D3D11_BLEND_SRC1_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA] = D3D11_BLEND_INV_SRC1_ALPHA,
};

static const D3D11_BLEND_OP blend_ops[GESSO_OP_COUNT] = {
    [GESSO_OP_ADD] = D3D11_BLEND_OP_ADD,
    [GESSO_OP_SUBTRACT] = D3D11_BLEND_OP_SUBTRACT,
    [GESSO_OP_REVERSE_SUBTRACT] = D3D11_BLEND_OP_REV_SUBTRACT,
    [GESSO_OP_MIN] = D3D11_BLEND_OP_MIN,
    [GESSO_OP_MAX] = D3D11_BLEND_OP_MAX,
};

static const D3D11_STENCIL_OP stencil_ops[GESSO_STENCIL_OP_COUNT] = {
    [GESSO_STENCIL_KEEP] = D3D11_STENCIL_OP_KEEP,
    [GESSO_STENCIL_ZERO] = D3D11_STENCIL_OP_ZERO,
    [GESSO_STENCIL_REPLACE] = D3D11_STENCIL_OP_REPLACE,
    [GESSO_STENCIL_INCREMENT] = D3D11_STENCIL_OP_INCR_SAT,
    [GESSO_STENCIL_DECREMENT] = D3D11_STENCIL_OP_DECR_SAT,
    [GESSO_STENCIL_INVERT] = D3D11_STENCIL_OP_INVERT,
    [GESSO_STENCIL_INCREMENT_WRAP] = D3D11_STENCIL_OP_INCR,
    [GESSO_STENCIL_DECREMENT_WRAP] = D3D11_STENCIL_OP_DECR,
};

D3D11_COMPARISON_FUNC gso_d3d11_comparison(gesso_compare compare) {
    return comparisons[compare];
}

/* The unsigned format hands the shader the same bits. */
static DXGI_FORMAT vertex_format(gesso_vertex_format format) {
    bool lacking = gso_d3d11_quirks.lacks_three_signed && format == GESSO_VERTEX_SINT3;
    return gso_dxgi_vertex_format(lacking ? GESSO_VERTEX_UINT3 : format);
}

static HRESULT create_layout(gso_pipeline *pipeline) {
    D3D11_INPUT_ELEMENT_DESC elements[GESSO_MAX_VERTEX_ATTRIBUTES];
    UINT count = 0;
    for (UINT location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gesso_vertex_attribute *attribute = &pipeline->input->attributes[location];
        if (attribute->format == GESSO_VERTEX_NONE) {
            continue;
        }
        bool per_instance = pipeline->input->streams[attribute->stream].per_instance;
        elements[count++] = (D3D11_INPUT_ELEMENT_DESC){
            .SemanticName = "TEXCOORD",
            .SemanticIndex = location,
            .Format = vertex_format(attribute->format),
            .InputSlot = attribute->stream,
            .AlignedByteOffset = attribute->offset,
            .InputSlotClass =
                per_instance ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
            .InstanceDataStepRate = per_instance ? 1 : 0};
    }
    if (count == 0) {
        return S_OK;
    }
    const api_program *program = &pipeline->program->api;
    return ID3D11Device_CreateInputLayout(gso_d3d11.device, elements, count, program->vertex_code,
                                          program->vertex_code_size, &pipeline->api.layout);
}

/* MultisampleEnable widens lines. Triangles and points need it only at feature level 10_0. */
static bool multisamples(const gso_pipeline *pipeline) {
    bool lines = pipeline->topology == GESSO_LINES || pipeline->topology == GESSO_LINE_STRIP;
    return pipeline->target.samples > 1 && !lines && !pipeline->wireframe;
}

static HRESULT create_rasterizer(gso_pipeline *pipeline) {
    D3D11_RASTERIZER_DESC desc = {.FillMode =
                                      pipeline->wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
                                  .CullMode = culls[pipeline->cull],
                                  .FrontCounterClockwise = !pipeline->clockwise,
                                  .DepthBias = pipeline->depth.bias,
                                  .DepthBiasClamp = pipeline->depth.bias_clamp,
                                  .SlopeScaledDepthBias = pipeline->depth.bias_slope,
                                  .DepthClipEnable = !pipeline->depth.clamp,
                                  .ScissorEnable = TRUE,
                                  .MultisampleEnable = multisamples(pipeline)};
    return ID3D11Device_CreateRasterizerState(gso_d3d11.device, &desc, &pipeline->api.rasterizer);
}

/* Level 10_0 has one equation for all targets, so those that do not blend name it too. */
static const gesso_blend *shared_blend(const gso_pipeline *pipeline) {
    static const gesso_blend replace = {{GESSO_FACTOR_ONE, GESSO_FACTOR_ZERO, GESSO_OP_ADD},
                                        {GESSO_FACTOR_ONE, GESSO_FACTOR_ZERO, GESSO_OP_ADD}};
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        if (pipeline->color[i].blended) {
            return &pipeline->color[i].blend;
        }
    }
    return &replace;
}

static D3D11_RENDER_TARGET_BLEND_DESC target_blend(const gso_color_state *state,
                                                   const gesso_blend *shared) {
    const gesso_blend *blend = state->blended ? &state->blend : shared;
    return (D3D11_RENDER_TARGET_BLEND_DESC){.BlendEnable = state->blended,
                                            .SrcBlend = factors[blend->color.source],
                                            .DestBlend = factors[blend->color.target],
                                            .BlendOp = blend_ops[blend->color.op],
                                            .SrcBlendAlpha = factors[blend->alpha.source],
                                            .DestBlendAlpha = factors[blend->alpha.target],
                                            .BlendOpAlpha = blend_ops[blend->alpha.op],
                                            .RenderTargetWriteMask = (UINT8)state->write_mask};
}

static HRESULT create_blend(gso_pipeline *pipeline) {
    D3D11_BLEND_DESC desc = {.AlphaToCoverageEnable =
                                 pipeline->alpha_to_coverage && pipeline->target.samples > 1,
                             .IndependentBlendEnable = pipeline->target.color_count > 1};
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        desc.RenderTarget[i] = target_blend(&pipeline->color[i], shared_blend(pipeline));
    }
    return ID3D11Device_CreateBlendState(gso_d3d11.device, &desc, &pipeline->api.blend);
}

static D3D11_DEPTH_STENCILOP_DESC stencil_face(const gesso_stencil_face *face) {
    return (D3D11_DEPTH_STENCILOP_DESC){.StencilFailOp = stencil_ops[face->on_fail],
                                        .StencilDepthFailOp = stencil_ops[face->on_depth_fail],
                                        .StencilPassOp = stencil_ops[face->on_pass],
                                        .StencilFunc = comparisons[face->test]};
}

static HRESULT create_depth_stencil(gso_pipeline *pipeline) {
    const gesso_stencil_state *stencil = &pipeline->stencil;
    D3D11_DEPTH_STENCIL_DESC desc = {.DepthEnable = pipeline->depth.test != GESSO_COMPARE_NONE,
                                     .DepthWriteMask = pipeline->depth.write
                                                           ? D3D11_DEPTH_WRITE_MASK_ALL
                                                           : D3D11_DEPTH_WRITE_MASK_ZERO,
                                     .DepthFunc = comparisons[pipeline->depth.test],
                                     .StencilEnable = stencil->front.test != GESSO_COMPARE_NONE,
                                     .StencilReadMask = (UINT8)~stencil->ignored_bits,
                                     .StencilWriteMask = (UINT8)~stencil->masked_bits,
                                     .FrontFace = stencil_face(&stencil->front),
                                     .BackFace = stencil_face(&stencil->back)};
    return ID3D11Device_CreateDepthStencilState(gso_d3d11.device, &desc,
                                                &pipeline->api.depth_stencil);
}

/* Nothing can make up for this quirk, so it is an error. */
static bool check_srgb_order(const gso_pipeline *pipeline) {
    const gso_target_formats *target = &pipeline->target;
    if (!gso_d3d11_quirks.encodes_by_first_target ||
        gesso_format_describe(target->color[0])->srgb) {
        return true;
    }
    for (uint32_t i = 1; i < target->color_count; i++) {
        if (gesso_format_describe(target->color[i])->srgb && pipeline->color[i].write_mask) {
            return gso_fail(GESSO_ERROR_UNSUPPORTED,
                            "pipeline \"%s\" draws to colour attachment %u in sRGB, which Wine "
                            "encodes only if attachment 0 is sRGB too",
                            pipeline->label, i);
        }
    }
    return true;
}

bool gso_create_api_pipeline(gso_pipeline *pipeline) {
    if (pipeline->program->api.compute) {
        return true;
    }
    const char *label = pipeline->label;
    if (!check_srgb_order(pipeline) ||
        !gso_com_check(create_layout(pipeline), "create the input layout of", label) ||
        !gso_com_check(create_rasterizer(pipeline), "create the rasterizer state of", label) ||
        !gso_com_check(create_blend(pipeline), "create the blend state of", label) ||
        !gso_com_check(create_depth_stencil(pipeline), "create the depth state of", label)) {
        gso_destroy_api_pipeline(pipeline);
        return false;
    }
    gso_d3d11_name(pipeline->api.layout, label);
    return true;
}

void gso_destroy_api_pipeline(gso_pipeline *pipeline) {
    gso_com_release(pipeline->api.layout);
    gso_com_release(pipeline->api.rasterizer);
    gso_com_release(pipeline->api.blend);
    gso_com_release(pipeline->api.depth_stencil);
    pipeline->api = (api_pipeline){0};
}
