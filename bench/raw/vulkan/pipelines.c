#include "pipelines.h"

#include "resources.h"
#include "shaders.h"
#include "support.h"

static const VkVertexInputAttributeDescription attributes[] = {
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
};
static const VkPipelineVertexInputStateCreateInfo vertex_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions =
        &(VkVertexInputBindingDescription){.stride = sizeof(scene_vertex)},
    .vertexAttributeDescriptionCount = COUNT_OF(attributes),
    .pVertexAttributeDescriptions = attributes,
};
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
static const VkPipelineRenderingCreateInfo target_formats = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
    .colorAttachmentCount = 1,
    .pColorAttachmentFormats = &(VkFormat){COLOR_FORMAT},
    .depthAttachmentFormat = DEPTH_FORMAT,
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

static VkPipeline create_pipeline(const scene_pipeline *pipeline, VkPipelineLayout layout,
                                  float size) {
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(VK_SHADER_STAGE_VERTEX_BIT, raw_vertex_shader),
        create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, raw_fragment_shaders[pipeline->shading]),
    };
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .pViewports = &(VkViewport){0, size, size, -size, 0, 1}, /* y up */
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
        .attachmentCount = 1,
        .pAttachments = &attachment,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &target_formats,
        .stageCount = COUNT_OF(stages),
        .pStages = stages,
        .pVertexInputState = &vertex_input,
        .pInputAssemblyState = &triangles,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &one_sample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_scissor,
        .layout = layout,
    };
    VkPipeline made = VK_NULL_HANDLE;
    require(vk.CreateGraphicsPipelines(vk.device, VK_NULL_HANDLE, 1, &info, NULL, &made),
            "create a pipeline");
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        vk.DestroyShaderModule(vk.device, stages[i].module, NULL);
    }
    return made;
}

static VkDescriptorSetLayout create_set_layout(VkDescriptorType type, VkShaderStageFlags stage) {
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, stage, NULL},
    };
    VkDescriptorSetLayout made = VK_NULL_HANDLE;
    require(vk.CreateDescriptorSetLayout(vk.device, &info, NULL, &made), "create a set layout");
    return made;
}

raw_pipelines pipelines_create(const scene *work) {
    raw_pipelines all = {0};
    all.sets[TEXTURE_SET] =
        create_set_layout(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_SHADER_STAGE_FRAGMENT_BIT);
    all.sets[UNIFORM_SET] =
        create_set_layout(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, VK_SHADER_STAGE_VERTEX_BIT);
    const VkPushConstantRange data = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(scene_constants)};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = SET_COUNT,
        .pSetLayouts = all.sets,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &data,
    };
    require(vk.CreatePipelineLayout(vk.device, &info, NULL, &all.layout), "create a layout");
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        all.pipelines[i] = create_pipeline(&work->pipelines[i], all.layout, (float)work->size);
    }
    return all;
}

void pipelines_destroy(const raw_pipelines *all) {
    for (uint32_t i = 0; i < SCENE_MAX_PIPELINES; i++) {
        vk.DestroyPipeline(vk.device, all->pipelines[i], NULL);
    }
    vk.DestroyPipelineLayout(vk.device, all->layout, NULL);
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        vk.DestroyDescriptorSetLayout(vk.device, all->sets[i], NULL);
    }
}
