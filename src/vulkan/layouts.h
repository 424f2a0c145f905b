/*
 * Descriptor set and pipeline layouts. Equal ones are one object, which lasts as long as the
 * device, so a comparison of pointers tells whether a bound set still serves.
 */
#ifndef GSO_VK_LAYOUTS_H
#define GSO_VK_LAYOUTS_H

#include "context.h"

#include "common/base/map.h"

/* Only a program that indexes the texture table has the last. */
enum { GSO_VK_UNIFORM_SET, GSO_VK_RESOURCE_SET, GSO_VK_TABLE_SET = GSO_TEXTURE_TABLE_SET };

enum { GSO_VK_MAX_BINDINGS = GSO_STORAGE_BINDING_BASE + GESSO_MAX_STORAGE_SLOTS };

/* A set is written from an array of these, indexed by binding. */
typedef union gso_vk_descriptor {
    VkDescriptorImageInfo image;
    VkDescriptorBufferInfo buffer;
    uint64_t words[3];
} gso_vk_descriptor;

typedef struct gso_vk_binding {
    uint32_t number;
    VkDescriptorType type;
    VkShaderStageFlags stages;
    uint32_t range; /* of a uniform block */
} gso_vk_binding;

typedef struct gso_vk_set_layout {
    uint32_t count;
    gso_vk_binding bindings[GSO_VK_MAX_BINDINGS];
    VkDescriptorSetLayout layout;
    VkDescriptorUpdateTemplate writer; /* null if there are no bindings */
    gso_map_link link;
} gso_vk_set_layout;

typedef struct gso_vk_layout {
    const gso_vk_set_layout *sets[GSO_VK_TABLE_SET];
    VkPipelineBindPoint bind_point;
    uint32_t table_slots; /* see gso_program */
    bool has_table;       /* the key ends here */
    VkPipelineLayout layout;
    gso_map_link link;
} gso_vk_layout;

/* The table of per_draw textures, or a program's own, which can be longer. */
typedef enum gso_vk_table_kind { GSO_VK_PER_DRAW_TABLE, GSO_VK_OWN_TABLE } gso_vk_table_kind;

/* These are null on failure. */
VkDescriptorSetLayout gso_vk_table_layout(gso_vk_table_kind kind);
const gso_vk_layout *gso_vk_layout_of(const gso_program *program);
void gso_vk_destroy_layouts(void);

#endif
