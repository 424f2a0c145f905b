#include "common/pass/geometry.h"

#include "common/base/checks.h"
#include "common/shader/fit.h"

#include <inttypes.h>

#define NO_LIMIT UINT64_MAX

/* How much there is to draw. */
typedef struct extent {
    uint64_t vertices;
    uint64_t instances;
    uint64_t indices;
    size_t first_index; /* in the bound buffer */
    uint32_t supplied;  /* the streams that come with the draw */
    bool own_indices;   /* they are the mesh's */
    const char *label;
} extent;

static bool add_plain(gso_draw_plan *plan, gesso_buffer_range range, uint32_t usage,
                      size_t alignment, gso_buffer_span *span) {
    gso_buffer_part part;
    if (!gso_resolve_range(range, usage, alignment, &part)) {
        return false;
    }
    plan->buffers[plan->buffer_count++] = part.buffer;
    *span = part.span;
    return true;
}

static bool supply_stream(gesso_buffer_range range, uint32_t stream, gso_source *source,
                          gso_draw_plan *plan, extent *has) {
    const gso_layout *layout = source->layout;
    gso_buffer_span span;
    if (range.buffer.id == 0) {
        return gso_fail(GESSO_ERROR_BINDING,
                        "mesh \"%s\" holds no stream %u, and the draw does not supply it",
                        has->label, stream);
    }
    if (!add_plain(plan, range, GESSO_BUFFER_VERTEX, 4, &span)) {
        return false;
    }
    source->streams[stream] = (gso_stream_source){span.buffer, span.offset};
    has->supplied |= 1U << stream;
    /* The last element needs no padding. */
    uint64_t count =
        (span.size + layout->strides[stream] - layout->extents[stream]) / layout->strides[stream];
    uint64_t *limit = layout->instance_streams >> stream & 1 ? &has->instances : &has->vertices;
    *limit = GSO_MIN(*limit, count);
    return true;
}

/* A stream that the shader does not read still tells how many vertices there are. */
static bool resolve_streams(const gso_shader *shader, const gesso_geometry *geometry,
                            gso_source *source, gso_draw_plan *plan, extent *has) {
    uint32_t read = gso_streams_read(shader, source->layout);
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        gesso_buffer_range range = geometry->streams[stream];
        bool held = source->streams[stream].buffer != NULL;
        if (range.buffer.id && (held || !source->layout->strides[stream])) {
            return gso_fail(GESSO_ERROR_ARGUMENT,
                            "the draw supplies stream %u, which mesh \"%s\" %s", stream, has->label,
                            held ? "holds itself" : "has no attribute in");
        }
        if (!held && (range.buffer.id || read >> stream & 1) &&
            !supply_stream(range, stream, source, plan, has)) {
            return false;
        }
    }
    return true;
}

static bool resolve_indices(const gesso_geometry *geometry, gso_source *source, gso_draw_plan *plan,
                            extent *has) {
    if (geometry->indices.buffer.id == 0) {
        has->own_indices = source->indices != NULL;
        has->indices = plan->mesh ? plan->mesh->indices.count : 0;
        has->first_index = plan->mesh ? plan->mesh->indices.first : 0;
        plan->restarts = plan->mesh && gso_has_restarts(plan->mesh);
        return true;
    }
    gso_buffer_span span;
    uint32_t size = gso_index_size(geometry->index_type);
    if (!gso_check_enum("index_type", geometry->index_type, GESSO_INDEX_TYPE_COUNT) ||
        !add_plain(plan, geometry->indices, GESSO_BUFFER_INDEX, size, &span)) {
        return false;
    }
    source->indices = span.buffer;
    source->index_type = geometry->index_type;
    has->indices = span.size / size;
    has->first_index = span.offset / size;
    return true;
}

static bool resolve_geometry(const gso_shader *shader, const gesso_geometry *geometry,
                             gso_source *source, gso_draw_plan *plan, extent *has) {
    gso_mesh *mesh = geometry->mesh.id ? gso_mesh_of(geometry->mesh) : NULL;
    if (geometry->mesh.id && !mesh) {
        return false;
    }
    *source = mesh ? mesh->source : (gso_source){.layout = &gso_no_layout};
    *plan = (gso_draw_plan){.source = source, .mesh = mesh};
    *has = (extent){
        .vertices = mesh && mesh->vertices.block ? mesh->vertices.count : NO_LIMIT,
        .instances = NO_LIMIT,
        .label = mesh ? gso_label(&mesh->object) : "none",
    };
    if (!gso_check_layout_fits(shader, source->layout, mesh)) {
        return false;
    }
    if (mesh && mesh->empty && !geometry->indices.buffer.id) {
        has->vertices = 0;
        return true;
    }
    return resolve_streams(shader, geometry, source, plan, has) &&
           resolve_indices(geometry, source, plan, has);
}

