#include "pipelines.h"

#include "raw/batches.h"
#include "raw/shaders.h"
#include "resources.h"
#include "support.h"

VkPipelineLayout pipeline_layout;

static VkDescriptorSetLayout set_layouts[SET_COUNT];
static VkDescriptorPool pool;

static const VkVertexInputBindingDescription bindings[] = {
    {0, sizeof(scene_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(batch_row), VK_VERTEX_INPUT_RATE_INSTANCE},
};
static const VkVertexInputAttributeDescription attributes[] = {
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(scene_vertex, position)},
    {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(scene_vertex, uv)},
    {2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(batch_row, data.matrix[0])},
    {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(batch_row, data.matrix[4])},
    {4, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(batch_row, data.matrix[8])},
    {5, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(batch_row, data.matrix[12])},
    {6, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(batch_row, data.color)},
    {7, 1, VK_FORMAT_R32_SFLOAT, offsetof(batch_row, layer)},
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

static VkPipelineVertexInputStateCreateInfo vertex_input_for(bool batched) {
    return (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = batched ? 2 : 1,
        .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = batched ? COUNT_OF(attributes) : FIRST_ROW_LOCATION,
        .pVertexAttributeDescriptions = attributes,
    };
}

static VkPipeline create_pipeline(const scene_pipeline *pipeline, const VkViewport *area,
                                  bool batched) {
    const raw_shaders *shaders = batched ? &batched_shaders : &single_shaders;
    const VkPipelineVertexInputStateCreateInfo vertex_input = vertex_input_for(batched);
    const VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(VK_SHADER_STAGE_VERTEX_BIT, shaders->vertex),
        create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, shaders->fragments[pipeline->shading]),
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
        .layout = pipeline_layout,
    };
    VkPipeline made = VK_NULL_HANDLE;
    require(vk.CreateGraphicsPipelines(vk.device, VK_NULL_HANDLE, 1, &info, NULL, &made),
            "create a pipeline");
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        vk.DestroyShaderModule(vk.device, stages[i].module, NULL);
    }
    return made;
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

/* For every texture, the array of them, and the uniform ring. */
static void create_pool(void) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SCENE_MAX_TEXTURES + 1},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SCENE_MAX_TEXTURES + 2,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    require(vk.CreateDescriptorPool(vk.device, &info, NULL, &pool), "create a descriptor pool");
}

void layout_create(void) {
    set_layouts[TEXTURE_SET] =
        create_set_layout(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_SHADER_STAGE_FRAGMENT_BIT);
    set_layouts[UNIFORM_SET] =
        create_set_layout(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, VK_SHADER_STAGE_VERTEX_BIT);
    const VkPushConstantRange data = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(scene_constants)};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = SET_COUNT,
        .pSetLayouts = set_layouts,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &data,
    };
    require(vk.CreatePipelineLayout(vk.device, &info, NULL, &pipeline_layout), "create a layout");
    create_pool();
}

VkDescriptorSet layout_allocate_set(uint32_t set) {
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layouts[set],
    };
    VkDescriptorSet made = VK_NULL_HANDLE;
    require(vk.AllocateDescriptorSets(vk.device, &info, &made), "allocate a set");
    return made;
}

void layout_destroy(void) {
    vk.DestroyDescriptorPool(vk.device, pool, NULL);
    vk.DestroyPipelineLayout(vk.device, pipeline_layout, NULL);
    for (uint32_t i = 0; i < SET_COUNT; i++) {
        vk.DestroyDescriptorSetLayout(vk.device, set_layouts[i], NULL);
    }
}
