#include "files.h"

enum { ALPHA = 1, RGB = 0x40, LUMINANCE = 0x20000, BUMP_LUMINANCE = 0x40000, BUMP = 0x80000 };
enum { DXGI_R8 = 61, DXGI_BC1 = 71, CUBE = 0x200, PLUS_X = 0x400, MINUS_Y = 0x2000 };

static test_file dds(dds_desc desc, gesso_bytes texels) {
    test_file file = dds_header(desc);
    add_bytes(&file, texels);
    return file;
}

static test_file counting_dds(dds_desc desc, size_t bytes) {
    test_file file = dds_header(desc);
    add_counting(&file, 1, bytes);
    return file;
}

static test_file masked(uint32_t flags, uint32_t bits, const uint32_t *masks, size_t count,
                        gesso_bytes texel) {
    dds_desc desc = {.flags = flags, .bits = bits};
    for (size_t i = 0; i < count; i++) {
        desc.masks[i] = masks[i];
    }
    return dds(desc, texel);
}

CASE_WITHOUT_DEVICE(dds, masks_keep_a_format_or_widen_it) {
    expect_image_texels(masked(RGB, 16, WORDS(0xF800, 0x7E0, 0x1F), BYTES(1, 2)),
                        GESSO_FORMAT_R5G6B5, BYTES(1, 2));
    expect_image_texels(masked(RGB, 24, WORDS(0xFF, 0xFF00, 0xFF0000), BYTES(1, 2, 3)),
                        GESSO_FORMAT_RGBA8, BYTES(1, 2, 3, 255));
    expect_image_texels(
        masked(RGB, 32, WORDS(0xFF0000, 0xFF00, 0xFF, 0xFF000000), BYTES(1, 2, 3, 4)),
        GESSO_FORMAT_RGBA8, BYTES(3, 2, 1, 255));
    expect_image_texels(masked(RGB | ALPHA, 16, WORDS(0xE0, 0x1C, 3, 0xFF00), BYTES(0xE5, 9)),
                        GESSO_FORMAT_RGBA8, BYTES(255, 36, 85, 9));
    expect_image_texels(masked(LUMINANCE | ALPHA, 8, WORDS(0xF, 0, 0, 0xF0), BYTES(0x21)),
                        GESSO_FORMAT_RGBA8, BYTES(17, 17, 17, 34));
    expect_image_texels(masked(LUMINANCE, 16, WORDS(0xFFFF), BYTES(1, 2)), GESSO_FORMAT_RGBA16,
                        BYTES(1, 2, 1, 2, 1, 2, 255, 255));
    expect_image_texels(masked(BUMP, 16, WORDS(0xFF, 0xFF00), BYTES(0x80, 5)),
                        GESSO_FORMAT_RG8_SNORM, BYTES(0x80, 5));
    /* L6V5U5 with U = -15, V = 15 and L = 63. */
    expect_image_texels(masked(BUMP_LUMINANCE, 16, WORDS(0x1F, 0x3E0, 0xFC00), BYTES(0xF1, 0xFD)),
                        GESSO_FORMAT_RGBA8_SNORM, BYTES(0x81, 127, 127, 127));
    expect_refusal(masked(RGB, 16, WORDS(0x505), BYTES(0, 0)), GESSO_ERROR_FILE, "0x505 16-bit");
    expect_refusal(masked(RGB, 8, WORDS(0xFF00), BYTES(0, 0)), GESSO_ERROR_FILE, "0xFF00 8-bit");
}

CASE_WITHOUT_DEVICE(dds, dxgi_formats_and_fourccs_convert) {
    expect_image_texels(counting_dds((dds_desc){.dxgi = 6}, 12), GESSO_FORMAT_RGBA32F,
                        BYTES(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 0, 0x80, 0x3F));
    expect_image_texels(counting_dds((dds_desc){.dxgi = 93}, 4), GESSO_FORMAT_RGBA8_SRGB,
                        BYTES(3, 2, 1, 255));
    expect_image_texels(dds((dds_desc){.dxgi = 25}, BYTES(0xFF, 0x0B, 0x30, 0x80)),
                        GESSO_FORMAT_RGBA16_UINT, BYTES(0xFF, 3, 2, 0, 3, 0, 2, 0));
    expect_image_texels(counting_dds((dds_desc){.width = 3, .fourcc = "RGBG"}, 8),
                        GESSO_FORMAT_RGBA8, BYTES(1, 2, 3, 255, 1, 4, 3, 255, 5, 6, 7, 255));
    expect_image_texels(dds((dds_desc){.width = 2, .fourcc = "UYVY"}, BYTES(128, 16, 128, 235)),
                        GESSO_FORMAT_RGBA8, BYTES(0, 0, 0, 255, 255, 255, 255, 255));
    expect_image_texels(dds((dds_desc){.dxgi = 100}, BYTES(240, 90, 81, 7)), GESSO_FORMAT_RGBA8,
                        BYTES(254, 0, 0, 7));

    EXPECT(decoded(counting_dds((dds_desc){.fourcc = "DXT4"}, 16)).premultiplied);
    EXPECT(!decoded(counting_dds((dds_desc){.fourcc = "DXT5"}, 16)).premultiplied);
    gesso_image integers = decoded(counting_dds((dds_desc){.dxgi = 7}, 12));
    EXPECT_TEXT(integers.swizzle, "rgb1");
    gesso_image swizzled = decoded(counting_dds((dds_desc){.fourcc = "RXGB"}, 16));
    EXPECT_TEXT(swizzled.swizzle, "agb1");
    EXPECT_EQ(decoded(counting_dds((dds_desc){.dxgi = 187}, 16)).format,
              GESSO_FORMAT_ASTC_12X12_SRGB);
    expect_refusal(dds_header((dds_desc){.dxgi = 110}), GESSO_ERROR_UNSUPPORTED, "NV11");
    expect_refusal(dds_header((dds_desc){.fourcc = "MET1"}), GESSO_ERROR_UNSUPPORTED, "'MET1'");
    expect_refusal(dds_header((dds_desc){.dxgi = 999}), GESSO_ERROR_UNSUPPORTED, "DXGI 999");
}

