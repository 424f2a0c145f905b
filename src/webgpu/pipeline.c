/* Pipelines. Each is built for its usual use, and again for any other that a draw turns out to
 * have. */
#include "bindings.h"

#include <stdio.h>

#define ENTRY_POINT gso_wgpu_text("main")

/* ---- Constants ---- */

typedef struct constant_list {
    size_t count;
    WGPUConstantEntry entries[GESSO_MAX_CONSTANTS];
    char keys[GESSO_MAX_CONSTANTS][sizeof "4294967295"];
} constant_list;

static void list_constants(const gso_blob *blob, constant_list *list) {
    list->count = gso_constant_count(blob);
    for (uint32_t i = 0; i < list->count; i++) {
        snprintf(list->keys[i], sizeof list->keys[i], "%u", i);
        list->entries[i] = (WGPUConstantEntry){.key = gso_wgpu_text(list->keys[i]),
                                               .value = blob->constant_values[i]};
    }
}

/* ---- Vertices ---- */

#define VERTEX(ours, theirs) [GESSO_VERTEX_##ours] = WGPUVertexFormat_##theirs

/* clang-format off */
static const uint8_t vertex_formats[GESSO_VERTEX_FORMAT_COUNT] = {
    VERTEX(FLOAT, Float32),       VERTEX(UINT, Uint32),         VERTEX(SINT, Sint32),
    VERTEX(FLOAT2, Float32x2),    VERTEX(UINT2, Uint32x2),      VERTEX(SINT2, Sint32x2),
    VERTEX(FLOAT3, Float32x3),    VERTEX(UINT3, Uint32x3),      VERTEX(SINT3, Sint32x3),
    VERTEX(FLOAT4, Float32x4),    VERTEX(UINT4, Uint32x4),      VERTEX(SINT4, Sint32x4),
    VERTEX(HALF2, Float16x2),     VERTEX(UINT16X2, Uint16x2),   VERTEX(SINT16X2, Sint16x2),
    VERTEX(HALF4, Float16x4),     VERTEX(UINT16X4, Uint16x4),   VERTEX(SINT16X4, Sint16x4),
    VERTEX(UNORM8X4, Unorm8x4),   VERTEX(UINT8X4, Uint8x4),     VERTEX(SINT8X4, Sint8x4),
    VERTEX(SNORM8X4, Snorm8x4),   VERTEX(UNORM16X2, Unorm16x2), VERTEX(UNORM16X4, Unorm16x4),
    VERTEX(SNORM16X2, Snorm16x2), VERTEX(SNORM16X4, Snorm16x4), VERTEX(UNORM10X3_2, Unorm10_10_10_2),
};
/* clang-format on */

typedef struct vertex_list {
    WGPUVertexBufferLayout buffers[GSO_VERTEX_STREAMS];
    WGPUVertexAttribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
} vertex_list;

static void list_vertices(const gso_pipeline *pipeline, vertex_list *list) {
    const gso_vertex_input *input = pipeline->input;
    WGPUVertexAttribute *next = list->attributes;
    for (uint32_t i = 0; i < pipeline->api.stream_count; i++) {
        uint32_t stream = pipeline->api.streams[i];
        WGPUVertexBufferLayout *buffer = &list->buffers[i];
        *buffer = (WGPUVertexBufferLayout){.stepMode = input->streams[stream].per_instance
                                                           ? WGPUVertexStepMode_Instance
                                                           : WGPUVertexStepMode_Vertex,
                                           .arrayStride = input->streams[stream].stride,
                                           .attributes = next};
        for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
            const gesso_vertex_attribute *attribute = &input->attributes[location];
            if (attribute->format && attribute->stream == stream) {
                *next++ = (WGPUVertexAttribute){.format = vertex_formats[attribute->format],
                                                .offset = attribute->offset,
                                                .shaderLocation = location};
                buffer->attributeCount++;
            }
        }
    }
}

