/* Pipelines. */
#include "layouts.h"
#include "vk_formats.h"

static const VkPrimitiveTopology topologies[GESSO_TOPOLOGY_COUNT] = {
    [GESSO_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
    [GESSO_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
    [GESSO_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
    [GESSO_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
    [GESSO_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
};

static const VkCullModeFlags cull_modes[GESSO_CULL_COUNT] = {
    [GESSO_CULL_NONE] = VK_CULL_MODE_NONE,
    [GESSO_CULL_BACK] = VK_CULL_MODE_BACK_BIT,
    [GESSO_CULL_FRONT] = VK_CULL_MODE_FRONT_BIT,
};

static const VkBlendFactor factors[GESSO_FACTOR_COUNT] = {
    [GESSO_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
    [GESSO_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
    [GESSO_FACTOR_SOURCE_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
    [GESSO_FACTOR_SOURCE_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    [GESSO_FACTOR_TARGET_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
    [GESSO_FACTOR_ONE_MINUS_TARGET_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
    [GESSO_FACTOR_TARGET_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    [GESSO_FACTOR_CONSTANT] = VK_BLEND_FACTOR_CONSTANT_COLOR,
    [GESSO_FACTOR_ONE_MINUS_CONSTANT] = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    [GESSO_FACTOR_SECOND_COLOR] = VK_BLEND_FACTOR_SRC1_COLOR,
    [GESSO_FACTOR_ONE_MINUS_SECOND_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
    [GESSO_FACTOR_SECOND_ALPHA] = VK_BLEND_FACTOR_SRC1_ALPHA,
    [GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA,
};

static const VkBlendOp blend_ops[GESSO_OP_COUNT] = {
    [GESSO_OP_ADD] = VK_BLEND_OP_ADD,
    [GESSO_OP_SUBTRACT] = VK_BLEND_OP_SUBTRACT,
    [GESSO_OP_REVERSE_SUBTRACT] = VK_BLEND_OP_REVERSE_SUBTRACT,
    [GESSO_OP_MIN] = VK_BLEND_OP_MIN,
    [GESSO_OP_MAX] = VK_BLEND_OP_MAX,
};

static const VkStencilOp stencil_ops[GESSO_STENCIL_OP_COUNT] = {
    [GESSO_STENCIL_KEEP] = VK_STENCIL_OP_KEEP,
    [GESSO_STENCIL_ZERO] = VK_STENCIL_OP_ZERO,
    [GESSO_STENCIL_REPLACE] = VK_STENCIL_OP_REPLACE,
    [GESSO_STENCIL_INCREMENT] = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
    [GESSO_STENCIL_DECREMENT] = VK_STENCIL_OP_DECREMENT_AND_CLAMP,
    [GESSO_STENCIL_INVERT] = VK_STENCIL_OP_INVERT,
    [GESSO_STENCIL_INCREMENT_WRAP] = VK_STENCIL_OP_INCREMENT_AND_WRAP,
    [GESSO_STENCIL_DECREMENT_WRAP] = VK_STENCIL_OP_DECREMENT_AND_WRAP,
};

static const VkDynamicState dynamic_states[] = {
    VK_DYNAMIC_STATE_VIEWPORT,
    VK_DYNAMIC_STATE_SCISSOR,
    VK_DYNAMIC_STATE_STENCIL_REFERENCE,
    VK_DYNAMIC_STATE_BLEND_CONSTANTS,
};

static const VkPipelineDynamicStateCreateInfo dynamic_state = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = GSO_COUNT_OF(dynamic_states),
    .pDynamicStates = dynamic_states,
};

static const VkPipelineViewportStateCreateInfo viewport_state = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};

/* Each of these holds the arrays that its state points to. */
typedef struct vertex_state {
    VkVertexInputBindingDescription streams[GSO_VERTEX_STREAMS];
    VkVertexInputAttributeDescription attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo input;
    VkPipelineInputAssemblyStateCreateInfo assembly;
} vertex_state;

typedef struct target_state {
    VkFormat formats[GESSO_MAX_COLOR_TARGETS];
    VkPipelineColorBlendAttachmentState blends[GESSO_MAX_COLOR_TARGETS];
    VkPipelineRenderingCreateInfo rendering;
    VkPipelineColorBlendStateCreateInfo blending;
} target_state;

typedef struct constant_state {
    VkSpecializationMapEntry entries[GESSO_MAX_CONSTANTS];
    VkSpecializationInfo info;
} constant_state;

static void describe_vertices(const gso_pipeline *pipeline, vertex_state *state) {
    uint32_t streams = 0;
    uint32_t attributes = 0;
    for (uint32_t i = 0; i < GSO_VERTEX_STREAMS; i++) {
        const gesso_vertex_stream *stream = &pipeline->input->streams[i];
        if (stream->stride) {
            state->streams[streams++] = (VkVertexInputBindingDescription){
                i, stream->stride,
                stream->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
        }
    }
    for (uint32_t i = 0; i < GESSO_MAX_VERTEX_ATTRIBUTES; i++) {
        const gesso_vertex_attribute *attribute = &pipeline->input->attributes[i];
        if (attribute->format) {
            state->attributes[attributes++] = (VkVertexInputAttributeDescription){
                i, attribute->stream, gso_vk_vertex_format(attribute->format), attribute->offset};
        }
    }
    state->input = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = streams,
        .pVertexBindingDescriptions = state->streams,
        .vertexAttributeDescriptionCount = attributes,
        .pVertexAttributeDescriptions = state->attributes,
    };
    state->assembly = (VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[pipeline->topology],
        .primitiveRestartEnable =
            pipeline->topology == GESSO_TRIANGLE_STRIP || pipeline->topology == GESSO_LINE_STRIP,
    };
}

static VkPipelineColorBlendAttachmentState blend_of(const gso_color_state *color) {
    if (!color->blended) {
        return (VkPipelineColorBlendAttachmentState){.colorWriteMask = color->write_mask};
    }
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = factors[color->blend.color.source],
        .dstColorBlendFactor = factors[color->blend.color.target],
        .colorBlendOp = blend_ops[color->blend.color.op],
        .srcAlphaBlendFactor = factors[color->blend.alpha.source],
        .dstAlphaBlendFactor = factors[color->blend.alpha.target],
        .alphaBlendOp = blend_ops[color->blend.alpha.op],
        .colorWriteMask = color->write_mask, /* the bits are the same */
    };
}

static void describe_targets(const gso_pipeline *pipeline, target_state *state) {
    const gso_target_formats *target = &pipeline->target;
    for (uint32_t i = 0; i < target->color_count; i++) {
        state->formats[i] = gso_vk_format(target->color[i]);
        state->blends[i] = blend_of(&pipeline->color[i]);
    }
    VkFormat depth = gso_vk_format(target->depth);
    state->rendering = (VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = target->color_count,
        .pColorAttachmentFormats = state->formats,
        .depthAttachmentFormat = depth,
        .stencilAttachmentFormat =
            gesso_format_describe(target->depth)->stencil ? depth : VK_FORMAT_UNDEFINED,
    };
    state->blending = (VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = target->color_count,
        .pAttachments = state->blends,
    };
}

/* Vulkan judges winding as seen on screen, so the flipped viewport asks nothing of it. */
static VkPipelineRasterizationStateCreateInfo rasterization_of(const gso_pipeline *pipeline) {
    const gesso_depth_state *depth = &pipeline->depth;
    bool triangles =
        pipeline->topology == GESSO_TRIANGLES || pipeline->topology == GESSO_TRIANGLE_STRIP;
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = depth->clamp,
        .polygonMode = pipeline->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = cull_modes[pipeline->cull],
        .frontFace =
            pipeline->clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = triangles && (depth->bias != 0 || depth->bias_slope != 0),
        .depthBiasConstantFactor = (float)depth->bias,
        .depthBiasClamp = depth->bias_clamp,
        .depthBiasSlopeFactor = depth->bias_slope,
        .lineWidth = 1,
    };
}

static VkStencilOpState stencil_of(const gesso_stencil_state *stencil,
                                   const gesso_stencil_face *face) {
    return (VkStencilOpState){
        .failOp = stencil_ops[face->on_fail],
        .passOp = stencil_ops[face->on_pass],
        .depthFailOp = stencil_ops[face->on_depth_fail],
        .compareOp = gso_vk_compare(face->test),
        .compareMask = (uint8_t)~stencil->ignored_bits,
        .writeMask = (uint8_t)~stencil->masked_bits,
    };
}

static VkPipelineDepthStencilStateCreateInfo depth_stencil_of(const gso_pipeline *pipeline) {
    bool tested = pipeline->depth.test != GESSO_COMPARE_NONE;
    return (VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = tested,
        .depthWriteEnable = tested && pipeline->depth.write,
        .depthCompareOp = gso_vk_compare(pipeline->depth.test),
        .stencilTestEnable = pipeline->stencil.front.test != GESSO_COMPARE_NONE,
        .front = stencil_of(&pipeline->stencil, &pipeline->stencil.front),
        .back = stencil_of(&pipeline->stencil, &pipeline->stencil.back),
    };
}

static void describe_constants(const gso_blob *blob, constant_state *state) {
    uint32_t count = gso_constant_count(blob);
    const uint32_t size = sizeof *blob->constant_values;
    for (uint32_t i = 0; i < count; i++) {
        state->entries[i] = (VkSpecializationMapEntry){i, i * size, size};
    }
    state->info =
        (VkSpecializationInfo){count, state->entries, (size_t)count * size, blob->constant_values};
}

static VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage, VkShaderModule module,
                                                const VkSpecializationInfo *constants) {
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = module,
        .pName = "main",
        .pSpecializationInfo = constants->mapEntryCount ? constants : NULL,
    };
}

static VkResult create_graphics(gso_pipeline *pipeline, const VkSpecializationInfo *constants) {
    const VkShaderModule *modules = pipeline->program->api.modules;
    gso_stage vertex =
        pipeline->topology == GESSO_POINTS ? GSO_STAGE_POINT_VERTEX : GSO_STAGE_VERTEX;
    const VkPipelineShaderStageCreateInfo stages[] = {
        stage_of(VK_SHADER_STAGE_VERTEX_BIT, modules[vertex], constants),
        stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, modules[GSO_STAGE_FRAGMENT], constants),
    };
    vertex_state vertices;
    target_state targets;
    describe_vertices(pipeline, &vertices);
    describe_targets(pipeline, &targets);
    const VkPipelineRasterizationStateCreateInfo rasterization = rasterization_of(pipeline);
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = depth_stencil_of(pipeline);
    const VkPipelineMultisampleStateCreateInfo multisampling = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)pipeline->target.samples,
        .alphaToCoverageEnable = pipeline->alpha_to_coverage,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets.rendering,
        .stageCount = modules[GSO_STAGE_FRAGMENT] ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = &vertices.input,
        .pInputAssemblyState = &vertices.assembly,
        .pViewportState = &viewport_state,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisampling,
        .pDepthStencilState = &depth_stencil,
        .pColorBlendState = &targets.blending,
        .pDynamicState = &dynamic_state,
        .layout = pipeline->api.layout->layout,
    };
    return vkCreateGraphicsPipelines(gso_vk.device, gso_vk.pipeline_cache, 1, &info, NULL,
                                     &pipeline->api.pipeline);
}

static VkResult create_compute(gso_pipeline *pipeline, const VkSpecializationInfo *constants) {
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage_of(VK_SHADER_STAGE_COMPUTE_BIT,
                          pipeline->program->api.modules[GSO_STAGE_COMPUTE], constants),
        .layout = pipeline->api.layout->layout,
    };
    return vkCreateComputePipelines(gso_vk.device, gso_vk.pipeline_cache, 1, &info, NULL,
                                    &pipeline->api.pipeline);
}

/* Common has compared the attachments that are written, but Vulkan wants the others alike too. */
static bool check_written_alike(const gso_pipeline *pipeline) {
    for (uint32_t i = 1; i < pipeline->target.color_count; i++) {
        if (pipeline->color[i].write_mask != pipeline->color[0].write_mask) {
            return gso_fail(GESSO_ERROR_UNSUPPORTED,
                            "pipeline \"%s\" writes only one of attachments 0 and %u, and this "
                            "device lacks independent_blend",
                            pipeline->label, i);
        }
    }
    return true;
}

bool gso_create_api_pipeline(gso_pipeline *pipeline) {
    if (!gso_vk.features.independentBlend && !check_written_alike(pipeline)) {
        return false;
    }
    pipeline->api.layout = pipeline->program->api.layout;
    bool compute = pipeline->api.layout->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE;
    constant_state constants;
    describe_constants(pipeline->program->blob, &constants);
    VkResult result = (compute ? create_compute : create_graphics)(pipeline, &constants.info);
    if (!gso_vk_check(result, "build the pipeline", pipeline->label)) {
        return false;
    }
    gso_vk_name(VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline->api.pipeline, pipeline->label);
    return true;
}

void gso_destroy_api_pipeline(gso_pipeline *pipeline) {
    vkDestroyPipeline(gso_vk.device, pipeline->api.pipeline, NULL);
}