CASE_WITHOUT_DEVICE(dds, bits_and_planes_become_texels) {
    enum { R1 = 66, NV12 = 103, P010 = 104 };
    test_file bits = dds((dds_desc){.dxgi = R1, .width = 9, .height = 2}, BYTES(0xA0, 0x80, 1, 0));
    expect_image_texels(bits, GESSO_FORMAT_R8,
                        BYTES(255, 0, 255, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 255, 0));
    /* The first two texels share grey, and the odd one has red to itself. */
    gesso_bytes planes = BYTES(16, 235, 81, 128, 128, 90, 240);
    gesso_bytes texels = BYTES(0, 0, 0, 255, 255, 255, 255, 255, 254, 0, 0, 255);
    test_file column = dds((dds_desc){.dxgi = NV12, .height = 3}, planes);
    expect_image_texels(column, GESSO_FORMAT_RGBA8, texels);
    expect_image_texels(dds((dds_desc){.dxgi = NV12, .width = 3}, planes), GESSO_FORMAT_RGBA8,
                        texels);
    expect_image_texels(
        dds((dds_desc){.dxgi = P010, .width = 2}, BYTES(0, 16, 0, 235, 0, 128, 0, 128)),
        GESSO_FORMAT_RGBA16,
        ((gesso_bytes){(uint16_t[]){0, 0, 0, 65535, 65535, 65535, 65535, 65535}, 16}));
    expect_truncations_refused(bits);
    expect_truncations_refused(column);
}

CASE_WITHOUT_DEVICE(dds, every_dxgi_format_but_rare_planes_and_palettes_loads) {
    for (uint32_t code = 1; code <= 115; code++) {
        note("DXGI format %u", (unsigned)code);
        test_file file = counting_dds((dds_desc){.dxgi = code}, 16);
        if (code == 106 || (code >= 110 && code <= 114)) {
            expect_refusal(file, GESSO_ERROR_UNSUPPORTED, "format supported");
        } else {
            EXPECT(decoded(file).size > 0);
        }
    }
}

CASE_WITHOUT_DEVICE(dds, layers_are_gathered_by_level) {
    dds_desc desc = {.dxgi = DXGI_R8, .width = 2, .height = 2, .levels = 2, .elements = 2};
    expect_image_texels(counting_dds(desc, 10), GESSO_FORMAT_R8,
                        BYTES(1, 2, 3, 4, 6, 7, 8, 9, 5, 10));

    desc.misc = 4;
    gesso_image cubes = decoded(counting_dds(desc, 60));
    EXPECT(cubes.kind == GESSO_TEXTURE_CUBE_ARRAY && cubes.layers == 12);
    EXPECT_EQ(first_byte(&cubes, 1, 7), 40);

    gesso_image volume =
        decoded(counting_dds((dds_desc){.dxgi = DXGI_R8, .width = 2, .depth = 4, .levels = 3}, 11));
    EXPECT(volume.kind == GESSO_TEXTURE_3D && volume.layers == 4);
    EXPECT_EQ(first_byte(&volume, 1, 1), 10);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "layer 2", gesso_image_texels(&volume, 1, 2).data);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "level 3", gesso_image_texels(&volume, 3, 0).data);

    dds_desc grey = {.flags = RGB, .bits = 8, .masks = {0xFF}, .caps2 = CUBE | PLUS_X | MINUS_Y};
    expect_repair(counting_dds(grey, 2), "lacks faces", BYTES(1, 0, 0, 2, 0, 0));
    grey = (dds_desc){.flags = RGB, .bits = 8, .masks = {0xFF}, .height = 2, .pitch = 4};
    expect_image_texels(counting_dds(grey, 8), GESSO_FORMAT_R8, BYTES(1, 5));
    expect_image_texels(counting_dds(grey, 2), GESSO_FORMAT_R8, BYTES(1, 2));
}

