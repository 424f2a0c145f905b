/* A primitive's attributes, brought to one vertex layout. */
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

static bool read_positions(gso_loader *loader, const cgltf_primitive *source,
                           gesso_model_primitive *primitive, gesso_model_vertex *vertices) {
    const cgltf_accessor *accessor = gso_attribute_of(source, cgltf_attribute_type_position, 0);
    if (!gso_check_accessor(loader, accessor, "POSITION", 3, 3) ||
        !gso_read_floats(loader, accessor, vertices->position, sizeof *vertices)) {
        return false;
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        gso_box_add_point(&primitive->bounds, vertices[i].position);
    }
    return true;
}

/* The tangents have not been read yet, and lend their place to the colours as floats. */
static bool read_colors(gso_loader *loader, const cgltf_accessor *given,
                        gesso_model_vertex *vertices, uint32_t count) {
    cgltf_accessor accessor = *given;
    if (!accessor.normalized && accessor.component_type != cgltf_component_type_r_32f &&
        !GSO_REPAIR(loader, "COLOR_0 has integers that are not marked as normalized, but are read "
                            "as if they were")) {
        return false;
    }
    accessor.normalized = true;
    size_t channels = accessor.type == cgltf_type_vec4 ? 4 : 3;
    gso_attribute colors = {&accessor, "COLOR_0", channels, vertices->tangent, sizeof *vertices};
    if (!gso_read_attribute(loader, colors, count)) {
        return false;
    }
    for (gesso_model_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        for (size_t i = 0; i < channels; i++) {
            float value = fminf(fmaxf(vertex->tangent[i], 0), 1);
            vertex->color[i] = (uint16_t)(value * UINT16_MAX + 0.5F);
            vertex->tangent[i] = 0;
        }
    }
    return true;
}

/* A tangent of zero takes its direction from the other corners of each triangle. */
static bool read_tangents(gso_loader *loader, const cgltf_accessor *accessor,
                          gesso_model_primitive *primitive, gesso_model_vertex *vertices) {
    uint32_t count = primitive->vertex_count;
    if (accessor->type != cgltf_type_vec4 || accessor->count != count) {
        return GSO_REPAIR(loader, "TANGENT does not have four numbers for each vertex, so tangents "
                                  "follow the texture coordinates");
    }
    gso_attribute tangents = {accessor, "TANGENT", 4, vertices->tangent, sizeof *vertices};
    if (!gso_read_attribute(loader, tangents, count)) {
        return false;
    }
    uint32_t zeros = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *tangent = vertices[i].tangent;
        zeros += tangent[0] == 0 && tangent[1] == 0 && tangent[2] == 0;
    }
    primitive->has_tangents = zeros < count;
    return zeros == 0 ||
           GSO_REPAIR(loader, "%u of its %u tangents have no direction, so they follow %s", zeros,
                      count, zeros < count ? "their neighbours" : "the texture coordinates");
}

static bool is_mapped_by(const gesso_model_material *material, uint32_t uv) {
    for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
        if (material->maps[kind].image != GESSO_MODEL_NONE && material->maps[kind].uv == uv) {
            return true;
        }
    }
    return false;
}

static bool read_coordinates(gso_loader *loader, const cgltf_primitive *source,
                             const gesso_model_primitive *primitive, gesso_model_vertex *vertices,
                             uint32_t uv) {
    const gesso_model_material *material = &loader->data->materials[primitive->material];
    uint32_t set = material->uv_sets[uv];
    const cgltf_accessor *accessor = gso_attribute_of(source, cgltf_attribute_type_texcoord, set);
    if (!accessor && is_mapped_by(material, uv)) {
        return GSO_REPAIR(
            loader, "it lacks the TEXCOORD_%u that its material reads, so zeros are used", set);
    }
    gso_attribute coordinates = {accessor, "TEXCOORD", 2, vertices->uv[uv], sizeof *vertices};
    return gso_read_attribute(loader, coordinates, primitive->vertex_count);
}

bool gso_read_vertices(gso_loader *loader, const cgltf_primitive *source,
                       gesso_model_primitive *primitive, gesso_model_vertex *vertices) {
    const cgltf_accessor *colors = gso_attribute_of(source, cgltf_attribute_type_color, 0);
    const cgltf_accessor *tangents = gso_attribute_of(source, cgltf_attribute_type_tangent, 0);
    gso_attribute normals = {gso_attribute_of(source, cgltf_attribute_type_normal, 0), "NORMAL", 3,
                             vertices->normal, sizeof *vertices};
    primitive->has_normals = normals.accessor != NULL;
    uint32_t count = primitive->vertex_count;
    return read_positions(loader, source, primitive, vertices) &&
           gso_read_attribute(loader, normals, count) &&
           (!colors || read_colors(loader, colors, vertices, count)) &&
           (!tangents || !normals.accessor ||
            read_tangents(loader, tangents, primitive, vertices)) &&
           read_coordinates(loader, source, primitive, vertices, 0) &&
           read_coordinates(loader, source, primitive, vertices, 1);
}
