/* The per-draw path: activating pipelines and resources, drawing and dispatching. */
#include "draw.h"

#include "barriers.h"
#include "descriptors.h"

#include "common/base/slots.h"

/* What has changed since the last draw. */
enum { UNIFORM_OFFSETS = 1, UNIFORM_BUFFERS = 2, RESOURCES = 4, TABLE = 8 };

static struct active_state {
    const gso_vk_layout *layout;
    uint32_t changes;
    VkDescriptorSet sets[GSO_VK_TABLE_SET + 1];
    uint32_t offsets[GSO_UNIFORM_SLOTS];
    gso_vk_descriptor uniforms[GSO_UNIFORM_SLOTS];
    gso_vk_descriptor resources[GSO_VK_MAX_BINDINGS];
    VkDescriptorSet tables[GESSO_MAX_TEXTURE_SLOTS]; /* the program's own */
} active;

void gso_vk_forget_bindings(void) {
    active.layout = NULL;
}

/* Set 0 outlives a change to a layout that begins with the same one. */
void gso_activate_pipeline(gso_pipeline *pipeline) {
    const gso_vk_layout *layout = pipeline->api.layout;
    if (layout != active.layout) {
        bool same_uniforms = active.layout && active.layout->sets[GSO_VK_UNIFORM_SET] ==
                                                  layout->sets[GSO_VK_UNIFORM_SET];
        active.changes |= RESOURCES | TABLE | (same_uniforms ? 0 : UNIFORM_BUFFERS);
        active.layout = layout;
    }
    vkCmdBindPipeline(gso_vk.commands, layout->bind_point, pipeline->api.pipeline);
}

void gso_activate_uniforms(uint32_t slot, gso_buffer_span span) {
    VkDescriptorBufferInfo *block = &active.uniforms[slot].buffer;
    active.changes |= block->buffer == span.buffer->api.buffer ? UNIFORM_OFFSETS : UNIFORM_BUFFERS;
    block->buffer = span.buffer->api.buffer;
    active.offsets[slot] = (uint32_t)span.offset;
}

/* The last word has padding, which is cleared because sets are found by comparing words. */
static void activate_view(uint32_t binding, const gso_view *view, VkSampler sampler) {
    gso_vk_descriptor *descriptor = &active.resources[binding];
    descriptor->words[2] = 0;
    descriptor->image.sampler = sampler;
    descriptor->image.imageView = view->api.view;
    descriptor->image.imageLayout = view->api.layout;
    active.changes |= RESOURCES;
}

void gso_activate_texture(uint32_t slot, gso_view *view, gso_sampler *sampler) {
    activate_view(slot, view,
                  view->api.integer ? sampler->api.for_integers : sampler->api.for_floats);
    if (view->members) {
        active.tables[slot] = gso_vk_find_members(view, sampler);
        active.changes |= TABLE;
    }
}

void gso_activate_texture_table(const gso_sampled *entries, uint32_t count) {
    active.sets[GSO_VK_TABLE_SET] = gso_vk_write_table(entries, count);
    active.changes |= TABLE;
}

void gso_activate_image(uint32_t slot, gso_view *view) {
    activate_view(GSO_STORAGE_BINDING_BASE + slot, view, VK_NULL_HANDLE);
}

void gso_activate_storage(uint32_t slot, gso_buffer_span span, bool written) {
    (void)written;
    active.resources[GSO_STORAGE_BINDING_BASE + slot].buffer =
        (VkDescriptorBufferInfo){span.buffer->api.buffer, span.offset, span.size};
    active.changes |= RESOURCES;
}

void gso_activate_vertices(uint32_t stream, gso_buffer *buffer, size_t offset, uint32_t stride) {
    (void)stride;
    const VkDeviceSize start = offset;
    vkCmdBindVertexBuffers(gso_vk.commands, stream, 1, &buffer->api.buffer, &start);
}

