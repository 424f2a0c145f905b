/* Bind groups. Each is kept for as long as draws go on binding the same things. */
#include "bindings.h"

/* One goes after one to two such periods without use, in submissions. */
enum { PERIOD = 16 };

enum { MAX_KEY_WORDS = 1 + GSO_WGPU_MAX_BINDINGS + 2 * GESSO_MAX_STORAGE_SLOTS };

typedef struct kept_group {
    WGPUBindGroup handle;
    bool used; /* in this period */
    struct kept_group *next;
    gso_map_link link;
    uint64_t key[];
} kept_group;

static gso_map by_key;
static kept_group *groups;
static uint32_t submissions;

static bool is_uniform(const WGPUBindGroupLayoutEntry *entry) {
    return entry->buffer.type == WGPUBufferBindingType_Uniform;
}

static const gso_view *view_for(const WGPUBindGroupLayoutEntry *entry,
                                const gso_wgpu_bindings *active) {
    return entry->binding < GSO_STORAGE_BINDING_BASE
               ? active->textures[entry->binding].view
               : active->images[entry->binding - GSO_STORAGE_BINDING_BASE];
}

static const gso_sampler *sampler_for(const WGPUBindGroupLayoutEntry *entry,
                                      const gso_wgpu_bindings *active) {
    return active->textures[entry->binding - GSO_WGSL_SAMPLER_BINDING_BASE].sampler;
}

static gso_buffer_span span_for(const WGPUBindGroupLayoutEntry *entry,
                                const gso_wgpu_bindings *active) {
    return is_uniform(entry) ? (gso_buffer_span){active->uniforms[entry->binding].buffer, 0,
                                                 (size_t)entry->buffer.minBindingSize}
                             : active->storage[entry->binding - GSO_STORAGE_BINDING_BASE];
}

static gesso_bytes write_key(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active,
                             uint64_t *key) {
    size_t length = 0;
    key[length++] = (uintptr_t)layout;
    for (uint32_t i = 0; i < layout->count; i++) {
        const WGPUBindGroupLayoutEntry *entry = &layout->entries[i];
        if (entry->buffer.type) {
            gso_buffer_span span = span_for(entry, active);
            key[length++] = span.buffer->api.id;
            key[length++] = span.offset;
            key[length++] = span.size;
        } else {
            key[length++] = entry->sampler.type ? sampler_for(entry, active)->api.id
                                                : view_for(entry, active)->api.id;
        }
    }
    return (gesso_bytes){key, length * sizeof *key};
}

static WGPUBindGroup create_group(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active) {
    WGPUBindGroupEntry entries[GSO_WGPU_MAX_BINDINGS];
    for (uint32_t i = 0; i < layout->count; i++) {
        const WGPUBindGroupLayoutEntry *entry = &layout->entries[i];
        entries[i] = (WGPUBindGroupEntry){.binding = entry->binding};
        if (entry->buffer.type) {
            gso_buffer_span span = span_for(entry, active);
            entries[i].buffer = span.buffer->api.handle;
            entries[i].offset = span.offset;
            entries[i].size = span.size;
        } else if (entry->sampler.type) {
            entries[i].sampler = sampler_for(entry, active)->api.handle;
        } else {
            entries[i].textureView = view_for(entry, active)->api.handle;
        }
    }
    return wgpuDeviceCreateBindGroup(gso_wgpu.device,
                                     &(WGPUBindGroupDescriptor){.layout = layout->handle,
                                                                .entryCount = layout->count,
                                                                .entries = entries});
}

static void destroy_group(void *group) {
    wgpuBindGroupRelease(((kept_group *)group)->handle);
    gesso_free(group);
}

static kept_group *add_group(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active,
                             gesso_bytes key) {
    kept_group *group = gso_allocate(sizeof *group + key.size);
    if (!group) {
        return NULL;
    }
    group->handle = create_group(layout, active);
    if (!gso_wgpu_check("bind what a shader reads", NULL)) {
        destroy_group(group);
        return NULL;
    }
    memcpy(group->key, key.data, key.size);
    gso_map_add(&by_key, &group->link, group, (gesso_bytes){group->key, key.size});
    group->next = groups;
    groups = group;
    return group;
}

WGPUBindGroup gso_wgpu_bind_group(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active) {
    uint64_t words[MAX_KEY_WORDS];
    gesso_bytes key = write_key(layout, active, words);
    kept_group *group = gso_map_find(&by_key, key);
    group = group ? group : add_group(layout, active, key);
    if (!group) {
        return NULL;
    }
    group->used = true;
    return group->handle;
}

void gso_wgpu_age_bind_groups(void) {
    if (++submissions % PERIOD != 0) {
        return;
    }
    for (kept_group **link = &groups; *link;) {
        kept_group *group = *link;
        if (group->used) {
            group->used = false;
            link = &group->next;
        } else {
            *link = group->next;
            gso_map_remove(&by_key, &group->link);
            destroy_group(group);
        }
    }
}

void gso_wgpu_stop_bind_groups(void) {
    gso_map_clear(&by_key, destroy_group);
    groups = NULL;
    submissions = 0;
}
