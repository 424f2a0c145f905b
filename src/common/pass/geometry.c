#include "common/pass/geometry.h"

#include "common/base/checks.h"
#include "common/shader/fit.h"

#include <inttypes.h>

#define NO_LIMIT UINT64_MAX

enum { ALL_STREAMS = (1 << GESSO_MAX_VERTEX_STREAMS) - 1 };

const gso_supply gso_no_supply;

/* ---- Looking up handles ---- */

static bool add_part(gso_supply *supply, uint32_t part, gesso_buffer_range range, uint32_t usage,
                     size_t alignment) {
    supply->given |= 1U << part;
    return gso_resolve_range(range, usage, alignment, &supply->parts[part]);
}

static bool request_geometry(const gesso_geometry *geometry, gso_supply *supply,
                             gso_request *request) {
    request->supply = supply;
    request->mesh = geometry->mesh.id ? gso_mesh_of(geometry->mesh) : NULL;
    supply->given = 0;
    supply->index_type = geometry->index_type;
    if (geometry->mesh.id && !request->mesh) {
        return false;
    }
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (geometry->streams[stream].buffer.id &&
            !add_part(supply, stream, geometry->streams[stream], GESSO_BUFFER_VERTEX, 4)) {
            return false;
        }
    }
    return geometry->indices.buffer.id == 0 ||
           (gso_check_enum("index_type", geometry->index_type, GESSO_INDEX_TYPE_COUNT) &&
            add_part(supply, GSO_SUPPLIED_INDICES, geometry->indices, GESSO_BUFFER_INDEX,
                     gso_index_size(geometry->index_type)));
}

bool gso_request_draw(const gesso_draw_desc *desc, gso_supply *supply, gso_request *request) {
    *request = (gso_request){.first = desc->first,
                             .count = desc->count,
                             .base_vertex = desc->base_vertex,
                             .instances = desc->instances,
                             .first_instance = desc->first_instance};
    return request_geometry(&desc->geometry, supply, request);
}

static bool check_plain_geometry(const gso_mesh *mesh, const gso_supply *supply) {
    const gso_buffer_span *indices = &supply->parts[GSO_SUPPLIED_INDICES].span;
    if (mesh && (mesh->vertices.block || mesh->indices.block || mesh->empty)) {
        return gso_fail(GESSO_ERROR_USAGE,
                        "mesh \"%s\" holds data, but an indirect draw takes only plain buffers or "
                        "the meshes of a gesso_mesh_group",
                        gso_label(&mesh->object));
    }
    if (!(supply->given >> GSO_SUPPLIED_INDICES & 1)) {
        return true;
    }
    if (indices->buffer->ring) {
        return gso_fail(GESSO_ERROR_USAGE, "an indirect draw cannot take transient indices");
    }
    return indices->offset == 0 ||
           gso_fail(GESSO_ERROR_ARGUMENT, "an indirect draw's indices start at offset 0, not %zu",
                    indices->offset);
}

static bool add_counter(gso_supply *supply, gesso_buffer_range counter) {
    const gso_buffer_part *part = &supply->parts[GSO_SUPPLIED_COUNTER];
    return add_part(supply, GSO_SUPPLIED_COUNTER, counter, GESSO_BUFFER_INDIRECT, 4) &&
           (part->span.size >= sizeof(uint32_t) ||
            gso_fail(GESSO_ERROR_RANGE, "a counter does not fit in %zu bytes of buffer \"%s\"",
                     part->span.size, gso_label(&part->buffer->object)));
}

bool gso_request_indirect(const gesso_indirect_desc *desc, gso_supply *supply,
                          gso_request *request) {
    *request = (gso_request){.count = desc->count};
    return request_geometry(&desc->geometry, supply, request) &&
           check_plain_geometry(request->mesh, supply) &&
           add_part(supply, GSO_SUPPLIED_COMMANDS, desc->commands, GESSO_BUFFER_INDIRECT, 4) &&
           (desc->counter.buffer.id == 0 || add_counter(supply, desc->counter));
}

/* ---- Finding what there is to draw ---- */

