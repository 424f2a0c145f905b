/* KTX 2: its descriptor, its index of levels, and their zstd or zlib. */
#include "asset/hooks.h"
#include "asset/image/ktx.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for its allocator */
#include <zstd.h>

/* Offsets from the start of the file. */
enum { FORMAT = 12, DESCRIPTOR = 48, DESCRIPTOR_BYTES = 52, METADATA = 56, METADATA_BYTES = 60 };
enum { LEVEL_INDEX = 80, LEVEL_BYTES = 24 };

enum { SCHEME_NONE, SCHEME_BASIS, SCHEME_ZSTD, SCHEME_ZLIB };

/* A zstd block of four bytes can repeat one byte 128 Ki times. */
enum { ZSTD_RATIO = 32768 };

/* What the data format descriptor says. Without one, this is all zero. */
typedef struct descriptor {
    uint32_t model;
    uint32_t channels[2]; /* what its first two samples hold */
    bool srgb, premultiplied;
} descriptor;

static bool read_descriptor(const gso_reader *reader, descriptor *found) {
    enum { MODEL = 12, TRANSFER = 14, FLAGS = 15, SAMPLES = 28, SAMPLE_BYTES = 16, CHANNEL = 3 };
    enum { TRANSFER_SRGB = 2 };
    uint64_t at = gso_read32(reader, DESCRIPTOR);
    uint32_t size = gso_read32(reader, DESCRIPTOR_BYTES);
    if (size >= SAMPLES) {
        found->model = gso_read8(reader, at + MODEL);
        found->srgb = gso_read8(reader, at + TRANSFER) == TRANSFER_SRGB;
        found->premultiplied = gso_read8(reader, at + FLAGS) & 1;
    }
    for (uint64_t i = 0; i < 2 && size >= SAMPLES + (i + 1) * SAMPLE_BYTES; i++) {
        found->channels[i] = gso_read8(reader, at + SAMPLES + i * SAMPLE_BYTES + CHANNEL) & 15;
    }
    return gso_require(reader, at, size);
}

static bool read_metadata(const gso_reader *reader, gso_ktx *file) {
    return gso_ktx_metadata(reader, file, gso_read32(reader, METADATA),
                            gso_read32(reader, METADATA_BYTES));
}

/* ---- Levels ---- */

gso_ktx2_level gso_ktx2_entry(const gso_reader *reader, uint32_t level) {
    uint64_t at = LEVEL_INDEX + (uint64_t)level * LEVEL_BYTES;
    return (gso_ktx2_level){gso_read64(reader, at), gso_read64(reader, at + 8),
                            gso_read64(reader, at + 16)};
}

