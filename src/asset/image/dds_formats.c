/* DDS: what a DXGI format, a FourCC or a set of channel masks says about the texels. */
#include "asset/image/dds.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_FOURCC = 0x4,
    PALETTE = 0x8 | 0x20,
    RGB = 0x40,
    YUV = 0x200,
    LUMINANCE = 0x20000,
    BUMP_LUMINANCE = 0x40000,
    BUMP = 0x80000,
    /* This and the highest bit, for a normal map, come from NVIDIA's tools. */
    SRGB = 0x40000000
};

enum { DXGI_R1 = 66, DXGI_NV12 = 103, DXGI_P016 = 105, DXGI_FIRST_ASTC = 133 };
enum { ALPHA_MODE_BITS = 7, ALPHA_PREMULTIPLIED = 2 };

/* A typeless format is taken as UNORM, or as floats where there is none. Depth becomes red. */
/* clang-format off */
static const gso_format_code DXGI_FORMATS[] = {
    {1, "R32G32B32A32_FLOAT"}, {2, "R32G32B32A32_FLOAT"}, {3, "R32G32B32A32_UINT"},
    {4, "R32G32B32A32_SINT"}, {5, "R32G32B32_FLOAT"}, {6, "R32G32B32_FLOAT"}, {7, "R32G32B32_UINT"},
    {8, "R32G32B32_SINT"}, {9, "R16G16B16A16"}, {10, "R16G16B16A16_FLOAT"}, {11, "R16G16B16A16"},
    {12, "R16G16B16A16_UINT"}, {13, "R16G16B16A16_SNORM"}, {14, "R16G16B16A16_SINT"},
    {15, "R32G32_FLOAT"}, {16, "R32G32_FLOAT"}, {17, "R32G32_UINT"}, {18, "R32G32_SINT"},
    {19, "R32X32_FLOAT"}, {20, "R32X32_FLOAT"}, {21, "R32X32_FLOAT"}, {22, "X32G8X24_UINT"},
    {23, "R10G10B10A2"}, {24, "R10G10B10A2"}, {25, "R10G10B10A2_UINT"}, {26, "R11G11B10F"},
    {27, "R8G8B8A8"}, {28, "R8G8B8A8"}, {29, "R8G8B8A8_SRGB"}, {30, "R8G8B8A8_UINT"},
    {31, "R8G8B8A8_SNORM"}, {32, "R8G8B8A8_SINT"}, {33, "R16G16"}, {34, "R16G16_FLOAT"},
    {35, "R16G16"}, {36, "R16G16_UINT"}, {37, "R16G16_SNORM"}, {38, "R16G16_SINT"},
    {39, "R32_FLOAT"}, {40, "R32_FLOAT"}, {41, "R32_FLOAT"}, {42, "R32_UINT"}, {43, "R32_SINT"},
    {44, "R24X8"}, {45, "R24X8"}, {46, "R24X8"}, {47, "X24G8_UINT"}, {48, "R8G8"}, {49, "R8G8"},
    {50, "R8G8_UINT"}, {51, "R8G8_SNORM"}, {52, "R8G8_SINT"}, {53, "R16"}, {54, "R16_FLOAT"},
    {55, "R16"}, {56, "R16"}, {57, "R16_UINT"}, {58, "R16_SNORM"}, {59, "R16_SINT"}, {60, "R8"},
    {61, "R8"}, {62, "R8_UINT"}, {63, "R8_SNORM"}, {64, "R8_SINT"}, {65, "A8"}, {66, "R8"},
    {67, "RGB9E5"}, {68, "R8G8B8G8"}, {69, "G8R8G8B8"},
    {70, "BC1"}, {71, "BC1"}, {72, "BC1_SRGB"}, {73, "BC2"}, {74, "BC2"}, {75, "BC2_SRGB"},
    {76, "BC3"}, {77, "BC3"}, {78, "BC3_SRGB"}, {79, "BC4"}, {80, "BC4"}, {81, "BC4_SNORM"},
    {82, "BC5"}, {83, "BC5"}, {84, "BC5_SNORM"}, {85, "B5G6R5"}, {86, "B5G5R5A1"}, {87, "B8G8R8A8"},
    {88, "B8G8R8X8"}, {89, "R10G10B10A2_XR_BIAS"}, {90, "B8G8R8A8"}, {91, "B8G8R8A8_SRGB"},
    {92, "B8G8R8X8"}, {93, "B8G8R8X8_SRGB"}, {94, "BC6H_UFLOAT"}, {95, "BC6H_UFLOAT"},
    {96, "BC6H_SFLOAT"}, {97, "BC7"}, {98, "BC7"}, {99, "BC7_SRGB"},
    {100, "V8U8Y8A8"}, {101, "U10Y10V10A2"}, {102, "U16Y16V16A16"}, {103, "Y8U8V8"},
    {104, "Y16U16V16"}, {105, "Y16U16V16"}, {106, "420_OPAQUE"}, {107, "Y8U8Y8V8"},
    {108, "Y16U16Y16V16"}, {109, "Y16U16Y16V16"}, {110, "NV11"}, {111, "AI44"}, {112, "IA44"},
    {113, "P8"}, {114, "A8P8"}, {115, "B4G4R4A4"}, {130, "P208"}, {131, "V208"}, {132, "V408"},
    {191, "A4B4G4R4"},
    {0, NULL},
};
/* clang-format on */

