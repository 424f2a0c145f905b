/*
 * The numbers in buffer views. cgltf's own readers expect aligned data, and do not clamp
 * signed normalised values.
 */
#include "asset/model/loader.h"

#include <math.h>
#include <string.h>

enum { MAX_STRIDE = 252 };

typedef unsigned long long wide;

static bool check_span(gso_loader *loader, uint64_t end, const cgltf_buffer_view *view) {
    return end <= view->size ||
           GSO_REFUSE(loader, "it reads up to byte %llu of a buffer view of %llu bytes", (wide)end,
                      (wide)view->size);
}

bool gso_is_index_type(cgltf_component_type type) {
    return type == cgltf_component_type_r_8u || type == cgltf_component_type_r_16u ||
           type == cgltf_component_type_r_32u;
}

static const uint8_t *bytes_at(const cgltf_buffer_view *view, size_t offset) {
    return (const uint8_t *)view->data + offset;
}

static uint32_t read_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = bytes[0];
    value |= size > 1 ? (uint32_t)bytes[1] << 8 : 0;
    return size > 2 ? value | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : value;
}

static uint32_t sparse_index(const cgltf_accessor_sparse *sparse, size_t entry) {
    size_t size = cgltf_component_size(sparse->indices_component_type);
    return read_unsigned(
        bytes_at(sparse->indices_buffer_view, sparse->indices_byte_offset + entry * size), size);
}

static bool check_sparse(gso_loader *loader, const cgltf_accessor *accessor, uint64_t element) {
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    if (!gso_is_index_type(sparse->indices_component_type)) {
        return GSO_REFUSE(loader, "its sparse indices are not of an unsigned type");
    }
    if (sparse->count > accessor->count) {
        return GSO_REFUSE(loader, "it has %u sparse entries, but %u elements",
                          (uint32_t)sparse->count, (uint32_t)accessor->count);
    }
    uint64_t index_size = cgltf_component_size(sparse->indices_component_type);
    return check_span(loader, sparse->indices_byte_offset + sparse->count * index_size,
                      sparse->indices_buffer_view) &&
           check_span(loader, sparse->values_byte_offset + sparse->count * element,
                      sparse->values_buffer_view);
}

/* This waits for a read, whose memory bounds its time: any number of accessors can share a view. */
static bool check_sparse_indices(gso_loader *loader, const cgltf_accessor *accessor) {
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    for (size_t i = 0; accessor->is_sparse && i < sparse->count; i++) {
        if (sparse_index(sparse, i) >= accessor->count) {
            return GSO_REFUSE(loader, "accessor %u has the sparse index %u, but %u elements",
                              gso_accessor_number(accessor), sparse_index(sparse, i),
                              (uint32_t)accessor->count);
        }
    }
    return true;
}

static bool check_layout(gso_loader *loader, const cgltf_accessor *accessor) {
    if (accessor->type == cgltf_type_invalid ||
        accessor->component_type == cgltf_component_type_invalid) {
        return GSO_REFUSE(loader, "its type or componentType is not one of glTF's");
    }
    if (accessor->count > GESSO_MAX_MODEL_ELEMENTS) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT, "its count is %u; the limit is %d",
                             (uint32_t)accessor->count, GESSO_MAX_MODEL_ELEMENTS);
    }
    uint64_t element = cgltf_calc_size(accessor->type, accessor->component_type);
    if (accessor->buffer_view && accessor->count > 0) {
        if (accessor->stride < element || accessor->stride > MAX_STRIDE) {
            return GSO_REFUSE(loader, "its byteStride is %u; it must be %u to %d",
                              (uint32_t)accessor->stride, (uint32_t)element, MAX_STRIDE);
        }
        uint64_t last = accessor->offset + (uint64_t)accessor->stride * (accessor->count - 1);
        if (!check_span(loader, last + element, accessor->buffer_view)) {
            return false;
        }
    }
    return !accessor->is_sparse || check_sparse(loader, accessor, element);
}

bool gso_check_accessors(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    bool fine = true;
    for (uint32_t i = 0; fine && i < gltf->accessors_count; i++) {
        gso_loader_at(loader, "accessor %u", i);
        GSO_ACCESSOR_NUMBER(&gltf->accessors[i]) = i;
        fine = check_layout(loader, &gltf->accessors[i]);
    }
    return fine;
}

bool gso_check_accessor(gso_loader *loader, const cgltf_accessor *accessor, const char *role,
                        size_t least, size_t most) {
    size_t components = cgltf_num_components(accessor->type);
    if (components < least || components > most || accessor->type == cgltf_type_mat2) {
        return GSO_REFUSE(loader, "accessor %u has the wrong type for %s",
                          gso_accessor_number(accessor), role);
    }
    return true;
}

/* `count` elements, of which the first `components` numbers each are read. */
typedef struct run {
    const uint8_t *input;
    size_t input_stride;
    void *output;
    size_t output_stride, count, components;
} run;