bool gso_ktx2_check_levels(const gso_reader *reader, const gso_coding *stored) {
    uint32_t scheme = gso_read32(reader, GSO_KTX2_SCHEME);
    const gesso_image *image = reader->image;
    uint64_t index_end = LEVEL_INDEX + (uint64_t)image->mips * LEVEL_BYTES;
    if (!gso_require(reader, 0, index_end)) {
        return false;
    }
    for (uint32_t i = 0; i < image->mips; i++) {
        gso_level level = gso_image_level(image, i);
        gso_ktx2_level entry = gso_ktx2_entry(reader, i);
        uint64_t needed = gso_stored_bytes(stored, &level, 1) * level.layers;
        uint64_t claimed = scheme == SCHEME_NONE ? entry.stored_bytes : entry.expanded_bytes;
        if (claimed != needed) {
            return gso_ktx_wrong_length(reader, i, claimed, needed);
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

static bool expand(const gso_reader *reader, gso_ktx2_level entry, uint8_t *expanded) {
    const uint8_t *stored = reader->bytes + entry.offset;
    if (gso_read32(reader, GSO_KTX2_SCHEME) == SCHEME_ZSTD) {
        return expand_zstd(reader, (gesso_bytes){stored, (size_t)entry.stored_bytes},
                           (gesso_output){expanded, (size_t)entry.expanded_bytes});
    }
    uLongf size = (uLongf)entry.expanded_bytes;
    int status = uncompress(expanded, &size, stored, (uLong)entry.stored_bytes);
    return (status == Z_OK && size == entry.expanded_bytes) ||
           gso_damaged(reader, "zlib: %s", status == Z_OK ? "too little data" : zError(status));
}

const uint8_t *gso_ktx2_level_data(const gso_reader *reader, uint32_t level, uint8_t **room) {
    gso_ktx2_level entry = gso_ktx2_entry(reader, level);
    if (gso_read32(reader, GSO_KTX2_SCHEME) == SCHEME_NONE) {
        return reader->bytes + entry.offset;
    }
    if (!*room) {
        *room = gso_reader_allocate_raw(reader, entry.expanded_bytes);
    }
    return *room && expand(reader, entry, *room) ? *room : NULL;
}

static bool read_level(const gso_reader *reader, const gso_coding *coding, uint32_t index,
                       uint8_t **room) {
    gso_level level = gso_image_level(reader->image, index);
    uint8_t *texels = reader->image->data;
    if (coding->copied && gso_read32(reader, GSO_KTX2_SCHEME) != SCHEME_NONE) {
        return expand(reader, gso_ktx2_entry(reader, index), texels + level.offset);
    }
    const uint8_t *stored = gso_ktx2_level_data(reader, index, room);
    size_t layer_bytes = (size_t)gso_stored_bytes(coding, &level, 1);
    for (uint32_t layer = 0; stored && layer < level.layers; layer++) {
        gso_unpack_layer(coding, stored + layer * layer_bytes, 1, texels, &level, layer);
    }
    return stored != NULL;
}

/* ---- Decoding ---- */

static bool decode_texels(const gso_reader *reader, const descriptor *described) {
    gso_ktx file = {0};
    if (!gso_vulkan_coding(reader, &file.coding, gso_read32(reader, FORMAT))) {
        return false;
    }
    file.coding.srgb |= described->srgb && file.coding.type == GESSO_TYPE_UNORM;
    bool sound = read_metadata(reader, &file) && gso_ktx_shape(reader, &file, GSO_KTX2_COUNTS) &&
                 gso_ktx2_check_levels(reader, &file.coding) && gso_allocate_texels(reader);
    uint8_t *room = NULL;
    for (uint32_t i = 0; sound && i < reader->image->mips; i++) {
        sound = read_level(reader, &file.coding, i, &room);
    }
    gesso_free(room);
    return sound && gso_orient(reader, file.orientation);
}

static gso_basis_channels basis_channels(const descriptor *described, bool etc1s) {
    enum { ETC1S_RRR = 3, ETC1S_GGG = 4, ETC1S_AAA = 15 };
    enum { UASTC_RGBA = 3, UASTC_RRR = 4, UASTC_RRRG = 5, UASTC_RG = 6 };
    const uint32_t first = described->channels[0];
    const uint32_t second = described->channels[1];
    if (etc1s) {
        return (gso_basis_channels){.grey = first == ETC1S_RRR,
                                    .alpha = second == ETC1S_GGG || second == ETC1S_AAA,
                                    .green = second == ETC1S_GGG ? 'a' : 0};
    }
    return (gso_basis_channels){
        .grey = first == UASTC_RRR || first == UASTC_RRRG,
        .alpha = first == UASTC_RGBA || first == UASTC_RRRG,
        .green = (char)(first == UASTC_RRRG ? 'a'
                        : first == UASTC_RG ? 'g'
                                            : 0),
    };
}

static bool decode_basis(const gso_reader *reader, const descriptor *described, bool etc1s) {
    gso_basis file = {.etc1s = etc1s, .channels = basis_channels(described, etc1s)};
    /* UASTC has the blocks of ASTC, which is all that this coding is asked about. */
    gso_coding *coding = &file.ktx.coding;
    gso_coding_named(coding, gso_astc_name(0, described->srgb));
    if (file.channels.green) {
        gso_coding_swizzle(coding, (const char[]){'r', file.channels.green, '0', '1'});
    }
    return read_metadata(reader, &file.ktx) && gso_decode_basis(reader, &file);
}

bool gso_decode_ktx2(gso_reader *reader) {
    enum { ETC1S = 163, UASTC = 166, UASTC_HDR = 167, XUASTC = 169 };
    descriptor described = {0};
    if (!gso_require(reader, 0, LEVEL_INDEX) || !read_descriptor(reader, &described)) {
        return false;
    }
    reader->image->premultiplied = described.premultiplied;
    uint32_t scheme = gso_read32(reader, GSO_KTX2_SCHEME);
    if (described.model >= UASTC_HDR && described.model <= XUASTC) {
        return gso_unsupported(reader, described.model == XUASTC ? "Basis Universal's XUASTC"
                                                                 : "Basis Universal's UASTC HDR");
    }
    if (scheme > SCHEME_ZLIB) {
        return gso_find_coding(reader, NULL, NULL, "supercompression scheme", scheme);
    }
    if ((scheme == SCHEME_BASIS) != (described.model == ETC1S)) {
        return gso_damaged(reader, "it has only one of Basis Universal's ETC1S and BasisLZ");
    }
    return described.model == ETC1S || described.model == UASTC
               ? decode_basis(reader, &described, described.model == ETC1S)
               : decode_texels(reader, &described);
}
