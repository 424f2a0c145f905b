#include "asset/model/draco_decoder.h"

#include <cstring>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <memory>

struct gso_draco_mesh {
    draco::Mesh mesh;
};

static draco::DecoderBuffer buffer_of(gesso_bytes bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes.data), bytes.size, DRACO_BITSTREAM_VERSION(2, 2));
    return buffer;
}

static bool read_header(draco::DecoderBuffer *buffer, draco::DracoHeader *header) {
    return draco::PointCloudDecoder::DecodeHeader(buffer, header).ok() &&
           header->encoder_type == draco::TRIANGULAR_MESH &&
           header->encoder_method <= draco::MESH_EDGEBREAKER_ENCODING &&
           header->version_major == 2 && header->version_minor == 2;
}

static bool read_counts(draco::DecoderBuffer *buffer, gso_draco_counts *claimed) {
    draco::DracoHeader header{};
    if (!read_header(buffer, &header)) {
        return false;
    }
    draco::GeometryMetadata metadata;
    if (header.flags & METADATA_FLAG_MASK &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata)) {
        return false;
    }
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        return draco::DecodeVarint(&claimed->triangles, buffer) &&
               draco::DecodeVarint(&claimed->vertices, buffer);
    }
    uint8_t traversal = 0;
    return buffer->Decode(&traversal) && draco::DecodeVarint(&claimed->vertices, buffer) &&
           draco::DecodeVarint(&claimed->triangles, buffer);
}

bool gso_draco_peek(gesso_bytes bytes, gso_draco_counts *claimed) try {
    draco::DecoderBuffer buffer = buffer_of(bytes);
    return read_counts(&buffer, claimed);
} catch (const std::exception &) {
    return false;
}

namespace {

/* The attributes are described only after the triangles, so their size is checked from within. */
template <class Decoder> class bounded : public Decoder {
  public:
    gesso_error_code decode(gesso_bytes bytes, uint64_t *memory_left, draco::Mesh *mesh) {
        left = memory_left;
        draco::DecoderBuffer buffer = buffer_of(bytes);
        return this->Decode(draco::DecoderOptions(), &buffer, mesh).ok() ? GESSO_OK : failure;
    }

  protected:
    bool DecodeAllAttributes() override {
        const draco::PointCloud *points = this->point_cloud();
        for (int32_t i = 0; i < points->num_attributes(); i++) {
            uint64_t size = uint64_t{points->num_points()} * BYTES_FOR_A_NUMBER *
                            static_cast<uint8_t>(points->attribute(i)->num_components());
            if (size > *left) {
                failure = GESSO_ERROR_LIMIT;
                return false;
            }
            *left -= size;
        }
        return Decoder::DecodeAllAttributes();
    }

  private:
    /* Once as it is stored, and once as it is meant. */
    static constexpr uint64_t BYTES_FOR_A_NUMBER = 8;

    uint64_t *left = nullptr;
    gesso_error_code failure = GESSO_ERROR_FILE;
};

} // namespace

gesso_error_code gso_draco_open(gesso_bytes bytes, uint64_t *memory_left, gso_draco_mesh **mesh,
                                gso_draco_counts *counts) try {
    draco::DecoderBuffer buffer = buffer_of(bytes);
    draco::DracoHeader header{};
    if (!read_header(&buffer, &header)) {
        return GESSO_ERROR_FILE;
    }
    auto decoded = std::make_unique<gso_draco_mesh>();
    gesso_error_code code =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? bounded<draco::MeshSequentialDecoder>().decode(bytes, memory_left, &decoded->mesh)
            : bounded<draco::MeshEdgebreakerDecoder>().decode(bytes, memory_left, &decoded->mesh);
    if (code == GESSO_OK) {
        *counts = {decoded->mesh.num_points(), decoded->mesh.num_faces()};
        *mesh = decoded.release();
    }
    return code;
} catch (const std::bad_alloc &) {
    return GESSO_ERROR_MEMORY;
} catch (const std::exception &) {
    return GESSO_ERROR_FILE;
}

void gso_draco_close(gso_draco_mesh *mesh) {
    delete mesh;
}

void gso_draco_copy_indices(const gso_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face) {
        for (draco::PointIndex corner : mesh->mesh.face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool gso_draco_describe(const gso_draco_mesh *mesh, uint32_t number, gso_draco_layout *layout) {
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(number);
    if (!attribute) {
        return false;
    }
    draco::DataType type = attribute->data_type();
    *layout = {static_cast<uint32_t>(attribute->num_components()),
               static_cast<uint32_t>(draco::DataTypeLength(type)), type == draco::DT_FLOAT32,
               type == draco::DT_INT8 || type == draco::DT_INT16};
    return true;
}

bool gso_draco_copy_values(const gso_draco_mesh *mesh, uint32_t number, void *values) {
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(number);
    size_t size = static_cast<size_t>(draco::DataTypeLength(attribute->data_type())) *
                  static_cast<size_t>(attribute->num_components());
    size_t held = attribute->buffer() ? attribute->buffer()->data_size() / size : 0;
    uint32_t count = mesh->mesh.num_points();
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        size_t index = attribute->mapped_index(draco::PointIndex(i)).value();
        if (index >= held) {
            return false;
        }
        std::memcpy(static_cast<uint8_t *>(values) + i * size,
                    attribute->buffer()->data() + index * size, size);
    }
    return true;
}