static float *element_at(void *output, size_t index, size_t stride) {
    return (float *)((uint8_t *)output + index * stride);
}

/* False if there was an infinity or a NaN. Its whole element is then zero. */
static bool copy_floats(run from) {
    bool all_finite = true;
    for (size_t i = 0; i < from.count; i++) {
        float *output = element_at(from.output, i, from.output_stride);
        bool finite = true;
        for (size_t j = 0; j < from.components; j++) {
            memcpy(&output[j], from.input + i * from.input_stride + j * sizeof *output,
                   sizeof *output);
            finite &= isfinite(output[j]) != 0;
        }
        if (!finite) {
            memset(output, 0, from.components * sizeof *output);
            all_finite = false;
        }
    }
    return all_finite;
}

static void convert_integers(const cgltf_accessor *accessor, run from) {
    size_t size = cgltf_component_size(accessor->component_type);
    int64_t range = (int64_t)1 << 8 * size;
    int64_t sign = gso_is_index_type(accessor->component_type) ? 0 : range / 2;
    float divisor = accessor->normalized ? (float)(range - sign - 1) : 1;
    float least = accessor->normalized ? -1 : -INFINITY;
    for (size_t i = 0; i < from.count; i++) {
        float *output = element_at(from.output, i, from.output_stride);
        for (size_t j = 0; j < from.components; j++) {
            int64_t stored = read_unsigned(from.input + i * from.input_stride + j * size, size);
            float value = (float)((stored ^ sign) - sign) / divisor;
            output[j] = value < least ? least : value;
        }
    }
}

static bool read_run(const cgltf_accessor *accessor, run from) {
    if (accessor->component_type == cgltf_component_type_r_32f) {
        return copy_floats(from);
    }
    convert_integers(accessor, from);
    return true;
}

/* False if there was an infinity or a NaN. */
static bool read_elements(const cgltf_accessor *accessor, size_t components, void *output,
                          size_t stride) {
    static const uint8_t ZEROS[16 * sizeof(float)];
    run all = {ZEROS, 0, output, stride, accessor->count, components};
    if (accessor->buffer_view && accessor->count > 0) {
        all.input = bytes_at(accessor->buffer_view, accessor->offset);
        all.input_stride = accessor->stride;
    }
    bool finite = read_run(accessor, all);
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    size_t size =
        cgltf_num_components(accessor->type) * cgltf_component_size(accessor->component_type);
    for (size_t i = 0; accessor->is_sparse && i < sparse->count; i++) {
        finite &=
            read_run(accessor, (run){
                                   .input = bytes_at(sparse->values_buffer_view,
                                                     sparse->values_byte_offset + i * size),
                                   .output = element_at(output, sparse_index(sparse, i), stride),
                                   .count = 1,
                                   .components = components,
                               });
    }
    return finite;
}

bool gso_read_floats(gso_loader *loader, const cgltf_accessor *accessor, void *output,
                     size_t stride) {
    return check_sparse_indices(loader, accessor) &&
           (read_elements(accessor, cgltf_num_components(accessor->type), output, stride) ||
            GSO_REFUSE(loader, "accessor %u holds a number that is not finite",
                       gso_accessor_number(accessor)));
}

bool gso_read_attribute(gso_loader *loader, gso_attribute attribute, uint32_t vertex_count) {
    const cgltf_accessor *accessor = attribute.accessor;
    if (!accessor) {
        return true;
    }
    if (accessor->count != vertex_count) {
        return GSO_REFUSE(loader, "%s has %u elements, but POSITION has %u", attribute.role,
                          (uint32_t)accessor->count, vertex_count);
    }
    if (!gso_check_accessor(loader, accessor, attribute.role, attribute.components, 4) ||
        !check_sparse_indices(loader, accessor)) {
        return false;
    }
    if (cgltf_num_components(accessor->type) > attribute.components &&
        !GSO_REPAIR(loader, "%s has too many components, and only the first %u are read",
                    attribute.role, (unsigned)attribute.components)) {
        return false;
    }
    return read_elements(accessor, attribute.components, attribute.output, attribute.stride) ||
           GSO_REPAIR(loader, "%s has an element that is not finite, which is read as zero",
                      attribute.role);
}

bool gso_read_indices(gso_loader *loader, const cgltf_accessor *accessor, uint32_t *output) {
    if (!check_sparse_indices(loader, accessor)) {
        return false;
    }
    size_t size = cgltf_component_size(accessor->component_type);
    const cgltf_buffer_view *view = accessor->buffer_view;
    for (size_t i = 0; i < accessor->count; i++) {
        size_t offset = accessor->offset + i * accessor->stride;
        output[i] = view ? read_unsigned(bytes_at(view, offset), size) : 0;
    }
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    for (size_t i = 0; accessor->is_sparse && i < sparse->count; i++) {
        size_t offset = sparse->values_byte_offset + i * size;
        output[sparse_index(sparse, i)] =
            read_unsigned(bytes_at(sparse->values_buffer_view, offset), size);
    }
    return true;
}
