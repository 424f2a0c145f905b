/* Basis Universal in KTX 2: which format it becomes, and where its slices lie. */
#include "asset/image/ktx.h"
#include "asset/image/transcoder.h"

#include <gesso/memory.h>
#include <inttypes.h>
#include <string.h>

bool gso_reads_basis(void) {
    return true;
}

/* ---- The format ---- */

/*
 * The best first, without alpha and with it. BC7 leads because desktop drivers offer ETC2 and ASTC
 * too, but hold them uncompressed. ETC1S is a subset of ETC2, and UASTC is close to ASTC.
 */
enum { CHOICES = 4 };
static const gesso_format FOR_ETC1S[2][CHOICES] = {
    {GESSO_FORMAT_BC7, GESSO_FORMAT_ETC2_RGB8, GESSO_FORMAT_ASTC_4X4, GESSO_FORMAT_BC1},
    {GESSO_FORMAT_BC7, GESSO_FORMAT_ETC2_RGBA8, GESSO_FORMAT_ASTC_4X4, GESSO_FORMAT_BC3},
};
static const gesso_format FOR_UASTC[2][CHOICES] = {
    {GESSO_FORMAT_BC7, GESSO_FORMAT_ASTC_4X4, GESSO_FORMAT_ETC2_RGB8, GESSO_FORMAT_BC1},
    {GESSO_FORMAT_BC7, GESSO_FORMAT_ASTC_4X4, GESSO_FORMAT_ETC2_RGBA8, GESSO_FORMAT_BC3},
};
static const gesso_format FOR_TWO_CHANNELS[CHOICES] = {GESSO_FORMAT_BC5, GESSO_FORMAT_EAC_RG11};

/* Whether the channels that the transcoder gives are already those that the swizzle asks for. */
static bool is_in_order(const gso_basis *file) {
    const char *swizzle = file->ktx.coding.swizzle;
    bool colours =
        strncmp(swizzle, "rgb", 3) == 0 || (file->channels.grey && strspn(swizzle, "rgb") >= 3);
    return colours && (swizzle[3] == 'a' || (swizzle[3] == '1' && !file->channels.alpha));
}

/* Either twin may be asked for when the texture is made. */
static bool device_has(gesso_format format) {
    gesso_format twin = gesso_format_describe(format)->twin;
    return gesso_format_query(format).sample && (!twin || gesso_format_query(twin).sample);
}

static const gesso_format *choices_for(const gso_basis *file) {
    if (is_in_order(file)) {
        return (file->etc1s ? FOR_ETC1S : FOR_UASTC)[file->channels.alpha];
    }
    const char two[] = {'r', file->channels.green, '0', '1', '\0'};
    bool has_two = strcmp(file->ktx.coding.swizzle, two) == 0 && !file->ktx.coding.srgb;
    return has_two ? FOR_TWO_CHANNELS : NULL;
}

/* Blocks cannot be turned or swizzled, and a program should see the same image on every device. */
static gesso_format choose_format(const gso_reader *reader, const gso_basis *file) {
    gso_orientation stored = file->ktx.orientation;
    bool blocks_serve =
        !stored.bottom_up && !stored.right_to_left && gso_read32(reader, GSO_KTX2_DEPTH) <= 1;
    const gesso_format *choices = blocks_serve ? choices_for(file) : NULL;
    bool (*allows)(gesso_format) = reader->options->allows;
    for (size_t i = 0; choices && i < CHOICES; i++) {
        if (choices[i] && device_has(choices[i]) && (!allows || allows(choices[i]))) {
            return choices[i];
        }
    }
    return GESSO_FORMAT_RGBA8;
}

static void swizzle_texels(const gesso_image *image, const char *swizzle) {
    static const char SOURCES[] = "rgba01";
    size_t from[4];
    for (size_t i = 0; i < 4; i++) {
        from[i] = (size_t)(strchr(SOURCES, swizzle[i]) - SOURCES);
    }
    uint8_t *texels = image->data;
    for (uint8_t *texel = texels; texel < texels + image->size; texel += 4) {
        const uint8_t values[] = {texel[0], texel[1], texel[2], texel[3], 0, UINT8_MAX};
        for (size_t i = 0; i < 4; i++) {
            texel[i] = values[from[i]];
        }
    }
}

/* ---- Slices ---- */

static gso_basis_slice slice_of(const gso_reader *reader, const gso_basis *file,
                                gesso_format format, const gso_level *level, uint32_t layer) {
    return (gso_basis_slice){
        .width = level->width,
        .height = level->height,
        .alpha = file->channels.alpha,
        .green_in_alpha = file->channels.green == 'a',
        .format = format,
        .texels = (uint8_t *)reader->image->data + level->offset + layer * level->layer_bytes,
    };
}

static bool bad_slice(const gso_reader *reader, uint32_t level, uint32_t layer) {
    return gso_damaged(reader, "layer %" PRIu32 " of level %" PRIu32 " does not transcode", layer,
                       level);
}

static bool decode_uastc(const gso_reader *reader, const gso_basis *file, gesso_format format) {
    bool sound = gso_ktx2_check_levels(reader, &file->ktx.coding) && gso_allocate_texels(reader);
    uint8_t *room = NULL;
    for (uint32_t i = 0; sound && i < reader->image->mips; i++) {
        gso_level level = gso_image_level(reader->image, i);
        size_t size = (size_t)gso_stored_bytes(&file->ktx.coding, &level, 1);
        const uint8_t *blocks = gso_ktx2_level_data(reader, i, &room);
        sound = blocks != NULL;
        for (uint32_t layer = 0; sound && layer < level.layers; layer++) {
            gso_basis_slice slice = slice_of(reader, file, format, &level, layer);
            slice.data = (gesso_bytes){blocks + layer * size, size};
            sound = gso_transcode_uastc(&slice) || bad_slice(reader, i, layer);
        }
    }
    gesso_free(room);
    return sound;
}

