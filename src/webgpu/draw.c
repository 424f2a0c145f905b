/*
 * Draws and dispatches. WebGPU binds slots in groups, and its pipelines depend on what is bound. So
 * an activation is only noted, and the next draw gives WebGPU what has changed.
 */
#include "bindings.h"

enum {
    UNIFORM_BUFFERS = 1 << GSO_WGPU_UNIFORM_GROUP,
    RESOURCES = 1 << GSO_WGPU_RESOURCE_GROUP,
    UNIFORM_OFFSETS = 4,
    BUILD = 8,
    VERTICES = 16
};

static struct {
    uint32_t changed;
    gso_pipeline *pipeline;
    gso_wgpu_bindings bindings;
    gso_wgpu_id uniform_buffers[GSO_UNIFORM_SLOTS];
    uint32_t unfilterable_slots;
    gso_wgpu_geometry geometry;
} active;

/* What the encoder has been given. */
static struct encoder_state {
    const gso_wgpu_build *build;
    const gso_wgpu_layout *layouts[GSO_WGPU_GROUPS];
    gso_wgpu_group groups[GSO_WGPU_GROUPS];
    gso_wgpu_geometry geometry; /* with a stream for each vertex buffer */
} given;

void gso_wgpu_forget_state(void) {
    given = (struct encoder_state){0};
    active.changed = BUILD;
}

/* ---- Activating ---- */

void gso_activate_pipeline(gso_pipeline *pipeline) {
    active.pipeline = pipeline;
    active.changed |= BUILD;
}

void gso_activate_uniforms(uint32_t slot, gso_buffer_span span) {
    bool same_buffer = active.uniform_buffers[slot] == span.buffer->api.id;
    active.changed |= same_buffer ? UNIFORM_OFFSETS : UNIFORM_OFFSETS | UNIFORM_BUFFERS;
    active.uniform_buffers[slot] = span.buffer->api.id;
    active.bindings.uniforms[slot] = span;
}

void gso_activate_texture(uint32_t slot, gso_view *view, gso_sampler *sampler) {
    active.bindings.textures[slot] = (gso_sampled){view, sampler};
    active.changed |= RESOURCES;
    if ((active.unfilterable_slots >> slot & 1) != view->api.unfilterable) {
        active.unfilterable_slots ^= 1U << slot;
        active.changed |= BUILD;
    }
}

/* This backend does not claim `indexes_textures`. */
void gso_activate_texture_table(const gso_sampled *entries, uint32_t count) {
    (void)entries;
    (void)count;
}

void gso_activate_storage(uint32_t slot, gso_buffer_span span, bool written) {
    (void)written;
    active.bindings.storage[slot] = span;
    active.changed |= RESOURCES;
}

void gso_activate_image(uint32_t slot, gso_view *view) {
    active.bindings.images[slot] = view;
    active.changed |= RESOURCES;
}

void gso_activate_vertices(uint32_t stream, gso_buffer *buffer, size_t offset, uint32_t stride) {
    (void)stride;
    active.geometry.streams[stream] = (gso_buffer_span){buffer, offset, 0};
    active.changed |= VERTICES;
}

void gso_activate_indices(gso_buffer *buffer, gesso_index_type type) {
    WGPUIndexFormat format =
        type == GESSO_INDEX_UINT32 ? WGPUIndexFormat_Uint32 : WGPUIndexFormat_Uint16;
    active.changed |= format == active.geometry.index_format ? 0 : BUILD;
    active.geometry.index_format = format;
    active.geometry.indices = buffer;
}

/* ---- Giving WebGPU what has changed ---- */

static const gso_wgpu_build *active_build(void) {
    gso_pipeline *pipeline = active.pipeline;
    const gso_wgpu_usage usage = {
        .unfilterable_slots = active.unfilterable_slots & pipeline->program->api.float_slots,
        .long_indices = active.geometry.index_format == WGPUIndexFormat_Uint32 &&
                        gso_wgpu_draws_strips(pipeline)};
    return gso_wgpu_build_for(pipeline, usage);
}

static bool give_build(void) {
    const gso_wgpu_build *build = active_build();
    if (!build || build == given.build) {
        return build != NULL;
    }
    given.build = build;
    if (build->compute) {
        wgpuComputePassEncoderSetPipeline(gso_wgpu_compute_pass(), build->compute);
    } else {
        wgpuRenderPassEncoderSetPipeline(gso_wgpu_pass, build->render);
    }
    active.changed |= VERTICES;
    for (uint32_t group = 0; group < GSO_WGPU_GROUPS; group++) {
        if (group >= build->group_count || given.layouts[group] != build->layouts[group]) {
            given.layouts[group] = NULL;
            active.changed |= 1U << group;
        }
    }
    return true;
}

