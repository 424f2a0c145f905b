/* Texels of every uncompressed format, written as PNG. */
#include "files.h"

#include "os/os.h"

#include <math.h>
#include <stdio.h>

#define SHORTS(...) \
    ((gesso_bytes){(const uint16_t[]){__VA_ARGS__}, sizeof(uint16_t[]){__VA_ARGS__}})
#define LONGS(...) ((gesso_bytes){(const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__}})

static const char *new_path(void) {
    enum { PATH_BYTES = 64 };
    char *path = scratch(PATH_BYTES);
    snprintf(path, PATH_BYTES, "saved-%08x.png", (unsigned)gso_clock_ns());
    return path;
}

static test_file taken_from(const char *path) {
    test_file file = file_at(path);
    EXPECT(gso_file_remove(path));
    return file;
}

static void expect_written(gesso_format format, gesso_bytes texel, gesso_bytes pixel) {
    note("%s", gesso_format_describe(format)->name);
    const char *path = new_path();
    REQUIRE(gesso_png_write(path, &(gesso_png_desc){format, 1, 1}, texel));
    expect_image_texels(taken_from(path),
                        pixel.size == 4 ? GESSO_FORMAT_RGBA8 : GESSO_FORMAT_RGBA16, pixel);
}

CASE_WITHOUT_DEVICE(saving, normalised_channels_keep_their_values) {
    expect_written(GESSO_FORMAT_BGRA8_SRGB, BYTES(1, 2, 3, 4), BYTES(3, 2, 1, 4));
    expect_written(GESSO_FORMAT_RG8, BYTES(1, 2), BYTES(1, 2, 0, 255));
    expect_written(GESSO_FORMAT_A8, BYTES(7), BYTES(0, 0, 0, 7));
    expect_written(GESSO_FORMAT_R5G6B5, SHORTS(31 << 11 | 21 << 5), BYTES(255, 85, 0, 255));
    expect_written(GESSO_FORMAT_A4R4G4B4, SHORTS(0x1234), BYTES(34, 51, 68, 17));
    expect_written(GESSO_FORMAT_RGB10A2, LONGS(1023 | 341 << 10 | 2U << 30),
                   SHORTS(65535, 21845, 0, 43690));
}

CASE_WITHOUT_DEVICE(saving, signed_and_integer_ranges_are_spread) {
    expect_written(GESSO_FORMAT_RGBA8_SNORM, BYTES(0x80, 0x81, 0, 127), BYTES(0, 0, 128, 255));
    expect_written(GESSO_FORMAT_RG8_SNORM, BYTES(127, 0x81), BYTES(255, 0, 128, 255));
    expect_written(GESSO_FORMAT_R8_UINT, BYTES(9), BYTES(9, 9, 9, 255));
    expect_written(GESSO_FORMAT_RGBA16_SINT, SHORTS(0x8000, 0xFFFF, 0, 0x7FFF),
                   SHORTS(0, 32767, 32768, 65535));
    expect_written(GESSO_FORMAT_RG32_UINT, LONGS(UINT32_MAX, 0x50005), SHORTS(65535, 5, 0, 65535));
}

CASE_WITHOUT_DEVICE(saving, floats_are_clamped) {
    const float floats[] = {-1, 0.25F, NAN, INFINITY};
    expect_written(GESSO_FORMAT_RGBA32F, GESSO_BYTES(floats), SHORTS(0, 16384, 0, 65535));
    /* 0.25, -0.25, 2 and the largest denormal, which is 4 / 65,536. */
    expect_written(GESSO_FORMAT_RGBA16F, SHORTS(0x3400, 0xB400, 0x4000, 0x3FF),
                   SHORTS(16384, 0, 65535, 4));
    /* Both hold 1, 0.25 and 0.75. */
    const gesso_bytes colour = SHORTS(65535, 16384, 49151, 65535);
    expect_written(GESSO_FORMAT_R11G11B10F, LONGS(15 << 6 | 13 << 17 | (14 << 5 | 16) << 22),
                   colour);
    expect_written(GESSO_FORMAT_RGB9E5, LONGS(256 | 64 << 9 | 192 << 18 | 16U << 27), colour);
}

CASE(saving, takes_every_uncompressed_format_that_the_device_has) {
    for (gesso_format format = GESSO_FORMAT_NONE + 1; format < GESSO_FORMAT_COUNT; format++) {
        const gesso_format_info *info = gesso_format_describe(format);
        if (info->depth || !gesso_format_query(format).sample) {
            continue;
        }
        note("%s", info->name);
        test_file texels = file_of_text("");
        add_counting(&texels, 40, gesso_format_size(format, 3, 2, 1));
        gesso_bytes data = {texels.bytes, texels.size};
        gesso_texture texture = gesso_texture_create(
            &(gesso_texture_desc){.format = format, .width = 3, .height = 2, .data = data});
        const char *path = new_path();
        if (info->block_width > 1) {
            EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, info->name, gesso_texture_save(texture, path));
            continue;
        }
        REQUIRE(gesso_png_write(path, &(gesso_png_desc){format, 3, 2}, data));
        gesso_image direct = decoded(taken_from(path));
        REQUIRE(gesso_texture_save(texture, path));
        note_gpu_values();
        expect_image_texels(taken_from(path), direct.format,
                            (gesso_bytes){direct.data, direct.size});
    }
}

CASE(saving, depth_is_grey) {
    for (gesso_format format = GESSO_FORMAT_DEPTH16; format <= GESSO_FORMAT_DEPTH32F_STENCIL8;
         format++) {
        note("%s", gesso_format_describe(format)->name);
        gesso_texture depth = make_target(format, 2, 1);
        gesso_pass_end(gesso_pass_begin(
            &(gesso_pass_desc){.depth = {.texture = depth, .clear = GESSO_SET(0.2F)}}));
        const char *path = new_path();
        REQUIRE(gesso_texture_save(depth, path));
        note_gpu_values();
        expect_image_texels(taken_from(path), GESSO_FORMAT_RGBA16,
                            SHORTS(13107, 13107, 13107, 65535, 13107, 13107, 13107, 65535));
    }
}
