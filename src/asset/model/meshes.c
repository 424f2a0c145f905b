/* Primitives, brought to one vertex layout and one index type. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

#include <math.h>

const cgltf_accessor *gso_find_attribute(const cgltf_attribute *attributes, size_t count,
                                         cgltf_attribute_type type, uint32_t set) {
    for (size_t i = 0; i < count; i++) {
        if (attributes[i].type == type && (uint32_t)attributes[i].index == set) {
            return attributes[i].data;
        }
    }
    return NULL;
}

static const cgltf_accessor *attribute_of(const cgltf_primitive *source, cgltf_attribute_type type,
                                          uint32_t set) {
    return gso_find_attribute(source->attributes, source->attributes_count, type, set);
}

bool gso_read_attribute(gso_loader *loader, const cgltf_accessor *accessor, const char *role,
                        size_t least, size_t most, uint32_t vertex_count, void *output,
                        size_t stride) {
    if (!accessor) {
        return true;
    }
    if (accessor->count != vertex_count) {
        return GSO_REFUSE(loader, "%s has %u elements, but POSITION has %u", role,
                          (uint32_t)accessor->count, vertex_count);
    }
    return gso_check_accessor(loader, accessor, role, least, most) &&
           gso_read_floats(loader, accessor, output, stride);
}

/* The tangents have not been read yet, and lend their place to the colours as floats. */
static bool read_colors(gso_loader *loader, const cgltf_accessor *accessor,
                        gesso_model_vertex *vertices, uint32_t count) {
    if (!gso_read_attribute(loader, accessor, "COLOR_0", 3, 4, count, vertices->tangent,
                            sizeof *vertices)) {
        return false;
    }
    size_t channels = accessor ? cgltf_num_components(accessor->type) : 0;
    for (gesso_model_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        for (size_t i = 0; i < 4; i++) {
            float value = i < channels ? fminf(fmaxf(vertex->tangent[i], 0), 1) : 1;
            vertex->color[i] = (uint16_t)(value * UINT16_MAX + 0.5F);
            vertex->tangent[i] = 0;
        }
    }
    return true;
}

static bool read_vertices(gso_loader *loader, const cgltf_primitive *source,
                          gesso_model_primitive *primitive, gesso_model_vertex *vertices) {
    const uint32_t *sets = loader->data->materials[primitive->material].uv_sets;
    const cgltf_accessor *normals = attribute_of(source, cgltf_attribute_type_normal, 0);
    const cgltf_accessor *tangents = attribute_of(source, cgltf_attribute_type_tangent, 0);
    const struct {
        const cgltf_accessor *accessor;
        const char *role;
        size_t components;
        float *output;
    } attributes[] = {
        {attribute_of(source, cgltf_attribute_type_position, 0), "POSITION", 3, vertices->position},
        {normals, "NORMAL", 3, vertices->normal},
        {normals ? tangents : NULL, "TANGENT", 4, vertices->tangent},
        {attribute_of(source, cgltf_attribute_type_texcoord, sets[0]), "TEXCOORD", 2,
         vertices->uv[0]},
        {attribute_of(source, cgltf_attribute_type_texcoord, sets[1]), "TEXCOORD", 2,
         vertices->uv[1]},
    };
    primitive->has_normals = normals != NULL;
    primitive->has_tangents = normals && tangents;

    uint32_t count = primitive->vertex_count;
    bool fine =
        read_colors(loader, attribute_of(source, cgltf_attribute_type_color, 0), vertices, count);
    for (size_t i = 0; fine && i < sizeof attributes / sizeof attributes[0]; i++) {
        size_t components = attributes[i].components;
        fine = gso_read_attribute(loader, attributes[i].accessor, attributes[i].role, components,
                                  components, count, attributes[i].output, sizeof *vertices);
    }
    for (uint32_t i = 0; fine && i < count; i++) {
        gso_box_add_point(&primitive->bounds, vertices[i].position);
    }
    return fine;
}

/* How many indices a list needs. A triangle or a line that is left unfinished is dropped. */
static uint32_t list_length(cgltf_primitive_type mode, uint32_t count) {
    switch (mode) {
    case cgltf_primitive_type_lines:
        return count / 2 * 2;
    case cgltf_primitive_type_line_loop:
        return count > 1 ? count * 2 : 0;
    case cgltf_primitive_type_line_strip:
        return (count - 1) * 2;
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
    const cgltf_accessor *positions = attribute_of(source, cgltf_attribute_type_position, 0);
    return positions ? (uint32_t)positions->count : 0;
}

/* Adds its rows after the `row_count` that the model has so far. */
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
        return true; /* glTF asks for one without positions to be skipped */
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
        data->row_count += rows_each;
    }
    return gso_read_variant_materials(loader, source, primitive) &&
           read_vertices(loader, source, primitive, vertices) &&
           read_indices(loader, source, primitive) &&
           gso_read_deformation(loader, source, primitive, rows + vertices->first_row);
}

static bool count_primitives_and_rows(gso_loader *loader, uint32_t *primitives, uint64_t *rows) {
    for (uint32_t i = 0; i < loader->gltf->meshes_count; i++) {
        const cgltf_mesh *mesh = &loader->gltf->meshes[i];
        for (size_t j = 0; j < mesh->primitives_count; j++) {
            const cgltf_primitive *source = &mesh->primitives[j];
            if (source->targets_count != mesh->primitives->targets_count) {
                return GSO_REFUSE(loader,
                                  "mesh %u: its primitives differ in their number of "
                                  "morph targets",
                                  i);
            }
            *rows += vertex_count_of(source) *
                     gso_measure_deformation(source, &(gesso_model_primitive){0});
            if (*rows > INT32_MAX) {
                return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT,
                                     "its skins and morph targets pass the limit of %d rows",
                                     INT32_MAX);
            }
        }
        *primitives += (uint32_t)mesh->primitives_count;
    }
    return true;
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