static void set_group(uint32_t group) {
    uint32_t offsets[GSO_UNIFORM_SLOTS];
    const gso_wgpu_layout *layout = given.layouts[group];
    uint32_t count = group == GSO_WGPU_UNIFORM_GROUP ? layout->count : 0;
    for (uint32_t i = 0; i < count; i++) {
        offsets[i] = (uint32_t)active.bindings.uniforms[layout->entries[i].binding].offset;
    }
    if (given.build->compute) {
        wgpuComputePassEncoderSetBindGroup(gso_wgpu_compute_pass(), group,
                                           given.groups[group].handle, count, offsets);
    } else {
        wgpuRenderPassEncoderSetBindGroup(gso_wgpu_pass, group, given.groups[group].handle, count,
                                          offsets);
    }
}

static void give_group(uint32_t group) {
    bool differs = group == GSO_WGPU_UNIFORM_GROUP && active.changed & UNIFORM_OFFSETS;
    if (active.changed >> group & 1) {
        const gso_wgpu_layout *layout = given.build->layouts[group];
        gso_wgpu_group found = gso_wgpu_group_for(layout, &active.bindings);
        differs |= !given.layouts[group] || found.id == 0 || found.id != given.groups[group].id;
        given.layouts[group] = layout;
        given.groups[group] = found;
    }
    if (differs) {
        set_group(group);
    }
}

static void give_vertices(void) {
    const api_pipeline *api = &active.pipeline->api;
    for (uint32_t i = 0; i < api->stream_count; i++) {
        const gso_buffer_span *stream = &active.geometry.streams[api->streams[i]];
        gso_buffer_span *had = &given.geometry.streams[i];
        if (stream->buffer != had->buffer || stream->offset != had->offset) {
            *had = *stream;
            wgpuRenderPassEncoderSetVertexBuffer(gso_wgpu_pass, i, stream->buffer->api.handle,
                                                 stream->offset, WGPU_WHOLE_SIZE);
        }
    }
}

static void give_indices(void) {
    const gso_wgpu_geometry *wanted = &active.geometry;
    if (wanted->indices != given.geometry.indices ||
        wanted->index_format != given.geometry.index_format) {
        given.geometry.indices = wanted->indices;
        given.geometry.index_format = wanted->index_format;
        wgpuRenderPassEncoderSetIndexBuffer(gso_wgpu_pass, wanted->indices->api.handle,
                                            wanted->index_format, 0, WGPU_WHOLE_SIZE);
    }
}

/* False if the draw must be left out, for an error that has been reported. */
static bool give_changes(bool indexed) {
    if (active.changed & BUILD && !give_build()) {
        return false;
    }
    for (uint32_t group = 0; group < given.build->group_count; group++) {
        give_group(group);
    }
    if (active.changed & VERTICES) {
        give_vertices();
    }
    if (indexed) {
        give_indices();
    }
    /* A group that is not kept may be gone by the next draw. */
    active.changed = given.groups[GSO_WGPU_UNIFORM_GROUP].id ? 0 : UNIFORM_BUFFERS;
    return true;
}

/* ---- Drawing ---- */

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    if (!give_changes(indexed)) {
        return;
    }
    for (const gso_draw *draw = draws; draw < draws + count; draw++) {
        if (indexed) {
            wgpuRenderPassEncoderDrawIndexed(
                gso_wgpu_pass, draw->indexed.count, draw->indexed.instances, draw->indexed.first,
                draw->indexed.base_vertex, draw->indexed.first_instance);
        } else {
            wgpuRenderPassEncoderDraw(gso_wgpu_pass, draw->plain.count, draw->plain.instances,
                                      draw->plain.first, draw->plain.first_instance);
        }
    }
}

void gso_draw_lasting(const gso_lasting_draws *draws) {
    const gso_wgpu_batch_state state = {active.pipeline, active_build(), &active.bindings,
                                        &active.geometry};
    if (state.build && gso_wgpu_draw_bundled(&state, draws)) {
        gso_wgpu_forget_state();
    } else if (state.build) {
        gso_draw_direct(draws->draws, draws->count, draws->indexed);
    }
}

/* `max_multi_draw` is 1. */
void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    (void)count;
    (void)stride;
    if (!give_changes(indexed)) {
        return;
    }
    if (indexed) {
        wgpuRenderPassEncoderDrawIndexedIndirect(gso_wgpu_pass, commands->api.handle, offset);
    } else {
        wgpuRenderPassEncoderDrawIndirect(gso_wgpu_pass, commands->api.handle, offset);
    }
}

/* This backend does not claim `native_draw_counts`. */
void gso_draw_counted(gso_buffer_span commands, uint32_t count, gso_buffer_span counter,
                      bool indexed) {
    (void)commands;
    (void)count;
    (void)counter;
    (void)indexed;
}

/* Dispatches share a pass until any other command comes, since each has its own barriers. */
void gso_dispatch(gesso_dispatch_command groups) {
    WGPUComputePassEncoder pass = gso_wgpu_compute_pass();
    if (give_changes(false)) {
        wgpuComputePassEncoderDispatchWorkgroups(pass, groups.x, groups.y, groups.z);
    }
}

void gso_dispatch_indirect(gso_buffer *commands, size_t offset) {
    WGPUComputePassEncoder pass = gso_wgpu_compute_pass();
    if (give_changes(false)) {
        wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, commands->api.handle, offset);
    }
}
