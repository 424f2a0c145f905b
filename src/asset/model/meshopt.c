/* EXT_meshopt_compression, through meshoptimizer. */
#include "asset/model/loader.h"

#include <meshoptimizer.h>

enum { MAX_STRIDE = 256 };

bool gso_reads_meshopt(void) {
    return true;
}

/* The library only asserts these. */
static bool has_legal_shape(const cgltf_meshopt_compression *packed) {
    size_t stride = packed->stride;
    if (packed->mode != cgltf_meshopt_compression_mode_attributes) {
        return (stride == 2 || stride == 4) &&
               packed->filter == cgltf_meshopt_compression_filter_none &&
               (packed->mode == cgltf_meshopt_compression_mode_indices || packed->count % 3 == 0);
    }
    switch (packed->filter) {
    case cgltf_meshopt_compression_filter_octahedral:
        return stride == 4 || stride == 8;
    case cgltf_meshopt_compression_filter_quaternion:
        return stride == 8;
    default:
        return stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE;
    }
}

static bool decode(const cgltf_meshopt_compression *packed, gesso_bytes bytes, void *output) {
    size_t count = packed->count;
    size_t stride = packed->stride;
    switch (packed->mode) {
    case cgltf_meshopt_compression_mode_attributes:
        return meshopt_decodeVertexBuffer(output, count, stride, bytes.data, bytes.size) == 0;
    case cgltf_meshopt_compression_mode_indices:
        return meshopt_decodeIndexSequence(output, count, stride, bytes.data, bytes.size) == 0;
    default:
        return meshopt_decodeIndexBuffer(output, count, stride, bytes.data, bytes.size) == 0;
    }
}

static void undo_filter(const cgltf_meshopt_compression *packed, void *output) {
    if (packed->filter == cgltf_meshopt_compression_filter_octahedral) {
        meshopt_decodeFilterOct(output, packed->count, packed->stride);
    } else if (packed->filter == cgltf_meshopt_compression_filter_quaternion) {
        meshopt_decodeFilterQuat(output, packed->count, packed->stride);
    } else if (packed->filter == cgltf_meshopt_compression_filter_exponential) {
        meshopt_decodeFilterExp(output, packed->count, packed->stride);
    }
}

bool gso_decode_meshopt(gso_loader *loader, gesso_bytes bytes, cgltf_buffer_view *view) {
    const cgltf_meshopt_compression *packed = &view->meshopt_compression;
    if (!has_legal_shape(packed)) {
        return GSO_REFUSE(loader,
                          "EXT_meshopt_compression does not allow %u elements of %u bytes with its "
                          "mode and filter",
                          (uint32_t)packed->count, (uint32_t)packed->stride);
    }
    uint64_t size = (uint64_t)packed->count * packed->stride;
    if (size < view->size) {
        return GSO_REFUSE(loader, "it has %u bytes, but EXT_meshopt_compression gives only %u",
                          (uint32_t)view->size, (uint32_t)size);
    }
    view->data = gso_scratch_array(loader, packed->count, packed->stride);
    if (!view->data) {
        return false;
    }
    if (!decode(packed, bytes, view->data)) {
        return GSO_REFUSE(loader, "its EXT_meshopt_compression data is damaged");
    }
    undo_filter(packed, view->data);
    return true;
}
