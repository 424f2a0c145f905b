#include "asset/image/coding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FIELD_BITS = 32, MAX_UNIT_BITS = 128 };

/* Gesso's formats whose channels are not simply red, green, blue and alpha of one size. */
static const struct {
    gesso_format format;
    const char *name;
} PACKED[] = {
    {GESSO_FORMAT_BGRA8, "B8G8R8A8"},
    {GESSO_FORMAT_BGRA8_SRGB, "B8G8R8A8_SRGB"},
    {GESSO_FORMAT_RGB10A2, "R10G10B10A2"},
    {GESSO_FORMAT_R3G3B2, "B2G3R3"},
    {GESSO_FORMAT_R5G6B5, "B5G6R5"},
    {GESSO_FORMAT_A4R4G4B4, "B4G4R4A4"},
    {GESSO_FORMAT_A1R5G5B5, "B5G5R5A1"},
    {GESSO_FORMAT_R8G8B8, "B8G8R8"},
    {GESSO_FORMAT_A8, "A8"},
};

static const struct {
    const char *suffix;
    gesso_format_type type;
    bool srgb;
    gso_colour_model model;
} SUFFIXES[] = {
    {.suffix = "", .type = GESSO_TYPE_UNORM},
    {.suffix = "_SRGB", .type = GESSO_TYPE_UNORM, .srgb = true},
    {.suffix = "_XR_BIAS", .type = GESSO_TYPE_UNORM, .model = GSO_MODEL_XR_BIAS},
    {.suffix = "_SNORM", .type = GESSO_TYPE_SNORM},
    {.suffix = "_UINT", .type = GESSO_TYPE_UINT},
    {.suffix = "_SINT", .type = GESSO_TYPE_SINT},
    {.suffix = "_FLOAT", .type = GESSO_TYPE_FLOAT},
};

/* The letters of a name, and the channels that each one fills. */
static const char LETTERS[] = "RGBAYUVLIX";
static const uint8_t CHANNELS_OF_LETTER[] = {1, 2, 4, 8, 1, 2, 4, 7, 15, 0};

gso_coding gso_coding_blank(uint32_t bytes, gesso_format_type type) {
    return (gso_coding){
        .unit_bytes = bytes,
        .unit_width = 1,
        .unit_height = 1,
        .fields = {{[3].one = true}, {[3].one = true}},
        .type = type,
        .swizzle = "rgba",
    };
}

static bool parse_suffix(gso_coding *coding, const char *suffix) {
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        if (strcmp(suffix, SUFFIXES[i].suffix) == 0) {
            *coding = gso_coding_blank(0, SUFFIXES[i].type);
            coding->srgb = SUFFIXES[i].srgb;
            coding->model = SUFFIXES[i].model;
            return true;
        }
    }
    return false;
}

static void add_field(gso_coding *coding, uint32_t channels, gso_field field) {
    for (uint32_t channel = 0; channel < 4; channel++) {
        if (channels & 1U << channel) {
            if (coding->fields[0][channel].bits) {
                coding->unit_width = 2;
            } else {
                coding->fields[0][channel] = field;
            }
            coding->fields[1][channel] = field;
        }
    }
}

static bool parse_fields(gso_coding *coding, const char *name) {
    const char *end = name + strcspn(name, "_");
    if (!parse_suffix(coding, end)) {
        return false;
    }
    bool is_signed = coding->type == GESSO_TYPE_SNORM || coding->type == GESSO_TYPE_SINT;
    unsigned long shift = 0;
    while (name < end) {
        const char *letter = strchr(LETTERS, *name);
        char *next = NULL;
        unsigned long bits = strtoul(name + 1, &next, 10);
        if (!letter || bits == 0 || bits > MAX_FIELD_BITS || shift + bits > MAX_UNIT_BITS) {
            return false;
        }
        if (*letter == 'Y') {
            coding->model = GSO_MODEL_YUV;
        }
        add_field(
            coding, CHANNELS_OF_LETTER[letter - LETTERS],
            (gso_field){.shift = (uint8_t)shift, .bits = (uint8_t)bits, .is_signed = is_signed});
        shift += bits;
        name = next;
    }
    coding->unit_bytes = (uint32_t)shift / 8;
    return shift > 0 && shift % 8 == 0;
}

static bool parse_whole(gso_coding *coding, const char *name) {
    size_t length = strcspn(name, ".");
    for (gesso_format format = GESSO_FORMAT_NONE + 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (strncmp(info->name, name, length) == 0 && info->name[length] == '\0') {
            *coding = (gso_coding){
                .unit_bytes = info->block_bytes,
                .unit_width = info->block_width,
                .unit_height = info->block_height,
                .type = info->type,
                .srgb = info->srgb,
                .whole = true,
                .format = format,
                .copied = true,
            };
            memcpy(coding->swizzle, name[length] ? name + length + 1 : "rgba", 4);
            return true;
        }
    }
    return false;
}

bool gso_coding_named(gso_coding *coding, const char *name) {
    return parse_fields(coding, name) || parse_whole(coding, name);
}

/* The coding of a format whose channels are in order and of one size. */
static gso_coding plain_coding(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    gso_coding coding = gso_coding_blank(info->block_bytes, info->type);
    uint32_t count = gso_channel_count(info);
    uint32_t bits = 8 * info->block_bytes / count;
    for (uint32_t i = 0; i < count; i++) {
        coding.fields[0][i] = (gso_field){
            .shift = (uint8_t)(i * bits),
            .bits = (uint8_t)bits,
            .is_signed = info->type == GESSO_TYPE_SNORM || info->type == GESSO_TYPE_SINT,
        };
    }
    coding.srgb = info->srgb;
    return coding;
}

