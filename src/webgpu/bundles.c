/*
 * Render bundles. A long batch of one of Gesso's bundles becomes one, so that its draws cost one
 * call. A render bundle fixes its bindings, while uniforms lie elsewhere in each pass. So it reads
 * them from a buffer of its own, to which they are copied as the submission starts.
 */
#include "bindings.h"
#include "cache.h"

/* Fewer draws cost less than those copies, and than setting the pass's state again. */
enum { LEAST_DRAWS = 32 };
/* A batch that one submission draws again needs another buffer, and so another render bundle. */
enum { MOST_TURNS = 16 };

/* It has no padding, and starts with a zero, which the key of no bind group does. */
typedef struct batch_key {
    uint64_t zero, turn;
    uint64_t stamp, draws;
    gso_wgpu_id build, resources, indices;
    uint64_t streams[GSO_VERTEX_STREAMS][2];
    uint64_t read_only_depth;
} batch_key;

typedef struct kept_batch {
    gso_wgpu_cached cached;
    WGPURenderBundle handle; /* NULL until the batch has been seen twice */
    gso_buffer uniforms;
    uint64_t taken_until; /* so many submissions have been sent */
} kept_batch;

static void release_batch(gso_wgpu_cached *cached) {
    const kept_batch *batch = (const kept_batch *)cached;
    if (batch->handle) {
        wgpuRenderBundleRelease(batch->handle);
    }
    if (batch->uniforms.api.handle) {
        wgpuBufferRelease(batch->uniforms.api.handle);
    }
}

/* False if it reads from a ring, and so would never be drawn alike again. */
static bool write_key(const gso_wgpu_batch_state *state, const gso_lasting_draws *draws,
                      gso_wgpu_group resources, batch_key *key) {
    const api_pipeline *api = &state->pipeline->api;
    *key = (batch_key){.stamp = draws->stamp,
                       .draws = (uintptr_t)draws->draws,
                       .build = state->build->id,
                       .resources = resources.id,
                       .indices = draws->indexed ? state->geometry->indices->api.id : 0,
                       .read_only_depth = gso_wgpu_pass_only_reads_depth};
    bool lasts = resources.id != 0;
    for (uint32_t i = 0; i < api->stream_count; i++) {
        const gso_buffer_span *stream = &state->geometry->streams[api->streams[i]];
        key->streams[i][0] = stream->buffer->api.id;
        key->streams[i][1] = stream->offset;
        lasts &= !stream->buffer->ring;
    }
    return lasts;
}

/* Fills in where each block lies in a bundle's buffer, and returns the size of that. */
static uint32_t place_uniforms(const gso_wgpu_layout *layout, uint32_t *offsets) {
    size_t size = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        offsets[i] = (uint32_t)size;
        size += gso_align((size_t)layout->entries[i].buffer.minBindingSize,
                          gso_wgpu.limits.minUniformBufferOffsetAlignment);
    }
    return (uint32_t)size;
}

static WGPURenderBundleEncoder begin_bundle(const gso_target_formats *target) {
    WGPUTextureFormat colors[GESSO_MAX_COLOR_TARGETS];
    for (uint32_t i = 0; i < target->color_count; i++) {
        colors[i] = gso_wgpu_format(target->color[i]);
    }
    return wgpuDeviceCreateRenderBundleEncoder(
        gso_wgpu.device,
        &(WGPURenderBundleEncoderDescriptor){.colorFormatCount = target->color_count,
                                             .colorFormats = colors,
                                             .depthStencilFormat = gso_wgpu_format(target->depth),
                                             .sampleCount = target->samples,
                                             .depthReadOnly = gso_wgpu_pass_only_reads_depth,
                                             .stencilReadOnly = gso_wgpu_pass_only_reads_depth});
}

static void record_geometry(WGPURenderBundleEncoder encoder, const gso_wgpu_batch_state *state,
                            const gso_lasting_draws *draws) {
    const api_pipeline *api = &state->pipeline->api;
    const gso_wgpu_geometry *geometry = state->geometry;
    for (uint32_t i = 0; i < api->stream_count; i++) {
        const gso_buffer_span *stream = &geometry->streams[api->streams[i]];
        wgpuRenderBundleEncoderSetVertexBuffer(encoder, i, stream->buffer->api.handle,
                                               stream->offset, WGPU_WHOLE_SIZE);
    }
    if (draws->indexed) {
        wgpuRenderBundleEncoderSetIndexBuffer(encoder, geometry->indices->api.handle,
                                              geometry->index_format, 0, WGPU_WHOLE_SIZE);
    }
    for (const gso_draw *draw = draws->draws; draw < draws->draws + draws->count; draw++) {
        if (draws->indexed) {
            wgpuRenderBundleEncoderDrawIndexed(
                encoder, draw->indexed.count, draw->indexed.instances, draw->indexed.first,
                draw->indexed.base_vertex, draw->indexed.first_instance);
        } else {
            wgpuRenderBundleEncoderDraw(encoder, draw->plain.count, draw->plain.instances,
                                        draw->plain.first, draw->plain.first_instance);
        }
    }
}

