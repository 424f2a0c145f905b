/* KHR_draco_mesh_compression, in a build without Draco. */
#include "asset/model/loader.h"

bool gso_reads_draco(void) {
    return false;
}

/* A primitive may also have its geometry uncompressed. */
bool gso_decode_draco(gso_loader *loader, cgltf_primitive *primitive) {
    const cgltf_accessor *positions = gso_attribute_of(primitive, cgltf_attribute_type_position, 0);
    return (positions && positions->buffer_view) ||
           gso_refuse_codec(loader, "KHR_draco_mesh_compression");
}