static WGPUPrimitiveState primitive_state(const gso_pipeline *pipeline, gso_wgpu_usage usage) {
    static const WGPUPrimitiveTopology topologies[GESSO_TOPOLOGY_COUNT] = {
        [GESSO_TRIANGLES] = WGPUPrimitiveTopology_TriangleList,
        [GESSO_TRIANGLE_STRIP] = WGPUPrimitiveTopology_TriangleStrip,
        [GESSO_LINES] = WGPUPrimitiveTopology_LineList,
        [GESSO_LINE_STRIP] = WGPUPrimitiveTopology_LineStrip,
        [GESSO_POINTS] = WGPUPrimitiveTopology_PointList,
    };
    static const WGPUCullMode culls[GESSO_CULL_COUNT] = {[GESSO_CULL_NONE] = WGPUCullMode_None,
                                                         [GESSO_CULL_BACK] = WGPUCullMode_Back,
                                                         [GESSO_CULL_FRONT] = WGPUCullMode_Front};
    WGPUIndexFormat indices = usage.long_indices ? WGPUIndexFormat_Uint32 : WGPUIndexFormat_Uint16;
    return (WGPUPrimitiveState){
        .topology = topologies[pipeline->topology],
        .stripIndexFormat = gso_wgpu_draws_strips(pipeline) ? indices : WGPUIndexFormat_Undefined,
        .frontFace = pipeline->clockwise ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
        .cullMode = culls[pipeline->cull],
        .unclippedDepth = pipeline->depth.clamp,
    };
}

/* ---- Depth and stencil ---- */

static WGPUCompareFunction test_or_always(gesso_compare test) {
    return gso_wgpu_compare(test ? test : GESSO_ALWAYS);
}

static WGPUStencilFaceState face_state(gesso_stencil_face face) {
    static const WGPUStencilOperation operations[GESSO_STENCIL_OP_COUNT] = {
        [GESSO_STENCIL_KEEP] = WGPUStencilOperation_Keep,
        [GESSO_STENCIL_ZERO] = WGPUStencilOperation_Zero,
        [GESSO_STENCIL_REPLACE] = WGPUStencilOperation_Replace,
        [GESSO_STENCIL_INCREMENT] = WGPUStencilOperation_IncrementClamp,
        [GESSO_STENCIL_DECREMENT] = WGPUStencilOperation_DecrementClamp,
        [GESSO_STENCIL_INVERT] = WGPUStencilOperation_Invert,
        [GESSO_STENCIL_INCREMENT_WRAP] = WGPUStencilOperation_IncrementWrap,
        [GESSO_STENCIL_DECREMENT_WRAP] = WGPUStencilOperation_DecrementWrap,
    };
    return (WGPUStencilFaceState){.compare = test_or_always(face.test),
                                  .failOp = operations[face.on_fail],
                                  .depthFailOp = operations[face.on_depth_fail],
                                  .passOp = operations[face.on_pass]};
}

static WGPUDepthStencilState depth_state(const gso_pipeline *pipeline) {
    const gesso_depth_state *depth = &pipeline->depth;
    const gesso_stencil_state *stencil = &pipeline->stencil;
    return (WGPUDepthStencilState){
        .format = gso_wgpu_format(pipeline->target.depth),
        .depthWriteEnabled = depth->write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = test_or_always(depth->test),
        .stencilFront = face_state(stencil->front),
        .stencilBack = face_state(stencil->back),
        .stencilReadMask = (uint8_t)~stencil->ignored_bits,
        .stencilWriteMask = stencil->front.test ? (uint8_t)~stencil->masked_bits : 0,
        .depthBias = depth->bias,
        .depthBiasSlopeScale = depth->bias_slope,
        .depthBiasClamp = depth->bias_clamp,
    };
}

/* ---- Colour ---- */

