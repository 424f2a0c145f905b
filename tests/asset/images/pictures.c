/* TGA, BMP, Radiance HDR and PNG. tests/demo checks PNG and JPEG against libpng and libjpeg. */
#include "files.h"

#include "os/os.h"

#include <stdlib.h>

static test_file tga(uint8_t type, uint8_t descriptor, gesso_bytes texels) {
    test_file file = file_of_text("");
    add_bytes(&file, BYTES(0, 0, type, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, descriptor));
    add_bytes(&file, texels);
    return file;
}

/* The red channel of each texel of an RGBA8 picture. */
static void expect_reds(test_file file, gesso_bytes reds) {
    gesso_image image = decoded(file);
    REQUIRE(image.format == GESSO_FORMAT_RGBA8 && image.size == 4 * reds.size);
    for (size_t i = 0; i < reds.size; i++) {
        EXPECT_EQ(((uint8_t *)image.data)[4 * i], ((const uint8_t *)reds.data)[i]);
    }
}

CASE_WITHOUT_DEVICE(pictures, tga_starts_in_any_corner) {
    expect_reds(tga(3, 0x20, BYTES(1, 2, 3, 4)), BYTES(1, 2, 3, 4));
    expect_reds(tga(3, 0x30, BYTES(1, 2, 3, 4)), BYTES(2, 1, 4, 3));
    expect_reds(tga(3, 0x10, BYTES(1, 2, 3, 4)), BYTES(4, 3, 2, 1));
    test_file runs = tga(11, 0, BYTES(0x82, 7, 0, 9));
    expect_reds(runs, BYTES(7, 9, 7, 7));
    expect_refusal(patched(runs, 12, 0x3FFF3FFF), GESSO_ERROR_FILE, "truncated");
    expect_truncations_refused(runs);
    EXPECT_EQ(((uint8_t *)repaired(tga(11, 0, BYTES(0x89, 7)), "last run").data)[12], 7);
    expect_truncations_refused(tga(3, 0, BYTES(1, 2, 3, 4)));
}

CASE_WITHOUT_DEVICE(pictures, tga_palettes_start_anywhere_or_go_unused) {
    /* A 2x1 picture with one byte of identity, and entries 5 and 6. */
    test_file file = file_of_text("");
    add_bytes(&file, BYTES(1, 1, 1, 5, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0));
    add_bytes(&file, BYTES(99, 0, 0, 10, 0, 0, 20, 6, 5));
    expect_reds(file, BYTES(20, 10));
    expect_truncations_refused(file);
    expect_refusal(patched(file, 3, 0x2FFFF), GESSO_ERROR_FILE, "palette 65535");
    file.bytes[2] = 3; /* grey */
    expect_reds(file, BYTES(6, 5));
    expect_truncations_refused(file);

    /* With entries 0 and 1. */
    file = file_of_text("");
    add_bytes(&file, BYTES(1, 1, 1, 0, 0, 2, 0, 24, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0));
    add_bytes(&file, BYTES(99, 0, 0, 10, 0, 0, 20, 1, 0));
    expect_reds(file, BYTES(20, 10));
    expect_truncations_refused(file);
}

CASE_WITHOUT_DEVICE(pictures, tga_has_single_bits) {
    enum { BITS = 16 };
    test_file bits = tga(3, 0, BYTES(0x80, 0x40));
    bits.bytes[BITS] = 1;
    expect_reds(bits, BYTES(0, 255, 255, 0));
    expect_truncations_refused(bits);

    test_file cut_out = tga(10, 0x21, BYTES(0x82, 0x00, 0xFC, 0, 0x1F, 0x00));
    cut_out.bytes[BITS] = 16;
    expect_image_texels(cut_out, GESSO_FORMAT_RGBA8,
                        BYTES(255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 0));
    cut_out.bytes[20] = 0x7C;
    EXPECT_EQ(((uint8_t *)decoded(cut_out).data)[15], 255);
}

/* `extra` is the palette or the masks. */
static test_file bmp(const uint32_t *header, size_t words, gesso_bytes extra, gesso_bytes rows) {
    test_file file = file_of_text("BM");
    add_words(&file, WORDS(0, 0, (uint32_t)(14 + header[0] + extra.size)));
    add_words(&file, header, words);
    file.size = 14 + header[0];
    add_bytes(&file, extra);
    add_bytes(&file, rows);
    return file;
}

