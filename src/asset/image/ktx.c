/* KTX 1 and KTX 2, which share their counts and their metadata. */
#include "asset/image/ktx.h"
#include "asset/hooks.h"

#include "asset/image/orient.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for its allocator */
#include <zstd.h>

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

enum {
    KTX2_FORMAT = 12,
    KTX2_COUNTS = 20,
    KTX2_SCHEME = 44,
    KTX2_DESCRIPTOR = 48,
    KTX2_DESCRIPTOR_BYTES = 52,
    KTX2_METADATA = 56,
    KTX2_METADATA_BYTES = 60,
    KTX2_LEVEL_INDEX = 80,
    KTX2_LEVEL_BYTES = 24
};

enum { SCHEME_NONE, SCHEME_BASIS, SCHEME_ZSTD, SCHEME_ZLIB };

/* A zstd block of four bytes can repeat one byte 128 Ki times. */
enum { ZSTD_RATIO = 32768 };

typedef struct ktx {
    gso_coding coding;
    gso_orientation orientation;
} ktx;

/* "rdi" in KTX 2 and "S=r,T=d,R=i" in KTX 1. Each lower-case letter belongs to one axis. */
static gso_orientation parse_orientation(const uint8_t *value, size_t size) {
    return (gso_orientation){
        .right_to_left = memchr(value, 'l', size) != NULL,
        .bottom_up = memchr(value, 'u', size) != NULL,
        .back_to_front = memchr(value, 'o', size) != NULL,
    };
}

static bool apply_swizzle(const gso_reader *reader, ktx *file, const uint8_t *value, size_t size) {
    char swizzle[6] = {0};
    memcpy(swizzle, value, size < 5 ? size : 5);
    if (strspn(swizzle, "rgba01") != 4 || swizzle[4]) {
        return gso_damaged(reader, "its KTXswizzle is not four of r, g, b, a, 0 and 1");
    }
    gso_coding_swizzle(&file->coding, swizzle);
    return true;
}

