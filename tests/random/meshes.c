/* Steps on meshes. */
#include "steps.h"

#include <string.h>

enum {
    FEW = 24,
    UNMERGED = 1024,       /* software devices merge no draw of this many */
    ARENA_FILLING = 40000, /* vertices or indices, too many to draw */
    MOST_WRITTEN = 8
};

gesso_vertex_layout vertex_layout_of(layout of) {
    const layout_shape *shape = &layout_shapes[of];
    return (gesso_vertex_layout){
        .attributes = {{GESSO_VERTEX_UINT, 0, 0},
                       {GESSO_VERTEX_UINT, shape->second_offset, shape->second_stream}},
        .streams = {{shape->strides[0], false}, {shape->strides[1], of == INSTANCED}},
    };
}

static uint32_t some_count(bool can_be_many) {
    uint32_t few = between(1, one_in(2) ? 4 : FEW);
    if (!can_be_many || !one_in(12)) {
        return few;
    }
    return few + (one_in(2) ? UNMERGED : ARENA_FILLING);
}

static gesso_bytes random_vertices(const mesh_model *mesh, uint32_t stream, uint32_t count) {
    size_t size = (size_t)count * layout_shapes[mesh->layout].strides[stream];
    uint8_t *bytes = allocate(size);
    fill_with_words(bytes, size, UINT32_MAX);
    return (gesso_bytes){bytes, size};
}

static gesso_bytes random_indices(const mesh_model *mesh, uint32_t count) {
    size_t size = (size_t)count * mesh->index_size;
    uint8_t *bytes = allocate(size);
    for (size_t offset = 0; offset < size; offset += mesh->index_size) {
        uint32_t index = between(mesh->least_index, mesh->greatest_index);
        memcpy(bytes + offset, &index, mesh->index_size);
    }
    return (gesso_bytes){bytes, size};
}

static layout layout_for(uint32_t traits) {
    layout chosen = device.layouts[below(COUNT_OF(device.layouts))];
    bool unfit =
        (traits & DRAWN_WHOLE && chosen == INSTANCED) || (traits & NO_DATA && chosen == WIDE);
    return unfit ? device.layouts[chosen == device.layouts[0]] : chosen;
}

/* Returns the mesh's traits. One that holds no vertices is given `vertex_count` by each draw. */
static uint32_t plan_mesh(uint32_t traits, mesh_model *mesh, bool held[STREAMS]) {
    mesh->layout = layout_for(traits);
    bool empty = traits & NO_DATA;
    bool holds_all = traits & (DRAWN_WHOLE | HAS_VERTICES) || mesh->layout == WIDE || !one_in(4);
    held[0] = !empty && (holds_all || one_in(2));
    held[1] = !empty && mesh->layout == SPLIT && (holds_all || one_in(2));
    bool complete = !empty && holds_all && mesh->layout != INSTANCED;
    bool indexed = traits & HAS_INDICES || (!empty && !one_in(3));
    mesh->vertex_count = empty ? FEW : some_count(complete && mesh->layout != WIDE);
    mesh->index_count = indexed ? some_count(true) : 0;
    mesh->index_size = one_in(3) ? 4 : 2;
    uint32_t *drawn = indexed ? &mesh->index_count : &mesh->vertex_count;
    if (traits & DRAWN_WHOLE && *drawn > ARENA_FILLING) {
        *drawn = FEW;
    }
    mesh->least_index = one_in(3) ? below(mesh->vertex_count) : 0;
    mesh->greatest_index = between(mesh->least_index, mesh->vertex_count - 1);
    return (held[0] || held[1] ? HAS_VERTICES : 0U) | (indexed ? HAS_INDICES : 0U) |
           (complete && *drawn < ARENA_FILLING ? DRAWN_WHOLE : 0U) | (traits & NO_DATA);
}

static uint8_t *keep(gesso_bytes data) {
    return data.size ? memcpy(allocate(data.size), data.data, data.size) : NULL;
}

static object *new_mesh(uint32_t traits) {
    mesh_model mesh = {0};
    bool held[STREAMS];
    object *made = add_object(MESH, plan_mesh(traits, &mesh, held));
    gesso_mesh_desc desc = {
        .layout = vertex_layout_of(mesh.layout),
        .index_type = mesh.index_size == 4 ? GESSO_INDEX_UINT32 : GESSO_INDEX_UINT16,
        .label = made->name,
    };
    desc.vertices = random_vertices(&mesh, 0, held[0] ? mesh.vertex_count : 0);
    desc.more_vertices[0] = random_vertices(&mesh, 1, held[1] ? mesh.vertex_count : 0);
    desc.indices = random_indices(&mesh, mesh.index_count);
    mesh.streams[0] = keep(desc.vertices);
    mesh.streams[1] = keep(desc.more_vertices[0]);
    mesh.indices = keep(desc.indices);
    made->mesh = mesh;
    say("%s = gesso_mesh_create(%s, %u and %u vertices, %u indices of %u bytes)", made->name,
        layout_shapes[mesh.layout].name, held[0] * mesh.vertex_count, held[1] * mesh.vertex_count,
        mesh.index_count, mesh.index_size);
    set_id(made, gesso_mesh_create(&desc).id);
    return made;
}

object *some_mesh(uint32_t traits) {
    object *found = pick(MESH, traits);
    return found ? found : new_mesh(traits);
}

void create_mesh(void) {
    new_mesh(0);
}

static uint32_t count_to_write(uint32_t first, uint32_t total) {
    uint32_t rest = total - first;
    return one_in(2) || rest < MOST_WRITTEN ? rest : between(1, MOST_WRITTEN);
}

/* Often the one that was drawn last, whose draw may have joined a run with few checks. */
static object *mesh_to_write(uint32_t traits) {
    object *last = model.last_mesh;
    bool again = one_in(2) && last && last->live && has(last, traits | WRITABLE);
    return to_write(again ? last : some_mesh(traits | WRITABLE));
}

void write_vertices(void) {
    perhaps_end_parts();
    object *target = mesh_to_write(HAS_VERTICES);
    mesh_model *mesh = &target->mesh;
    uint32_t stream = below(STREAMS);
    stream = mesh->streams[stream] ? stream : !stream;
    uint32_t first = one_in(2) ? 0 : below(mesh->vertex_count);
    uint32_t count = count_to_write(first, mesh->vertex_count);
    gesso_bytes data = random_vertices(mesh, stream, count);
    say("gesso_mesh_write_vertices(%s, %u, %u, %u vertices)", target->name, stream, first, count);
    succeeded(gesso_mesh_write_vertices(HANDLE(mesh, target), stream, first, data));
    catch_up();
    memcpy(mesh->streams[stream] + first * (data.size / count), data.data, data.size);
}

void write_indices(void) {
    perhaps_end_parts();
    object *target = mesh_to_write(HAS_INDICES);
    mesh_model *mesh = &target->mesh;
    uint32_t first = one_in(2) ? 0 : below(mesh->index_count);
    uint32_t count = count_to_write(first, mesh->index_count);
    gesso_bytes data = random_indices(mesh, count);
    say("gesso_mesh_write_indices(%s, %u, %u indices)", target->name, first, count);
    succeeded(gesso_mesh_write_indices(HANDLE(mesh, target), first, data));
    catch_up();
    memcpy(mesh->indices + (size_t)first * mesh->index_size, data.data, data.size);
}