CASE_WITHOUT_DEVICE(dds, careless_headers_are_read) {
    enum { FLAGS = 8, PITCH = 20, LEVELS = 28, FORMAT_FLAGS = 80, DIMENSION = 132 };
    dds_desc grey = {.flags = RGB, .bits = 8, .masks = {0xFF}, .width = 2};
    test_file plain = counting_dds(grey, 2);
    expect_image_texels(patched(patched(plain, FLAGS, 0), PITCH, 999), GESSO_FORMAT_R8,
                        BYTES(1, 2));
    expect_image_texels(patched(plain, LEVELS, 9), GESSO_FORMAT_R8, BYTES(1, 2));
    expect_image_texels(patched(plain, FORMAT_FLAGS, RGB | 4), GESSO_FORMAT_R8, BYTES(1, 2));
    EXPECT_EQ(decoded(patched(counting_dds(grey, 3), LEVELS, 2)).mips, 2);
    grey.depth = 3;
    EXPECT_EQ(decoded(patched(counting_dds(grey, 6), FLAGS, 0x801007)).kind, GESSO_TEXTURE_3D);

    test_file cube = counting_dds((dds_desc){.fourcc = "DXT1", .caps2 = CUBE}, 48);
    EXPECT_EQ(decoded(patched(cube, FORMAT_FLAGS, 1)).layers, GESSO_CUBE_FACES);
    expect_image_texels(patched(counting_dds((dds_desc){.dxgi = DXGI_R8}, 1), DIMENSION, 0),
                        GESSO_FORMAT_R8, BYTES(1));
    expect_repair(patched(plain, 4, 24), "header size 24", BYTES(1, 2));
}

CASE_WITHOUT_DEVICE(dds, the_length_settles_a_wrong_count_of_levels) {
    dds_desc desc = {.dxgi = DXGI_R8, .width = 2, .levels = 3};
    for (size_t bytes = 3; bytes <= 5; bytes++) {
        expect_repair(counting_dds(desc, bytes), "claims 3 levels allows 2", BYTES(1, 2, 3));
    }
    desc.elements = 2;
    expect_repair(counting_dds(desc, 8), "claims 3 levels", BYTES(1, 2, 5, 6, 3, 7));
    expect_repair(counting_dds(desc, 6), "claims 3 levels", BYTES(1, 2, 4, 5, 3, 6));
    expect_refusal(counting_dds(desc, 7), GESSO_ERROR_FILE, "3 levels each layer");
    desc.levels = 2;
    expect_repair(counting_dds(desc, 4), "only 1 of its 2 levels", BYTES(1, 2, 3, 4));
}

/* The masks that D3DX and DirectXTex write for each order have red and blue exchanged. */
CASE_WITHOUT_DEVICE(dds, ten_bit_masks_are_read_in_both_orders) {
    const gesso_bytes lowest_full = BYTES(0xFF, 3, 0, 0xC0);
    const uint16_t blue[] = {0, 0, UINT16_MAX, UINT16_MAX};
    expect_image_texels(
        masked(RGB | ALPHA, 32, WORDS(0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000), lowest_full),
        GESSO_FORMAT_RGBA16, GESSO_BYTES(blue));
    expect_image_texels(
        masked(RGB | ALPHA, 32, WORDS(0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000), lowest_full),
        GESSO_FORMAT_RGB10A2, lowest_full);
}

CASE_WITHOUT_DEVICE(dds, bad_files_are_refused) {
    test_file file =
        counting_dds((dds_desc){.dxgi = DXGI_BC1, .width = 5, .height = 3, .levels = 3}, 32);
    expect_refusal(patched(file, 4, 100), GESSO_ERROR_FILE, "header 100");
    expect_refusal(patched(file, 16, 0), GESSO_ERROR_FILE, "0x3");
    expect_refusal(patched(file, 16, UINT32_MAX), GESSO_ERROR_LIMIT, "4294967295x3 65536");
    expect_refusal(patched(patched(file, 12, 65536), 16, 65536), GESSO_ERROR_LIMIT, "GiB");
    expect_refusal(patched(patched(file, 12, 16384), 16, 16384), GESSO_ERROR_FILE, "truncated");
    expect_refusal(patched(file, 28, 33), GESSO_ERROR_FILE, "33 levels 3");
    expect_refusal(patched(file, 136, 4), GESSO_ERROR_FILE, "square");
    expect_refusal(patched(file, 140, UINT32_MAX), GESSO_ERROR_LIMIT, "4294967295 layers");
    expect_truncations_repaired(file, 2, "holds only 3 levels");
}