/* Each entry is a length, a key that ends with a zero, a value, and padding to four bytes. */
static bool read_metadata(const gso_reader *reader, ktx *file, uint64_t at, uint64_t size) {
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
static bool read_shape(const gso_reader *reader, ktx *file, uint64_t at) {
    uint32_t height = gso_read32(reader, at + 4);
    uint32_t depth = gso_read32(reader, at + 8);
    uint32_t elements = gso_read32(reader, at + 12);
    uint32_t faces = gso_read32(reader, at + 16);
    uint32_t levels = gso_read32(reader, at + 20);

    gesso_image *image = reader->image;
    gso_coding_apply(&file->coding, image);
    image->width = gso_read32(reader, at);
    image->height = height ? height : 1;
    image->mips = levels ? levels : 1;
    image->wants_mips = levels == 0;
    if (faces != 1 && faces != GESSO_CUBE_FACES) {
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

static void unpack_level(const gso_reader *reader, const ktx *file, const gso_level *level,
                         const uint8_t *stored) {
    size_t layer_bytes = (size_t)gso_stored_bytes(&file->coding, level, 1);
    for (uint32_t layer = 0; layer < level->layers; layer++) {
        gso_unpack_layer(&file->coding, stored + layer * layer_bytes, 1, reader->image->data, level,
                         layer);
    }
}

static bool wrong_length(const gso_reader *reader, uint32_t level, uint64_t claimed,
                         uint64_t needed) {
    return gso_damaged(reader, "level %" PRIu32 " has %" PRIu64 " bytes, and needs %" PRIu64, level,
                       claimed, needed);
}

/* Checks each level of a KTX 1 file, and unpacks it if the image has its data. */
static bool walk_ktx1(const gso_reader *reader, const ktx *file, uint64_t at) {
    const gesso_image *image = reader->image;
    for (uint32_t i = 0; i < image->mips; i++) {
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
            return wrong_length(reader, i, claimed, layer_bytes * counted);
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
    ktx file = {0};
    uint64_t metadata_bytes = gso_read32(reader, KTX1_METADATA_BYTES);
    uint64_t start = KTX1_HEADER_END + metadata_bytes;
    return gso_gl_coding(reader, &file.coding, gso_read32(reader, KTX1_TYPE),
                         gso_read32(reader, KTX1_FORMAT),
                         gso_read32(reader, KTX1_INTERNAL_FORMAT)) &&
           read_metadata(reader, &file, KTX1_HEADER_END, metadata_bytes) &&
           read_shape(reader, &file, KTX1_COUNTS) && walk_ktx1(reader, &file, start) &&
           gso_allocate_texels(reader) && walk_ktx1(reader, &file, start) &&
           gso_orient(reader, file.orientation);
}

/* The data format descriptor tells of Basis Universal, sRGB and premultiplied alpha. */
static bool read_ktx2_format(const gso_reader *reader, ktx *file) {
    enum { MODEL = 12, TRANSFER = 14, FLAGS = 15, BASIC_BLOCK_END = 28 };
    enum { MODEL_ETC1S = 163, MODEL_UASTC = 166, MODEL_UASTC_HDR_6X6 = 168, TRANSFER_SRGB = 2 };
    uint64_t at = gso_read32(reader, KTX2_DESCRIPTOR);
    uint32_t size = gso_read32(reader, KTX2_DESCRIPTOR_BYTES);
    if (!gso_require(reader, at, size)) {
        return false;
    }
    bool described = size >= BASIC_BLOCK_END;
    uint32_t model = described ? gso_read8(reader, at + MODEL) : 0;
    uint32_t scheme = gso_read32(reader, KTX2_SCHEME);
    if (scheme == SCHEME_BASIS || model == MODEL_ETC1S) {
        return gso_unsupported(reader, "Basis Universal (ETC1S)");
    }
    if (model >= MODEL_UASTC && model <= MODEL_UASTC_HDR_6X6) {
        return gso_unsupported(reader, "Basis Universal (UASTC)");
    }
    if (scheme > SCHEME_ZLIB) {
        return gso_find_coding(reader, &file->coding, NULL, "supercompression scheme", scheme);
    }
    if (!gso_vulkan_coding(reader, &file->coding, gso_read32(reader, KTX2_FORMAT))) {
        return false;
    }
    if (described) {
        file->coding.srgb |= gso_read8(reader, at + TRANSFER) == TRANSFER_SRGB &&
                             file->coding.type == GESSO_TYPE_UNORM;
        reader->image->premultiplied = gso_read8(reader, at + FLAGS) & 1;
    }
    return true;
}

typedef struct ktx2_level {
    uint64_t offset, stored_bytes, expanded_bytes;
} ktx2_level;

static ktx2_level index_entry(const gso_reader *reader, uint32_t level) {
    uint64_t at = KTX2_LEVEL_INDEX + (uint64_t)level * KTX2_LEVEL_BYTES;
    return (ktx2_level){gso_read64(reader, at), gso_read64(reader, at + 8),
                        gso_read64(reader, at + 16)};
}

static bool check_ktx2_levels(const gso_reader *reader, const ktx *file, uint32_t scheme) {
    const gesso_image *image = reader->image;
    uint64_t index_end = KTX2_LEVEL_INDEX + (uint64_t)image->mips * KTX2_LEVEL_BYTES;
    if (!gso_require(reader, 0, index_end)) {
        return false;
    }
    for (uint32_t i = 0; i < image->mips; i++) {
        gso_level level = gso_image_level(image, i);
        ktx2_level entry = index_entry(reader, i);
        uint64_t needed = gso_stored_bytes(&file->coding, &level, 1) * level.layers;
        uint64_t claimed = scheme == SCHEME_NONE ? entry.stored_bytes : entry.expanded_bytes;
        if (claimed != needed) {
            return wrong_length(reader, i, claimed, needed);
        }
        if (!gso_require(reader, entry.offset, entry.stored_bytes)) {
            return false;
        }
        if (entry.offset < index_end) {
            return gso_damaged(reader, "level %" PRIu32 " lies in the header", i);
        }
        if (needed >
            entry.stored_bytes * (scheme == SCHEME_ZSTD ? ZSTD_RATIO : GSO_DEFLATE_RATIO)) {
            return gso_damaged(reader, "%" PRIu64 " bytes cannot expand to %" PRIu64,
                               entry.stored_bytes, needed);
        }
    }
    return true;
}

static bool expand_zstd(const gso_reader *reader, gesso_bytes stored, gesso_output expanded) {
    ZSTD_DCtx *context =
        ZSTD_createDCtx_advanced((ZSTD_customMem){gso_allocate_hook, gso_free_hook, NULL});
    if (!context) {
        return gso_refuse(reader, GESSO_ERROR_MEMORY, "out of memory to expand it");
    }
    size_t size =
        ZSTD_decompressDCtx(context, expanded.data, expanded.size, stored.data, stored.size);
    ZSTD_freeDCtx(context);
    return size == expanded.size ||
           gso_damaged(reader, "zstd: %s",
                       ZSTD_isError(size) ? ZSTD_getErrorName(size) : "too little data");
}

static bool expand(const gso_reader *reader, uint32_t scheme, ktx2_level entry, uint8_t *expanded) {
    const uint8_t *stored = reader->bytes + entry.offset;
    if (scheme == SCHEME_ZSTD) {
        return expand_zstd(reader, (gesso_bytes){stored, (size_t)entry.stored_bytes},
                           (gesso_output){expanded, (size_t)entry.expanded_bytes});
    }
    uLongf size = (uLongf)entry.expanded_bytes;
    int status = uncompress(expanded, &size, stored, (uLong)entry.stored_bytes);
    return (status == Z_OK && size == entry.expanded_bytes) ||
           gso_damaged(reader, "zlib: %s", status == Z_OK ? "too little data" : zError(status));
}

static bool read_ktx2_level(const gso_reader *reader, const ktx *file, uint32_t scheme,
                            uint32_t index) {
    gso_level level = gso_image_level(reader->image, index);
    ktx2_level entry = index_entry(reader, index);
    if (scheme == SCHEME_NONE) {
        unpack_level(reader, file, &level, reader->bytes + entry.offset);
        return true;
    }
    if (file->coding.copied) {
        return expand(reader, scheme, entry, (uint8_t *)reader->image->data + level.offset);
    }
    uint8_t *expanded = gso_reader_allocate(reader, entry.expanded_bytes);
    bool whole = expanded && expand(reader, scheme, entry, expanded);
    if (whole) {
        unpack_level(reader, file, &level, expanded);
    }
    gesso_free(expanded);
    return whole;
}

bool gso_decode_ktx2(gso_reader *reader) {
    ktx file = {0};
    uint32_t scheme = gso_read32(reader, KTX2_SCHEME);
    bool sound = gso_require(reader, 0, KTX2_LEVEL_INDEX) && read_ktx2_format(reader, &file) &&
                 read_metadata(reader, &file, gso_read32(reader, KTX2_METADATA),
                               gso_read32(reader, KTX2_METADATA_BYTES)) &&
                 read_shape(reader, &file, KTX2_COUNTS) &&
                 check_ktx2_levels(reader, &file, scheme) && gso_allocate_texels(reader);
    for (uint32_t i = 0; sound && i < reader->image->mips; i++) {
        sound = read_ktx2_level(reader, &file, scheme, i);
    }
    return sound && gso_orient(reader, file.orientation);
}
