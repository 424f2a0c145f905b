#include "common/buffer/mesh.h"

#include "common/device/device.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"

#include <string.h>

/* A mesh description that has been checked. */
typedef struct mesh_plan {
    const char *label;
    const gso_layout *layout;
    gesso_bytes streams[GESSO_MAX_VERTEX_STREAMS];
    gso_arena_kind vertex_kind;
    uint32_t vertex_count;
    uint32_t index_count;
    gso_index_bounds bounds;
} mesh_plan;

static void free_mesh(gso_object *object) {
    gso_mesh *mesh = (gso_mesh *)object;
    gso_arena_give(&mesh->vertices);
    gso_arena_give(&mesh->indices);
}

static const gso_class mesh_class = {GSO_MESH, sizeof(gso_mesh), NULL, free_mesh};

/* How many `what` of `size` bytes the data is. */
static bool count_elements(const char *label, const char *what, gesso_bytes data, uint32_t size,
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

/* `size` is a constant where this inlines. */
static inline gso_index_bounds scan_indices(const uint8_t *data, uint32_t count, size_t size,
                                            uint32_t restart) {
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    uint32_t restarts = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = 0;
        memcpy(&index, data + i * size, size);
        restarts |= index == restart;
        least = GSO_MIN(least, index);
        index = index == restart ? 0 : index;
        greatest = GSO_MAX(greatest, index);
    }
    return (gso_index_bounds){GSO_MIN(least, greatest), greatest, restarts != 0};
}

/* A mesh that holds no vertices has a `vertex_count` of 0, and any index will do. */
static bool check_indices(const char *label, gesso_bytes indices, gesso_index_type type,
                          uint32_t vertex_count, uint32_t *count, gso_index_bounds *bounds) {
    if (!count_elements(label, "indices", indices, gso_index_size(type), count)) {
        return false;
    }
    /* With 65,536 vertices, the last one's index is also the restart. A list may draw it. */
    uint32_t restart = vertex_count > UINT16_MAX ? UINT32_MAX : UINT16_MAX;
    *bounds = type == GESSO_INDEX_UINT16 ? scan_indices(indices.data, *count, 2, restart)
                                         : scan_indices(indices.data, *count, 4, UINT32_MAX);
    return vertex_count == 0 || bounds->greatest < vertex_count ||
           gso_fail(GESSO_ERROR_RANGE, "mesh \"%s\" is given the index %u, but has %u vertices",
                    label, bounds->greatest, vertex_count);
}

static bool plan_stream(mesh_plan *plan, uint32_t stream) {
    if (!(plan->layout->vertex_streams >> stream & 1)) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "mesh \"%s\" has data for stream %u, which %s",
                        plan->label, stream,
                        plan->layout->strides[stream] ? "is per instance and comes with each draw"
                                                      : "has no attribute in its layout");
    }
    uint32_t stride = plan->layout->strides[stream];
    uint32_t count = 0;
    if (!count_elements(plan->label, "vertices", plan->streams[stream], stride, &count)) {
        return false;
    }
    if (plan->vertex_count && count != plan->vertex_count) {
        return gso_fail(GESSO_ERROR_SIZE,
                        "stream %u of mesh \"%s\" has %u vertices, but an earlier one has %u",
                        stream, plan->label, count, plan->vertex_count);
    }
    plan->vertex_count = count;
    plan->vertex_kind.sizes[stream] = stride;
    size_t size = gso_arena_element_size(&plan->vertex_kind) * count;
    return size <= gso_device.caps.max_buffer_size ||
           gso_fail(GESSO_ERROR_LIMIT, "mesh \"%s\" has %zu bytes of vertices; the limit is %zu",
                    plan->label, size, gso_device.caps.max_buffer_size);
}

static bool plan_mesh(const gesso_mesh_desc *desc, mesh_plan *plan) {
    gso_name_subject("mesh", desc->label);
    *plan = (mesh_plan){
        .label = gso_or_unlabelled(desc->label),
        .streams = {desc->vertices},
        .vertex_kind.usage = GESSO_BUFFER_VERTEX,
    };
    memcpy(&plan->streams[1], desc->more_vertices, sizeof desc->more_vertices);
    plan->layout = gso_resolve_layout(plan->label, &desc->layout);
    if (!plan->layout || !gso_check_enum("index_type", desc->index_type, GESSO_INDEX_TYPE_COUNT)) {
        return false;
    }
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (plan->streams[stream].size && !plan_stream(plan, stream)) {
            return false;
        }
    }
    return check_indices(plan->label, desc->indices, desc->index_type, plan->vertex_count,
                         &plan->index_count, &plan->bounds);
}

static bool write_part(const gso_arena_part *part, uint32_t stream, uint32_t first,
                       gesso_bytes data) {
    return gso_device_buffer_write(&part->block->buffer, gso_arena_offset(part, stream, first),
                                   data);
}

static bool store_vertices(gso_mesh *mesh, const mesh_plan *plan) {
    if (plan->vertex_count == 0) {
        return true;
    }
    if (!gso_arena_take(&plan->vertex_kind, plan->vertex_count, &mesh->vertices)) {
        return false;
    }
    gso_arena_block *block = mesh->vertices.block;
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (plan->streams[stream].size == 0) {
            continue;
        }
        mesh->source.streams[stream] =
            (gso_stream_source){&block->buffer.base, block->starts[stream]};
        if (!write_part(&mesh->vertices, stream, 0, plan->streams[stream])) {
            return false;
        }
    }
    return true;
}

