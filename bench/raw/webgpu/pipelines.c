/* The baseline's layouts and pipelines. */
#include "objects.h"

#include "raw/shaders.h"
#include "support.h"

raw_layouts layouts;

static WGPUBindGroupLayout create_layout(const WGPUBindGroupLayoutEntry *entries, size_t count) {
    const WGPUBindGroupLayoutDescriptor desc = {.entryCount = count, .entries = entries};
    return own(LAYOUT, wgpuDeviceCreateBindGroupLayout(gso_wgpu.device, &desc));
}

static WGPUBindGroupLayoutEntry texture_entry(uint32_t binding, WGPUTextureSampleType type,
                                              bool array) {
    return (WGPUBindGroupLayoutEntry){
        .binding = binding,
        .visibility = WGPUShaderStage_Fragment,
        .texture = {.sampleType = type,
                    .viewDimension =
                        array ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D}};
}

static WGPUBindGroupLayout create_material_layout(bool batched, bool lit) {
    WGPUBindGroupLayoutEntry entries[MATERIAL_TEXTURES + 1];
    uint32_t count = 0;
    for (; count < (lit && !batched ? MATERIAL_TEXTURES : 1); count++) {
        entries[count] = texture_entry(count, WGPUTextureSampleType_Float, batched);
    }
    entries[count] = (WGPUBindGroupLayoutEntry){
        .binding = TINTS_BINDING,
        .visibility = WGPUShaderStage_Fragment,
        .buffer = {.type = WGPUBufferBindingType_Uniform,
                   .minBindingSize = sizeof(scene_material) * (batched ? SCENE_MAX_MATERIALS : 1)}};
    return create_layout(entries, count + lit);
}

void create_layouts(void) {
    const WGPUBindGroupLayoutEntry view[] = {
        {.visibility = WGPUShaderStage_Vertex,
         .buffer = {.type = WGPUBufferBindingType_Uniform,
                    .hasDynamicOffset = true,
                    .minBindingSize = sizeof(scene_constants)}},
        {.binding = 1,
         .visibility = WGPUShaderStage_Fragment,
         .sampler.type = WGPUSamplerBindingType_Filtering}};
    WGPUBindGroupLayoutEntry shadows[SHADOW_MAPS + 1] = {
        [SHADOW_MAPS] = {.binding = SHADOW_MAPS,
                         .visibility = WGPUShaderStage_Fragment,
                         .sampler.type = WGPUSamplerBindingType_Comparison}};
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        shadows[i] = texture_entry(i, WGPUTextureSampleType_Depth, false);
    }
    layouts.view = create_layout(view, COUNT_OF(view));
    layouts.draw = create_layout(view, 1);
    layouts.shadows = create_layout(shadows, COUNT_OF(shadows));
    for (int batched = 0; batched < 2; batched++) {
        layouts.materials[batched][false] = create_material_layout(batched, false);
        layouts.materials[batched][true] = create_material_layout(batched, true);
    }
}

static WGPUPipelineLayout create_pipeline_layout(scene_shading shading, bool batched) {
    const bool lit = scene_is_lit(shading);
    const WGPUBindGroupLayout groups[GROUP_COUNT] = {
        layouts.view, layouts.draw, layouts.materials[batched][lit], layouts.shadows};
    const size_t count = shading == SHADING_DEPTH ? GROUP_MATERIAL
                         : lit                    ? GROUP_COUNT
                                                  : GROUP_SHADOWS;
    return wgpuDeviceCreatePipelineLayout(
        gso_wgpu.device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = count, .bindGroupLayouts = groups});
}

static WGPUShaderModule create_module(gesso_bytes code) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = {code.data, code.size}};
    return wgpuDeviceCreateShaderModule(
        gso_wgpu.device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
}

typedef struct vertex_input {
    WGPUVertexBufferLayout buffers[2];
    WGPUVertexAttribute rows[MAX_ROW_ATTRIBUTES];
} vertex_input;

static void describe_vertices(vertex_input *input, uint32_t row_bytes) {
    static const WGPUVertexFormat floats[] = {WGPUVertexFormat_Float32, WGPUVertexFormat_Float32x2,
                                              WGPUVertexFormat_Float32x3,
                                              WGPUVertexFormat_Float32x4};
    static const WGPUVertexAttribute own_attributes[] = {
        {.format = WGPUVertexFormat_Float32x3, .offset = offsetof(scene_vertex, position)},
        {.format = WGPUVertexFormat_Float32x2,
         .offset = offsetof(scene_vertex, uv),
         .shaderLocation = 1}};
    uint32_t count = 0;
    for (uint32_t offset = 0; offset < row_bytes; offset += ROW_ATTRIBUTE_BYTES, count++) {
        input->rows[count] =
            (WGPUVertexAttribute){.format = floats[floats_at(offset, row_bytes) - 1],
                                  .offset = offset,
                                  .shaderLocation = FIRST_ROW_LOCATION + count};
    }
    input->buffers[0] =
        (WGPUVertexBufferLayout){NULL, WGPUVertexStepMode_Vertex, sizeof(scene_vertex),
                                 COUNT_OF(own_attributes), own_attributes};
    input->buffers[1] =
        (WGPUVertexBufferLayout){NULL, WGPUVertexStepMode_Instance, row_bytes, count, input->rows};
}

static WGPURenderPipeline create_pipeline(const scene_pipeline *pipeline, bool batched) {
    static const WGPUBlendState blend = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    static const WGPUDepthStencilState depth = {.format = WGPUTextureFormat_Depth32Float,
                                                .depthWriteEnabled = WGPUOptionalBool_True,
                                                .depthCompare = WGPUCompareFunction_Less};
    const raw_shaders *code = &(batched ? batched_shaders : single_shaders)[pipeline->shading];
    vertex_input input;
    describe_vertices(&input, batched ? row_bytes_of(pipeline->shading) : 0);
    const WGPUColorTargetState target = {.format = WGPUTextureFormat_RGBA8Unorm,
                                         .blend = pipeline->blend ? &blend : NULL,
                                         .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = create_module(code->fragment),
                                        .entryPoint = gso_wgpu_text("main"),
                                        .targetCount = 1,
                                        .targets = &target};
    const WGPURenderPipelineDescriptor desc = {
        .layout = create_pipeline_layout(pipeline->shading, batched),
        .vertex = {.module = create_module(code->vertex),
                   .entryPoint = gso_wgpu_text("main"),
                   .bufferCount = batched ? 2 : 1,
                   .buffers = input.buffers},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = pipeline->cull ? WGPUCullMode_Back : WGPUCullMode_None},
        .depthStencil = pipeline->depth ? &depth : NULL,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = pipeline->shading == SHADING_DEPTH ? NULL : &fragment,
    };
    WGPURenderPipeline made = wgpuDeviceCreateRenderPipeline(gso_wgpu.device, &desc);
    wgpuShaderModuleRelease(fragment.module);
    wgpuShaderModuleRelease(desc.vertex.module);
    wgpuPipelineLayoutRelease(desc.layout);
    return own(PIPELINE, made);
}

void create_pipelines(WGPURenderPipeline *made, const scene *work, bool batched) {
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        made[i] = create_pipeline(&work->pipelines[i], batched);
    }
    require_no_error();
}