static bool create_uniforms(kept_batch *batch, uint32_t size) {
    static const char label[] = "gesso bundle";
    batch->uniforms = (gso_buffer){.size = size, .usage = GSO_BUFFER_UNIFORM, .label = label};
    return size == 0 ||
           (gso_offers_device_memory(size, label) && gso_create_api_buffer(&batch->uniforms));
}

static bool record(kept_batch *batch, const gso_wgpu_batch_state *state,
                   const gso_lasting_draws *draws, WGPUBindGroup resources) {
    const gso_wgpu_build *build = state->build;
    const gso_wgpu_layout *layout = build->layouts[GSO_WGPU_UNIFORM_GROUP];
    uint32_t offsets[GSO_UNIFORM_SLOTS];
    if (!create_uniforms(batch, place_uniforms(layout, offsets))) {
        return false;
    }
    gso_wgpu_bindings own = {0};
    for (size_t slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        own.uniforms[slot].buffer = &batch->uniforms;
    }
    const WGPUBindGroup groups[] = {gso_wgpu_create_group(layout, &own), resources};
    WGPURenderBundleEncoder encoder = begin_bundle(&state->pipeline->target);
    wgpuRenderBundleEncoderSetPipeline(encoder, build->render);
    for (uint32_t group = 0; group < GSO_MIN(build->group_count, GSO_WGPU_GROUPS); group++) {
        wgpuRenderBundleEncoderSetBindGroup(encoder, group, groups[group],
                                            group == GSO_WGPU_UNIFORM_GROUP ? layout->count : 0,
                                            offsets);
    }
    record_geometry(encoder, state, draws);
    batch->handle = wgpuRenderBundleEncoderFinish(encoder, NULL);
    wgpuRenderBundleEncoderRelease(encoder);
    wgpuBindGroupRelease(groups[GSO_WGPU_UNIFORM_GROUP]);
    return true;
}

static void copy_uniforms(const kept_batch *batch, const gso_wgpu_batch_state *state) {
    const gso_wgpu_layout *layout = state->build->layouts[GSO_WGPU_UNIFORM_GROUP];
    uint32_t offsets[GSO_UNIFORM_SLOTS];
    place_uniforms(layout, offsets);
    for (uint32_t i = 0; i < layout->count; i++) {
        const gso_buffer_span *block = &state->bindings->uniforms[layout->entries[i].binding];
        wgpuCommandEncoderCopyBufferToBuffer(gso_wgpu_early_encoder(), block->buffer->api.handle,
                                             block->offset, batch->uniforms.api.handle, offsets[i],
                                             layout->entries[i].buffer.minBindingSize);
    }
}

/* One that this submission has not taken. A new one is not given, since it may never come again. */
static kept_batch *take_batch(batch_key *key) {
    for (; key->turn < MOST_TURNS; key->turn++) {
        kept_batch *seen = gso_wgpu_find_cached(GESSO_BYTES(*key));
        kept_batch *batch =
            seen ? seen : gso_wgpu_add_cached(GESSO_BYTES(*key), sizeof *batch, release_batch);
        if (!batch) {
            return NULL;
        }
        if (batch->taken_until <= gso_wgpu.submissions_sent) {
            batch->taken_until = gso_wgpu.submissions_sent + 1;
            return seen;
        }
    }
    return NULL;
}

bool gso_wgpu_draw_bundled(const gso_wgpu_batch_state *state, const gso_lasting_draws *draws) {
    if (draws->count < LEAST_DRAWS) {
        return false;
    }
    gso_wgpu_group resources =
        gso_wgpu_group_for(state->build->layouts[GSO_WGPU_RESOURCE_GROUP], state->bindings);
    batch_key key;
    kept_batch *batch = write_key(state, draws, resources, &key) ? take_batch(&key) : NULL;
    if (!batch || !(batch->handle || record(batch, state, draws, resources.handle))) {
        return false;
    }
    copy_uniforms(batch, state);
    wgpuRenderPassEncoderExecuteBundles(gso_wgpu_pass, 1, &batch->handle);
    return true;
}