static bool store_indices(gso_mesh *mesh, uint32_t count, gesso_bytes indices) {
    if (count == 0) {
        return true;
    }
    gso_arena_kind kind = {GESSO_BUFFER_INDEX, {gso_index_size(mesh->source.index_type)}};
    if (!gso_arena_take(&kind, count, &mesh->indices)) {
        return false;
    }
    mesh->source.indices = &mesh->indices.block->buffer.base;
    return write_part(&mesh->indices, 0, 0, indices);
}

/* Works out once what gesso_draw would otherwise work out at every call. */
static void prepare_whole_draw(gso_mesh *mesh) {
    const gso_arena_part *vertices = &mesh->vertices;
    const gso_arena_part *indices = &mesh->indices;
    if (indices->block) {
        mesh->whole.indexed = (gesso_indexed_draw_command){indices->count, 1, indices->first,
                                                           (int32_t)vertices->first, 0};
    } else {
        mesh->whole.plain = (gesso_draw_command){vertices->count, 1, vertices->first, 0};
    }
    const gso_layout *layout = mesh->source.layout;
    uint32_t count = mesh->whole.plain.count;
    mesh->key = (gso_merge_key){layout, vertices->block, indices->block,
                                count >= gso_device.large_draw, mesh->bounds.restarts};
    mesh->complete = count > 0;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        mesh->complete &= !layout->strides[stream] || mesh->source.streams[stream].buffer;
    }
}

gesso_mesh gesso_mesh_create(const gesso_mesh_desc *desc) {
    mesh_plan plan;
    if (!gso_enter(__func__) || !gso_check_pointer("desc", desc) || !plan_mesh(desc, &plan)) {
        return (gesso_mesh){0};
    }
    gso_mesh *mesh = gso_object_create(&mesh_class, desc->label);
    if (!mesh) {
        return (gesso_mesh){0};
    }
    mesh->source = (gso_source){.layout = plan.layout, .index_type = desc->index_type};
    mesh->bounds = plan.bounds;
    mesh->exact_bounds = true;
    if (!store_vertices(mesh, &plan) || !store_indices(mesh, plan.index_count, desc->indices)) {
        gso_object_destroy(&mesh->object);
        return (gesso_mesh){0};
    }
    prepare_whole_draw(mesh);
    return (gesso_mesh){gso_id(&mesh->object)};
}

void gesso_mesh_destroy(gesso_mesh mesh) {
    gso_mesh *found = gso_enter_destroy(__func__, &mesh_class, mesh.id);
    if (found) {
        gso_destroy_and_pace(&found->object, 0);
        gso_queue_forget_meshes();
    }
}

static bool write_elements(gso_mesh *mesh, const gso_arena_part *part, uint32_t stream,
                           uint32_t first, uint32_t count, gesso_bytes data) {
    if (!gso_fits(first, count, part->count)) {
        return gso_fail(GESSO_ERROR_RANGE, "%u %s from %u lie outside the %u of mesh \"%s\"", count,
                        part == &mesh->indices ? "indices" : "vertices", first, part->count,
                        gso_label(&mesh->object));
    }
    return count == 0 ||
           (gso_order_transfer(&mesh->object, NULL) && write_part(part, stream, first, data));
}

bool gesso_mesh_write_vertices(gesso_mesh mesh, uint32_t stream, uint32_t first,
                               gesso_bytes vertices) {
    gso_mesh *target = gso_enter_transfer(__func__) ? gso_mesh_of(mesh) : NULL;
    if (!target) {
        return false;
    }
    const char *label = gso_label(&target->object);
    if (stream >= GESSO_MAX_VERTEX_STREAMS || !target->source.streams[stream].buffer) {
        return gso_fail(GESSO_ERROR_RANGE, "mesh \"%s\" holds no stream %u", label, stream);
    }
    uint32_t count = 0;
    return count_elements(label, "vertices", vertices, target->source.layout->strides[stream],
                          &count) &&
           write_elements(target, &target->vertices, stream, first, count, vertices);
}

static void widen_bounds(gso_index_bounds *bounds, const gso_index_bounds *added) {
    bounds->least = GSO_MIN(bounds->least, added->least);
    bounds->greatest = GSO_MAX(bounds->greatest, added->greatest);
    bounds->restarts |= added->restarts;
}

bool gesso_mesh_write_indices(gesso_mesh mesh, uint32_t first, gesso_bytes indices) {
    gso_mesh *target = gso_enter_transfer(__func__) ? gso_mesh_of(mesh) : NULL;
    uint32_t count = 0;
    gso_index_bounds bounds;
    if (!target ||
        !check_indices(gso_label(&target->object), indices, target->source.index_type,
                       target->vertices.count, &count, &bounds) ||
        !write_elements(target, &target->indices, 0, first, count, indices)) {
        return false;
    }
    if (count == target->indices.count) {
        target->bounds = bounds;
        target->exact_bounds = true;
    } else if (count > 0) {
        widen_bounds(&target->bounds, &bounds);
        target->exact_bounds = false;
    }
    target->key.restarts = target->bounds.restarts;
    return true;
}

static bool is_unkept(const gso_arena_part *part) {
    return part->block && part->block->buffer.unkept;
}

void gso_meshes_close(void) {
    GSO_EACH_OBJECT (gso_mesh, mesh, GSO_MESH) {
        mesh->object.contents_lost |= is_unkept(&mesh->vertices) || is_unkept(&mesh->indices);
        if (is_unkept(&mesh->indices)) {
            mesh->bounds = (gso_index_bounds){0};
            mesh->exact_bounds = true;
            mesh->key.restarts = false;
        }
    }
}
