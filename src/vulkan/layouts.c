#include "layouts.h"

static gso_map set_layouts;
static gso_map layouts;
static VkDescriptorSetLayout table_layouts[GSO_VK_OWN_TABLE + 1];

/* A binding that no stage uses is left out. */
static void add_binding(gso_vk_set_layout *set, uint32_t number, VkDescriptorType type,
                        uint32_t stages, uint32_t range) {
    VkShaderStageFlags flags = (stages & GSO_IN_VERTEX ? VK_SHADER_STAGE_VERTEX_BIT : 0U) |
                               (stages & GSO_IN_FRAGMENT ? VK_SHADER_STAGE_FRAGMENT_BIT : 0U) |
                               (stages & GSO_IN_COMPUTE ? VK_SHADER_STAGE_COMPUTE_BIT : 0U);
    if (flags) {
        set->bindings[set->count++] = (gso_vk_binding){number, type, flags, range};
    }
}

static gso_vk_set_layout uniforms_of(const gso_program *program) {
    gso_vk_set_layout set = {0};
    for (uint32_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        add_binding(&set, slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                    program->uniform_stages[slot], program->uniform_sizes[slot]);
    }
    return set;
}

static gso_vk_set_layout resources_of(const gso_program *program) {
    gso_vk_set_layout set = {0};
    for (uint32_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        add_binding(&set, slot, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                    program->texture_stages[slot], 0);
    }
    for (uint32_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        const gso_blob_storage *storage = &program->blob->storage[slot];
        VkDescriptorType type = storage->image_kind ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                                    : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        add_binding(&set, GSO_STORAGE_BINDING_BASE + slot, type, storage->stages, 0);
    }
    return set;
}

static VkResult create_set_layout(gso_vk_set_layout *set) {
    VkDescriptorSetLayoutBinding bindings[GSO_VK_MAX_BINDINGS];
    VkDescriptorUpdateTemplateEntry entries[GSO_VK_MAX_BINDINGS];
    for (uint32_t i = 0; i < set->count; i++) {
        const gso_vk_binding *binding = &set->bindings[i];
        bindings[i] = (VkDescriptorSetLayoutBinding){binding->number, binding->type, 1,
                                                     binding->stages, NULL};
        entries[i] = (VkDescriptorUpdateTemplateEntry){
            .dstBinding = binding->number,
            .descriptorCount = 1,
            .descriptorType = binding->type,
            .offset = binding->number * sizeof(gso_vk_descriptor),
            .stride = sizeof(gso_vk_descriptor),
        };
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = set->count,
        .pBindings = set->count ? bindings : NULL,
    };
    VkResult result = vkCreateDescriptorSetLayout(gso_vk.device, &info, NULL, &set->layout);
    if (result != VK_SUCCESS || !set->count) {
        return result;
    }
    const VkDescriptorUpdateTemplateCreateInfo writer = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
        .descriptorUpdateEntryCount = set->count,
        .pDescriptorUpdateEntries = entries,
        .templateType = VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET,
        .descriptorSetLayout = set->layout,
    };
    result = vkCreateDescriptorUpdateTemplate(gso_vk.device, &writer, NULL, &set->writer);
    if (result != VK_SUCCESS) {
        vkDestroyDescriptorSetLayout(gso_vk.device, set->layout, NULL);
    }
    return result;
}

static gesso_bytes bindings_of(const gso_vk_set_layout *set) {
    return (gesso_bytes){set->bindings, set->count * sizeof *set->bindings};
}

static const gso_vk_set_layout *share_set_layout(const gso_vk_set_layout *wanted,
                                                 const char *label) {
    const gso_vk_set_layout *known = gso_map_find(&set_layouts, bindings_of(wanted));
    if (known) {
        return known;
    }
    gso_vk_set_layout *added = gso_allocate(sizeof *added);
    if (!added) {
        return NULL;
    }
    *added = *wanted;
    if (!gso_vk_check(create_set_layout(added), "lay out the bindings of the shader", label)) {
        gesso_free(added);
        return NULL;
    }
    gso_map_add(&set_layouts, &added->link, added, bindings_of(added));
    return added;
}

/*
 * Nothing updates it once bound, but only with that flag do all devices allow so many samplers.
 * The bindings below it are listed, empty, since RADV looks for a binding's flags by its number.
 * If it misses them, it gives every table the greatest length, and the pool runs out.
 */