bool gso_coding_of_format(gso_coding *coding, gesso_format format) {
    if (format == GESSO_FORMAT_R11G11B10F || format == GESSO_FORMAT_RGB9E5) {
        return parse_fields(coding,
                            format == GESSO_FORMAT_RGB9E5 ? "R9G9B9X5_FLOAT" : "R11G11B10_FLOAT");
    }
    for (size_t i = 0; i < COUNT_OF(PACKED); i++) {
        if (PACKED[i].format == format) {
            return parse_fields(coding, PACKED[i].name);
        }
    }
    const gesso_format_info *info = gesso_format_describe(format);
    if (!info->channels || info->block_width > 1) {
        return false;
    }
    *coding = plain_coding(info->depth ? GESSO_FORMAT_R32F : format);
    return true;
}

void gso_coding_swizzle(gso_coding *coding, const char swizzle[4]) {
    static const char CHANNELS[] = "rgba";
    const gso_coding before = *coding;
    for (int i = 0; i < 4; i++) {
        const char *source = strchr(CHANNELS, swizzle[i]);
        if (coding->whole) {
            coding->swizzle[i] = *(source ? &before.swizzle[source - CHANNELS] : &swizzle[i]);
            continue;
        }
        for (int texel = 0; texel < 2; texel++) {
            coding->fields[texel][i] = source ? before.fields[texel][source - CHANNELS]
                                              : (gso_field){.one = swizzle[i] == '1'};
        }
    }
}

static bool stored_alike(const gso_coding *one, const gso_coding *other) {
    return one->unit_bytes == other->unit_bytes && one->unit_width == other->unit_width &&
           one->type == other->type && one->model == other->model && one->srgb == other->srgb &&
           memcmp(one->fields[0], other->fields[0], sizeof one->fields[0]) == 0;
}

/* The first plain format with room for every field. They are listed from the narrowest up. */
static gesso_format wide_format(const gso_coding *coding) {
    uint32_t channels = coding->model == GSO_MODEL_RGB ? 0 : GESSO_CHANNEL_RGBA;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 4; i++) {
        gso_field field = coding->fields[0][i];
        /* Among signed fields, an unsigned one needs a bit more. */
        uint32_t needed = field.bits;
        needed += coding->type == GESSO_TYPE_SNORM && !field.is_signed;
        bits = needed > bits ? needed : bits;
        channels |= field.bits || field.one != (i == 3) ? 1U << i : 0;
    }
    bool normalised = coding->type == GESSO_TYPE_UNORM || coding->type == GESSO_TYPE_SNORM;
    bool floats = coding->model == GSO_MODEL_XR_BIAS || (normalised && bits > 16);
    gesso_format_type type = floats ? GESSO_TYPE_FLOAT : coding->type;
    bool srgb = coding->srgb && bits <= 8;
    bits = floats ? MAX_FIELD_BITS : bits;

    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_RGBA32F; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (info->type == type && info->srgb == srgb && (info->channels & channels) == channels &&
            plain_coding(format).fields[0][0].bits >= bits) {
            return format;
        }
    }
    return GESSO_FORMAT_RGBA32F;
}

void gso_coding_choose_format(gso_coding *coding) {
    if (coding->whole) {
        const gesso_format_info *info = gesso_format_describe(coding->format);
        coding->format = coding->srgb != info->srgb && info->twin ? info->twin : coding->format;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(PACKED); i++) {
        gso_coding packed;
        if (parse_fields(&packed, PACKED[i].name) && stored_alike(coding, &packed)) {
            coding->format = PACKED[i].format;
            coding->copied = true;
            return;
        }
    }
    coding->format = wide_format(coding);
    gso_coding plain = plain_coding(coding->format);
    coding->copied = stored_alike(coding, &plain);
}

void gso_coding_apply(gso_coding *coding, gesso_image *image) {
    gso_coding_choose_format(coding);
    image->format = coding->format;
    memcpy(image->swizzle, coding->swizzle, sizeof image->swizzle);
    /* A missing alpha becomes 1, which among integers a program could not tell from a stored one.
     */
    bool integers = coding->type == GESSO_TYPE_UINT || coding->type == GESSO_TYPE_SINT;
    if (integers && !coding->copied && coding->fields[0][3].one) {
        image->swizzle[3] = '1';
    }
}

const char *gso_name_of_code(const gso_format_code *table, uint32_t code) {
    while (table->name && table->code != code) {
        table++;
    }
    return table->name;
}

const char *gso_astc_name(uint32_t index, bool srgb) {
    return gesso_format_describe((gesso_format)(GESSO_FORMAT_ASTC_4X4 + 2 * index + srgb))->name;
}

bool gso_find_coding(const gso_reader *reader, gso_coding *coding, const char *name,
                     const char *family, uint32_t code) {
    if (!name) {
        return gso_refuse(reader, GESSO_ERROR_UNSUPPORTED,
                          "%s %" PRIu32 " (0x%" PRIX32 ") is not supported", family, code, code);
    }
    return gso_coding_named(coding, name) ||
           gso_refuse(reader, GESSO_ERROR_UNSUPPORTED, "the format %s is not supported", name);
}
