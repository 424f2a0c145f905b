/* Checking vertices and indices, and getting them into a mesh. */
#include "common/buffer/mesh.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/holds.h"
#include "common/device/jobs.h"

#include <string.h>

bool gso_count_elements(const char *label, const char *what, gesso_bytes data, uint32_t size,
                        uint32_t *count) {
    if (!gso_check_bytes(what, data)) {
        return false;
    }
    size_t limit = GSO_MIN(gso_device.caps.max_buffer_size, (size_t)INT32_MAX);
    if (data.size > limit) {
        return gso_fail(GESSO_ERROR_LIMIT, "mesh \"%s\" is given %zu bytes of %s; the limit is %zu",
                        label, data.size, what, limit);
    }
    if (data.size % size != 0) {
        return gso_fail(GESSO_ERROR_SIZE,
                        "mesh \"%s\" is given %zu bytes, not whole %s of %u bytes", label,
                        data.size, what, size);
    }
    *count = (uint32_t)(data.size / size);
    return true;
}

static gso_index_bounds scan_long_indices(const uint8_t *data, uint32_t count) {
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    uint32_t restarts = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        memcpy(&index, data + i * sizeof index, sizeof index);
        restarts |= index == UINT32_MAX;
        least = GSO_MIN(least, index);
        index = index == UINT32_MAX ? 0 : index;
        greatest = GSO_MAX(greatest, index);
    }
    return (gso_index_bounds){GSO_MIN(least, greatest), greatest, restarts != 0};
}

/* Every processor can compare many signed 16-bit numbers at once, so indices are moved to those. */
static inline int16_t as_signed(uint16_t index) {
    return (int16_t)(index + INT16_MIN);
}

/* Adding 1 makes a restart the least of all, which leaves it out with no branch. */
static gso_index_bounds scan_short_indices(const uint8_t *data, uint32_t count, bool can_restart) {
    int16_t least = INT16_MAX;
    int16_t greatest = INT16_MIN;
    int16_t greatest_next = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        uint16_t index = 0;
        memcpy(&index, data + i * sizeof index, sizeof index);
        int16_t value = as_signed(index);
        int16_t next = as_signed((uint16_t)(index + 1));
        least = (int16_t)GSO_MIN(least, value);
        greatest = (int16_t)GSO_MAX(greatest, value);
        greatest_next = (int16_t)GSO_MAX(greatest_next, next);
    }
    bool restarts = can_restart && greatest == INT16_MAX;
    int32_t last = restarts ? GSO_MAX(greatest_next - INT16_MIN - 1, 0) : greatest - INT16_MIN;
    return (gso_index_bounds){(uint32_t)GSO_MIN(least - INT16_MIN, last), (uint32_t)last, restarts};
}

bool gso_check_indices(const char *label, gesso_bytes indices, gesso_index_type type,
                       uint32_t vertex_count, uint32_t *count, gso_index_bounds *bounds) {
    if (!gso_count_elements(label, "indices", indices, gso_index_size(type), count)) {
        return false;
    }
    /* With 65,536 vertices, the last one's index is also the restart. A list may draw it. */
    *bounds = type == GESSO_INDEX_UINT16
                  ? scan_short_indices(indices.data, *count, vertex_count <= UINT16_MAX)
                  : scan_long_indices(indices.data, *count);
    return vertex_count == 0 || bounds->greatest < vertex_count ||
           gso_fail(GESSO_ERROR_RANGE, "mesh \"%s\" is given the index %u, but has %u vertices",
                    label, bounds->greatest, vertex_count);
}

void gso_set_bounds(gso_mesh *mesh, gso_index_bounds bounds, bool exact) {
    atomic_store_explicit(&mesh->least, bounds.least, memory_order_relaxed);
    atomic_store_explicit(&mesh->greatest, bounds.greatest, memory_order_relaxed);
    atomic_store_explicit(&mesh->restarts, bounds.restarts, memory_order_relaxed);
    atomic_store_explicit(&mesh->exact_bounds, exact, memory_order_relaxed);
}

static const gso_arena_part *part_of(const gso_mesh *mesh, uint32_t stream) {
    return stream == GSO_INDEX_STREAM ? &mesh->indices : &mesh->vertices;
}

/* Where a job's stream is at the time that it runs, since the mesh can move until then. */
typedef struct stream_place {
    gso_device_buffer *buffer;
    size_t start, end;
} stream_place;

static stream_place place_of(const gso_job *job) {
    const gso_arena_part *part = part_of((const gso_mesh *)job->object, job->stream);
    uint32_t stream = job->stream % GSO_INDEX_STREAM;
    return (stream_place){&part->block->buffers[stream], gso_arena_offset(part, stream, 0),
                          gso_arena_offset(part, stream, part->count)};
}

static bool write_bytes(const gso_job *job, size_t from, size_t to) {
    stream_place place = place_of(job);
    ((gso_mesh *)job->object)->sent = true;
    return gso_device_buffer_write(place.buffer, place.start + job->offset + from,
                                   gso_job_bytes(job, from, to));
}

