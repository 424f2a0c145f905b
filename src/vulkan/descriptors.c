#include "descriptors.h"

#include "descriptor_pools.h"
#include "submit.h"

#include <string.h>

enum { FIRST_BUCKETS = 256, TOLERATED_UNUSED = 32, TOLERATED_IDLE_SUBMISSIONS = 4 };

/* A set that has been written. Its layout's descriptors follow it. */
typedef struct entry {
    const gso_vk_set_layout *layout;
    VkDescriptorSet set;
    uint64_t used_in; /* state.submissions, when it was last asked for */
    uint32_t hash;
    uint32_t next; /* in its bucket, as the buckets count */
    gso_vk_descriptor descriptors[];
} entry;

static struct descriptor_state {
    gso_array entries;
    uint32_t entry_count;
    uint32_t *buckets; /* each an offset into `entries` plus 1, or 0 for none */
    uint32_t bucket_count;
    uint64_t submissions;
    uint32_t used_count;         /* of the entries, by this submission */
    uint32_t idle_submissions;   /* in a row, that used few of the entries */
    uint32_t sparse_submissions; /* in a row, that left the buckets nearly empty */
    bool has_forgotten;          /* since its pools were last retired */
} state;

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
    gesso_free(state.buckets);
    state.buckets = buckets;
    state.bucket_count = count;
    for (size_t at = 0; at < state.entries.size; at += entry_size(entry_at(at)->layout)) {
        link_entry(at);
    }
    return true;
}

static bool make_room_for_entry(const gso_vk_set_layout *layout) {
    return (2 * state.entry_count < state.bucket_count || grow_buckets()) &&
           gso_array_reserve(&state.entries, entry_size(layout));
}

static void add_entry(const gso_vk_set_layout *layout, const gso_vk_descriptor *descriptors,
                      uint32_t hash, VkDescriptorSet set) {
    entry *added = entry_at(state.entries.size);
    *added = (entry){.layout = layout, .set = set, .used_in = state.submissions, .hash = hash};
    for (uint32_t i = 0; i < layout->count; i++) {
        added->descriptors[i] = descriptors[layout->bindings[i].number];
    }
    link_entry(state.entries.size);
    state.entries.size += entry_size(layout);
    state.entry_count++;
    state.used_count++;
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

static inline VkDescriptorSet look_up(const gso_vk_set_layout *layout,
                                      const gso_vk_descriptor *descriptors, uint32_t hash) {
    uint32_t link = state.entry_count ? state.buckets[hash & (state.bucket_count - 1)] : 0;
    while (link) {
        entry *candidate = entry_at(link - 1);
        if (candidate->hash == hash && holds(candidate, layout, descriptors)) {
            state.used_count += candidate->used_in != state.submissions;
            candidate->used_in = state.submissions;
            return candidate->set;
        }
        link = candidate->next;
    }
    return VK_NULL_HANDLE;
}

static VkDescriptorSet write_set(const gso_vk_set_layout *layout,
                                 const gso_vk_descriptor *descriptors, uint32_t hash) {
    VkDescriptorSet set =
        make_room_for_entry(layout) ? gso_vk_allocate_set(layout) : VK_NULL_HANDLE;
    if (set) {
        vkUpdateDescriptorSetWithTemplate(gso_vk.device, set, layout->writer, descriptors);
        add_entry(layout, descriptors, hash, set);
    }
    return set;
}

VkDescriptorSet gso_vk_find_set(const gso_vk_set_layout *layout,
                                const gso_vk_descriptor *descriptors) {
    uint32_t hash = hash_set(layout, descriptors);
    VkDescriptorSet set = look_up(layout, descriptors, hash);
    return set ? set : write_set(layout, descriptors, hash);
}

static VkDescriptorImageInfo table_images[GSO_MAX_TABLE_TEXTURES];

static VkDescriptorImageInfo describe_entry(const gso_view *view, const gso_sampler *sampler) {
    return (VkDescriptorImageInfo){sampler->api.for_floats, view->api.view, view->api.layout};
}

static VkDescriptorSet write_table_images(gso_vk_table_kind kind, uint32_t count) {
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = gso_vk_allocate_table(kind, count),
        .dstBinding = GSO_TEXTURE_TABLE_BINDING,
        .descriptorCount = count,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .pImageInfo = table_images,
    };
    if (write.dstSet) {
        vkUpdateDescriptorSets(gso_vk.device, 1, &write, 0, NULL);
    }
    return write.dstSet;
}

VkDescriptorSet gso_vk_write_table(const gso_sampled *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        table_images[i] = describe_entry(entries[i].view, entries[i].sampler);
    }
    return write_table_images(GSO_VK_PER_DRAW_TABLE, count);
}

static VkDescriptorSet write_members(const gso_view *table, const gso_sampler *sampler) {
    for (uint32_t i = 0; i < table->texture->width; i++) {
        table_images[i] = describe_entry(table->members[i], sampler);
    }
    return write_table_images(GSO_VK_OWN_TABLE, table->texture->width);
}

/* The table's own descriptor stands for those of its members, under a layout that no set has. */
VkDescriptorSet gso_vk_find_members(const gso_view *table, const gso_sampler *sampler) {
    static const gso_vk_set_layout of_tables = {.count = 1};
    const gso_vk_descriptor key = {
        .words = {(uint64_t)table->api.view, (uint64_t)sampler->api.for_floats}};
    uint32_t hash = hash_set(&of_tables, &key);
    VkDescriptorSet set = look_up(&of_tables, &key, hash);
    if (!set && make_room_for_entry(&of_tables)) {
        set = write_members(table, sampler);
        if (set) {
            add_entry(&of_tables, &key, hash, set);
        }
    }
    return set;
}

void gso_vk_forget_sets(void) {
    if (state.entry_count) {
        memset(state.buckets, 0, state.bucket_count * sizeof *state.buckets);
        state.entries.size = 0;
        state.entry_count = 0;
        state.has_forgotten = true;
    }
}

void gso_vk_age_sets(uint32_t slot) {
    bool idle = state.entry_count > 2 * state.used_count + TOLERATED_UNUSED;
    bool sparse = state.bucket_count > FIRST_BUCKETS && state.entry_count < state.bucket_count / 32;
    state.idle_submissions = idle ? state.idle_submissions + 1 : 0;
    state.sparse_submissions = sparse ? state.sparse_submissions + 1 : 0;
    state.submissions++;
    state.used_count = 0;
    bool shrinks = state.sparse_submissions == GSO_VK_IDLE_SUBMISSIONS;
    bool retires =
        shrinks || state.has_forgotten || state.idle_submissions == TOLERATED_IDLE_SUBMISSIONS;
    gso_vk_retire_descriptor_pools(slot, retires);
    if (shrinks) {
        gso_vk_free_set_cache();
    } else if (retires) {
        gso_vk_forget_sets();
        state.has_forgotten = false;
    }
}

void gso_vk_free_set_cache(void) {
    gso_array_free(&state.entries);
    gesso_free(state.buckets);
    state = (struct descriptor_state){0};
}
