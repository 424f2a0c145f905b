#include "common/buffer/mesh.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/jobs.h"

#include <string.h>

/* A mesh description that has been checked. */
typedef struct mesh_plan {
    const char *label;
    const gso_layout *layout;
    gesso_bytes streams[GESSO_MAX_VERTEX_STREAMS];
    gso_arena_kind vertex_kind;
    uint32_t vertex_count;
    uint32_t index_count;
    bool empty;
    gso_index_bounds bounds;
} mesh_plan;

static void free_group(gso_group *group) {
    group->vertices->groups--;
    if (group->indices) {
        group->indices->groups--;
    }
    gso_release_holds(&group->holder);
    gesso_free(group);
}

static void free_mesh(gso_object *object) {
    gso_mesh *mesh = (gso_mesh *)object;
    if (mesh->group) {
        free_group(mesh->group);
    }
    gso_arena_give(&mesh->vertices);
    gso_arena_give(&mesh->indices);
}

const gso_class gso_mesh_class = {.kind = GSO_MESH, .size = sizeof(gso_mesh), .free = free_mesh};

static bool is_set(gesso_optional_count count) {
    return count.set || count.value;
}

static bool check_room(const mesh_plan *plan, const char *what, uint32_t given, uint32_t count,
                       size_t element_size) {
    uint64_t size = (uint64_t)count * element_size;
    size_t limit = GSO_MIN(gso_device.caps.max_buffer_size, (size_t)INT32_MAX);
    if (given > count) {
        return gso_fail(GESSO_ERROR_SIZE, "mesh \"%s\" has room for %u %s, but is given %u",
                        plan->label, count, what, given);
    }
    return size <= limit ||
           gso_fail(GESSO_ERROR_LIMIT, "mesh \"%s\" has %.0f bytes of %s; the limit is %zu",
                    plan->label, (double)size, what, limit);
}

/* Unless the description has a count, each stream that is given must have all the vertices. */
static bool plan_stream(mesh_plan *plan, uint32_t stream, bool has_count) {
    if (!(plan->layout->vertex_streams >> stream & 1)) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "mesh \"%s\" has data for stream %u, which %s",
                        plan->label, stream,
                        plan->layout->strides[stream] ? "is per instance and comes with each draw"
                                                      : "has no attribute in its layout");
    }
    uint32_t stride = plan->layout->strides[stream];
    uint32_t given = 0;
    if (!gso_count_elements(plan->label, "vertices", plan->streams[stream], stride, &given)) {
        return false;
    }
    if (!has_count && plan->vertex_count && given != plan->vertex_count) {
        return gso_fail(GESSO_ERROR_SIZE,
                        "stream %u of mesh \"%s\" has %u vertices, but an earlier one has %u",
                        stream, plan->label, given, plan->vertex_count);
    }
    plan->vertex_count = has_count ? plan->vertex_count : given;
    plan->vertex_kind.sizes[stream] = stride;
    return check_room(plan, "vertices", given, plan->vertex_count,
                      gso_arena_element_size(&plan->vertex_kind));
}

static bool plan_vertices(const gesso_mesh_desc *desc, mesh_plan *plan) {
    bool has_count = is_set(desc->vertex_count);
    uint32_t counted = has_count ? plan->layout->vertex_streams : 0;
    plan->vertex_count = desc->vertex_count.value;
    plan->empty = has_count && plan->vertex_count == 0;
    if (plan->vertex_count > 0 && !counted) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "mesh \"%s\" has a vertex_count, but its layout has nothing per vertex",
                        plan->label);
    }
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        bool held = plan->streams[stream].size || counted >> stream & 1;
        if (held && !plan_stream(plan, stream, has_count)) {
            return false;
        }
    }
    return true;
}

static bool plan_indices(const gesso_mesh_desc *desc, mesh_plan *plan) {
    uint32_t given = 0;
    if (!gso_check_enum("index_type", desc->index_type, GESSO_INDEX_TYPE_COUNT) ||
        !gso_check_indices(plan->label, desc->indices, desc->index_type, plan->vertex_count, &given,
                           &plan->bounds)) {
        return false;
    }
    plan->index_count = gso_count_or(desc->index_count, given);
    plan->empty |= is_set(desc->index_count) && plan->index_count == 0;
    plan->bounds.least = given < plan->index_count ? 0 : plan->bounds.least;
    return check_room(plan, "indices", given, plan->index_count, gso_index_size(desc->index_type));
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
    return plan->layout && plan_vertices(desc, plan) && plan_indices(desc, plan);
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
}