static bool fill_bytes(const gso_job *job, size_t from, size_t to) {
    stream_place place = place_of(job);
    return gso_arena_make_room(part_of((const gso_mesh *)job->object, job->stream)) &&
           (to == 0 || write_bytes(job, from, to)) &&
           gso_device_buffer_zero(place.buffer, place.start + to, place.end - place.start - to);
}

bool gso_fill_stream(gso_mesh *mesh, uint32_t stream, gesso_bytes data) {
    return gso_do_job(&(gso_job){.run = fill_bytes,
                                 .object = &mesh->object,
                                 .data = data.data,
                                 .size = data.size,
                                 .creates = true,
                                 .stream = stream});
}

static bool write_elements(gso_mesh *mesh, uint32_t stream, uint32_t first, uint32_t count,
                           gesso_bytes data, gesso_staging **staging) {
    const gso_arena_part *part = part_of(mesh, stream);
    if (!gso_fits(first, count, part->count)) {
        return gso_fail(GESSO_ERROR_RANGE, "%u %s from %u lie outside the %u of mesh \"%s\"", count,
                        part == &mesh->indices ? "indices" : "vertices", first, part->count,
                        gso_label(&mesh->object));
    }
    size_t element_size = count > 0 ? data.size / count : 0;
    return gso_write_or_stream(&(gso_job){.run = write_bytes,
                                          .object = &mesh->object,
                                          .data = data.data,
                                          .size = data.size,
                                          .step = element_size,
                                          .offset = first * element_size,
                                          .stream = stream},
                               staging);
}

static bool write_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first, gesso_bytes vertices,
                           gesso_staging **staging) {
    gso_mesh *target = gso_resolve_for_call(&gso_mesh_class, mesh.id);
    if (!target) {
        return false;
    }
    const char *label = gso_label(&target->object);
    const gso_layout *layout = target->source.layout;
    if (stream >= GESSO_MAX_VERTEX_STREAMS ||
        !(target->empty ? layout->vertex_streams >> stream & 1
                        : target->source.streams[stream].buffer != NULL)) {
        return gso_fail(GESSO_ERROR_RANGE, "mesh \"%s\" holds no stream %u", label, stream);
    }
    uint32_t count = 0;
    return gso_count_elements(label, "vertices", vertices, layout->strides[stream], &count) &&
           write_elements(target, stream, first, count, vertices, staging);
}

/* A draw that repeats the last one must notice a restart, and so must a bundle. */
static void note_indices(gso_mesh *mesh, gso_index_bounds added, bool replace_all) {
    gso_lock();
    if (!replace_all) {
        added.least = GSO_MIN(added.least, mesh->least);
        added.greatest = GSO_MAX(added.greatest, mesh->greatest);
        added.restarts |= mesh->restarts;
    }
    bool moved = added.least != mesh->least || added.greatest != mesh->greatest;
    if (added.restarts != mesh->restarts || (moved && mesh->bundle_checks_bounds)) {
        gso_alert_holders(&mesh->object);
    }
    gso_set_bounds(mesh, added, replace_all);
    gso_unlock();
    if (added.restarts) {
        gso_interrupt_draws();
    }
}

/* While indices stream, draws see some of the old ones too. */
static bool write_indices(gesso_mesh mesh, uint32_t first, gesso_bytes indices,
                          gesso_staging **staging) {
    gso_mesh *target = gso_resolve_for_call(&gso_mesh_class, mesh.id);
    uint32_t count = 0;
    gso_index_bounds bounds;
    if (!target ||
        !gso_check_indices(gso_label(&target->object), indices, target->source.index_type,
                           target->vertices.count, &count, &bounds) ||
        !write_elements(target, GSO_INDEX_STREAM, first, count, indices, staging)) {
        return false;
    }
    if (count > 0) {
        note_indices(target, bounds, count == target->indices.count && !staging);
    }
    return true;
}

bool gesso_mesh_write_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                               gesso_bytes vertices) {
    return gso_begin_call(__func__) &&
           gso_end_call(write_vertices(mesh, stream, first, vertices, NULL));
}

bool gesso_mesh_write_indices(gesso_mesh mesh, uint32_t first, gesso_bytes indices) {
    return gso_begin_call(__func__) && gso_end_call(write_indices(mesh, first, indices, NULL));
}

bool gesso_mesh_stream_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                                gesso_staging *staging) {
    gesso_bytes data;
    bool queued = gso_begin_even_if_lost(__func__) &&
                  gso_end_call(gso_staged_bytes(staging, &data) &&
                               write_vertices(mesh, stream, first, data, &staging));
    gesso_staging_destroy(staging);
    return queued;
}

bool gesso_mesh_stream_indices(gesso_mesh mesh, uint32_t first, gesso_staging *staging) {
    gesso_bytes data;
    bool queued = gso_begin_even_if_lost(__func__) &&
                  gso_end_call(gso_staged_bytes(staging, &data) &&
                               write_indices(mesh, first, data, &staging));
    gesso_staging_destroy(staging);
    return queued;
}

bool gesso_mesh_ready(gesso_mesh mesh) {
    return gso_is_ready(__func__, &gso_mesh_class, mesh.id);
}
