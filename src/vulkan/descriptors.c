#include "descriptors.h"

#include "submit.h"

#include <string.h>

/* A pool has room for DESCRIPTORS_IN_A_POOL of each type, and is left once it gave that many. */
enum { SETS_IN_A_POOL = 256, DESCRIPTORS_IN_A_POOL = 1024, FIRST_BUCKETS = 256 };

typedef struct pool {
    VkDescriptorPool pool;
    uint32_t sets, descriptors; /* given out */
    struct pool *next;
} pool;

/* A set that was written for this submission. Its layout's descriptors follow it. */
typedef struct entry {
    const gso_vk_set_layout *layout;
    VkDescriptorSet set;
    uint32_t hash;
    uint32_t next; /* in its bucket, as the buckets count */
    gso_vk_descriptor descriptors[];
} entry;

static struct descriptor_state {
    pool *in_use[GSO_VK_SLOTS]; /* the first of each list still has room */
    pool *spare;
    gso_array entries;
    uint32_t entry_count;
    uint32_t *buckets; /* each an offset into `entries` plus 1, or 0 for none */
    uint32_t bucket_count;
} state;

static pool *create_pool(void) {
    static const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, DESCRIPTORS_IN_A_POOL},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, DESCRIPTORS_IN_A_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, DESCRIPTORS_IN_A_POOL},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, DESCRIPTORS_IN_A_POOL},
    };
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SETS_IN_A_POOL,
        .poolSizeCount = GSO_COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    pool *created = gso_allocate(sizeof *created);
    if (created && !gso_vk_check(vkCreateDescriptorPool(gso_vk.device, &info, NULL, &created->pool),
                                 "create a descriptor pool", NULL)) {
        gso_free(created);
        return NULL;
    }
    return created;
}

static pool *pool_with_room(uint32_t descriptors) {
    pool **in_use = &state.in_use[gso_vk_current_slot()];
    if (*in_use && (*in_use)->sets < SETS_IN_A_POOL &&
        (*in_use)->descriptors + descriptors <= DESCRIPTORS_IN_A_POOL) {
        return *in_use;
    }
    pool *fresh = state.spare ? state.spare : create_pool();
    if (fresh) {
        state.spare = fresh->next;
        fresh->next = *in_use;
        *in_use = fresh;
    }
    return fresh;
}

static VkDescriptorSet write_set(const gso_vk_set_layout *layout,
                                 const gso_vk_descriptor *descriptors) {
    pool *source = pool_with_room(layout->count);
    if (!source) {
        return VK_NULL_HANDLE;
    }
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = source->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &layout->layout,
    };
    VkDescriptorSet set;
    VkResult result = vkAllocateDescriptorSets(gso_vk.device, &info, &set);
    if (!gso_vk_check(result, "allocate a descriptor set", NULL)) {
        return VK_NULL_HANDLE;
    }
    source->sets++;
    source->descriptors += layout->count;
    vkUpdateDescriptorSetWithTemplate(gso_vk.device, set, layout->writer, descriptors);
    return set;
}

static entry *entry_at(size_t offset) {
    return (entry *)(void *)(state.entries.data + offset);
}

static size_t entry_size(const gso_vk_set_layout *layout) {
    return sizeof(entry) + layout->count * sizeof(gso_vk_descriptor);
}

static void link_entry(size_t offset) {
    uint32_t *bucket = &state.buckets[entry_at(offset)->hash & (state.bucket_count - 1)];
    entry_at(offset)->next = *bucket;
    *bucket = (uint32_t)offset + 1;
}

static bool grow_buckets(void) {
    uint32_t count = state.bucket_count ? 4 * state.bucket_count : FIRST_BUCKETS;
    uint32_t *buckets = gso_allocate(count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    gso_free(state.buckets);
    state.buckets = buckets;
    state.bucket_count = count;
    for (size_t at = 0; at < state.entries.size; at += entry_size(entry_at(at)->layout)) {
        link_entry(at);
    }
    return true;
}

static VkDescriptorSet add_entry(const gso_vk_set_layout *layout,
                                 const gso_vk_descriptor *descriptors, uint32_t hash) {
    if ((2 * state.entry_count >= state.bucket_count && !grow_buckets()) ||
        !gso_array_reserve(&state.entries, entry_size(layout))) {
        return VK_NULL_HANDLE;
    }
    VkDescriptorSet set = write_set(layout, descriptors);
    if (!set) {
        return VK_NULL_HANDLE;
    }
    entry *added = entry_at(state.entries.size);
    *added = (entry){.layout = layout, .set = set, .hash = hash};
    for (uint32_t i = 0; i < layout->count; i++) {
        added->descriptors[i] = descriptors[layout->bindings[i].number];
    }
    link_entry(state.entries.size);
    state.entries.size += entry_size(layout);
    state.entry_count++;
    return set;
}

static uint32_t hash_set(const gso_vk_set_layout *layout, const gso_vk_descriptor *descriptors) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = (uintptr_t)layout;
    for (uint32_t i = 0; i < layout->count; i++) {
        const uint64_t *words = descriptors[layout->bindings[i].number].words;
        hash = ((hash >> 32) + hash + words[0] + 3 * words[1] + 5 * words[2]) * golden_ratio;
    }
    return (uint32_t)(hash >> 32);
}

static bool holds(const entry *candidate, const gso_vk_set_layout *layout,
                  const gso_vk_descriptor *descriptors) {
    bool same = candidate->layout == layout;
    for (uint32_t i = 0; same && i < layout->count; i++) {
        const uint64_t *ours = candidate->descriptors[i].words;
        const uint64_t *wanted = descriptors[layout->bindings[i].number].words;
        same = ours[0] == wanted[0] && ours[1] == wanted[1] && ours[2] == wanted[2];
    }
    return same;
}

VkDescriptorSet gso_vk_find_set(const gso_vk_set_layout *layout,
                                const gso_vk_descriptor *descriptors) {
    uint32_t hash = hash_set(layout, descriptors);
    uint32_t link = state.entry_count ? state.buckets[hash & (state.bucket_count - 1)] : 0;
    while (link) {
        const entry *candidate = entry_at(link - 1);
        if (holds(candidate, layout, descriptors)) {
            return candidate->set;
        }
        link = candidate->next;
    }
    return add_entry(layout, descriptors, hash);
}

void gso_vk_forget_sets(void) {
    if (state.entry_count) {
        memset(state.buckets, 0, state.bucket_count * sizeof *state.buckets);
    }
    state.entries.size = 0;
    state.entry_count = 0;
}

void gso_vk_recycle_descriptors(uint32_t slot) {
    while (state.in_use[slot]) {
        pool *recycled = state.in_use[slot];
        state.in_use[slot] = recycled->next;
        vkResetDescriptorPool(gso_vk.device, recycled->pool, 0);
        *recycled = (pool){.pool = recycled->pool, .next = state.spare};
        state.spare = recycled;
    }
}

void gso_vk_destroy_descriptors(void) {
    for (uint32_t slot = 0; slot < GSO_VK_SLOTS; slot++) {
        gso_vk_recycle_descriptors(slot);
    }
    while (state.spare) {
        pool *destroyed = state.spare;
        state.spare = destroyed->next;
        vkDestroyDescriptorPool(gso_vk.device, destroyed->pool, NULL);
        gso_free(destroyed);
    }
    gso_array_free(&state.entries);
    gso_free(state.buckets);
    state = (struct descriptor_state){0};
}
