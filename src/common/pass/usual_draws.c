#include "common/pass/usual_draws.h"

#include "common/pass/resume.h"
#include "common/pass/run.h"

/* Indices, or else vertices, in the bound buffers. */
typedef struct elements {
    uint32_t first, count;
    uint32_t first_vertex;
} elements;

/* The range's buffer, if that is the bound one, and the range is a sound one under 2 GiB. */
static inline gso_buffer_object *find_bound(const gesso_buffer_range *range, uint32_t usage,
                                            const gso_buffer *bound, uint32_t *size) {
    gso_buffer_object *buffer = gso_find(GSO_BUFFER, sizeof *buffer, range->buffer.id);
    if (!buffer || buffer->base != bound || !(buffer->usage & usage)) {
        return NULL;
    }
    size_t total = GSO_MIN(buffer->size, INT32_MAX);
    uint64_t length = range->length.set || range->length.value ? range->length.value
                                                               : buffer->size - range->offset;
    *size = (uint32_t)length;
    return gso_fits(range->offset, length, total) ? buffer : NULL;
}

/* As rebase_stream in geometry.c has bound it. */
static inline bool find_vertices(const gso_pass *pass, const gesso_draw_desc *desc,
                                 elements *found) {
    const gso_recorded *recorded = &pass->segment->recorded;
    const gesso_buffer_range *range = &desc->geometry.streams[0];
    uint32_t stride = recorded->strides[0];
    uint32_t size = 0;
    gso_buffer_object *buffer =
        find_bound(range, GESSO_BUFFER_VERTEX, recorded->streams[0].buffer, &size);
    if (!buffer || range->offset % 4 != 0 ||
        (uint32_t)range->offset % stride != recorded->streams[0].offset) {
        return false;
    }
    gso_mark_use(&buffer->object, pass->epoch, false);
    found->first = found->first_vertex = (uint32_t)range->offset / stride;
    found->count = (size + stride - recorded->layout->extents[0]) / stride;
    return desc->base_vertex >= 0 && (uint32_t)desc->base_vertex < found->count;
}

static inline bool find_indices(const gso_pass *pass, const gesso_geometry *geometry,
                                elements *found) {
    const gso_recorded *recorded = &pass->segment->recorded;
    uint32_t shift = recorded->index_type == GESSO_INDEX_UINT16 ? 1 : 2;
    uint32_t size = 0;
    gso_buffer_object *buffer =
        find_bound(&geometry->indices, GESSO_BUFFER_INDEX, recorded->indices, &size);
    if (!buffer || geometry->index_type != recorded->index_type ||
        geometry->indices.offset % (1U << shift) != 0) {
        return false;
    }
    gso_mark_use(&buffer->object, pass->epoch, false);
    found->first = (uint32_t)geometry->indices.offset >> shift;
    found->count = size >> shift;
    return true;
}

/* The mesh is only a layout of one stream, which the pipeline reads. */
static inline bool find_supplied(const gso_pass *pass, const gso_mesh *mesh,
                                 const gesso_draw_desc *desc, elements *found) {
    const gso_recorded *recorded = &pass->segment->recorded;
    return mesh->source.layout == recorded->layout && recorded->streams_read == 1 &&
           recorded->layout->vertex_streams == 1 && !mesh->vertices.block && !mesh->indices.block &&
           !mesh->empty && !mesh->group && find_vertices(pass, desc, found) &&
           (pass->run.batch->indexed ? find_indices(pass, &desc->geometry, found)
                                     : !desc->geometry.indices.buffer.id && !desc->base_vertex);
}

static inline bool find_in_mesh(const gso_pass *pass, const gso_mesh *mesh,
                                const gesso_draw_desc *desc, elements *found) {
    *found = (elements){mesh->whole.plain.first, mesh->whole.plain.count, mesh->vertices.first};
    return !desc->geometry.indices.buffer.id && !desc->base_vertex &&
           gso_run_has_mesh(&pass->run, mesh);
}

static inline bool is_usual(const gso_pass *pass, const gesso_draw_desc *desc) {
    uint64_t later_streams = 0;
    for (size_t stream = 1; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        later_streams |= desc->geometry.streams[stream].buffer.id;
    }
    return pass->run.batch && !later_streams && !desc->first_instance &&
           gso_count_or(desc->instances, 1) == 1 && !gso_holds_jobs() && !pass->run.only_meshes;
}

bool gso_draw_usual(gso_pass *pass, const gesso_draw_desc *desc) {
    gso_mesh *mesh = gso_find(GSO_MESH, sizeof *mesh, desc->geometry.mesh.id);
    elements found;
    if (!mesh || !is_usual(pass, desc) ||
        !(desc->geometry.streams[0].buffer.id ? find_supplied(pass, mesh, desc, &found)
                                              : find_in_mesh(pass, mesh, desc, &found))) {
        return false;
    }
    uint32_t count = gso_count_or(desc->count, found.count - desc->first);
    if (count == 0 || count >= gso_device.large_draw ||
        !gso_fits(desc->first, count, found.count)) {
        return false;
    }
    gso_draw draw = {.plain = {count, 1, found.first + desc->first, 0}};
    if (pass->run.batch->indexed) {
        draw.indexed.base_vertex = (int32_t)(found.first_vertex + (uint32_t)desc->base_vertex);
    }
    gso_mark_use(&mesh->object, pass->epoch, false);
    return gso_continue_run(pass, &draw, desc->data);
}