CASE_WITHOUT_DEVICE(pictures, bmp_has_every_header_and_runs) {
    enum { PLANE = 1, BITS = 16, RUNS_8 = 1, RUNS_4 = 2, FIELDS = 3 };
    gesso_bytes palette = BYTES(0, 0, 10, 0, 0, 0, 20, 0, 0, 0, 30, 0);
    expect_reds(bmp(WORDS(12, 2 | 1 << 16, PLANE | 1 << BITS), BYTES(0, 0, 10, 0, 0, 20),
                    BYTES(0x80, 0, 0, 0)),
                BYTES(20, 10));
    test_file top_down = bmp(WORDS(40, 1, (uint32_t)-2, PLANE | 24 << BITS), BYTES(0, 0),
                             BYTES(1, 2, 3, 0, 4, 5, 6, 0));
    expect_image_texels(top_down, GESSO_FORMAT_RGBA8, BYTES(3, 2, 1, 255, 6, 5, 4, 255));
    expect_image_texels(bmp(WORDS(56, 1, 1, PLANE | 32 << BITS, FIELDS, 0, 0, 0, 0, 0, 0xFF00,
                                  0xFF0000, 0xFF000000, 0xFF),
                            BYTES(0), BYTES(1, 2, 3, 4)),
                        GESSO_FORMAT_RGBA8, BYTES(2, 3, 4, 1));
    expect_reds(bmp(WORDS(40, 4, 1, PLANE | 4 << BITS, RUNS_4), palette, BYTES(3, 0x12, 0, 1)),
                BYTES(20, 30, 20, 10));
    test_file runs = bmp(WORDS(40, 3, 2, PLANE | 8 << BITS, RUNS_8), palette,
                         BYTES(0, 3, 2, 1, 2, 0, 0, 0, 0, 2, 1, 0, 9, 1, 0, 1));
    expect_reds(runs, BYTES(10, 20, 20, 30, 20, 30));
    expect_refusal(patched(top_down, 30, 4), GESSO_ERROR_UNSUPPORTED, "BMP compression 4");
    expect_refusal(patched(patched(runs, 18, 9000), 22, 9000), GESSO_ERROR_FILE,
                   "little 9000x9000");
    expect_truncations_repaired(runs, 2, "end marker");
    expect_truncations_repaired(top_down, 1, "padding");
}

CASE_WITHOUT_DEVICE(pictures, bmp_oddities_are_read_or_named) {
    enum { PLANE = 1, BITS = 16, FIELDS = 3, PIXELS_AT = 10 };
    test_file indexed = bmp(WORDS(40, 2, 1, PLANE | 8 << BITS, 0, 0, 0, 0, 2),
                            BYTES(0, 0, 10, 0, 0, 0, 20, 0), BYTES(1, 0, 0, 0));
    expect_repair(patched(indexed, PIXELS_AT, 54), "54 62", BYTES(20, 0, 0, 255, 10, 0, 0, 255));
    expect_repair(patched(indexed, PIXELS_AT, 0), "0 62", BYTES(20, 0, 0, 255, 10, 0, 0, 255));
    test_file cut = patched(indexed, PIXELS_AT, 54);
    for (cut.size -= 3; cut.size > 0; cut.size--) {
        expect_refusal(cut, GESSO_ERROR_FILE, "truncated");
    }
    expect_refusal(patched(indexed, 28, 2), GESSO_ERROR_UNSUPPORTED, "2-bit BMP");
    expect_refusal(bmp(WORDS(40, 1, 1, PLANE | 32 << BITS, 6), BYTES(0), BYTES(1, 2, 3, 4)),
                   GESSO_ERROR_UNSUPPORTED, "BMP compression 6");
    test_file os2 = bmp(WORDS(64, 1, 1, PLANE | 24 << BITS), BYTES(0), BYTES(1, 2, 3, 0));
    expect_reds(os2, BYTES(3));
    expect_refusal(patched(os2, 30, FIELDS), GESSO_ERROR_UNSUPPORTED, "OS/2");
    expect_refusal(patched(os2, 14, 16), GESSO_ERROR_UNSUPPORTED, "OS/2");
    expect_image_texels(bmp(WORDS(40, 1, 1, PLANE | 32 << BITS), BYTES(0), BYTES(1, 2, 3, 4)),
                        GESSO_FORMAT_RGBA8, BYTES(3, 2, 1, 255));
    expect_image_texels(
        bmp(WORDS(56, 1, 1, PLANE | 32 << BITS, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF000000), BYTES(0),
            BYTES(1, 2, 3, 4)),
        GESSO_FORMAT_RGBA8, BYTES(3, 2, 1, 4));
    expect_refusal(
        bmp(WORDS(52, 1, 1, PLANE | 32 << BITS, FIELDS, 0, 0, 0, 0, 0, 0x3FF00000, 0xFFC00, 0x3FF),
            BYTES(0), BYTES(1, 2, 3, 4)),
        GESSO_ERROR_UNSUPPORTED, "more than 8 bits");
}

