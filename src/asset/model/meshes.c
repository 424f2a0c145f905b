/* Primitives, brought to lists with one index type. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

#include <string.h>

/* How many indices a list needs. A triangle or a line that is left unfinished is dropped. */
static uint32_t list_length(cgltf_primitive_type mode, uint32_t count) {
    switch (mode) {
    case cgltf_primitive_type_lines:
        return count / 2 * 2;
    case cgltf_primitive_type_line_loop:
        return count > 1 ? count * 2 : 0;
    case cgltf_primitive_type_line_strip:
        return count > 1 ? (count - 1) * 2 : 0;
    case cgltf_primitive_type_triangles:
        return count / 3 * 3;
    case cgltf_primitive_type_triangle_strip:
    case cgltf_primitive_type_triangle_fan:
        return count > 2 ? (count - 2) * 3 : 0;
    default:
        return count;
    }
}

/* Which of the file's `count` elements a place in the list takes. */
static uint32_t element_for(cgltf_primitive_type mode, uint32_t place, uint32_t count) {
    uint32_t triangle = place / 3;
    uint32_t corner = place % 3;
    switch (mode) {
    case cgltf_primitive_type_line_loop:
    case cgltf_primitive_type_line_strip:
        return (place + 1) / 2 % count;
    case cgltf_primitive_type_triangle_strip:
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    case cgltf_primitive_type_triangle_fan:
        return corner == 2 ? 0 : triangle + 1 + corner;
    default:
        return place;
    }
}

static const uint32_t *read_stored_indices(gso_loader *loader, const cgltf_accessor *accessor,
                                           uint32_t vertex_count) {
    if (accessor->type != cgltf_type_scalar || !gso_is_index_type(accessor->component_type)) {
        gso_loader_report(loader, GESSO_ERROR_FILE, "its indices are not unsigned scalars");
        return NULL;
    }
    uint32_t *stored = gso_scratch_array(loader, accessor->count, sizeof *stored);
    if (!stored || !gso_read_indices(loader, accessor, stored)) {
        return NULL;
    }
    for (size_t i = 0; i < accessor->count; i++) {
        if (stored[i] >= vertex_count) {
            gso_loader_report(loader, GESSO_ERROR_FILE, "it has the index %u, but %u vertices",
                              stored[i], vertex_count);
            return NULL;
        }
    }
    return stored;
}

static bool read_indices(gso_loader *loader, const cgltf_primitive *source,
                         gesso_model_primitive *primitive) {
    const uint32_t *stored = NULL;
    uint32_t count = primitive->vertex_count;
    if (source->indices) {
        stored = read_stored_indices(loader, source->indices, primitive->vertex_count);
        count = (uint32_t)source->indices->count;
        if (!stored) {
            return false;
        }
    }
    primitive->index_count = list_length(source->type, count);
    bool spare = primitive->index_count == 0 || primitive->index_count < count;
    if (spare && !GSO_REPAIR(loader,
                             "its %u indices do not make whole lines or triangles, so "
                             "those left over are not drawn",
                             count)) {
        return false;
    }
    uint32_t *indices = gso_bulk_array(loader, primitive->index_count, sizeof *indices);
    for (uint32_t i = 0; indices && i < primitive->index_count; i++) {
        uint32_t element = element_for(source->type, i, count);
        indices[i] = stored ? stored[element] : element;
    }
    primitive->indices = indices;
    return indices != NULL;
}

static gesso_topology topology_of(cgltf_primitive_type mode) {
    if (mode == cgltf_primitive_type_points) {
        return GESSO_POINTS;
    }
    return mode >= cgltf_primitive_type_triangles ? GESSO_TRIANGLES : GESSO_LINES;
}

static uint32_t vertex_count_of(const cgltf_primitive *source) {
    const cgltf_accessor *positions = gso_attribute_of(source, cgltf_attribute_type_position, 0);
    return positions ? (uint32_t)positions->count : 0;
}