VkDescriptorSetLayout gso_vk_table_layout(gso_vk_table_kind kind) {
    if (table_layouts[kind]) {
        return table_layouts[kind];
    }
    uint32_t length = kind == GSO_VK_OWN_TABLE ? GSO_MAX_TABLE_TEXTURES : GSO_TEXTURE_TABLE_SIZE;
    enum { COUNT = GSO_TEXTURE_TABLE_BINDING + 1 };
    const VkDescriptorBindingFlags flags[COUNT] = {
        [GSO_TEXTURE_TABLE_BINDING] = VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                      VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                      VK_DESCRIPTOR_BINDING_VARIABLE_DESCRIPTOR_COUNT_BIT};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = COUNT,
        .pBindingFlags = flags,
    };
    VkDescriptorSetLayoutBinding bindings[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .descriptorCount = i == GSO_TEXTURE_TABLE_BINDING ? length : 0,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT |
                          VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &binding_flags,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
        .bindingCount = COUNT,
        .pBindings = bindings,
    };
    VkDescriptorSetLayout created;
    VkResult result = vkCreateDescriptorSetLayout(gso_vk.device, &info, NULL, &created);
    if (gso_vk_check(result, "lay out the texture table", NULL)) {
        table_layouts[kind] = created;
    }
    return table_layouts[kind];
}

static gso_vk_table_kind table_kind_of(const gso_vk_layout *layout) {
    return layout->table_slots ? GSO_VK_OWN_TABLE : GSO_VK_PER_DRAW_TABLE;
}

static const gso_vk_layout *share_layout(gso_vk_layout wanted, const char *label) {
    const gso_vk_layout *known = gso_map_find(&layouts, GSO_KEY_THROUGH(&wanted, has_table));
    if (known) {
        return known;
    }
    gso_vk_layout *added = gso_allocate(sizeof *added);
    if (!added) {
        return NULL;
    }
    *added = wanted;
    const VkDescriptorSetLayout sets[] = {wanted.sets[GSO_VK_UNIFORM_SET]->layout,
                                          wanted.sets[GSO_VK_RESOURCE_SET]->layout,
                                          table_layouts[table_kind_of(&wanted)]};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = wanted.has_table ? GSO_VK_TABLE_SET + 1 : GSO_VK_TABLE_SET,
        .pSetLayouts = sets,
    };
    VkResult result = vkCreatePipelineLayout(gso_vk.device, &info, NULL, &added->layout);
    if (!gso_vk_check(result, "lay out the bindings of the shader", label)) {
        gesso_free(added);
        return NULL;
    }
    gso_map_add(&layouts, &added->link, added, GSO_KEY_THROUGH(added, has_table));
    return added;
}

const gso_vk_layout *gso_vk_layout_of(const gso_program *program) {
    const gso_vk_set_layout wanted_uniforms = uniforms_of(program);
    const gso_vk_set_layout wanted_resources = resources_of(program);
    const gso_vk_set_layout *uniforms = share_set_layout(&wanted_uniforms, program->label);
    const gso_vk_set_layout *resources =
        uniforms ? share_set_layout(&wanted_resources, program->label) : NULL;
    const gso_vk_layout wanted = {
        .sets = {uniforms, resources},
        .table_slots = program->table_slots,
        .has_table = program->table_stages || program->table_slots,
        .bind_point = program->code[GSO_STAGE_COMPUTE].size ? VK_PIPELINE_BIND_POINT_COMPUTE
                                                            : VK_PIPELINE_BIND_POINT_GRAPHICS,
    };
    bool complete = resources && (!wanted.has_table || gso_vk_table_layout(table_kind_of(&wanted)));
    return complete ? share_layout(wanted, program->label) : NULL;
}

static void destroy_layout(void *object) {
    gso_vk_layout *layout = object;
    vkDestroyPipelineLayout(gso_vk.device, layout->layout, NULL);
    gesso_free(layout);
}

static void destroy_set_layout(void *object) {
    gso_vk_set_layout *set = object;
    vkDestroyDescriptorUpdateTemplate(gso_vk.device, set->writer, NULL);
    vkDestroyDescriptorSetLayout(gso_vk.device, set->layout, NULL);
    gesso_free(set);
}

void gso_vk_destroy_layouts(void) {
    for (size_t kind = 0; kind < GSO_COUNT_OF(table_layouts); kind++) {
        vkDestroyDescriptorSetLayout(gso_vk.device, table_layouts[kind], NULL);
        table_layouts[kind] = VK_NULL_HANDLE;
    }
    gso_map_clear(&layouts, destroy_layout);
    gso_map_clear(&set_layouts, destroy_set_layout);
}
