/* DDS: the shape of the texture, and where its levels lie. */
#include "asset/image/dds.h"

#include <inttypes.h>

enum { CAPS2_CUBE = 0x200, CAPS2_FIRST_FACE_BIT = 10, CAPS2_VOLUME = 0x200000, ALL_FACES = 63 };
enum { HAS_LEVELS = 0x20000, HAS_DEPTH = 0x800000 };
enum { DIMENSION_UNKNOWN = 0, DIMENSION_1D = 2, DIMENSION_2D = 3, DIMENSION_3D = 4, MISC_CUBE = 4 };

typedef struct layout {
    gso_coding coding;
    size_t start;
    uint32_t faces; /* a bit for each face that is stored */
    uint32_t levels;
    uint32_t row_alignment;
} layout;

static bool shape_dx10(const gso_reader *reader) {
    uint32_t dimension = gso_read32(reader, GSO_DDS_DIMENSION);
    uint32_t elements = gso_read32(reader, GSO_DDS_ARRAY_SIZE);
    bool cube = gso_read32(reader, GSO_DDS_MISC_FLAGS) & MISC_CUBE;
    if (dimension != DIMENSION_UNKNOWN && (dimension < DIMENSION_1D || dimension > DIMENSION_3D)) {
        return gso_damaged(reader, "its resource dimension is %" PRIu32, dimension);
    }
    if (dimension == DIMENSION_3D) {
        return elements > 1 || cube ? gso_damaged(reader, "a volume cannot be an array or a cube")
                                    : gso_shape_volume(reader, gso_read32(reader, GSO_DDS_DEPTH));
    }
    if (dimension == DIMENSION_1D && reader->image->height == 0) {
        reader->image->height = 1;
    }
    return gso_shape_layers(reader, elements ? elements : 1, elements > 1, cube);
}

static bool shape_legacy(const gso_reader *reader, layout *stored) {
    uint32_t caps = gso_read32(reader, GSO_DDS_CAPS2);
    uint32_t depth = gso_read32(reader, GSO_DDS_DEPTH);
    /* Writers mark a volume in either place. */
    bool flagged = gso_read32(reader, GSO_DDS_FLAGS) & HAS_DEPTH && depth > 1;
    if (caps & CAPS2_VOLUME || (flagged && !(caps & CAPS2_CUBE))) {
        return caps & CAPS2_CUBE ? gso_damaged(reader, "a volume cannot be a cube")
                                 : gso_shape_volume(reader, depth ? depth : 1);
    }
    /* A cube that names no face has them all. */
    uint32_t faces = caps >> CAPS2_FIRST_FACE_BIT & ALL_FACES;
    if (caps & CAPS2_CUBE && faces) {
        stored->faces = faces;
    }
    if (stored->faces != ALL_FACES) {
        gso_repaired(reader, "its cube lacks some faces, which are filled with zeros");
    }
    return gso_shape_layers(reader, 1, false, caps & CAPS2_CUBE);
}

/*
 * Goes through the layers in the file's order, and returns where they end. A volume has each
 * level's slices together, and any other texture each layer's levels. With `data`, it unpacks them
 * there.
 */
static uint64_t walk(const gso_reader *reader, const layout *stored, void *data) {
    const gesso_image *image = reader->image;
    bool volume = image->kind == GESSO_TEXTURE_3D;
    uint64_t at = stored->start;
    for (uint32_t chain = 0; chain < (volume ? 1 : image->layers) && at <= reader->size; chain++) {
        bool present = stored->faces >> chain % GESSO_CUBE_FACES & 1;
        for (uint32_t i = 0; present && i < stored->levels; i++) {
            gso_level level = gso_image_level(image, i);
            for (uint32_t slice = 0; slice < (volume ? level.layers : 1); slice++) {
                if (data && i < image->mips) {
                    gso_unpack_layer(&stored->coding, reader->bytes + at, stored->row_alignment,
                                     data, &level, chain + slice);
                }
                at += gso_stored_bytes(&stored->coding, &level, stored->row_alignment);
            }
        }
    }
    return at;
}

/* Some old writers pad rows to four bytes. The pitch alone is often wrong, so the length must
 * agree. */
static uint32_t row_alignment(const gso_reader *reader, layout stored) {
    stored.row_alignment = 4;
    gso_level row = {.width = reader->image->width, .height = 1};
    bool padded = gso_read32(reader, GSO_DDS_PITCH) == gso_stored_bytes(&stored.coding, &row, 4) &&
                  walk(reader, &stored, NULL) == reader->size;
    return padded ? 4 : 1;
}

static bool fills_the_file(const gso_reader *reader, layout stored, uint32_t levels) {
    stored.levels = levels;
    return walk(reader, &stored, NULL) == reader->size;
}

/*
 * Writers leave a stray count of levels with no flag for it, count levels past the last, and count
 * levels that they do not store. The file's length tells how many each layer really has.
 */
static bool count_levels(const gso_reader *reader, layout *stored) {
    const gesso_image *image = reader->image;
    uint32_t claimed = gso_read32(reader, GSO_DDS_LEVELS);
    bool flagged = gso_read32(reader, GSO_DDS_FLAGS) & HAS_LEVELS;
    if (claimed <= 1 || (!flagged && fills_the_file(reader, *stored, 1))) {
        return true;
    }
    if (!gso_set_levels(reader, claimed)) {
        return false;
    }
    for (stored->levels = claimed; stored->levels > 0; stored->levels--) {
        if (fills_the_file(reader, *stored, stored->levels)) {
            return stored->levels >= image->mips || gso_keep_levels(reader, stored->levels);
        }
    }
    stored->levels = image->mips;
    bool one_chain = image->layers == 1 || image->kind == GESSO_TEXTURE_3D;
    return claimed == image->mips || one_chain ||
           gso_damaged(reader,
                       "it claims %" PRIu32 " levels, and its length does not show how many of "
                       "them each layer has",
                       claimed);
}

bool gso_decode_dds(gso_reader *reader) {
    bool dx10 = gso_read32(reader, GSO_DDS_FOURCC) == GSO_FOURCC('D', 'X', '1', '0');
    layout stored = {.start = dx10 ? GSO_DDS_DX10_END : GSO_DDS_LEGACY_END,
                     .faces = ALL_FACES,
                     .levels = 1,
                     .row_alignment = 1};
    if (!gso_require(reader, 0, stored.start)) {
        return false;
    }
    /* One known writer gives 24 for the same 124 bytes. */
    uint32_t header_size = gso_read32(reader, GSO_DDS_HEADER_SIZE);
    if (header_size != 124 && header_size != 24) {
        return gso_damaged(reader, "its header size is %" PRIu32 ", not 124", header_size);
    }
    if (header_size != 124) {
        gso_repaired(reader, "its header size is 24, which is taken as 124");
    }
    if (!(dx10 ? gso_dds_dx10_coding : gso_dds_legacy_coding)(reader, &stored.coding)) {
        return false;
    }

    gesso_image *image = reader->image;
    gso_coding_apply(&stored.coding, image);
    image->width = gso_read32(reader, GSO_DDS_WIDTH);
    image->height = gso_read32(reader, GSO_DDS_HEIGHT);
    if (!(dx10 ? shape_dx10(reader) : shape_legacy(reader, &stored)) ||
        !count_levels(reader, &stored)) {
        return false;
    }

    stored.row_alignment = row_alignment(reader, stored);
    if (!gso_require(reader, 0, walk(reader, &stored, NULL)) || !gso_allocate_texels(reader)) {
        return false;
    }
    walk(reader, &stored, image->data);
    return true;
}