/* A base vertex would move supplied streams too, so beside those the mesh's are bound in place. */
static void place_mesh(const extent *has, gso_source *source, gso_draw_plan *plan) {
    if (!plan->mesh || !plan->mesh->vertices.block) {
        return;
    }
    const gso_arena_part *vertices = &plan->mesh->vertices;
    if (!(has->supplied & source->layout->vertex_streams)) {
        plan->arena_vertex = vertices->first;
        return;
    }
    GSO_EACH_SLOT (stream, source->layout->vertex_streams & ~has->supplied) {
        if (source->streams[stream].buffer) {
            source->streams[stream].offset = gso_arena_offset(vertices, stream, 0);
        }
    }
}

static bool check_span(const extent *has, const char *what, uint32_t first, uint32_t count,
                       uint64_t total) {
    total = GSO_MIN(total, INT32_MAX);
    return gso_fits(first, count, total) ||
           gso_fail(GESSO_ERROR_RANGE,
                    "%u %s from %u lie outside the %" PRIu64 " that the draw of mesh \"%s\" has",
                    count, what, first, total, has->label);
}

/* Only for all of a mesh's own indices is it known exactly which vertices they reach. */
static bool check_base_vertex(const extent *has, const gso_mesh *mesh, bool whole, int32_t base) {
    int64_t least = base;
    int64_t greatest = base;
    if (has->own_indices) {
        bool exact = whole && mesh->exact_bounds;
        least += exact ? mesh->least : mesh->greatest;
        greatest += exact ? mesh->greatest : mesh->least;
    }
    if (has->vertices == NO_LIMIT ||
        ((least >= 0 || !has->own_indices) && greatest < (int64_t)has->vertices)) {
        return true;
    }
    return gso_fail(GESSO_ERROR_RANGE,
                    "with base_vertex %d, indices reach outside the %" PRIu64
                    " vertices that the draw of mesh \"%s\" has",
                    base, has->vertices, has->label);
}

static bool resolve_count(const gesso_draw_desc *desc, uint64_t total, uint32_t *count) {
    if (total == NO_LIMIT && !desc->count.set && !desc->count.value) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "a draw with no vertices or indices needs a count");
    }
    uint64_t rest = desc->first < total ? total - desc->first : 0;
    *count = gso_count_or(desc->count, (uint32_t)GSO_MIN(rest, UINT32_MAX));
    return true;
}

bool gso_plan_draw(const gso_shader *shader, const gesso_draw_desc *desc, gso_source *source,
                   gso_draw_plan *plan) {
    extent has;
    if (!resolve_geometry(shader, &desc->geometry, source, plan, &has)) {
        return false;
    }
    place_mesh(&has, source, plan);
    uint64_t total = source->indices ? has.indices : has.vertices;
    uint32_t instances = gso_count_or(desc->instances, 1);
    uint32_t count = 0;
    if (!resolve_count(desc, total, &count) ||
        !check_span(&has, source->indices ? "indices" : "vertices", desc->first, count, total) ||
        !check_span(&has, "instances", desc->first_instance, instances, has.instances)) {
        return false;
    }
    if (!source->indices) {
        plan->draw.plain = (gesso_draw_command){count, instances, desc->first + plan->arena_vertex,
                                                desc->first_instance};
        return desc->base_vertex == 0 ||
               gso_fail(GESSO_ERROR_ARGUMENT, "base_vertex is %d, but the draw has no indices",
                        desc->base_vertex);
    }
    plan->draw.indexed = (gesso_indexed_draw_command){
        count, instances, (uint32_t)has.first_index + desc->first,
        (int32_t)((uint32_t)desc->base_vertex + plan->arena_vertex), desc->first_instance};
    plan->restarts &= count == total;
    return count == 0 || check_base_vertex(&has, plan->mesh, count == total, desc->base_vertex);
}

bool gso_plan_indirect(const gso_shader *shader, const gesso_geometry *geometry, gso_source *source,
                       gso_draw_plan *plan) {
    extent has;
    if (!resolve_geometry(shader, geometry, source, plan, &has)) {
        return false;
    }
    if (plan->mesh &&
        (plan->mesh->vertices.block || plan->mesh->indices.block || plan->mesh->empty)) {
        return gso_fail(GESSO_ERROR_USAGE,
                        "mesh \"%s\" holds data, but an indirect draw takes only plain buffers",
                        has.label);
    }
    if (source->indices && source->indices->ring) {
        return gso_fail(GESSO_ERROR_USAGE, "an indirect draw cannot take transient indices");
    }
    return has.first_index == 0 ||
           gso_fail(GESSO_ERROR_ARGUMENT, "an indirect draw's indices start at offset 0, not %zu",
                    geometry->indices.offset);
}
