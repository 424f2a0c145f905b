#include "descriptor_pools.h"

#include "submit.h"

/*
 * A pool has room for its kind's `descriptors_in` of each type, and is left once it gave that many
 * in all. A driver may count otherwise and call it full sooner, and then too another is taken.
 */
enum { SETS_IN_A_POOL = 256 };

typedef enum pool_kind { FOR_SETS, FOR_OWN_TABLES, FOR_PER_DRAW_TABLES, KIND_COUNT } pool_kind;

static const uint32_t descriptors_in[KIND_COUNT] = {1024, GSO_MAX_TABLE_TEXTURES,
                                                    GSO_TEXTURE_TABLE_SIZE};

typedef struct pool {
    VkDescriptorPool pool;
    uint32_t sets, descriptors; /* given out */
    struct pool *next;
} pool;

static struct supply {
    pool *open;                  /* the first may still have room */
    pool *retired[GSO_VK_SLOTS]; /* by their last submission */
    pool *spare;
    size_t recent_need;   /* the most pools that one of the latest submissions took */
    uint32_t submissions; /* how many that covers */
} supplies[KIND_COUNT];

static pool *create_pool(pool_kind kind) {
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, descriptors_in[kind]},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, descriptors_in[kind]},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, descriptors_in[kind]},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, descriptors_in[kind]},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = kind == FOR_SETS ? 0 : VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
        .maxSets = SETS_IN_A_POOL,
        .poolSizeCount = kind == FOR_SETS ? GSO_COUNT_OF(sizes) : 1,
        .pPoolSizes = sizes,
    };
    pool *created = gso_allocate(sizeof *created);
    if (created && !gso_vk_check(vkCreateDescriptorPool(gso_vk.device, &info, NULL, &created->pool),
                                 "create a descriptor pool", NULL)) {
        gesso_free(created);
        return NULL;
    }
    return created;
}

static bool has_room(const pool *source, pool_kind kind, uint32_t descriptors) {
    return source && source->sets < SETS_IN_A_POOL &&
           source->descriptors + descriptors <= descriptors_in[kind];
}

static bool take_empty_pool(pool_kind kind, pool **in_use) {
    struct supply *supply = &supplies[kind];
    pool *fresh = supply->spare ? supply->spare : create_pool(kind);
    if (fresh) {
        supply->spare = fresh->next;
        fresh->next = *in_use;
        *in_use = fresh;
    }
    return fresh != NULL;
}

static VkResult allocate_from(pool *source, pool_kind kind, VkDescriptorSetLayout layout,
                              uint32_t descriptors, VkDescriptorSet *set) {
    const VkDescriptorSetVariableDescriptorCountAllocateInfo length = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_VARIABLE_DESCRIPTOR_COUNT_ALLOCATE_INFO,
        .descriptorSetCount = 1,
        .pDescriptorCounts = &descriptors,
    };
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .pNext = kind == FOR_SETS ? NULL : &length,
        .descriptorPool = source->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout,
    };
    source->sets++;
    source->descriptors += descriptors;
    return vkAllocateDescriptorSets(gso_vk.device, &info, set);
}

static VkDescriptorSet allocate(pool_kind kind, VkDescriptorSetLayout layout,
                                uint32_t descriptors) {
    pool **in_use = &supplies[kind].open;
    VkDescriptorSet set = VK_NULL_HANDLE;
    VkResult result = has_room(*in_use, kind, descriptors)
                          ? allocate_from(*in_use, kind, layout, descriptors, &set)
                          : VK_ERROR_OUT_OF_POOL_MEMORY;
    if (result == VK_ERROR_OUT_OF_POOL_MEMORY || result == VK_ERROR_FRAGMENTED_POOL) {
        if (!take_empty_pool(kind, in_use)) {
            return VK_NULL_HANDLE;
        }
        result = allocate_from(*in_use, kind, layout, descriptors, &set);
    }
    return gso_vk_check(result, "allocate a descriptor set", NULL) ? set : VK_NULL_HANDLE;
}

VkDescriptorSet gso_vk_allocate_set(const gso_vk_set_layout *layout) {
    return allocate(FOR_SETS, layout->layout, layout->count);
}

VkDescriptorSet gso_vk_allocate_table(gso_vk_table_kind kind, uint32_t entries) {
    VkDescriptorSetLayout layout = gso_vk_table_layout(kind);
    pool_kind pools = kind == GSO_VK_OWN_TABLE ? FOR_OWN_TABLES : FOR_PER_DRAW_TABLES;
    return layout ? allocate(pools, layout, entries) : VK_NULL_HANDLE;
}

void gso_vk_retire_descriptor_pools(uint32_t slot, bool sets_too) {
    for (pool_kind kind = sets_too ? FOR_SETS : FOR_PER_DRAW_TABLES; kind < KIND_COUNT; kind++) {
        supplies[kind].retired[slot] = supplies[kind].open;
        supplies[kind].open = NULL;
    }
}

/* Keeps at most `kept` of a list. */
static void shorten(pool **list, size_t kept) {
    for (; *list && kept; kept--) {
        list = &(*list)->next;
    }
    while (*list) {
        pool *destroyed = *list;
        *list = destroyed->next;
        vkDestroyDescriptorPool(gso_vk.device, destroyed->pool, NULL);
        gesso_free(destroyed);
    }
}

static void recycle(struct supply *supply, uint32_t slot) {
    size_t used = 0;
    for (; supply->retired[slot]; used++) {
        pool *recycled = supply->retired[slot];
        supply->retired[slot] = recycled->next;
        vkResetDescriptorPool(gso_vk.device, recycled->pool, 0);
        *recycled = (pool){.pool = recycled->pool, .next = supply->spare};
        supply->spare = recycled;
    }
    supply->recent_need = GSO_MAX(supply->recent_need, used);
    if (++supply->submissions == GSO_VK_IDLE_SUBMISSIONS) {
        shorten(&supply->spare, GSO_VK_SLOTS * GSO_MAX(supply->recent_need, 1));
        supply->recent_need = 0;
        supply->submissions = 0;
    }
}

void gso_vk_recycle_descriptor_pools(uint32_t slot) {
    for (pool_kind kind = FOR_SETS; kind < KIND_COUNT; kind++) {
        recycle(&supplies[kind], slot);
    }
}

void gso_vk_destroy_descriptor_pools(void) {
    for (struct supply *supply = supplies; supply < supplies + KIND_COUNT; supply++) {
        for (uint32_t slot = 0; slot < GSO_VK_SLOTS; slot++) {
            shorten(&supply->retired[slot], 0);
        }
        shorten(&supply->open, 0);
        shorten(&supply->spare, 0);
        *supply = (struct supply){0};
    }
}