/* Its rows go after those that the model has so far. */
static bool read_primitive(gso_loader *loader, const cgltf_primitive *source,
                           gesso_model_primitive *primitive, float (*rows)[4]) {
    gesso_model_data *data = loader->data;
    if (source->type == cgltf_primitive_type_invalid) {
        return GSO_REFUSE(loader, "its mode is not one of glTF's");
    }
    *primitive = (gesso_model_primitive){
        .topology = topology_of(source->type),
        .material = source->material ? (uint32_t)(source->material - loader->gltf->materials)
                                     : data->material_count - 1,
        .vertex_count = vertex_count_of(source),
        .bounds = gso_empty_box,
    };
    if (primitive->vertex_count == 0) {
        return GSO_REPAIR(loader, "it has no positions, and draws nothing");
    }
    gesso_model_vertex *vertices =
        gso_bulk_array(loader, primitive->vertex_count, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    primitive->vertices = vertices;
    uint32_t rows_each = (uint32_t)gso_measure_deformation(source, primitive);
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        vertices[i].first_row = data->row_count;
        memset(vertices[i].color, UINT8_MAX, sizeof vertices[i].color);
        data->row_count += rows_each;
    }
    return gso_read_variant_materials(loader, source, primitive) &&
           gso_read_vertices(loader, source, primitive, vertices) &&
           read_indices(loader, source, primitive) &&
           gso_read_deformation(loader, source, primitive, rows + vertices->first_row);
}

/* Exporters leave the morph targets out of a primitive that none of them moves. */
static bool count_targets(gso_loader *loader, const cgltf_mesh *mesh, uint32_t *count) {
    bool some_lack = false;
    for (size_t i = 0; i < mesh->primitives_count; i++) {
        uint32_t own = (uint32_t)mesh->primitives[i].targets_count;
        if (own > 0 && *count > 0 && own != *count) {
            return GSO_REFUSE(loader, "its primitives differ in their number of morph targets");
        }
        *count = own > 0 ? own : *count;
        some_lack |= own == 0;
    }
    return !some_lack || *count == 0 ||
           GSO_REPAIR(loader,
                      "only some of its primitives have morph targets; the rest stay still");
}

/* Decodes a mesh if it is compressed, and adds up the rows that it needs. */
static bool prepare_mesh(gso_loader *loader, uint32_t index, uint64_t *rows) {
    const cgltf_mesh *mesh = &loader->gltf->meshes[index];
    gso_loader_at(loader, "mesh %u", index);
    if (mesh->primitives_count == 0) {
        return GSO_REPAIR(loader, "it has no primitives, and draws nothing");
    }
    bool fine = count_targets(loader, mesh, &loader->target_counts[index]);
    for (uint32_t i = 0; fine && i < mesh->primitives_count; i++) {
        cgltf_primitive *source = &mesh->primitives[i];
        if (source->has_draco_mesh_compression) {
            gso_loader_at(loader, "mesh %u, primitive %u", index, i);
            fine = gso_decode_draco(loader, source);
        }
        *rows +=
            vertex_count_of(source) * gso_measure_deformation(source, &(gesso_model_primitive){0});
        if (fine && *rows > INT32_MAX) {
            return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT,
                                 "skins and morph targets pass the limit of %d rows", INT32_MAX);
        }
    }
    return fine;
}

static bool count_primitives_and_rows(gso_loader *loader, uint32_t *primitives, uint64_t *rows) {
    const cgltf_data *gltf = loader->gltf;
    loader->target_counts = gso_scratch_array(loader, gltf->meshes_count, sizeof(uint32_t));
    bool fine = loader->target_counts != NULL;
    for (uint32_t i = 0; fine && i < gltf->meshes_count; i++) {
        fine = prepare_mesh(loader, i, rows);
        *primitives += (uint32_t)gltf->meshes[i].primitives_count;
    }
    loader->place[0] = '\0';
    return fine;
}

bool gso_read_meshes(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    gesso_model_data *data = loader->data;
    uint32_t total = 0;
    uint64_t row_count = 0;
    if (!count_primitives_and_rows(loader, &total, &row_count)) {
        return false;
    }
    float(*rows)[4] = gso_bulk_array(loader, row_count, sizeof *rows);
    gesso_model_mesh *meshes =
        rows ? gso_kept_array(loader, gltf->meshes_count, sizeof *meshes) : NULL;
    gesso_model_primitive *primitives =
        meshes ? gso_kept_array(loader, total, sizeof *primitives) : NULL;
    if (!primitives) {
        return false;
    }
    data->rows = (const float(*)[4])rows;
    data->meshes = meshes;
    data->mesh_count = (uint32_t)gltf->meshes_count;
    data->primitives = loader->store->primitives = primitives;
    for (uint32_t i = 0; i < data->mesh_count; i++) {
        const cgltf_mesh *mesh = &gltf->meshes[i];
        meshes[i] = (gesso_model_mesh){data->primitive_count, (uint32_t)mesh->primitives_count};
        for (uint32_t j = 0; j < mesh->primitives_count; j++) {
            gso_loader_at(loader, "mesh %u, primitive %u", i, j);
            if (!read_primitive(loader, &mesh->primitives[j], &primitives[data->primitive_count++],
                                rows)) {
                return false;
            }
        }
    }
    return true;
}
