/* KHR_draco_mesh_compression. A primitive is given accessors of its own for what is decoded. */
#include "asset/model/draco_decoder.h"
#include "asset/model/loader.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"

/* About what the decoder holds while it works. */
enum { BYTES_FOR_A_TRIANGLE = 64, BYTES_FOR_A_VERTEX = 32 };

typedef struct decoded {
    cgltf_accessor accessor;
    cgltf_buffer_view view;
    uint32_t values[];
} decoded;

bool gso_reads_draco(void) {
    return true;
}

/* It stands in for `original`, which can be NULL, and which other primitives may share. */
static decoded *add_accessor(gso_loader *loader, const cgltf_accessor *original, cgltf_type type,
                             cgltf_component_type component, size_t count) {
    size_t stride = cgltf_calc_size(type, component);
    decoded *made = gso_scratch_array(loader, sizeof *made + (uint64_t)count * stride, 1);
    if (!made) {
        return NULL;
    }
    made->view = (cgltf_buffer_view){.data = made->values, .size = count * stride};
    made->accessor = (cgltf_accessor){
        .type = type,
        .component_type = component,
        .normalized = original && original->normalized,
        .count = count,
        .stride = stride,
        .buffer_view = &made->view,
    };
    GSO_ACCESSOR_NUMBER(&made->accessor) = original ? GSO_ACCESSOR_NUMBER(original) : 0;
    bool fine = !original || original->count == count ||
                gso_warn(loader, GESSO_WARNING_REPAIRED, EXTENSION,
                         "accessor %u has a count of %u, but the %u elements that Draco gives are "
                         "used",
                         gso_accessor_number(original), (uint32_t)original->count, (uint32_t)count);
    return fine ? made : NULL;
}

static cgltf_component_type component_of(gso_draco_layout layout) {
    switch (layout.component_bytes) {
    case 1:
        return layout.is_signed ? cgltf_component_type_r_8 : cgltf_component_type_r_8u;
    case 2:
        return layout.is_signed ? cgltf_component_type_r_16 : cgltf_component_type_r_16u;
    case 4:
        return layout.is_float ? cgltf_component_type_r_32f : cgltf_component_type_r_32u;
    default:
        return cgltf_component_type_invalid;
    }
}

static bool take_attribute(gso_loader *loader, const gso_draco_mesh *mesh, uint32_t vertices,
                           uint32_t number, cgltf_attribute *attribute) {
    static const cgltf_type TYPES[] = {cgltf_type_scalar, cgltf_type_vec2, cgltf_type_vec3,
                                       cgltf_type_vec4};
    gso_draco_layout layout;
    if (!gso_draco_describe(mesh, number, &layout) || layout.components - 1 >= 4 ||
        component_of(layout) == cgltf_component_type_invalid) {
        return GSO_REFUSE(loader, "its Draco data has no attribute %u that can serve as %.40s",
                          number, attribute->name);
    }
    decoded *made = add_accessor(loader, attribute->data, TYPES[layout.components - 1],
                                 component_of(layout), vertices);
    if (!made) {
        return false;
    }
    attribute->data = &made->accessor;
    return gso_draco_copy_values(mesh, number, made->values) ||
           GSO_REFUSE(loader, "its Draco data is damaged");
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const cgltf_attribute *)left)->name, ((const cgltf_attribute *)right)->name);
}

static bool take_mesh(gso_loader *loader, const gso_draco_mesh *mesh, gso_draco_counts counts,
                      cgltf_primitive *primitive) {
    /* Draco gives a list, even where the mode is a strip. */
    bool listed = primitive->type == cgltf_primitive_type_triangles;
    decoded *indices = add_accessor(loader, listed ? primitive->indices : NULL, cgltf_type_scalar,
                                    cgltf_component_type_r_32u, (size_t)counts.triangles * 3);
    if (!indices) {
        return false;
    }
    gso_draco_copy_indices(mesh, indices->values);
    primitive->indices = &indices->accessor;
    primitive->type = cgltf_primitive_type_triangles;

    const cgltf_draco_mesh_compression *packed = &primitive->draco_mesh_compression;
    if (packed->attributes_count == 0) {
        return GSO_REFUSE(loader, "its " EXTENSION " names no attribute");
    }
    qsort(packed->attributes, packed->attributes_count, sizeof *packed->attributes, by_name);
    bool fine = true;
    for (size_t i = 0; fine && i < primitive->attributes_count; i++) {
        cgltf_attribute *attribute = &primitive->attributes[i];
        const cgltf_attribute *found = bsearch(attribute, packed->attributes,
                                               packed->attributes_count, sizeof *found, by_name);
        if (found && attribute->type != cgltf_attribute_type_custom) {
            fine = take_attribute(loader, mesh, counts.vertices, gso_accessor_number(found->data),
                                  attribute);
        }
    }
    return fine;
}

/* A few bytes can claim any size, so the decoder's own memory must fit the limit beforehand. */
static bool check_claim(gso_loader *loader, gesso_bytes bytes) {
    gso_draco_counts claimed;
    if (!gso_draco_peek(bytes, &claimed)) {
        return GSO_REFUSE(loader, "its Draco data is not a mesh of version 2.2, as glTF needs");
    }
    if (claimed.vertices > GESSO_MAX_MODEL_ELEMENTS ||
        claimed.triangles > GESSO_MAX_MODEL_ELEMENTS / 3) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT,
                             "its Draco data has more than %d vertices or indices",
                             GESSO_MAX_MODEL_ELEMENTS);
    }
    uint64_t working = (uint64_t)claimed.triangles * BYTES_FOR_A_TRIANGLE +
                       (uint64_t)claimed.vertices * BYTES_FOR_A_VERTEX;
    /* Any number of primitives can share a view, and each decodes it, so each counts it. */
    if (!gso_loader_reserve(loader, bytes.size + working)) {
        return false;
    }
    atomic_fetch_add(&loader->memory_left, (size_t)working);
    return true;
}

bool gso_decode_draco(gso_loader *loader, cgltf_primitive *primitive) {
    if (primitive->type != cgltf_primitive_type_triangles &&
        primitive->type != cgltf_primitive_type_triangle_strip) {
        return GSO_REFUSE(loader, "it has " EXTENSION ", which is only for triangles");
    }
    gesso_bytes bytes = gso_view_bytes(primitive->draco_mesh_compression.buffer_view);
    if (!check_claim(loader, bytes)) {
        return false;
    }
    gso_draco_mesh *mesh;
    gso_draco_counts counts;
    uint64_t left = atomic_load(&loader->memory_left);
    gesso_error_code code = gso_draco_open(bytes, &left, &mesh, &counts);
    atomic_store(&loader->memory_left, (size_t)left);
    if (code == GESSO_ERROR_LIMIT) {
        gso_loader_report_limit(loader);
        return false;
    }
    if (code != GESSO_OK) {
        return GSO_REFUSE_AS(loader, code, "%s",
                             code == GESSO_ERROR_FILE ? "its Draco data is damaged"
                                                      : "out of memory");
    }
    bool taken = take_mesh(loader, mesh, counts, primitive);
    gso_draco_close(mesh);
    return taken;
}
