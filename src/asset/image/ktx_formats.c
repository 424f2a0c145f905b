/* KTX: what OpenGL's enums and Vulkan's formats say about the texels. */
#include "asset/image/ktx.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    GL_FIRST_ASTC = 0x93B0,
    GL_FIRST_SRGB_ASTC = 0x93D0,
    GL_FIRST_SRGB = 0x8C40,
    GL_LAST_SRGB = 0x8C47,
    GL_SR8 = 0x8FBD,
    GL_SRG8 = 0x8FBE,
    VK_FIRST_ASTC = 157
};

/* clang-format off */
static const gso_format_code GL_BLOCKS[] = {
    {0x83F0, "BC1.rgb1"}, {0x83F1, "BC1"}, {0x83F2, "BC2"}, {0x83F3, "BC3"},
    {0x8C4C, "BC1_SRGB.rgb1"}, {0x8C4D, "BC1_SRGB"}, {0x8C4E, "BC2_SRGB"}, {0x8C4F, "BC3_SRGB"},
    {0x8DBB, "BC4"}, {0x8DBC, "BC4_SNORM"}, {0x8DBD, "BC5"}, {0x8DBE, "BC5_SNORM"},
    {0x8C70, "BC4.rrr1"}, {0x8C71, "BC4_SNORM.rrr1"}, {0x8C72, "BC5.rrrg"},
    {0x8C73, "BC5_SNORM.rrrg"}, {0x8E8C, "BC7"}, {0x8E8D, "BC7_SRGB"}, {0x8E8E, "BC6H_SFLOAT"},
    {0x8E8F, "BC6H_UFLOAT"}, {0x8D64, "ETC2_RGB8"}, {0x9270, "EAC_R11"}, {0x9271, "EAC_R11_SNORM"},
    {0x9272, "EAC_RG11"}, {0x9273, "EAC_RG11_SNORM"}, {0x9274, "ETC2_RGB8"},
    {0x9275, "ETC2_RGB8_SRGB"}, {0x9276, "ETC2_RGB8A1"}, {0x9277, "ETC2_RGB8A1_SRGB"},
    {0x9278, "ETC2_RGBA8"}, {0x9279, "ETC2_RGBA8_SRGB"},
    {0, NULL},
};
/* clang-format on */

/* clang-format off */
static const gso_format_code GL_CHANNELS[] = {
    {0x1902, "R"}, {0x1903, "R"}, {0x1904, "G"}, {0x1905, "B"}, {0x1906, "A"}, {0x1907, "RGB"},
    {0x1908, "RGBA"}, {0x1909, "L"}, {0x190A, "LA"}, {0x8000, "ABGR"}, {0x8049, "I"},
    {0x80E0, "BGR"}, {0x80E1, "BGRA"}, {0x8227, "RG"}, {0x8C40, "RGB"}, {0x8C42, "RGBA"},
    {0x8C44, "LA"}, {0x8C46, "L"},
    {0, NULL},
};
/* clang-format on */

/* clang-format off */
static const gso_format_code GL_INTEGER_CHANNELS[] = {
    {0x8228, "RG"}, {0x8D94, "R"}, {0x8D98, "RGB"}, {0x8D99, "RGBA"}, {0x8D9A, "BGR"},
    {0x8D9B, "BGRA"},
    {0, NULL},
};
/* clang-format on */

/* Depth becomes red. */
/* clang-format off */
static const gso_format_code VK_FORMATS[] = {
    {1, "G4R4"}, {2, "A4B4G4R4"}, {3, "A4R4G4B4"}, {4, "B5G6R5"}, {5, "R5G6B5"}, {6, "A1B5G5R5"},
    {7, "A1R5G5B5"}, {8, "B5G5R5A1"}, {122, "R11G11B10F"}, {123, "RGB9E5"}, {124, "R16"},
    {125, "R24X8"}, {126, "R32_FLOAT"}, {127, "R8_UINT"}, {128, "R16X16"}, {129, "X8R24"},
    {130, "R32X32_FLOAT"},
    {131, "BC1.rgb1"}, {132, "BC1_SRGB.rgb1"}, {133, "BC1"}, {134, "BC1_SRGB"}, {135, "BC2"},
    {136, "BC2_SRGB"}, {137, "BC3"}, {138, "BC3_SRGB"}, {139, "BC4"}, {140, "BC4_SNORM"},
    {141, "BC5"}, {142, "BC5_SNORM"}, {143, "BC6H_UFLOAT"}, {144, "BC6H_SFLOAT"}, {145, "BC7"},
    {146, "BC7_SRGB"}, {147, "ETC2_RGB8"}, {148, "ETC2_RGB8_SRGB"}, {149, "ETC2_RGB8A1"},
    {150, "ETC2_RGB8A1_SRGB"}, {151, "ETC2_RGBA8"}, {152, "ETC2_RGBA8_SRGB"}, {153, "EAC_R11"},
    {154, "EAC_R11_SNORM"}, {155, "EAC_RG11"}, {156, "EAC_RG11_SNORM"},
    {1000156000, "G8B8G8R8"}, {1000156001, "B8G8R8G8"}, {1000156007, "X6R10"},
    {1000156008, "X6R10X6G10"}, {1000156009, "X6R10X6G10X6B10X6A10"}, {1000156017, "X4R12"},
    {1000156018, "X4R12X4G12"}, {1000156019, "X4R12X4G12X4B12X4A12"}, {1000156027, "G16B16G16R16"},
    {1000156028, "B16G16R16G16"}, {1000340000, "B4G4R4A4"}, {1000340001, "R4G4B4A4"},
    {1000470000, "R5G5B5A1"}, {1000470001, "A8"},
    {0, NULL},
};
/* clang-format on */