void gso_activate_indices(gso_buffer *buffer, gesso_index_type type) {
    vkCmdBindIndexBuffer(gso_vk.commands, buffer->api.buffer, 0,
                         type == GESSO_INDEX_UINT16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

static VkDescriptorSet find_uniform_set(const gso_vk_set_layout *layout) {
    for (uint32_t i = 0; i < layout->count; i++) {
        active.uniforms[layout->bindings[i].number].buffer.range = layout->bindings[i].range;
    }
    return gso_vk_find_set(layout, active.uniforms);
}

/* Binds those of the first two sets that changed, in one call. False if there was no memory for
 * one. */
static bool bind_sets(void) {
    const gso_vk_set_layout *uniforms = active.layout->sets[GSO_VK_UNIFORM_SET];
    const gso_vk_set_layout *resources = active.layout->sets[GSO_VK_RESOURCE_SET];
    bool bind_uniforms = uniforms->count && (active.changes & (UNIFORM_OFFSETS | UNIFORM_BUFFERS));
    bool bind_resources = resources->count && (active.changes & RESOURCES);
    if (bind_uniforms && (active.changes & UNIFORM_BUFFERS)) {
        active.sets[GSO_VK_UNIFORM_SET] = find_uniform_set(uniforms);
        if (!active.sets[GSO_VK_UNIFORM_SET]) {
            return false;
        }
    }
    if (bind_resources) {
        active.sets[GSO_VK_RESOURCE_SET] = gso_vk_find_set(resources, active.resources);
        if (!active.sets[GSO_VK_RESOURCE_SET]) {
            return false;
        }
    }
    uint32_t offsets[GSO_UNIFORM_SLOTS];
    uint32_t offset_count = bind_uniforms ? uniforms->count : 0;
    for (uint32_t i = 0; i < offset_count; i++) {
        offsets[i] = active.offsets[uniforms->bindings[i].number];
    }
    uint32_t first = bind_uniforms ? GSO_VK_UNIFORM_SET : GSO_VK_RESOURCE_SET;
    uint32_t count = (uint32_t)bind_uniforms + (uint32_t)bind_resources;
    if (count) {
        vkCmdBindDescriptorSets(gso_vk.commands, active.layout->bind_point, active.layout->layout,
                                first, count, &active.sets[first], offset_count,
                                offset_count ? offsets : NULL);
    }
    return true;
}

static bool bind_table(void) {
    const VkDescriptorSet *table = &active.sets[GSO_VK_TABLE_SET];
    GSO_EACH_SLOT (slot, active.layout->table_slots) {
        table = &active.tables[slot];
    }
    if (*table) {
        vkCmdBindDescriptorSets(gso_vk.commands, active.layout->bind_point, active.layout->layout,
                                GSO_VK_TABLE_SET, 1, table, 0, NULL);
    }
    return *table != VK_NULL_HANDLE;
}

static bool ready(void) {
    if (!active.changes) {
        return true;
    }
    bool new_table = (active.changes & TABLE) && active.layout->has_table;
    if (!bind_sets() || (new_table && !bind_table())) {
        return false;
    }
    active.changes = 0;
    return true;
}

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    if (!ready()) {
        return;
    }
    gso_vk.draws += count;
    for (const gso_draw *draw = draws; draw < draws + count; draw++) {
        if (indexed) {
            vkCmdDrawIndexed(gso_vk.commands, draw->indexed.count, draw->indexed.instances,
                             draw->indexed.first, draw->indexed.base_vertex,
                             draw->indexed.first_instance);
        } else {
            vkCmdDraw(gso_vk.commands, draw->plain.count, draw->plain.instances, draw->plain.first,
                      draw->plain.first_instance);
        }
    }
}

void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    if (ready()) {
        gso_vk.draws++;
        PFN_vkCmdDrawIndirect draw = indexed ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect;
        draw(gso_vk.commands, commands->api.buffer, offset, count, stride);
    }
}

void gso_draw_counted(gso_buffer_span commands, uint32_t count, gso_buffer_span counter,
                      bool indexed) {
    if (ready()) {
        gso_vk.draws++;
        PFN_vkCmdDrawIndirectCount draw =
            indexed ? vkCmdDrawIndexedIndirectCount : vkCmdDrawIndirectCount;
        draw(gso_vk.commands, commands.buffer->api.buffer, commands.offset,
             counter.buffer->api.buffer, counter.offset, count, (uint32_t)(commands.size / count));
    }
}

void gso_draw_lasting(const gso_lasting_draws *draws) {
    gso_draw_direct(draws->draws, draws->count, draws->indexed);
}

void gso_dispatch(gesso_dispatch_command groups) {
    if (ready()) {
        vkCmdDispatch(gso_vk_commands(), groups.x, groups.y, groups.z);
    }
    gso_vk_forget_bindings();
}

void gso_dispatch_indirect(gso_buffer *commands, size_t offset) {
    if (ready()) {
        vkCmdDispatchIndirect(gso_vk_commands(), commands->api.buffer, offset);
    }
    gso_vk_forget_bindings();
}