typedef struct extent {
    uint64_t vertices;
    uint64_t instances;
    uint64_t indices;
    size_t first_index; /* in the bound buffer */
    bool own_indices;   /* they are the mesh's */
    const char *label;
} extent;

static bool supply_stream(const gso_supply *supply, uint32_t stream, gso_source *source,
                          extent *has) {
    const gso_layout *layout = source->layout;
    const gso_buffer_span *span = &supply->parts[stream].span;
    bool held = source->streams[stream].buffer != NULL;
    if (held || !layout->strides[stream]) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "the draw supplies stream %u, which mesh \"%s\" %s",
                        stream, has->label, held ? "holds itself" : "has no attribute in");
    }
    source->streams[stream] = (gso_stream_source){span->buffer, span->offset};
    /* The last element needs no padding. */
    uint64_t count =
        (span->size + layout->strides[stream] - layout->extents[stream]) / layout->strides[stream];
    uint64_t *limit = layout->instance_streams >> stream & 1 ? &has->instances : &has->vertices;
    *limit = GSO_MIN(*limit, count);
    return true;
}

/* A stream that the shader does not read still tells how many vertices there are. */
static bool supply_streams(const gso_shader *shader, const gso_supply *supply, gso_source *source,
                           extent *has) {
    GSO_EACH_SLOT (stream, supply->given & ALL_STREAMS) {
        if (!supply_stream(supply, stream, source, has)) {
            return false;
        }
    }
    GSO_EACH_SLOT (stream, gso_streams_read(shader, source->layout) & ~supply->given) {
        if (!source->streams[stream].buffer) {
            return gso_fail(GESSO_ERROR_BINDING,
                            "mesh \"%s\" holds no stream %u, and the draw does not supply it",
                            has->label, stream);
        }
    }
    return true;
}

static void supply_indices(const gso_supply *supply, gso_source *source, extent *has) {
    const gso_buffer_span *span = &supply->parts[GSO_SUPPLIED_INDICES].span;
    uint32_t size = gso_index_size(supply->index_type);
    source->indices = span->buffer;
    source->index_type = supply->index_type;
    has->indices = span->size / size;
    has->first_index = span->offset / size;
    has->own_indices = false;
}

/* Each field is set in place: a copy of the whole would wait for the stores that had made it. */
static void measure_mesh(const gso_mesh *mesh, extent *has) {
    has->vertices = mesh && mesh->vertices.block ? mesh->vertices.count : NO_LIMIT;
    has->instances = NO_LIMIT;
    has->indices = mesh ? mesh->indices.count : 0;
    has->first_index = mesh ? mesh->indices.first : 0;
    has->own_indices = mesh && mesh->source.indices;
    has->label = mesh ? gso_label(&mesh->object) : "none";
}

static bool find_source(const gso_shader *shader, gso_source *source, gso_draw_plan *plan,
                        extent *has) {
    const gso_mesh *mesh = plan->mesh;
    const gso_supply *supply = plan->supply;
    bool supplies_indices = supply->given >> GSO_SUPPLIED_INDICES & 1;
    measure_mesh(mesh, has);
    if (!gso_check_layout_fits(shader, mesh ? mesh->source.layout : &gso_no_layout, mesh)) {
        return false;
    }
    if (mesh && mesh->complete && !supply->given) {
        plan->source = &mesh->source;
        return true;
    }
    if (mesh && mesh->group && (supplies_indices || !gso_is_indirect(supply))) {
        return gso_fail(GESSO_ERROR_USAGE,
                        "mesh \"%s\" is a group, which is for indirect draws with its own indices",
                        has->label);
    }
    *source = mesh ? mesh->source : (gso_source){.layout = &gso_no_layout};
    plan->source = source;
    if (mesh && mesh->empty && !supplies_indices) {
        *has = (extent){.instances = NO_LIMIT, .label = has->label};
        return true;
    }
    if (supplies_indices) {
        supply_indices(supply, source, has);
    }
    return supply_streams(shader, supply, source, has);
}

/*
 * Draws from different parts of one buffer merge if they bind it alike, and tell their parts by the
 * base vertex. That moves every stream, so it serves only where there is one.
 */
