#ifndef GSO_IMAGE_DDS_H
#define GSO_IMAGE_DDS_H

#include "asset/image/coding.h"

#define GSO_FOURCC(a, b, c, d) ((uint32_t)(a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)

/* Offsets from the start of the file. */
enum {
    GSO_DDS_HEADER_SIZE = 4,
    GSO_DDS_FLAGS = 8,
    GSO_DDS_HEIGHT = 12,
    GSO_DDS_WIDTH = 16,
    GSO_DDS_PITCH = 20,
    GSO_DDS_DEPTH = 24,
    GSO_DDS_LEVELS = 28,
    GSO_DDS_FORMAT_FLAGS = 80,
    GSO_DDS_FOURCC = 84,
    GSO_DDS_BITS = 88,
    GSO_DDS_MASKS = 92,
    GSO_DDS_CAPS2 = 112,
    GSO_DDS_LEGACY_END = 128,
    GSO_DDS_DXGI_FORMAT = 128,
    GSO_DDS_DIMENSION = 132,
    GSO_DDS_MISC_FLAGS = 136,
    GSO_DDS_ARRAY_SIZE = 140,
    GSO_DDS_ALPHA_MODE = 144,
    GSO_DDS_DX10_END = 148
};

/* The coding that each kind of header gives. They also note premultiplied alpha in the image. */
bool gso_dds_dx10_coding(const gso_reader *reader, gso_coding *coding);
bool gso_dds_legacy_coding(const gso_reader *reader, gso_coding *coding);

#endif