/* Runs of formats that Gesso does not decode. OpenGL's and Vulkan's numbers do not overlap. */
static const struct {
    uint32_t first, last;
    const char *name;
} REFUSED[] = {
    {0x86B0, 0x86B1, "FXT1"},
    {0x87EE, 0x87EE, "ATC"},
    {0x8A54, 0x8A57, "PVRTC"},
    {0x8B90, 0x8B99, "PALETTE (OES)"},
    {0x8C00, 0x8C03, "PVRTC"},
    {0x8C92, 0x8C93, "ATC"},
    {0x9137, 0x9138, "PVRTC2"},
    {0x93C0, 0x93C9, "ASTC with 3D blocks"},
    {0x93E0, 0x93E9, "ASTC with 3D blocks"},
    {0x93F0, 0x93F1, "PVRTC2"},
    {1000054000, 1000054007, "PVRTC"},
    {1000066000, 1000066013, "ASTC HDR"},
    {1000156002, 1000156033, "YCbCr (planar or padded)"},
    {1000288000, 1000288029, "ASTC with 3D blocks"},
};

typedef struct gl_type {
    uint32_t code;
    uint32_t word_bytes;
    const char *suffix;
    uint8_t bits[4]; /* of each channel; one number stands for them all */
    bool high_first; /* the first channel is in the word's highest bits */
    const char *whole;
} gl_type;

static const gl_type GL_TYPES[] = {
    {0x1400, 1, "_SNORM", .bits = {8}},
    {0x1401, 1, "", .bits = {8}},
    {0x1402, 2, "_SNORM", .bits = {16}},
    {0x1403, 2, "", .bits = {16}},
    {0x1404, 4, "_SNORM", .bits = {32}},
    {0x1405, 4, "", .bits = {32}},
    {0x1406, 4, "_FLOAT", .bits = {32}},
    {0x140B, 2, "_FLOAT", .bits = {16}},
    {0x8D61, 2, "_FLOAT", .bits = {16}},
    {0x8032, 1, "", .bits = {3, 3, 2}, .high_first = true},
    {0x8033, 2, "", .bits = {4, 4, 4, 4}, .high_first = true},
    {0x8034, 2, "", .bits = {5, 5, 5, 1}, .high_first = true},
    {0x8035, 4, "", .bits = {8, 8, 8, 8}, .high_first = true},
    {0x8036, 4, "", .bits = {10, 10, 10, 2}, .high_first = true},
    {0x8362, 1, "", .bits = {3, 3, 2}},
    {0x8363, 2, "", .bits = {5, 6, 5}, .high_first = true},
    {0x8364, 2, "", .bits = {5, 6, 5}},
    {0x8365, 2, "", .bits = {4, 4, 4, 4}},
    {0x8366, 2, "", .bits = {5, 5, 5, 1}},
    {0x8367, 4, "", .bits = {8, 8, 8, 8}},
    {0x8368, 4, "", .bits = {10, 10, 10, 2}},
    {0x8C3B, 4, "", .whole = "R11G11B10F"},
    {0x8C3E, 4, "", .whole = "RGB9E5"},
};

static const char *const VK_8_BIT[] = {"",      "_SNORM", "_USCALED", "_SSCALED",
                                       "_UINT", "_SINT",  "_SRGB"};
static const char *const VK_16_BIT[] = {"",      "_SNORM", "_USCALED", "_SSCALED",
                                        "_UINT", "_SINT",  "_FLOAT"};
static const char *const VK_WIDE[] = {"_UINT", "_SINT", "_FLOAT"};

/* Vulkan numbers most formats in runs of one layout with each type in turn. */
static const struct {
    uint32_t first, count;
    const char *layout;
    const char *const *suffixes;
} VK_RUNS[] = {
    {9, 7, "R8", VK_8_BIT},
    {16, 7, "R8G8", VK_8_BIT},
    {23, 7, "R8G8B8", VK_8_BIT},
    {30, 7, "B8G8R8", VK_8_BIT},
    {37, 7, "R8G8B8A8", VK_8_BIT},
    {44, 7, "B8G8R8A8", VK_8_BIT},
    {51, 7, "R8G8B8A8", VK_8_BIT},
    {58, 6, "B10G10R10A2", VK_8_BIT},
    {64, 6, "R10G10B10A2", VK_8_BIT},
    {70, 7, "R16", VK_16_BIT},
    {77, 7, "R16G16", VK_16_BIT},
    {84, 7, "R16G16B16", VK_16_BIT},
    {91, 7, "R16G16B16A16", VK_16_BIT},
    {98, 3, "R32", VK_WIDE},
    {101, 3, "R32G32", VK_WIDE},
    {104, 3, "R32G32B32", VK_WIDE},
    {107, 3, "R32G32B32A32", VK_WIDE},
    {110, 3, "R64", VK_WIDE},
    {113, 3, "R64G64", VK_WIDE},
    {116, 3, "R64G64B64", VK_WIDE},
    {119, 3, "R64G64B64A64", VK_WIDE},
};