/* Small numbers are values of D3DFORMAT. */
/* clang-format off */
static const gso_format_code FOURCCS[] = {
    {GSO_FOURCC('D', 'X', 'T', '1'), "BC1"}, {GSO_FOURCC('D', 'X', 'T', '2'), "BC2"},
    {GSO_FOURCC('D', 'X', 'T', '3'), "BC2"}, {GSO_FOURCC('D', 'X', 'T', '4'), "BC3"},
    {GSO_FOURCC('D', 'X', 'T', '5'), "BC3"}, {GSO_FOURCC('R', 'X', 'G', 'B'), "BC3.agb1"},
    {GSO_FOURCC('A', 'T', 'I', '1'), "BC4"}, {GSO_FOURCC('B', 'C', '4', 'U'), "BC4"},
    {GSO_FOURCC('B', 'C', '4', 'S'), "BC4_SNORM"}, {GSO_FOURCC('A', 'T', 'I', '2'), "BC5"},
    {GSO_FOURCC('B', 'C', '5', 'U'), "BC5"}, {GSO_FOURCC('B', 'C', '5', 'S'), "BC5_SNORM"},
    {GSO_FOURCC('B', 'C', '6', 'H'), "BC6H_UFLOAT"}, {GSO_FOURCC('B', 'C', '7', 'L'), "BC7"},
    {GSO_FOURCC('E', 'T', 'C', '1'), "ETC2_RGB8"}, {GSO_FOURCC('E', 'T', 'C', ' '), "ETC2_RGB8"},
    {GSO_FOURCC('E', 'T', 'C', '2'), "ETC2_RGB8"}, {GSO_FOURCC('E', 'T', 'C', 'P'), "ETC2_RGB8A1"},
    {GSO_FOURCC('E', 'T', 'C', 'A'), "ETC2_RGBA8"}, {GSO_FOURCC('R', 'G', 'B', 'G'), "R8G8B8G8"},
    {GSO_FOURCC('G', 'R', 'G', 'B'), "G8R8G8B8"}, {GSO_FOURCC('Y', 'U', 'Y', '2'), "Y8U8Y8V8"},
    {GSO_FOURCC('U', 'Y', 'V', 'Y'), "U8Y8V8Y8"}, {GSO_FOURCC('B', 'C', '7', 0), "BC7"},
    {20, "B8G8R8"}, {21, "B8G8R8A8"}, {22, "B8G8R8X8"}, {23, "B5G6R5"}, {24, "B5G5R5X1"},
    {25, "B5G5R5A1"}, {26, "B4G4R4A4"}, {27, "B2G3R3"}, {28, "A8"}, {29, "B2G3R3A8"},
    {30, "B4G4R4X4"}, {31, "R10G10B10A2"}, {32, "R8G8B8A8"}, {33, "R8G8B8X8"}, {34, "R16G16"},
    {35, "B10G10R10A2"}, {36, "R16G16B16A16"}, {50, "L8"}, {51, "L8A8"}, {52, "L4A4"},
    {60, "R8G8_SNORM"}, {63, "R8G8B8A8_SNORM"}, {64, "R16G16_SNORM"}, {81, "L16"},
    {110, "R16G16B16A16_SNORM"}, {111, "R16_FLOAT"}, {112, "R16G16_FLOAT"},
    {113, "R16G16B16A16_FLOAT"}, {114, "R32_FLOAT"}, {115, "R32G32_FLOAT"},
    {116, "R32G32B32A32_FLOAT"}, {117, "R8G8_SNORM"},
    {0, NULL},
};
/* clang-format on */

bool gso_dds_dx10_coding(const gso_reader *reader, gso_coding *coding) {
    uint32_t code = gso_read32(reader, GSO_DDS_DXGI_FORMAT);
    const char *name = gso_name_of_code(DXGI_FORMATS, code);
    /* Each block size has four numbers: typeless, UNORM, sRGB and none. */
    uint32_t astc = code - DXGI_FIRST_ASTC;
    if (astc < 4 * GSO_ASTC_SIZES && astc % 4 < 3) {
        name = gso_astc_name(astc / 4, astc % 4 == 2);
    }
    reader->image->premultiplied =
        (gso_read32(reader, GSO_DDS_ALPHA_MODE) & ALPHA_MODE_BITS) == ALPHA_PREMULTIPLIED;
    if (!gso_find_coding(reader, coding, name, "DXGI format", code)) {
        return false;
    }
    if (code == DXGI_R1) {
        coding->layout = GSO_LAYOUT_BITS;
    } else if (code >= DXGI_NV12 && code <= DXGI_P016) {
        coding->layout = GSO_LAYOUT_PLANES;
    }
    return true;
}

