/*
 * Queries. WebGPU resolves a set of them to a buffer on the device, so the results are copied on
 * from there to pages that the host reads. That leaves the set free for the next pass.
 */
#include "internal.h"

enum { SET_LENGTH = 4096, PAGE_LENGTH = 2 * SET_LENGTH };

/* A page of results, all of one kind and one submission. */
typedef struct gso_wgpu_results {
    gso_wgpu_readable room;
    gesso_query_kind kind;
    uint32_t used, unfetched;
    struct gso_wgpu_results *next;
} page;

static struct query_state {
    WGPUQuerySet sets[GESSO_QUERY_KIND_COUNT];
    WGPUBuffer resolved;
    page *pages;
    /* For each kind, where its unresolved results go: the last `count` that the page has used. */
    page *filling[GESSO_QUERY_KIND_COUNT];
    uint32_t count[GESSO_QUERY_KIND_COUNT];
} state;

static WGPUQuerySet create_set(WGPUQueryType type, uint32_t count) {
    return wgpuDeviceCreateQuerySet(gso_wgpu.device,
                                    &(WGPUQuerySetDescriptor){.type = type, .count = count});
}

bool gso_wgpu_start_queries(void) {
    state.sets[GESSO_QUERY_OCCLUSION] = create_set(WGPUQueryType_Occlusion, SET_LENGTH);
    if (gso_wgpu_has(WGPUFeatureName_TimestampQuery)) {
        state.sets[GESSO_QUERY_TIMESTAMP] = create_set(WGPUQueryType_Timestamp, 1);
    }
    state.resolved = gso_wgpu_create_buffer(SET_LENGTH * sizeof(uint64_t),
                                            WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                            "gesso queries");
    return state.resolved != NULL;
}

WGPUQuerySet gso_wgpu_occlusion_set(void) {
    return state.sets[GESSO_QUERY_OCCLUSION];
}

void gso_wgpu_stop_queries(void) {
    while (state.pages) {
        page *freed = state.pages;
        state.pages = freed->next;
        gso_wgpu_destroy_readable(&freed->room);
        gesso_free(freed);
    }
    for (size_t kind = 0; kind < GESSO_QUERY_KIND_COUNT; kind++) {
        if (state.sets[kind]) {
            wgpuQuerySetRelease(state.sets[kind]);
        }
    }
    if (state.resolved) {
        wgpuBufferRelease(state.resolved);
    }
    state = (struct query_state){0};
}

bool gso_create_api_query(gso_query *query) {
    (void)query;
    return true;
}

void gso_destroy_api_query(gso_query *query) {
    (void)query;
}

static page *take_page(void) {
    page *found = state.pages;
    while (found && found->unfetched > 0) {
        found = found->next;
    }
    if (found) {
        return found;
    }
    found = gso_allocate(sizeof *found);
    if (!found || !gso_wgpu_create_readable(&found->room, PAGE_LENGTH * sizeof(uint64_t))) {
        gesso_free(found);
        return NULL;
    }
    found->next = state.pages;
    state.pages = found;
    return found;
}

/* One that has room for all that a pass can measure, or NULL. */
static page *page_for(gesso_query_kind kind) {
    page *found = state.filling[kind];
    if (found && found->kind == kind && found->room.state == GSO_WGPU_UNSENT &&
        found->used + SET_LENGTH <= PAGE_LENGTH) {
        return found;
    }
    found = take_page();
    if (found) {
        found->kind = kind;
        found->used = 0;
        gso_wgpu_read_into(&found->room);
    }
    return found;
}

/* Unless `adds`, the query shares the result of the one before it. */
static bool give_place(gso_query *query, bool adds) {
    gesso_query_kind kind = query->kind;
    if (state.count[kind] == 0) {
        state.filling[kind] = page_for(kind);
    }
    page *results = query->api.results = state.filling[kind];
    if (results) {
        state.count[kind] += adds;
        results->used += adds;
        results->unfetched++;
        results->room.size = results->used * sizeof(uint64_t);
        query->api.index = results->used - 1;
    }
    return results != NULL;
}

void gso_begin_occlusion(gso_query *query) {
    uint32_t index = state.count[GESSO_QUERY_OCCLUSION];
    if (index == SET_LENGTH) {
        query->api.results = NULL;
        gso_report(GESSO_ERROR_LIMIT, "a pass has more than %d occlusion queries, WebGPU's limit",
                   SET_LENGTH);
    } else if (give_place(query, true)) {
        wgpuRenderPassEncoderBeginOcclusionQuery(gso_wgpu_pass, index);
    }
}

void gso_end_occlusion(gso_query *query) {
    if (query->api.results) {
        wgpuRenderPassEncoderEndOcclusionQuery(gso_wgpu_pass);
    }
}

/* Only a pass can take the time, as it begins or ends. */
static void take_time(void) {
    const WGPUPassTimestampWrites writes = {.querySet = state.sets[GESSO_QUERY_TIMESTAMP],
                                            .beginningOfPassWriteIndex =
                                                WGPU_QUERY_SET_INDEX_UNDEFINED};
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(
        gso_wgpu_encoder(), &(WGPUComputePassDescriptor){.timestampWrites = &writes});
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

void gso_wgpu_resolve_queries(void) {
    if (state.count[GESSO_QUERY_TIMESTAMP] > 0) {
        take_time();
    }
    for (size_t kind = 0; kind < GESSO_QUERY_KIND_COUNT; kind++) {
        const page *results = state.filling[kind];
        uint32_t count = state.count[kind];
        if (count > 0) {
            wgpuCommandEncoderResolveQuerySet(gso_wgpu_encoder(), state.sets[kind], 0, count,
                                              state.resolved, 0);
            wgpuCommandEncoderCopyBufferToBuffer(
                gso_wgpu_encoder(), state.resolved, 0, results->room.handle,
                (results->used - count) * sizeof(uint64_t), count * sizeof(uint64_t));
            state.count[kind] = 0;
        }
    }
}

/* All the timestamps in a render pass get the time of its end. */
void gso_write_timestamp(gso_query *query, bool in_render_pass) {
    if (give_place(query, state.count[GESSO_QUERY_TIMESTAMP] == 0) && !in_render_pass) {
        gso_wgpu_resolve_queries();
    }
}

bool gso_fetch_api_query(gso_query *query, uint64_t *result) {
    page *results = query->api.results;
    if (!results) {
        return false;
    }
    const uint8_t *bytes = gso_wgpu_bytes_read(&results->room);
    results->unfetched--;
    if (!bytes) {
        return false;
    }
    memcpy(result, bytes + query->api.index * sizeof *result, sizeof *result);
    if (query->kind == GESSO_QUERY_OCCLUSION) {
        *result = *result != 0; /* any other number can stand for 1, so a sum could overflow */
    } else if (gso_wgpu_quirks.tick_ns > 0) {
        *result = (uint64_t)((long double)*result * gso_wgpu_quirks.tick_ns);
    }
    return true;
}