/* ETC1S has global data: a header, a record of each slice, and then three tables. */
enum { ENDPOINT_COUNT = 0, SELECTOR_COUNT = 2, TABLE_SIZES = 4, HEADER_BYTES = 20 };
enum { FLAGS = 0, COLOUR_AT = 4, COLOUR_BYTES = 8, ALPHA_AT = 12, ALPHA_BYTES = 16 };
enum { RECORD_BYTES = 20, FOLLOWS_A_FRAME = 2 };

static bool find_tables(const gso_reader *reader, gso_etc1s_tables *tables) {
    uint64_t start = gso_read64(reader, GSO_KTX2_GLOBAL_DATA);
    uint64_t size = gso_read64(reader, GSO_KTX2_GLOBAL_BYTES);
    if (!gso_require(reader, start, size)) {
        return false;
    }
    /* Levels that the image has dropped have their records too. */
    uint32_t levels = gso_read32(reader, GSO_KTX2_LEVELS);
    uint64_t used = HEADER_BYTES;
    for (uint32_t i = 0; i < (levels ? levels : 1); i++) {
        used += (uint64_t)gso_image_level(reader->image, i).layers * RECORD_BYTES;
    }
    tables->endpoint_count = gso_read16(reader, start + ENDPOINT_COUNT);
    tables->selector_count = gso_read16(reader, start + SELECTOR_COUNT);
    gesso_bytes *parts[] = {&tables->endpoints, &tables->selectors, &tables->codes};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uint32_t length = gso_read32(reader, start + TABLE_SIZES + 4 * i);
        if (length == 0 || used + length > size) {
            return gso_damaged(reader, "its ETC1S tables are missing or do not fit");
        }
        *parts[i] = (gesso_bytes){reader->bytes + start + used, length};
        used += length;
    }
    return (tables->endpoint_count && tables->selector_count) ||
           gso_damaged(reader, "its ETC1S tables are empty");
}

static bool decode_etc1s_level(const gso_reader *reader, const gso_basis *file, gso_etc1s *decoder,
                               gesso_format format, uint32_t index, uint64_t *record) {
    gso_level level = gso_image_level(reader->image, index);
    gso_ktx2_level entry = gso_ktx2_entry(reader, index);
    for (uint32_t layer = 0; layer < level.layers; layer++, *record += RECORD_BYTES) {
        if (gso_read32(reader, *record + FLAGS) & FOLLOWS_A_FRAME) {
            return gso_unsupported(reader, "Basis Universal video");
        }
        gso_basis_slice slice = slice_of(reader, file, format, &level, layer);
        slice.data = (gesso_bytes){reader->bytes + entry.offset, (size_t)entry.stored_bytes};
        slice.colour_at = gso_read32(reader, *record + COLOUR_AT);
        slice.colour_bytes = gso_read32(reader, *record + COLOUR_BYTES);
        slice.alpha_at = gso_read32(reader, *record + ALPHA_AT);
        slice.alpha_bytes = gso_read32(reader, *record + ALPHA_BYTES);
        bool whole = slice.colour_bytes > 0 && slice.alpha == (slice.alpha_bytes > 0);
        if (!whole || !gso_transcode_etc1s(decoder, &slice)) {
            return bad_slice(reader, index, layer);
        }
    }
    return true;
}

static bool open_etc1s(const gso_reader *reader, gso_etc1s **decoder) {
    for (uint32_t i = 0; i < reader->image->mips; i++) {
        gso_ktx2_level entry = gso_ktx2_entry(reader, i);
        if (!gso_require(reader, entry.offset, entry.stored_bytes)) {
            return false;
        }
    }
    gso_etc1s_tables tables;
    if (!find_tables(reader, &tables)) {
        return false;
    }
    gesso_error_code code = gso_etc1s_open(decoder, &tables);
    if (code == GESSO_ERROR_MEMORY) {
        return gso_refuse(reader, code, "out of memory to decode it");
    }
    return code == GESSO_OK || gso_damaged(reader, "its ETC1S tables do not decode");
}

static bool decode_etc1s(const gso_reader *reader, const gso_basis *file, gesso_format format) {
    gso_etc1s *decoder = NULL;
    bool sound = open_etc1s(reader, &decoder) && gso_allocate_texels(reader);
    uint64_t record = gso_read64(reader, GSO_KTX2_GLOBAL_DATA) + HEADER_BYTES;
    for (uint32_t i = 0; sound && i < reader->image->mips; i++) {
        sound = decode_etc1s_level(reader, file, decoder, format, i, &record);
    }
    gso_etc1s_close(decoder);
    return sound;
}

bool gso_decode_basis(const gso_reader *reader, const gso_basis *file) {
    gesso_format format = choose_format(reader, file);
    gso_ktx made = {0};
    gso_coding_named(&made.coding, gesso_format_describe(format)->name);
    made.coding.srgb = file->ktx.coding.srgb;
    if (!gso_ktx_shape(reader, &made, GSO_KTX2_COUNTS) ||
        !(file->etc1s ? decode_etc1s : decode_uastc)(reader, file, format)) {
        return false;
    }
    if (format == GESSO_FORMAT_RGBA8 && !is_in_order(file)) {
        swizzle_texels(reader->image, file->ktx.coding.swizzle);
    }
    return gso_orient(reader, file->ktx.orientation);
}
