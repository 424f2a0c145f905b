/* The layouts of a program's two bind groups. */
#include "bindings.h"

/* Its entries are a key, so their padding must be zero. */
typedef struct entry_list {
    uint32_t count;
    WGPUBindGroupLayoutEntry entries[GSO_WGPU_MAX_BINDINGS];
} entry_list;

static gso_map layouts;

static WGPUBindGroupLayoutEntry *add_entry(entry_list *list, uint32_t binding, uint32_t stages) {
    WGPUBindGroupLayoutEntry *entry = &list->entries[list->count++];
    memset(entry, 0, sizeof *entry);
    entry->binding = binding;
    entry->visibility = (stages & GSO_IN_VERTEX ? WGPUShaderStage_Vertex : 0) |
                        (stages & GSO_IN_FRAGMENT ? WGPUShaderStage_Fragment : 0) |
                        (stages & GSO_IN_COMPUTE ? WGPUShaderStage_Compute : 0);
    return entry;
}

static void destroy_layout(gso_wgpu_layout *layout) {
    wgpuBindGroupLayoutRelease(layout->handle);
    gesso_free(layout);
}

static gso_wgpu_layout *layout_of(const entry_list *list, const char *label) {
    size_t size = list->count * sizeof list->entries[0];
    gso_wgpu_layout *layout = gso_map_find(&layouts, (gesso_bytes){list->entries, size});
    if (layout) {
        layout->users++;
        return layout;
    }
    layout = gso_allocate(sizeof *layout + size);
    if (!layout) {
        return NULL;
    }
    layout->id = gso_wgpu_new_id();
    layout->users = 1;
    layout->count = list->count;
    memcpy(layout->entries, list->entries, size);
    layout->handle = wgpuDeviceCreateBindGroupLayout(
        gso_wgpu.device,
        &(WGPUBindGroupLayoutDescriptor){.entryCount = list->count, .entries = list->entries});
    if (!gso_wgpu_check("lay out the bindings of shader", label)) {
        destroy_layout(layout);
        return NULL;
    }
    gso_map_add(&layouts, &layout->link, layout, (gesso_bytes){layout->entries, size});
    return layout;
}

gso_wgpu_layout *gso_wgpu_uniform_layout(const gso_program *program) {
    entry_list list;
    list.count = 0;
    for (uint32_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        if (program->uniform_stages[slot]) {
            WGPUBufferBindingLayout *buffer =
                &add_entry(&list, slot, program->uniform_stages[slot])->buffer;
            buffer->type = WGPUBufferBindingType_Uniform;
            buffer->hasDynamicOffset = true;
            buffer->minBindingSize = program->uniform_sizes[slot];
        }
    }
    return layout_of(&list, program->label);
}

static WGPUTextureSampleType sample_type(const gso_blob_texture *texture, bool filters) {
    if (texture->scalar != GSO_SCALAR_FLOAT) {
        return texture->scalar == GSO_SCALAR_UINT ? WGPUTextureSampleType_Uint
                                                  : WGPUTextureSampleType_Sint;
    }
    if (texture->shadow) {
        return WGPUTextureSampleType_Depth;
    }
    return filters && !texture->multisampled ? WGPUTextureSampleType_Float
                                             : WGPUTextureSampleType_UnfilterableFloat;
}

static void add_texture(entry_list *list, const gso_program *program, uint32_t slot, bool filters) {
    const gso_blob_texture *texture = &program->blob->textures[slot];
    uint32_t stages = program->texture_stages[slot];
    bool layered = texture->per_draw && program->path == GSO_PATH_MERGED;
    WGPUTextureBindingLayout *binding = &add_entry(list, slot, stages)->texture;
    binding->sampleType = sample_type(texture, filters);
    binding->viewDimension = gso_wgpu_dimension(layered ? GESSO_TEXTURE_ARRAY : texture->kind);
    binding->multisampled = texture->multisampled;
    if (texture->scalar == GSO_SCALAR_FLOAT && !texture->multisampled) {
        add_entry(list, GSO_WGSL_SAMPLER_BINDING_BASE + slot, stages)->sampler.type =
            texture->shadow ? WGPUSamplerBindingType_Comparison
            : filters       ? WGPUSamplerBindingType_Filtering
                            : WGPUSamplerBindingType_NonFiltering;
    }
}

static void add_storage(entry_list *list, const gso_blob_storage *storage, uint32_t slot) {
    WGPUBindGroupLayoutEntry *entry =
        add_entry(list, GSO_STORAGE_BINDING_BASE + slot, storage->stages);
    if (!storage->image_kind) {
        entry->buffer.type = storage->written ? WGPUBufferBindingType_Storage
                                              : WGPUBufferBindingType_ReadOnlyStorage;
        /* WGSL counts the padding after a block's last member. Each buffer has room for it. */
        entry->buffer.minBindingSize =
            storage->measured ? 0 : gso_align(storage->min_size, GSO_ROW_BYTES);
        return;
    }
    entry->storageTexture.access = !storage->written ? WGPUStorageTextureAccess_ReadOnly
                                   : storage->loaded ? WGPUStorageTextureAccess_ReadWrite
                                                     : WGPUStorageTextureAccess_WriteOnly;
    entry->storageTexture.format = gso_wgpu_format(storage->image_format);
    entry->storageTexture.viewDimension = gso_wgpu_dimension(storage->image_kind);
}

gso_wgpu_layout *gso_wgpu_resource_layout(const gso_program *program, uint32_t unfilterable_slots) {
    entry_list list;
    list.count = 0;
    for (uint32_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        if (program->texture_stages[slot]) {
            add_texture(&list, program, slot, !(unfilterable_slots >> slot & 1));
        }
    }
    for (uint32_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        if (program->blob->storage[slot].stages) {
            add_storage(&list, &program->blob->storage[slot], slot);
        }
    }
    return layout_of(&list, program->label);
}

void gso_wgpu_release_layout(gso_wgpu_layout *layout) {
    if (layout && --layout->users == 0) {
        gso_map_remove(&layouts, &layout->link);
        destroy_layout(layout);
    }
}
