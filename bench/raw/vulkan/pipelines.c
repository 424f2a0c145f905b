#include "pipelines.h"

#include "bindings.h"
#include "raw/batches.h"
#include "raw/shaders.h"
#include "support.h"

typedef struct vertex_input {
    VkVertexInputBindingDescription bindings[2];
    VkVertexInputAttributeDescription attributes[FIRST_ROW_LOCATION + MAX_ROW_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo state;
} vertex_input;

static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};
static const VkPipelineMultisampleStateCreateInfo one_sample = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
};
static const VkPipelineDynamicStateCreateInfo dynamic_scissor = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 1,
    .pDynamicStates = &(VkDynamicState){VK_DYNAMIC_STATE_SCISSOR},
};

static VkPipelineShaderStageCreateInfo create_stage(VkShaderStageFlagBits stage, gesso_bytes code) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size,
        .pCode = code.data,
    };
    VkPipelineShaderStageCreateInfo made = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .pName = "main",
    };
    require(vk.CreateShaderModule(vk.device, &info, NULL, &made.module), "create a shader");
    return made;
}

static VkPipelineColorBlendAttachmentState alpha_blend(bool enabled) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = enabled,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static void describe_input(vertex_input *input, scene_shading shading, bool batched) {
    static const VkFormat floats[] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT,
                                      VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
    const uint32_t row_bytes = batched ? row_bytes_of(shading) : 0;
    *input = (vertex_input){
        .bindings = {{0, sizeof(scene_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
                     {1, row_bytes, VK_VERTEX_INPUT_RATE_INSTANCE}},
        .attributes = {{0, 0, floats[2], offsetof(scene_vertex, position)},
                       {1, 0, floats[1], offsetof(scene_vertex, uv)}},
    };
    uint32_t count = FIRST_ROW_LOCATION;
    for (uint32_t offset = 0; offset < row_bytes; offset += ROW_ATTRIBUTE_BYTES, count++) {
        input->attributes[count] = (VkVertexInputAttributeDescription){
            count, 1, floats[floats_at(offset, row_bytes) - 1], offset};
    }
    input->state = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = batched ? 2 : 1,
        .pVertexBindingDescriptions = input->bindings,
        .vertexAttributeDescriptionCount = count,
        .pVertexAttributeDescriptions = input->attributes,
    };
}

/* Adds the shaders and the vertex input to `info`, which has the rest. */
static VkPipeline build(VkGraphicsPipelineCreateInfo info, scene_shading shading, bool batched) {
    const raw_shaders *shaders = &(batched ? batched_shaders : single_shaders)[shading];
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(VK_SHADER_STAGE_VERTEX_BIT, shaders->vertex),
        create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, shaders->fragment),
    };
    vertex_input input;
    describe_input(&input, shading, batched);
    info.stageCount = shading == SHADING_DEPTH ? 1 : 2;
    info.pStages = stages;
    info.pVertexInputState = &input.state;
    VkPipeline made = VK_NULL_HANDLE;
    require(vk.CreateGraphicsPipelines(vk.device, VK_NULL_HANDLE, 1, &info, NULL, &made),
            "create a pipeline");
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        vk.DestroyShaderModule(vk.device, stages[i].module, NULL);
    }
    return made;
}

static VkPipeline create_pipeline(const scene_pipeline *pipeline, const VkViewport *area,
                                  bool batched) {
    const VkPipelineRenderingCreateInfo target_formats = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = pipeline->shading != SHADING_DEPTH,
        .pColorAttachmentFormats = &(VkFormat){COLOR_FORMAT},
        .depthAttachmentFormat = pipeline->depth ? DEPTH_FORMAT : VK_FORMAT_UNDEFINED,
    };
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = area,
        .scissorCount = 1,
    };
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = pipeline->cull ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1,
    };
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = pipeline->depth,
        .depthWriteEnable = pipeline->depth,
        .depthCompareOp = VK_COMPARE_OP_LESS,
    };
    const VkPipelineColorBlendAttachmentState attachment = alpha_blend(pipeline->blend);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = target_formats.colorAttachmentCount,
        .pAttachments = &attachment,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &target_formats,
        .pInputAssemblyState = &triangles,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_scissor,
        .layout = layout_for(scene_is_lit(pipeline->shading)),
    };
    return build(info, pipeline->shading, batched);
}

void pipelines_create(VkPipeline *pipelines, const scene *work, bool batched) {
    const float height = (float)work->height;
    const VkViewport y_up = {0, height, (float)work->width, -height, 0, 1};
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[i] = create_pipeline(&work->pipelines[i], &y_up, batched);
    }
}

void pipelines_destroy(const VkPipeline *pipelines, const scene *work) {
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        vk.DestroyPipeline(vk.device, pipelines[i], NULL);
    }
}
