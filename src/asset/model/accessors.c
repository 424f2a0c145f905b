/*
 * Buffers, and the numbers in them. cgltf's own readers expect aligned data, and do not clamp
 * signed normalised values.
 */
#include "asset/model/loader.h"

#include <math.h>
#include <string.h>

enum { MAX_STRIDE = 252 };

typedef unsigned long long wide;

static bool load_buffer(gso_loader *loader, cgltf_buffer *buffer, bool first) {
    gesso_bytes bytes = first ? loader->binary : GESSO_NO_BYTES;
    if (buffer->uri && !gso_read_uri(loader, buffer->uri, &bytes)) {
        return false;
    }
    if (!bytes.data) {
        return GSO_REFUSE(loader, "it has no URI, and the file has no binary chunk for it");
    }
    if (bytes.size < buffer->size) {
        return GSO_REFUSE(loader, "it is truncated: it has %llu of its %llu bytes",
                          (wide)bytes.size, (wide)buffer->size);
    }
    buffer->data = (void *)bytes.data;
    return true;
}

static bool check_span(gso_loader *loader, const char *what, uint64_t end, uint64_t size) {
    return end <= size || GSO_REFUSE(loader, "it reads up to byte %llu of a %s of %llu bytes",
                                     (wide)end, what, (wide)size);
}

bool gso_is_index_type(cgltf_component_type type) {
    return type == cgltf_component_type_r_8u || type == cgltf_component_type_r_16u ||
           type == cgltf_component_type_r_32u;
}

gesso_bytes gso_view_bytes(const cgltf_buffer_view *view) {
    return (gesso_bytes){(const uint8_t *)view->buffer->data + view->offset, view->size};
}

static const uint8_t *bytes_at(const cgltf_buffer_view *view, size_t offset) {
    return (const uint8_t *)gso_view_bytes(view).data + offset;
}

static uint32_t read_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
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
    return check_span(loader, "buffer view",
                      sparse->indices_byte_offset + sparse->count * index_size,
                      sparse->indices_buffer_view->size) &&
           check_span(loader, "buffer view", sparse->values_byte_offset + sparse->count * element,
                      sparse->values_buffer_view->size);
}

/* This waits for a read, whose memory bounds its time: any number of accessors can share a view. */
static bool check_sparse_indices(gso_loader *loader, const cgltf_accessor *accessor) {
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    for (size_t i = 0; accessor->is_sparse && i < sparse->count; i++) {
        if (sparse_index(sparse, i) >= accessor->count) {
            return GSO_REFUSE(loader, "accessor %u has the sparse index %u, but %u elements",
                              GSO_INDEX_IN(loader->gltf->accessors, accessor),
                              sparse_index(sparse, i), (uint32_t)accessor->count);
        }
    }
    return true;
}

static bool check_layout(gso_loader *loader, const cgltf_accessor *accessor) {
    if (accessor->type == cgltf_type_invalid ||
        accessor->component_type == cgltf_component_type_invalid) {
        return GSO_REFUSE(loader, "its type or componentType is not one of glTF's");
    }
    if (accessor->count == 0 || accessor->count > GESSO_MAX_MODEL_ELEMENTS) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_LIMIT, "its count is %u; it must be 1 to %d",
                             (uint32_t)accessor->count, GESSO_MAX_MODEL_ELEMENTS);
    }
    uint64_t element = cgltf_calc_size(accessor->type, accessor->component_type);
    if (accessor->buffer_view) {
        if (accessor->stride < element || accessor->stride > MAX_STRIDE) {
            return GSO_REFUSE(loader, "its byteStride is %u; it must be %u to %d",
                              (uint32_t)accessor->stride, (uint32_t)element, MAX_STRIDE);
        }
        uint64_t last = accessor->offset + (uint64_t)accessor->stride * (accessor->count - 1);
        if (!check_span(loader, "buffer view", last + element, accessor->buffer_view->size)) {
            return false;
        }
    }
    return !accessor->is_sparse || check_sparse(loader, accessor, element);
}

bool gso_load_buffers(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    bool fine = true;
    for (uint32_t i = 0; fine && i < gltf->buffers_count; i++) {
        gso_loader_at(loader, "buffer %u", i);
        fine = load_buffer(loader, &gltf->buffers[i], i == 0);
    }
    for (uint32_t i = 0; fine && i < gltf->buffer_views_count; i++) {
        const cgltf_buffer_view *view = &gltf->buffer_views[i];
        gso_loader_at(loader, "buffer view %u", i);
        fine =
            check_span(loader, "buffer", (uint64_t)view->offset + view->size, view->buffer->size);
    }
    for (uint32_t i = 0; fine && i < gltf->accessors_count; i++) {
        gso_loader_at(loader, "accessor %u", i);
        fine = check_layout(loader, &gltf->accessors[i]);
    }
    return fine;
}

bool gso_check_accessor(gso_loader *loader, const cgltf_accessor *accessor, const char *role,
                        size_t least, size_t most) {
    size_t components = cgltf_num_components(accessor->type);
    if (components < least || components > most || accessor->type == cgltf_type_mat2) {
        return GSO_REFUSE(loader, "accessor %u has the wrong type for %s",
                          GSO_INDEX_IN(loader->gltf->accessors, accessor), role);
    }
    return true;
}

static float read_integer(const cgltf_accessor *accessor, const uint8_t *bytes, size_t size) {
    double value = read_unsigned(bytes, size);
    double range = (double)((uint64_t)1 << 8 * size);
    if (!gso_is_index_type(accessor->component_type)) {
        value -= value >= range / 2 ? range : 0;
        range /= 2;
    }
    return (float)(accessor->normalized ? fmax(value / (range - 1), -1) : value);
}

/* False for an infinity or a NaN. */
static bool read_element(const cgltf_accessor *accessor, const uint8_t *bytes, size_t components,
                         size_t size, float *output) {
    bool finite = true;
    for (size_t i = 0; i < components; i++) {
        if (accessor->component_type == cgltf_component_type_r_32f) {
            memcpy(&output[i], bytes + i * sizeof(float), sizeof(float));
            finite = finite && isfinite(output[i]);
        } else {
            output[i] = read_integer(accessor, bytes + i * size, size);
        }
    }
    return finite;
}

static float *element_at(void *output, size_t index, size_t stride) {
    return (float *)((uint8_t *)output + index * stride);
}

bool gso_read_floats(gso_loader *loader, const cgltf_accessor *accessor, void *output,
                     size_t stride) {
    if (!check_sparse_indices(loader, accessor)) {
        return false;
    }
    size_t components = cgltf_num_components(accessor->type);
    size_t size = cgltf_component_size(accessor->component_type);
    const cgltf_buffer_view *view = accessor->buffer_view;
    bool finite = true;
    for (size_t i = 0; i < accessor->count; i++) {
        if (view) {
            finite &=
                read_element(accessor, bytes_at(view, accessor->offset + i * accessor->stride),
                             components, size, element_at(output, i, stride));
        } else {
            memset(element_at(output, i, stride), 0, components * sizeof(float));
        }
    }
    const cgltf_accessor_sparse *sparse = &accessor->sparse;
    for (size_t i = 0; accessor->is_sparse && i < sparse->count; i++) {
        size_t offset = sparse->values_byte_offset + i * components * size;
        finite &= read_element(accessor, bytes_at(sparse->values_buffer_view, offset), components,
                               size, element_at(output, sparse_index(sparse, i), stride));
    }
    return finite || GSO_REFUSE(loader, "accessor %u holds a number that is not finite",
                                GSO_INDEX_IN(loader->gltf->accessors, accessor));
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