static bool fourcc_coding(const gso_reader *reader, gso_coding *coding, bool normal_map) {
    uint32_t code = gso_read32(reader, GSO_DDS_FOURCC);
    reader->image->premultiplied =
        code == GSO_FOURCC('D', 'X', 'T', '2') || code == GSO_FOURCC('D', 'X', 'T', '4');
    const char *name = gso_name_of_code(FOURCCS, code);
    if (normal_map && code == GSO_FOURCC('D', 'X', 'T', '5')) {
        name = "BC3.agz1";
    }
    char spelt[] = "with FourCC '....'";
    if (!name && code > UINT16_MAX) {
        for (size_t i = 0; i < 4; i++) {
            uint8_t letter = (uint8_t)(code >> 8 * i);
            spelt[sizeof "with FourCC" + 1 + i] =
                (char)(letter >= ' ' && letter <= '~' ? letter : '?');
        }
        name = spelt;
    }
    return gso_find_coding(reader, coding, name, "D3DFORMAT", code);
}

/* False if the mask has a gap, or reaches past a texel of `texel_bits`. */
static bool field_of_mask(gso_field *field, uint64_t mask, uint32_t texel_bits) {
    if (mask == 0) {
        return true;
    }
    *field = (gso_field){0};
    for (; !(mask & 1); mask >>= 1) {
        field->shift++;
    }
    for (; mask & 1; mask >>= 1) {
        field->bits++;
    }
    return mask == 0 && field->shift + field->bits <= texel_bits;
}

/* The masks of red, green, blue and alpha, put right where writers are known to get them wrong. */
static uint32_t read_masks(const gso_reader *reader, uint32_t flags, uint32_t masks[4]) {
    uint32_t bits = gso_read32(reader, GSO_DDS_BITS);
    for (size_t i = 0; i < 4; i++) {
        masks[i] = gso_read32(reader, GSO_DDS_MASKS + 4 * i);
    }
    if (flags & (RGB | LUMINANCE) && !(flags & (HAS_ALPHA | ALPHA_ONLY))) {
        masks[3] = 0;
    }
    if (flags & LUMINANCE) {
        masks[1] = masks[2] = masks[0];
        bits = bits == 8 && masks[3] == 0xFF00 ? 16 : bits;
    } else if (flags & ALPHA_ONLY && !(flags & RGB)) {
        masks[0] = masks[1] = masks[2] = 0;
    }
    /* D3DX exchanged red and blue in both 10-bit orders, and DirectXTex reads them that way. */
    uint32_t red = masks[0];
    if (flags & RGB && (red == 0x3FF || red == 0x3FF00000) && masks[2] == (red ^ 0x3FF003FF)) {
        masks[0] = masks[2];
        masks[2] = red;
    }
    return bits;
}

static bool mask_coding(const gso_reader *reader, gso_coding *coding, uint32_t flags) {
    if (flags & (PALETTE | YUV)) {
        return gso_unsupported(reader, flags & YUV ? "YUV given by masks" : "a palette (P4 or P8)");
    }
    uint32_t masks[4];
    uint32_t bits = read_masks(reader, flags, masks);
    if (bits == 0 || bits > 32 || bits % 8) {
        return gso_damaged(reader, "its texels have %" PRIu32 " bits", bits);
    }
    /* Two channels of a bump map are signed. So are the others, unless luminance or alpha. */
    uint32_t signed_channels = flags & BUMP_LUMINANCE ? 2 : 0;
    if (flags & BUMP) {
        signed_channels = flags & HAS_ALPHA ? 3 : 4;
    }
    *coding = gso_coding_blank(bits / 8, signed_channels ? GESSO_TYPE_SNORM : GESSO_TYPE_UNORM);
    for (uint32_t i = 0; i < 4; i++) {
        if (!field_of_mask(&coding->fields[0][i], masks[i], bits)) {
            return gso_damaged(reader, "0x%" PRIX32 " is no channel of a %" PRIu32 "-bit texel",
                               masks[i], bits);
        }
        coding->fields[0][i].is_signed = masks[i] && i < signed_channels;
    }
    return masks[0] | masks[1] | masks[2] | masks[3] || gso_damaged(reader, "it has no channels");
}

bool gso_dds_legacy_coding(const gso_reader *reader, gso_coding *coding) {
    uint32_t flags = gso_read32(reader, GSO_DDS_FORMAT_FLAGS);
    /* Writers set the flag with no code, and give a code with no flag. */
    bool has_masks = flags & (ALPHA_ONLY | PALETTE | RGB | YUV | LUMINANCE | BUMP_LUMINANCE | BUMP);
    bool has_fourcc = gso_read32(reader, GSO_DDS_FOURCC) && (flags & HAS_FOURCC || !has_masks);
    if (!(has_fourcc ? fourcc_coding(reader, coding, flags >> 31)
                     : mask_coding(reader, coding, flags))) {
        return false;
    }
    coding->srgb = flags & SRGB && coding->type == GESSO_TYPE_UNORM;
    return true;
}