static test_file hdr(const char *header, gesso_bytes rows) {
    test_file file = file_of_text(header);
    add_bytes(&file, rows);
    return file;
}

CASE_WITHOUT_DEVICE(pictures, hdr_keeps_its_range_in_any_orientation) {
    gesso_bytes two = BYTES(128, 64, 32, 131, 128, 0, 0, 128);
    const float upright[] = {4, 2, 1, 1, 0.5F, 0, 0, 1};
    const float reversed[] = {0.5F, 0, 0, 1, 4, 2, 1, 1};
    test_file flat = hdr("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n", two);
    expect_image_texels(flat, GESSO_FORMAT_RGBA32F, GESSO_BYTES(upright));
    expect_image_texels(hdr("#?RGBE\n\n+Y 2 +X 1\n", two), GESSO_FORMAT_RGBA32F,
                        GESSO_BYTES(reversed));
    test_file sideways = hdr("#?RGBE\n\n-X 2 -Y 1\n", two);
    expect_image_texels(sideways, GESSO_FORMAT_RGBA32F, GESSO_BYTES(reversed));
    EXPECT_EQ(decoded(sideways).width, 2);

    test_file runs =
        hdr("#?RGBE\n\n-Y 1 +X 8\n", BYTES(2, 2, 0, 8, 134, 1, 2, 2, 3, 136, 0, 136, 0, 136, 136));
    EXPECT_NEAR(((float *)decoded(runs).data)[28], 3, 0);
    expect_refusal(hdr("#?RGBE\n\n-Y 1 +X 8\n", BYTES(2, 2, 0, 8, 0, 0)), GESSO_ERROR_FILE, "run");
    expect_refusal(hdr("#?RGBE\n\n-Y -1 +X 8\n", two), GESSO_ERROR_LIMIT, "too large");
    expect_refusal(hdr("#?RGBE\nFORMAT=32-bit_rle_xyze\n", two), GESSO_ERROR_UNSUPPORTED, "XYZE");
    test_file old_runs = hdr("#?RGBE\n\n-Y 1 +X 260\n",
                             BYTES(128, 0, 0, 129, 1, 1, 1, 2, 1, 1, 1, 1, 128, 0, 0, 130));
    expect_refusal(old_runs, GESSO_ERROR_UNSUPPORTED, "old runs");
    expect_truncations_refused(flat);
    expect_truncations_refused(runs);
}

CASE_WITHOUT_DEVICE(pictures, png_is_written_whole_or_not_at_all) {
    char path[64];
    snprintf(path, sizeof path, "bild-\xE7\xB5\xB5-%08x.dds", (unsigned)gso_clock_ns());
    const uint16_t deep[] = {0x0102, 0xFFFE, 3, 0x8000, 5, 6, 7, 0};
    gesso_png_desc desc = {.format = GESSO_FORMAT_RGBA16, .width = 1, .height = 2};
    REQUIRE(gesso_png_write(path, &desc, GESSO_BYTES(deep)));

    gesso_png_writer *writer = gesso_png_begin(path, &desc);
    EXPECT(gesso_png_add_rows(writer, (gesso_bytes){deep + 4, sizeof deep / 2}));
    EXPECT(!gesso_png_end(writer));
    writer = gesso_png_begin(path, &desc);
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "3 bytes", gesso_png_add_rows(writer, BYTES(1, 2, 3)));
    EXPECT(!gesso_png_end(writer));
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "1 16", gesso_png_write(path, &desc, BYTES(1)));
    desc.format = GESSO_FORMAT_BC1;
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "BC1", gesso_png_begin(path, &desc));
    test_file file = file_at(path);
    expect_image_texels(file, GESSO_FORMAT_RGBA16, GESSO_BYTES(deep));

    desc.format = GESSO_FORMAT_R8;
    EXPECT(gesso_png_write(path, &desc, BYTES(5, 6)));
    expect_image_texels(file_at(path), GESSO_FORMAT_RGBA8, BYTES(5, 5, 5, 255, 6, 6, 6, 255));
    EXPECT(gso_file_remove(path));
    gesso_image image;
    EXPECT_REFUSED(GESSO_ERROR_FILE, path, gesso_image_load(&image, path));

    expect_refusal(patched(file, 16, 2), GESSO_ERROR_FILE, "checksum");
    expect_truncations_repaired(file, 12, "end marker");
}