static uint32_t rebase_stream(uint32_t stream, gso_source *source) {
    size_t *offset = &source->streams[stream].offset;
    uint32_t stride = source->layout->strides[stream];
    uint32_t base = *offset <= INT32_MAX ? (uint32_t)*offset / stride : 0;
    *offset -= (size_t)base * stride;
    return base;
}

/* Returns the plan's arena_vertex. Beside supplied streams, the mesh's are bound in place. */
static uint32_t place_vertices(const gso_mesh *mesh, uint32_t given, gso_source *source) {
    uint32_t supplied = mesh ? given & mesh->source.layout->vertex_streams : 0;
    if (!supplied) {
        return mesh ? mesh->vertices.first : 0;
    }
    if (!mesh->vertices.block) {
        return supplied & (supplied - 1) ? 0 : rebase_stream(gso_lowest_bit(supplied), source);
    }
    GSO_EACH_SLOT (stream, source->layout->vertex_streams & ~supplied) {
        if (source->streams[stream].buffer) {
            source->streams[stream].offset = gso_arena_offset(&mesh->vertices, stream, 0);
        }
    }
    return 0;
}

/* ---- Checking the draw against that ---- */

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

static bool resolve_count(const gso_request *request, uint64_t total, uint32_t *count) {
    if (total == NO_LIMIT && !request->count.set && !request->count.value) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "a draw with no vertices or indices needs a count");
    }
    uint64_t rest = request->first < total ? total - request->first : 0;
    *count = gso_count_or(request->count, (uint32_t)GSO_MIN(rest, UINT32_MAX));
    return true;
}

static bool plan_range(const gso_request *request, const extent *has, gso_draw_plan *plan) {
    bool indexed = plan->source->indices != NULL;
    uint64_t total = indexed ? has->indices : has->vertices;
    uint32_t instances = gso_count_or(request->instances, 1);
    uint32_t count = 0;
    if (!resolve_count(request, total, &count) ||
        !check_span(has, indexed ? "indices" : "vertices", request->first, count, total) ||
        !check_span(has, "instances", request->first_instance, instances, has->instances)) {
        return false;
    }
    if (!indexed) {
        plan->draw.plain = (gesso_draw_command){
            count, instances, request->first + plan->arena_vertex, request->first_instance};
        return request->base_vertex == 0 ||
               gso_fail(GESSO_ERROR_ARGUMENT, "base_vertex is %d, but the draw has no indices",
                        request->base_vertex);
    }
    plan->draw.indexed = (gesso_indexed_draw_command){
        count, instances, (uint32_t)has->first_index + request->first,
        (int32_t)((uint32_t)request->base_vertex + plan->arena_vertex), request->first_instance};
    plan->restarts = has->own_indices && count == total && gso_has_restarts(plan->mesh);
    return count == 0 || request->indices_checked ||
           check_base_vertex(has, plan->mesh, count == total, request->base_vertex);
}

static bool plan_commands(const gso_request *request, gso_draw_plan *plan) {
    const gso_buffer_part *commands = &request->supply->parts[GSO_SUPPLIED_COMMANDS];
    size_t held = commands->span.size / gso_indirect_stride(plan->source->indices != NULL);
    /* A range that is too short for one command is a mistake, unless it is empty. */
    size_t all = GSO_MAX(held, commands->span.size > 0);
    uint32_t count = gso_count_or(request->count, (uint32_t)all);
    plan->draw.plain = (gesso_draw_command){.count = count, .instances = 1};
    return count <= held ||
           gso_fail(GESSO_ERROR_RANGE, "%u commands do not fit in %zu bytes of buffer \"%s\"",
                    count, commands->span.size, gso_label(&commands->buffer->object));
}

bool gso_plan_draw(const gso_shader *shader, const gso_request *request, gso_source *source,
                   gso_draw_plan *plan) {
    extent has;
    *plan = (gso_draw_plan){.mesh = request->mesh, .supply = request->supply};
    if (!find_source(shader, source, plan, &has)) {
        return false;
    }
    if (gso_is_indirect(request->supply)) {
        return plan_commands(request, plan);
    }
    if (has.vertices > 0) {
        plan->arena_vertex = place_vertices(request->mesh, request->supply->given, source);
    }
    return plan_range(request, &has, plan);
}