static const char *name_or_refusal(const gso_format_code *table, uint32_t code) {
    const char *name = gso_name_of_code(table, code);
    for (size_t i = 0; !name && i < COUNT_OF(REFUSED); i++) {
        name = code >= REFUSED[i].first && code <= REFUSED[i].last ? REFUSED[i].name : NULL;
    }
    return name;
}

bool gso_vulkan_coding(const gso_reader *reader, gso_coding *coding, uint32_t format) {
    const char *name = name_or_refusal(VK_FORMATS, format);
    uint32_t astc = format - VK_FIRST_ASTC;
    if (astc < 2 * GSO_ASTC_SIZES) {
        name = gso_astc_name(astc / 2, astc % 2);
    }
    char spelt[GSO_FORMAT_NAME_BYTES];
    for (size_t i = 0; i < COUNT_OF(VK_RUNS); i++) {
        uint32_t index = format - VK_RUNS[i].first;
        if (index < VK_RUNS[i].count) {
            snprintf(spelt, sizeof spelt, "%s%s", VK_RUNS[i].layout, VK_RUNS[i].suffixes[index]);
            name = spelt;
        }
    }
    return gso_find_coding(reader, coding, name, "VkFormat", format);
}

static bool gl_block_coding(const gso_reader *reader, gso_coding *coding, uint32_t internal) {
    const char *name = name_or_refusal(GL_BLOCKS, internal);
    bool srgb = internal >= GL_FIRST_SRGB_ASTC;
    uint32_t astc = internal - (srgb ? GL_FIRST_SRGB_ASTC : GL_FIRST_ASTC);
    if (astc < GSO_ASTC_SIZES) {
        name = gso_astc_name(astc, srgb);
    }
    return gso_find_coding(reader, coding, name, "glInternalFormat", internal);
}

/* Spells out a coding's name. False if a packed type has another number of channels. */
static bool spell(char *name, const char *channels, const gl_type *type, const char *suffix) {
    size_t count = strlen(channels);
    bool packed = type->bits[1] != 0;
    if (packed && count != (type->bits[3] ? 4U : 3U)) {
        return false;
    }
    int used = 0;
    for (size_t i = 0; i < count; i++) {
        size_t channel = type->high_first ? count - 1 - i : i;
        used += snprintf(name + used, (size_t)(GSO_FORMAT_NAME_BYTES - used), "%c%d%s",
                         channels[channel], type->bits[packed ? channel : 0],
                         i + 1 == count ? suffix : "");
    }
    return true;
}

static const char *gl_suffix(const gl_type *type, bool integer, uint32_t internal) {
    if (integer && strcmp(type->suffix, "_FLOAT") != 0) {
        return type->suffix[0] ? "_SINT" : "_UINT";
    }
    bool srgb = (internal >= GL_FIRST_SRGB && internal <= GL_LAST_SRGB) || internal == GL_SR8 ||
                internal == GL_SRG8;
    return srgb && !type->suffix[0] ? "_SRGB" : type->suffix;
}

bool gso_gl_coding(const gso_reader *reader, gso_coding *coding, uint32_t type_code,
                   uint32_t format, uint32_t internal) {
    if (type_code == 0) {
        return gl_block_coding(reader, coding, internal);
    }
    const gl_type *type = NULL;
    for (size_t i = 0; i < COUNT_OF(GL_TYPES); i++) {
        type = GL_TYPES[i].code == type_code ? &GL_TYPES[i] : type;
    }
    if (!type) {
        return gso_find_coding(reader, coding, NULL, "glType", type_code);
    }
    const char *integers = gso_name_of_code(GL_INTEGER_CHANNELS, format);
    const char *channels = integers ? integers : gso_name_of_code(GL_CHANNELS, format);
    if (!channels) {
        return gso_find_coding(reader, coding, NULL, "glFormat", format);
    }
    char spelt[GSO_FORMAT_NAME_BYTES];
    if (!type->whole &&
        !spell(spelt, channels, type, gl_suffix(type, integers != NULL, internal))) {
        return gso_damaged(reader, "glType 0x%" PRIX32 " does not go with glFormat 0x%" PRIX32,
                           type_code, format);
    }
    if (!gso_find_coding(reader, coding, type->whole ? type->whole : spelt, "glType", type_code)) {
        return false;
    }
    coding->swapped_bytes = reader->big_endian ? type->word_bytes : 0;
    return true;
}
