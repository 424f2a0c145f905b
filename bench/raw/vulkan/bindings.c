#include "bindings.h"

#include "raw/shaders.h"
#include "support.h"

static const VkDescriptorType image_type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
static const VkDescriptorType material_type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
static const VkDescriptorType uniforms_type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;

static VkSampler trilinear, comparing;
static VkDescriptorSetLayout set_layouts[SET_KINDS];
static VkPipelineLayout plain_layout, lit_layout;
static VkDescriptorPool pool;

static VkSampler create_sampler(bool compares) {
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
        .compareEnable = compares,
        .compareOp = VK_COMPARE_OP_LESS,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    VkSampler made = VK_NULL_HANDLE;
    require(vk.CreateSampler(vk.device, &info, NULL, &made), "create a sampler");
    return made;
}

static void create_set_layout(set_kind kind, const VkDescriptorSetLayoutBinding *bindings,
                              uint32_t count) {
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings,
    };
    require(vk.CreateDescriptorSetLayout(vk.device, &info, NULL, &set_layouts[kind]),
            "create a set layout");
}

static void create_set_layouts(void) {
    const VkShaderStageFlags fragment = VK_SHADER_STAGE_FRAGMENT_BIT;
    const VkDescriptorSetLayoutBinding uniforms = {0, uniforms_type, 1, VK_SHADER_STAGE_VERTEX_BIT,
                                                   NULL};
    VkDescriptorSetLayoutBinding material[MATERIAL_TEXTURES + 1] = {
        [MATERIAL_TEXTURES] = {MATERIAL_BINDING, material_type, 1, fragment, NULL}};
    VkDescriptorSetLayoutBinding shadows[SHADOW_MAPS];
    for (uint32_t i = 0; i < MATERIAL_TEXTURES; i++) {
        material[i] = (VkDescriptorSetLayoutBinding){i, image_type, 1, fragment, &trilinear};
    }
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        shadows[i] =
            (VkDescriptorSetLayoutBinding){SHADOW_BINDING + i, image_type, 1, fragment, &comparing};
    }
    create_set_layout(SET_OF_TEXTURE, material, 1);
    create_set_layout(SET_OF_MATERIAL, material, COUNT_OF(material));
    create_set_layout(SET_OF_UNIFORMS, &uniforms, 1);
    create_set_layout(SET_OF_SHADOWS, shadows, COUNT_OF(shadows));
}

static VkPipelineLayout create_layout(set_kind first, uint32_t set_count) {
    const VkDescriptorSetLayout sets[] = {set_layouts[first], set_layouts[SET_OF_UNIFORMS],
                                          set_layouts[SET_OF_SHADOWS]};
    const VkPushConstantRange data = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(scene_constants)};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = set_count,
        .pSetLayouts = sets,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &data,
    };
    VkPipelineLayout made = VK_NULL_HANDLE;
    require(vk.CreatePipelineLayout(vk.device, &info, NULL, &made), "create a layout");
    return made;
}

static void create_pool(const scene *work) {
    const uint32_t sets = 3 * work->texture_count + work->target_count;
    const VkDescriptorPoolSize sizes[] = {
        {image_type, MATERIAL_TEXTURES * sets}, {material_type, sets}, {uniforms_type, 1}};
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    require(vk.CreateDescriptorPool(vk.device, &info, NULL, &pool), "create a descriptor pool");
}

void bindings_open(const scene *work) {
    trilinear = create_sampler(false);
    comparing = create_sampler(true);
    create_set_layouts();
    plain_layout = create_layout(SET_OF_TEXTURE, UNIFORM_SET + 1);
    lit_layout = create_layout(SET_OF_MATERIAL, SHADOW_SET + 1);
    create_pool(work);
}

void bindings_close(void) {
    vk.DestroyDescriptorPool(vk.device, pool, NULL);
    vk.DestroyPipelineLayout(vk.device, plain_layout, NULL);
    vk.DestroyPipelineLayout(vk.device, lit_layout, NULL);
    for (uint32_t i = 0; i < SET_KINDS; i++) {
        vk.DestroyDescriptorSetLayout(vk.device, set_layouts[i], NULL);
    }
    vk.DestroySampler(vk.device, trilinear, NULL);
    vk.DestroySampler(vk.device, comparing, NULL);
}

VkPipelineLayout layout_for(bool lit) {
    return lit ? lit_layout : plain_layout;
}

VkDescriptorSet set_allocate(set_kind kind) {
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &set_layouts[kind],
    };
    VkDescriptorSet made = VK_NULL_HANDLE;
    require(vk.AllocateDescriptorSets(vk.device, &info, &made), "allocate a set");
    return made;
}

void set_write_images(VkDescriptorSet set, uint32_t binding, const raw_image *images,
                      uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = binding + i,
            .descriptorCount = 1,
            .descriptorType = image_type,
            .pImageInfo = &(VkDescriptorImageInfo){.imageView = images[i].view,
                                                   .imageLayout = as_sampled.layout},
        };
        vk.UpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
    }
}

VkDescriptorSet set_with_block(set_kind kind, VkDescriptorBufferInfo block) {
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set_allocate(kind),
        .dstBinding = kind == SET_OF_MATERIAL ? MATERIAL_BINDING : 0,
        .descriptorCount = 1,
        .descriptorType = kind == SET_OF_MATERIAL ? material_type : uniforms_type,
        .pBufferInfo = &block,
    };
    vk.UpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
    return write.dstSet;
}