#define FACTOR(ours, theirs) \
    [GESSO_FACTOR_##ours] = WGPUBlendFactor_##theirs, \
    [GESSO_FACTOR_ONE_MINUS_##ours] = WGPUBlendFactor_OneMinus##theirs

static WGPUBlendComponent blend_component(gesso_blend_equation equation) {
    static const WGPUBlendFactor factors[GESSO_FACTOR_COUNT] = {
        [GESSO_FACTOR_ZERO] = WGPUBlendFactor_Zero,
        [GESSO_FACTOR_ONE] = WGPUBlendFactor_One,
        FACTOR(SOURCE_COLOR, Src),
        FACTOR(SOURCE_ALPHA, SrcAlpha),
        FACTOR(TARGET_COLOR, Dst),
        FACTOR(TARGET_ALPHA, DstAlpha),
        FACTOR(CONSTANT, Constant),
        FACTOR(SECOND_COLOR, Src1),
        FACTOR(SECOND_ALPHA, Src1Alpha),
    };
    static const WGPUBlendOperation operations[GESSO_OP_COUNT] = {
        [GESSO_OP_ADD] = WGPUBlendOperation_Add,
        [GESSO_OP_SUBTRACT] = WGPUBlendOperation_Subtract,
        [GESSO_OP_REVERSE_SUBTRACT] = WGPUBlendOperation_ReverseSubtract,
        [GESSO_OP_MIN] = WGPUBlendOperation_Min,
        [GESSO_OP_MAX] = WGPUBlendOperation_Max,
    };
    return (WGPUBlendComponent){operations[equation.op], factors[equation.source],
                                factors[equation.target]};
}

typedef struct color_list {
    WGPUColorTargetState targets[GESSO_MAX_COLOR_TARGETS];
    WGPUBlendState blends[GESSO_MAX_COLOR_TARGETS];
} color_list;

static void list_colors(const gso_pipeline *pipeline, color_list *list) {
    for (uint32_t i = 0; i < pipeline->target.color_count; i++) {
        const gso_color_state *color = &pipeline->color[i];
        list->blends[i] = (WGPUBlendState){blend_component(color->blend.color),
                                           blend_component(color->blend.alpha)};
        list->targets[i] =
            (WGPUColorTargetState){.format = gso_wgpu_format(pipeline->target.color[i]),
                                   .blend = color->blended ? &list->blends[i] : NULL,
                                   .writeMask = color->write_mask};
    }
}

/* ---- Building ---- */

static WGPURenderPipeline create_render(const gso_pipeline *pipeline, gso_wgpu_usage usage,
                                        WGPUPipelineLayout layout, const constant_list *constants) {
    gso_program *program = pipeline->program;
    const gso_target_formats *target = &pipeline->target;
    bool has_code = program->api.modules[GSO_STAGE_FRAGMENT] != NULL;
    bool has_fragment = has_code || target->color_count > 0;
    vertex_list vertices;
    color_list colors;
    list_vertices(pipeline, &vertices);
    list_colors(pipeline, &colors);
    const WGPUDepthStencilState depth = depth_state(pipeline);
    const WGPUFragmentState fragment = {.module = has_fragment ? gso_wgpu_fragment_module(pipeline)
                                                               : NULL,
                                        .entryPoint = ENTRY_POINT,
                                        .constantCount = has_code ? constants->count : 0,
                                        .constants = constants->entries,
                                        .targetCount = target->color_count,
                                        .targets = colors.targets};
    const WGPURenderPipelineDescriptor desc = {
        .label = gso_wgpu_text(pipeline->label),
        .layout = layout,
        .vertex = {.module = program->api.modules[GSO_STAGE_VERTEX],
                   .entryPoint = ENTRY_POINT,
                   .constantCount = constants->count,
                   .constants = constants->entries,
                   .bufferCount = pipeline->api.stream_count,
                   .buffers = vertices.buffers},
        .primitive = primitive_state(pipeline, usage),
        .depthStencil = target->depth ? &depth : NULL,
        .multisample = {.count = target->samples,
                        .mask = UINT32_MAX,
                        .alphaToCoverageEnabled = pipeline->alpha_to_coverage},
        .fragment = has_fragment ? &fragment : NULL,
    };
    bool ready = (!has_fragment || fragment.module) && gso_wgpu_check_target_bytes(target);
    return ready ? wgpuDeviceCreateRenderPipeline(gso_wgpu.device, &desc) : NULL;
}

static WGPUComputePipeline create_compute(const gso_pipeline *pipeline, WGPUPipelineLayout layout,
                                          const constant_list *constants) {
    return wgpuDeviceCreateComputePipeline(
        gso_wgpu.device,
        &(WGPUComputePipelineDescriptor){
            .label = gso_wgpu_text(pipeline->label),
            .layout = layout,
            .compute = {.module = pipeline->program->api.modules[GSO_STAGE_COMPUTE],
                        .entryPoint = ENTRY_POINT,
                        .constantCount = constants->count,
                        .constants = constants->entries}});
}

/* Groups that are empty are left out, unless a later one is not. NULL on failure. */
static WGPUPipelineLayout lay_out(const gso_program *program, gso_wgpu_build *build) {
    gso_wgpu_layout *uniforms = gso_wgpu_uniform_layout(program);
    gso_wgpu_layout *resources =
        uniforms ? gso_wgpu_resource_layout(program, build->usage.unfilterable_slots) : NULL;
    if (!resources) {
        gso_wgpu_release_layout(uniforms);
        return NULL;
    }
    build->layouts[GSO_WGPU_UNIFORM_GROUP] = uniforms;
    build->layouts[GSO_WGPU_RESOURCE_GROUP] = resources;
    build->group_count = resources->count ? GSO_WGPU_GROUPS : uniforms->count > 0;
    const WGPUBindGroupLayout handles[] = {uniforms->handle, resources->handle};
    return wgpuDeviceCreatePipelineLayout(
        gso_wgpu.device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = build->group_count,
                                                         .bindGroupLayouts = handles});
}

static void release_build(const gso_wgpu_build *build) {
    for (size_t group = 0; group < GSO_WGPU_GROUPS; group++) {
        gso_wgpu_release_layout(build->layouts[group]);
    }
    if (build->render) {
        wgpuRenderPipelineRelease(build->render);
    }
    if (build->compute) {
        wgpuComputePipelineRelease(build->compute);
    }
}

static bool create_build(const gso_pipeline *pipeline, gso_wgpu_build *build) {
    WGPUPipelineLayout layout = lay_out(pipeline->program, build);
    if (!layout) {
        return false;
    }
    build->id = gso_wgpu_new_id();
    constant_list constants;
    list_constants(pipeline->program->blob, &constants);
    if (pipeline->program->api.modules[GSO_STAGE_COMPUTE]) {
        build->compute = create_compute(pipeline, layout, &constants);
    } else {
        build->render = create_render(pipeline, build->usage, layout, &constants);
    }
    wgpuPipelineLayoutRelease(layout);
    if (!gso_wgpu_check("build pipeline", pipeline->label) || !(build->render || build->compute)) {
        release_build(build);
        return false;
    }
    return true;
}

bool gso_create_api_pipeline(gso_pipeline *pipeline) {
    api_pipeline *api = &pipeline->api;
    for (uint32_t stream = 0; stream < GSO_VERTEX_STREAMS; stream++) {
        if (pipeline->input->streams[stream].stride) {
            api->streams[api->stream_count++] = (uint8_t)stream;
        }
    }
    return create_build(pipeline, &api->usual);
}

const gso_wgpu_build *gso_wgpu_build_for(gso_pipeline *pipeline, gso_wgpu_usage usage) {
    gso_wgpu_build *usual = &pipeline->api.usual;
    const gso_wgpu_build *build = usual;
    do {
        if (build->usage.unfilterable_slots == usage.unfilterable_slots &&
            build->usage.long_indices == usage.long_indices) {
            return build;
        }
        build = build->next;
    } while (build);
    gso_wgpu_build *added = gso_allocate(sizeof *added);
    if (!added) {
        return NULL;
    }
    *added = (gso_wgpu_build){.usage = usage, .next = usual->next};
    if (!create_build(pipeline, added)) {
        gesso_free(added);
        return NULL;
    }
    usual->next = added;
    return added;
}

void gso_destroy_api_pipeline(gso_pipeline *pipeline) {
    gso_wgpu_build *usual = &pipeline->api.usual;
    while (usual->next) {
        gso_wgpu_build *other = usual->next;
        usual->next = other->next;
        release_build(other);
        gesso_free(other);
    }
    release_build(usual);
}
