/* KTX 1, and the counts and metadata that KTX 2 shares with it. */
#include "asset/image/ktx.h"

#include <inttypes.h>
#include <string.h>

/* Offsets from the start of the file. */
enum {
    KTX1_ENDIANNESS = 12,
    KTX1_TYPE = 16,
    KTX1_FORMAT = 24,
    KTX1_INTERNAL_FORMAT = 28,
    KTX1_COUNTS = 36,
    KTX1_METADATA_BYTES = 60,
    KTX1_HEADER_END = 64
};

/* "rdi" in KTX 2 and "S=r,T=d,R=i" in KTX 1. Each lower-case letter belongs to one axis. */
static gso_orientation parse_orientation(const uint8_t *value, size_t size) {
    return (gso_orientation){
        .right_to_left = memchr(value, 'l', size) != NULL,
        .bottom_up = memchr(value, 'u', size) != NULL,
        .back_to_front = memchr(value, 'o', size) != NULL,
    };
}

static bool apply_swizzle(const gso_reader *reader, gso_ktx *file, const uint8_t *value,
                          size_t size) {
    char swizzle[6] = {0};
    memcpy(swizzle, value, size < 5 ? size : 5);
    if (strspn(swizzle, "rgba01") != 4 || swizzle[4]) {
        return gso_damaged(reader, "its KTXswizzle is not four of r, g, b, a, 0 and 1");
    }
    gso_coding_swizzle(&file->coding, swizzle);
    return true;
}

/* Each entry is a length, a key that ends with a zero, a value, and padding to four bytes. */
bool gso_ktx_metadata(const gso_reader *reader, gso_ktx *file, uint64_t at, uint64_t size) {
    if (size > 0 && !gso_require(reader, at, size)) {
        return false;
    }
    for (uint64_t end = at + size; at + 4 <= end;) {
        size_t length = gso_read32(reader, at);
        const uint8_t *key = reader->bytes + at + 4;
        const uint8_t *zero = length <= end - at - 4 ? memchr(key, 0, length) : NULL;
        if (!zero) {
            return gso_damaged(reader, "the metadata at byte %" PRIu64 " has no end", at);
        }
        size_t value_size = length - (size_t)(zero + 1 - key);
        /* Early tools wrote the key with a capital O. */
        if (strcmp((const char *)key, "KTXorientation") == 0 ||
            strcmp((const char *)key, "KTXOrientation") == 0) {
            file->orientation = parse_orientation(zero + 1, value_size);
        } else if (strcmp((const char *)key, "KTXswizzle") == 0 &&
                   !apply_swizzle(reader, file, zero + 1, value_size)) {
            return false;
        }
        at += 4 + gso_round_up(length, 4);
    }
    return true;
}

/* Width, height, depth, array elements, faces and levels, in which 0 means "not of that kind". */
static bool read_counts(const gso_reader *reader, gso_ktx *file, uint64_t at) {
    uint32_t height = gso_read32(reader, at + 4);
    uint32_t depth = gso_read32(reader, at + 8);
    uint32_t elements = gso_read32(reader, at + 12);
    uint32_t faces = gso_read32(reader, at + 16);

    gesso_image *image = reader->image;
    gso_coding_apply(&file->coding, image);
    image->width = gso_read32(reader, at);
    image->height = height ? height : 1;
    if (faces == 0) {
        gso_repaired(reader, "it has 0 faces, which is taken as 1");
    } else if (faces != 1 && faces != GESSO_CUBE_FACES) {
        return gso_damaged(reader, "it has %" PRIu32 " faces, not 1 or 6", faces);
    }
    /* Some tools give a flat picture a depth of 1. */
    if (depth <= 1) {
        return gso_shape_layers(reader, elements ? elements : 1, elements > 0, faces > 1);
    }
    if (faces > 1 || height == 0) {
        return gso_damaged(reader, "a volume cannot be a cube or have no height");
    }
    return elements > 1 ? gso_unsupported(reader, "an array of 3D textures")
                        : gso_shape_volume(reader, depth);
}

bool gso_ktx_shape(const gso_reader *reader, gso_ktx *file, uint64_t at) {
    uint32_t levels = gso_read32(reader, at + 20);
    reader->image->wants_mips = levels == 0;
    return read_counts(reader, file, at) && gso_set_levels(reader, levels ? levels : 1);
}

bool gso_ktx_wrong_length(const gso_reader *reader, uint32_t level, uint64_t claimed,
                          uint64_t needed) {
    return gso_damaged(reader, "level %" PRIu32 " has %" PRIu64 " bytes, and needs %" PRIu64, level,
                       claimed, needed);
}

/* Checks each level of a KTX 1 file, and unpacks it if the image has its data. */
static bool walk_ktx1(const gso_reader *reader, const gso_ktx *file, uint64_t at) {
    const gesso_image *image = reader->image;
    for (uint32_t i = 0; i < image->mips; i++) {
        if (i > 0 && at == reader->size) {
            return gso_keep_levels(reader, i);
        }
        if (!gso_require(reader, at, 4)) {
            return false;
        }
        gso_level level = gso_image_level(image, i);
        uint64_t claimed = gso_read32(reader, at);
        /* The length is of one face for a plain cube, and of the whole level otherwise. */
        uint64_t counted = image->kind == GESSO_TEXTURE_CUBE ? 1 : level.layers;
        /* Rows should be padded to four bytes, but some tools leave them tight. */
        uint32_t alignment =
            claimed == gso_stored_bytes(&file->coding, &level, 1) * counted ? 1 : 4;
        uint64_t layer_bytes = gso_stored_bytes(&file->coding, &level, alignment);
        if (claimed != layer_bytes * counted && claimed != layer_bytes * level.layers) {
            return gso_ktx_wrong_length(reader, i, claimed, layer_bytes * counted);
        }
        uint64_t stride = counted == 1 ? gso_round_up(layer_bytes, 4) : layer_bytes;
        if (!gso_require(reader, at + 4, stride * (level.layers - 1) + layer_bytes)) {
            return false;
        }
        for (uint32_t layer = 0; image->data && layer < level.layers; layer++) {
            gso_unpack_layer(&file->coding, reader->bytes + at + 4 + layer * stride, alignment,
                             image->data, &level, layer);
        }
        at += 4 + gso_round_up(stride * level.layers, 4);
    }
    return true;
}

bool gso_decode_ktx1(gso_reader *reader) {
    if (!gso_require(reader, 0, KTX1_HEADER_END)) {
        return false;
    }
    reader->big_endian = reader->bytes[KTX1_ENDIANNESS] == 4;
    if (gso_read32(reader, KTX1_ENDIANNESS) != 0x04030201) {
        return gso_damaged(reader, "its byte order mark is wrong");
    }
    gso_ktx file = {0};
    uint64_t metadata_bytes = gso_read32(reader, KTX1_METADATA_BYTES);
    uint64_t start = KTX1_HEADER_END + metadata_bytes;
    return gso_gl_coding(reader, &file.coding, gso_read32(reader, KTX1_TYPE),
                         gso_read32(reader, KTX1_FORMAT),
                         gso_read32(reader, KTX1_INTERNAL_FORMAT)) &&
           gso_ktx_metadata(reader, &file, KTX1_HEADER_END, metadata_bytes) &&
           gso_ktx_shape(reader, &file, KTX1_COUNTS) && walk_ktx1(reader, &file, start) &&
           gso_allocate_texels(reader) && walk_ktx1(reader, &file, start) &&
           gso_orient(reader, file.orientation);
}