/* With their filter bytes, the rows fill one stored block of 65,535 bytes, and then several. */
CASE_WITHOUT_DEVICE(pictures, png_is_exact_across_stored_blocks) {
    enum { WIDTH = 254, MOST_ROWS = 700 };
    char path[64];
    snprintf(path, sizeof path, "blocks-%08x.png", (unsigned)gso_clock_ns());
    static uint8_t greys[WIDTH * MOST_ROWS];
    for (uint32_t i = 0; i < sizeof greys; i++) {
        greys[i] = (uint8_t)(i * i * 2654435761U >> 24);
    }
    const uint32_t heights[] = {257, 258, MOST_ROWS};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        gesso_png_desc desc = {.format = GESSO_FORMAT_R8, .width = WIDTH, .height = heights[i]};
        gesso_image image;
        REQUIRE(gesso_png_write(path, &desc, GESSO_BYTES(greys)) && gesso_image_load(&image, path));
        size_t right = 0;
        for (size_t at = 0; at < image.size; at++) {
            right += ((uint8_t *)image.data)[at] == (at % 4 == 3 ? UINT8_MAX : greys[at / 4]);
        }
        EXPECT_EQ(right, 4 * WIDTH * heights[i]);
        gesso_image_free(&image);
    }
    EXPECT(gso_file_remove(path));
}

CASE(pictures, a_texture_is_saved_as_png) {
    char path[64];
    snprintf(path, sizeof path, "saved-%08x.png", (unsigned)gso_clock_ns());
    const uint8_t texels[] = {1, 2, 3, 4, 250, 251, 252, 253};
    gesso_texture_desc desc = {.width = 1, .height = 2, .data = GESSO_BYTES(texels)};
    gesso_texture texture = gesso_texture_create(&desc);
    REQUIRE(gesso_texture_save(texture, path));
    note_gpu_values();

    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "path", gesso_texture_save(texture, NULL));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "no-folder", gesso_texture_save(texture, "no-folder/a.png"));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero", gesso_texture_save((gesso_texture){0}, path));
    expect_image_texels(file_at(path), GESSO_FORMAT_RGBA8, GESSO_BYTES(texels));
    EXPECT(gso_file_remove(path));
}

CASE_WITHOUT_DEVICE(pictures, other_files_are_refused_by_name) {
    expect_refusal(file_of_text("GIF89a and so on"), GESSO_ERROR_UNSUPPORTED, "GIF");
    expect_refusal(file_of_text("v/1\1"), GESSO_ERROR_UNSUPPORTED, "OpenEXR");
    expect_refusal(file_of_text("P6\n1 1\n255\nabc"), GESSO_ERROR_UNSUPPORTED, "PPM");
    expect_refusal(patched(file_of_text("....ftypavif"), 0, 28 << 24), GESSO_ERROR_UNSUPPORTED,
                   "AVIF");
    expect_refusal(tga(1, 0, BYTES(0)), GESSO_ERROR_FILE, "palette is missing");
    expect_refusal(patched(tga(1, 0, BYTES(0)), 4, 1), GESSO_ERROR_UNSUPPORTED, "icon");
    expect_refusal(file_of_text("version https://git-lfs"), GESSO_ERROR_FILE, "LFS pointer");
    expect_refusal(file_of_text("\x89PNG\n\x1A\n"), GESSO_ERROR_FILE, "line endings");
    expect_refusal(file_of_text("RIFF....WAVE"), GESSO_ERROR_FILE, "not a PNG");
    gesso_image image;
    EXPECT_REFUSED(GESSO_ERROR_FILE, "empty", gesso_image_decode(&image, GESSO_NO_BYTES, NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "path", gesso_image_load(&image, NULL));
}
