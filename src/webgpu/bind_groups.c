/* Bind groups. */
#include "bindings.h"
#include "cache.h"

enum { MAX_KEY_WORDS = 1 + GSO_WGPU_MAX_BINDINGS + 2 * GESSO_MAX_STORAGE_SLOTS };

typedef struct kept_group {
    gso_wgpu_cached cached;
    gso_wgpu_group group;
} kept_group;

static WGPUBindGroup passing_group; /* the last that was not kept */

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
    gso_buffer_span span = is_uniform(entry)
                               ? (gso_buffer_span){active->uniforms[entry->binding].buffer, 0, 0}
                               : active->storage[entry->binding - GSO_STORAGE_BINDING_BASE];
    span.size = GSO_MAX(span.size, (size_t)entry->buffer.minBindingSize);
    return span;
}

/* It is empty for appended storage, which lies elsewhere in each frame. */
static gesso_bytes write_key(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active,
                             uint64_t *key) {
    size_t length = 0;
    key[length++] = layout->id;
    for (uint32_t i = 0; i < layout->count; i++) {
        const WGPUBindGroupLayoutEntry *entry = &layout->entries[i];
        if (entry->buffer.type) {
            gso_buffer_span span = span_for(entry, active);
            if (span.buffer->ring && !is_uniform(entry)) {
                return (gesso_bytes){0};
            }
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

WGPUBindGroup gso_wgpu_create_group(const gso_wgpu_layout *layout,
                                    const gso_wgpu_bindings *active) {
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

static void release_group(gso_wgpu_cached *kept) {
    wgpuBindGroupRelease(((kept_group *)kept)->group.handle);
}

gso_wgpu_group gso_wgpu_group_for(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active) {
    uint64_t words[MAX_KEY_WORDS];
    gesso_bytes key = write_key(layout, active, words);
    kept_group *kept = key.size ? gso_wgpu_find_cached(key) : NULL;
    if (kept) {
        return kept->group;
    }
    gso_wgpu_group group = {gso_wgpu_create_group(layout, active), 0};
    kept = key.size ? gso_wgpu_add_cached(key, sizeof *kept, release_group) : NULL;
    if (kept) {
        group.id = gso_wgpu_new_id();
        kept->group = group;
    } else {
        gso_wgpu_stop_bind_groups();
        passing_group = group.handle;
    }
    return group;
}

void gso_wgpu_stop_bind_groups(void) {
    if (passing_group) {
        wgpuBindGroupRelease(passing_group);
        passing_group = NULL;
    }
}
