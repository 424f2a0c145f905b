/* Shaders, bind groups and pipelines. */
#include "names.h"
#include "script.h"

WGPUShaderModule wgpuDeviceCreateShaderModule(WGPUDevice device,
                                              const WGPUShaderModuleDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    for (const WGPUChainedStruct *next = descriptor->nextInChain; next; next = next->next) {
        if (next->sType == WGPUSType_ShaderSourceWGSL) {
            gso_js_text("code", ((const WGPUShaderSourceWGSL *)next)->code);
        }
    }
    return gso_js_create(device, "createShaderModule");
}

/* An entry has exactly one of the four kinds. */
static void add_binding_kind(const WGPUBindGroupLayoutEntry *entry) {
    if (entry->buffer.type != WGPUBufferBindingType_BindingNotUsed) {
        gso_js_object("buffer");
        gso_js_name("type", gso_js_buffer_binding(entry->buffer.type));
        gso_js_flag("hasDynamicOffset", entry->buffer.hasDynamicOffset);
        gso_js_size("minBindingSize", entry->buffer.minBindingSize);
    } else if (entry->sampler.type != WGPUSamplerBindingType_BindingNotUsed) {
        gso_js_object("sampler");
        gso_js_name("type", gso_js_sampler_binding(entry->sampler.type));
    } else if (entry->texture.sampleType != WGPUTextureSampleType_BindingNotUsed) {
        gso_js_object("texture");
        gso_js_name("sampleType", gso_js_sample_type(entry->texture.sampleType));
        gso_js_name("viewDimension", gso_js_view_dimension(entry->texture.viewDimension));
        gso_js_flag("multisampled", entry->texture.multisampled);
    } else {
        gso_js_object("storageTexture");
        gso_js_name("access", gso_js_storage_access(entry->storageTexture.access));
        gso_js_name("format", gso_js_format(entry->storageTexture.format));
        gso_js_name("viewDimension", gso_js_view_dimension(entry->storageTexture.viewDimension));
    }
    gso_js_end();
}

WGPUBindGroupLayout
wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                const WGPUBindGroupLayoutDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_array("entries");
    for (size_t i = 0; i < descriptor->entryCount; i++) {
        gso_js_object(NEXT);
        gso_js_number("binding", descriptor->entries[i].binding);
        gso_js_size("visibility", descriptor->entries[i].visibility);
        add_binding_kind(&descriptor->entries[i]);
        gso_js_end();
    }
    gso_js_end();
    return gso_js_create(device, "createBindGroupLayout");
}

static void add_binding(const WGPUBindGroupEntry *entry) {
    gso_js_object(NEXT);
    gso_js_number("binding", entry->binding);
    if (entry->buffer) {
        gso_js_object("resource");
        gso_js_handle("buffer", entry->buffer);
        gso_js_size("offset", entry->offset);
        gso_js_size("size", entry->size);
        gso_js_end();
    } else {
        gso_js_handle("resource", entry->sampler ? (void *)entry->sampler : entry->textureView);
    }
    gso_js_end();
}

WGPUBindGroup wgpuDeviceCreateBindGroup(WGPUDevice device,
                                        const WGPUBindGroupDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_handle("layout", descriptor->layout);
    gso_js_array("entries");
    for (size_t i = 0; i < descriptor->entryCount; i++) {
        add_binding(&descriptor->entries[i]);
    }
    gso_js_end();
    return gso_js_create(device, "createBindGroup");
}

WGPUPipelineLayout wgpuDeviceCreatePipelineLayout(WGPUDevice device,
                                                  const WGPUPipelineLayoutDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_array("bindGroupLayouts");
    for (size_t i = 0; i < descriptor->bindGroupLayoutCount; i++) {
        gso_js_handle(NEXT, descriptor->bindGroupLayouts[i]);
    }
    gso_js_end();
    return gso_js_create(device, "createPipelineLayout");
}

static void add_layout(WGPUPipelineLayout layout) {
    if (layout) {
        gso_js_handle("layout", layout);
    } else {
        gso_js_name("layout", "auto");
    }
}

/* It leaves the stage open. */
static void begin_stage(const char *key, WGPUShaderModule module, WGPUStringView entry_point,
                        const WGPUConstantEntry *constants, size_t constant_count) {
    gso_js_object(key);
    gso_js_handle("module", module);
    gso_js_text("entryPoint", entry_point);
    gso_js_object("constants");
    for (size_t i = 0; i < constant_count; i++) {
        gso_js_entry(constants[i].key.data, gso_length_of(constants[i].key), constants[i].value);
    }
    gso_js_end();
}

WGPUComputePipeline
wgpuDeviceCreateComputePipeline(WGPUDevice device,
                                const WGPUComputePipelineDescriptor *descriptor) {
    const WGPUComputeState *stage = &descriptor->compute;
    gso_js_descriptor(descriptor->label);
    add_layout(descriptor->layout);
    begin_stage("compute", stage->module, stage->entryPoint, stage->constants,
                stage->constantCount);
    gso_js_end();
    return gso_js_create(device, "createComputePipeline");
}