static void describe_source(gso_mesh *mesh) {
    const gso_layout *layout = mesh->source.layout;
    gso_arena_block *vertices = mesh->vertices.block;
    gso_arena_block *indices = mesh->indices.block;
    uint32_t count = mesh->whole.plain.count;
    mesh->source.indices = indices ? &indices->buffers[0].base : NULL;
    mesh->complete = count > 0 && !mesh->empty;
    for (size_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        bool held = vertices && vertices->kind.sizes[stream];
        mesh->source.streams[stream].buffer = held ? &vertices->buffers[stream].base : NULL;
        mesh->complete &= held || !layout->strides[stream];
    }
    bool alone = count >= gso_device.large_draw || !mesh->complete;
    if (!alone) {
        mesh->key =
            (gso_merge_key){layout, vertices ? vertices->number : 0, indices ? indices->number : 0};
    }
}

/* Under gso_lock. */
static gso_mesh *place_mesh(const gesso_mesh_desc *desc, const mesh_plan *plan) {
    gso_mesh *mesh = gso_object_create(&gso_mesh_class, desc->label);
    if (!mesh) {
        return NULL;
    }
    const gso_arena_kind index_kind = {GESSO_BUFFER_INDEX, {gso_index_size(desc->index_type)}};
    if ((plan->vertex_count &&
         !gso_arena_take(&plan->vertex_kind, plan->vertex_count, &mesh->vertices)) ||
        (plan->index_count && !gso_arena_take(&index_kind, plan->index_count, &mesh->indices))) {
        gso_object_destroy(&mesh->object);
        return NULL;
    }
    mesh->source = (gso_source){.layout = plan->layout, .index_type = desc->index_type};
    mesh->empty = plan->empty;
    gso_set_bounds(mesh, plan->bounds, true);
    prepare_whole_draw(mesh);
    describe_source(mesh);
    return mesh;
}

static bool fill_mesh(gso_mesh *mesh, const mesh_plan *plan, gesso_bytes indices) {
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (mesh->source.streams[stream].buffer &&
            !gso_fill_stream(mesh, stream, plan->streams[stream])) {
            return false;
        }
    }
    return !mesh->source.indices || gso_fill_stream(mesh, GSO_INDEX_STREAM, indices);
}

static gso_mesh *create_mesh(const gesso_mesh_desc *desc) {
    mesh_plan plan;
    if (!gso_check_pointer("desc", desc) || !plan_mesh(desc, &plan)) {
        return NULL;
    }
    gso_lock();
    gso_mesh *mesh = place_mesh(desc, &plan);
    gso_unlock();
    if (mesh && !fill_mesh(mesh, &plan, desc->indices)) {
        gso_object_destroy(&mesh->object);
        return NULL;
    }
    return mesh;
}

gesso_mesh gesso_mesh_create(const gesso_mesh_desc *desc) {
    return (gesso_mesh){gso_begin_call(__func__) ? gso_end_creation(create_mesh(desc)) : 0};
}

void gesso_mesh_destroy(gesso_mesh mesh) {
    gso_destroy(__func__, &gso_mesh_class, mesh.id);
}

static void follow_range(gso_arena_part *part) {
    part->first = part->block ? (uint32_t)part->range->offset : 0;
}

void gso_repack_meshes(void) {
    gso_lock();
    if (gso_arena_repack()) {
        gso_rearrangements++;
        GSO_EACH_OBJECT (gso_mesh, mesh, GSO_MESH) {
            follow_range(&mesh->vertices);
            follow_range(&mesh->indices);
            prepare_whole_draw(mesh);
        }
    }
    gso_unlock();
}

static bool is_unkept(const gso_arena_part *part) {
    bool unkept = false;
    for (size_t stream = 0; part->block && stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        unkept |= part->block->buffers[stream].unkept;
    }
    return unkept;
}

/* Lost indices are zero, but those that are still queued will arrive. */
void gso_meshes_close(void) {
    GSO_EACH_OBJECT (gso_mesh, mesh, GSO_MESH) {
        mesh->object.contents_lost |=
            mesh->sent && (is_unkept(&mesh->vertices) || is_unkept(&mesh->indices));
        if (mesh->sent && is_unkept(&mesh->indices)) {
            bool queued = gso_has_jobs(&mesh->object);
            gso_index_bounds bounds = {0, queued ? mesh->greatest : 0, queued && mesh->restarts};
            gso_set_bounds(mesh, bounds, !queued);
        }
    }
    /* A group can outlive the handle of one of its meshes, and then stands in for it. */
    GSO_EACH_OBJECT (gso_mesh, mesh, GSO_MESH) {
        for (const gso_hold *hold = gso_group_holds(mesh); hold; hold = hold->next) {
            mesh->object.contents_lost |= hold->held->contents_lost && !gso_has_handle(hold->held);
        }
    }
}