static void add_vertex_buffer(const WGPUVertexBufferLayout *buffer) {
    if (buffer->stepMode == WGPUVertexStepMode_Undefined && buffer->attributeCount == 0) {
        gso_js_handle(NEXT, NULL);
        return;
    }
    gso_js_object(NEXT);
    gso_js_name("stepMode", gso_js_step_mode(buffer->stepMode));
    gso_js_size("arrayStride", buffer->arrayStride);
    gso_js_array("attributes");
    for (size_t i = 0; i < buffer->attributeCount; i++) {
        gso_js_object(NEXT);
        gso_js_name("format", gso_js_vertex_format(buffer->attributes[i].format));
        gso_js_size("offset", buffer->attributes[i].offset);
        gso_js_number("shaderLocation", buffer->attributes[i].shaderLocation);
        gso_js_end();
    }
    gso_js_end();
    gso_js_end();
}

static void add_vertex_stage(const WGPUVertexState *stage) {
    begin_stage("vertex", stage->module, stage->entryPoint, stage->constants, stage->constantCount);
    gso_js_array("buffers");
    for (size_t i = 0; i < stage->bufferCount; i++) {
        add_vertex_buffer(&stage->buffers[i]);
    }
    gso_js_end();
    gso_js_end();
}

static void add_blending(const char *key, const WGPUBlendComponent *blend) {
    gso_js_object(key);
    gso_js_name("operation", gso_js_blend_operation(blend->operation));
    gso_js_name("srcFactor", gso_js_blend_factor(blend->srcFactor));
    gso_js_name("dstFactor", gso_js_blend_factor(blend->dstFactor));
    gso_js_end();
}

static void add_target(const WGPUColorTargetState *target) {
    if (target->format == WGPUTextureFormat_Undefined) {
        gso_js_handle(NEXT, NULL);
        return;
    }
    gso_js_object(NEXT);
    gso_js_name("format", gso_js_format(target->format));
    gso_js_size("writeMask", target->writeMask);
    if (target->blend) {
        gso_js_object("blend");
        add_blending("color", &target->blend->color);
        add_blending("alpha", &target->blend->alpha);
        gso_js_end();
    }
    gso_js_end();
}

static void add_fragment_stage(const WGPUFragmentState *stage) {
    begin_stage("fragment", stage->module, stage->entryPoint, stage->constants,
                stage->constantCount);
    gso_js_array("targets");
    for (size_t i = 0; i < stage->targetCount; i++) {
        add_target(&stage->targets[i]);
    }
    gso_js_end();
    gso_js_end();
}

static void add_primitive(const WGPUPrimitiveState *primitive) {
    gso_js_object("primitive");
    gso_js_name("topology", gso_js_topology(primitive->topology));
    gso_js_name("stripIndexFormat", gso_js_index_format(primitive->stripIndexFormat));
    gso_js_name("frontFace", gso_js_front_face(primitive->frontFace));
    gso_js_name("cullMode", gso_js_cull_mode(primitive->cullMode));
    gso_js_flag("unclippedDepth", primitive->unclippedDepth);
    gso_js_end();
}

static void add_stencil_face(const char *key, const WGPUStencilFaceState *face) {
    gso_js_object(key);
    gso_js_name("compare", gso_js_comparison(face->compare));
    gso_js_name("failOp", gso_js_stencil_operation(face->failOp));
    gso_js_name("depthFailOp", gso_js_stencil_operation(face->depthFailOp));
    gso_js_name("passOp", gso_js_stencil_operation(face->passOp));
    gso_js_end();
}

static void add_depth_stencil(const WGPUDepthStencilState *state) {
    gso_js_object("depthStencil");
    gso_js_name("format", gso_js_format(state->format));
    if (state->depthWriteEnabled != WGPUOptionalBool_Undefined) {
        gso_js_flag("depthWriteEnabled", state->depthWriteEnabled == WGPUOptionalBool_True);
    }
    gso_js_name("depthCompare", gso_js_comparison(state->depthCompare));
    add_stencil_face("stencilFront", &state->stencilFront);
    add_stencil_face("stencilBack", &state->stencilBack);
    gso_js_number("stencilReadMask", state->stencilReadMask);
    gso_js_number("stencilWriteMask", state->stencilWriteMask);
    gso_js_number("depthBias", state->depthBias);
    gso_js_number("depthBiasSlopeScale", state->depthBiasSlopeScale);
    gso_js_number("depthBiasClamp", state->depthBiasClamp);
    gso_js_end();
}

WGPURenderPipeline wgpuDeviceCreateRenderPipeline(WGPUDevice device,
                                                  const WGPURenderPipelineDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    add_layout(descriptor->layout);
    add_vertex_stage(&descriptor->vertex);
    add_primitive(&descriptor->primitive);
    if (descriptor->depthStencil) {
        add_depth_stencil(descriptor->depthStencil);
    }
    gso_js_object("multisample");
    gso_js_number("count", descriptor->multisample.count);
    gso_js_number("mask", descriptor->multisample.mask);
    gso_js_flag("alphaToCoverageEnabled", descriptor->multisample.alphaToCoverageEnabled);
    gso_js_end();
    if (descriptor->fragment) {
        add_fragment_stage(descriptor->fragment);
    }
    return gso_js_create(device, "createRenderPipeline");
}

GSO_DEFINE_RELEASE(BindGroup, bindGroup)
GSO_DEFINE_RELEASE(BindGroupLayout, bindGroupLayout)
GSO_DEFINE_RELEASE(ComputePipeline, computePipeline)
GSO_DEFINE_RELEASE(PipelineLayout, pipelineLayout)
GSO_DEFINE_RELEASE(RenderPipeline, renderPipeline)
GSO_DEFINE_RELEASE(ShaderModule, shaderModule)
