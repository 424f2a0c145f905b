/* From an image to the device. */
#include "files.h"

#include "os/os.h"

static gesso_image image_of(dds_desc desc, gesso_bytes texels) {
    test_file file = dds_header(desc);
    add_bytes(&file, texels);
    return decoded(file);
}

static gesso_texture texture_of(const gesso_image *image, gesso_image_encoding encoding,
                                gesso_image_mips mips) {
    return gesso_image_texture(image,
                               &(gesso_image_texture_desc){.encoding = encoding, .mips = mips});
}

static void expect_deep_colour_decoded(const gesso_image *image) {
    if (!gesso_format_query(image->format).sample) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "RGBA16", gesso_image_texture(image, NULL).id);
        return;
    }
    const uint16_t *deep = read_texels(texture_of(image, GESSO_IMAGE_SRGB, GESSO_IMAGE_MIPS_STORED),
                                       (gesso_region){0});
    EXPECT(deep[0] == 0 && deep[2] == UINT16_MAX && deep[3] == 0x8000);
    EXPECT_NEAR(deep[1], 0.21405 * UINT16_MAX, 2);
}

static void expect_encodings_and_mips(void) {
    gesso_image image =
        image_of((dds_desc){.dxgi = 28, .width = 2}, BYTES(0, 0, 0, 255, 255, 255, 255, 255));
    EXPECT_EQ(gesso_texture_describe(gesso_image_texture(&image, NULL)).mips, 1);
    gesso_region lower = {.level = 1};
    EXPECT_FILLED_NEAR(
        read_region(texture_of(&image, GESSO_IMAGE_SRGB, GESSO_IMAGE_MIPS_ALL), lower), 0xBCBCBCFF,
        1);
    image.format = GESSO_FORMAT_RGBA8_SRGB;
    image.wants_mips = true;
    EXPECT_FILLED_NEAR(
        read_region(texture_of(&image, GESSO_IMAGE_LINEAR, GESSO_IMAGE_MIPS_STORED), lower),
        0x808080FF, 1);

    /* These two have no sRGB twin. */
    image = image_of((dds_desc){.dxgi = 85}, BYTES(0x00, 0xF8));
    gesso_texture widened = texture_of(&image, GESSO_IMAGE_SRGB, GESSO_IMAGE_MIPS_STORED);
    EXPECT_EQ(gesso_texture_describe(widened).format, GESSO_FORMAT_RGBA8_SRGB);
    EXPECT_FILLED(read_picture(widened), RED);
    image = image_of((dds_desc){.dxgi = 11}, BYTES(0, 0, 0, 0x80, 0xFF, 0xFF, 0, 0x80));
    expect_deep_colour_decoded(&image);

    image.size--;
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "7 8", gesso_image_texture(&image, NULL).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "loaded", gesso_image_texture(&(gesso_image){0}, NULL).id);
}

/* Two layers of 5x3 with two levels: part blocks, which Direct3D has to hold in a larger texture.
 */
static void expect_blocks_kept_or_named(uint32_t dxgi) {
    test_file file =
        dds_header((dds_desc){.dxgi = dxgi, .width = 5, .height = 3, .levels = 2, .elements = 2});
    add_counting(&file, 0, 96);
    gesso_image image = decoded(file);
    if (!gesso_format_query(image.format).sample) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, gesso_format_describe(image.format)->name,
                       gesso_image_texture(&image, NULL).id);
        return;
    }
    gesso_texture texture = texture_of(&image, GESSO_IMAGE_AS_STORED, GESSO_IMAGE_MIPS_ALL);
    EXPECT_EQ(gesso_texture_describe(texture).mips, 2);
    EXPECT_BYTES(read_texels(texture, (gesso_region){.level = 1, .layer = 1}),
                 file.bytes + file.size - 16, 16);
    texture = texture_of(&image, GESSO_IMAGE_AS_STORED, GESSO_IMAGE_MIPS_NONE);
    EXPECT_EQ(gesso_texture_describe(texture).mips, 1);
}

/* The second is decoded where the first was, and is large enough to be written in bands. */
CASE(images, loads_reuse_their_memory) {
    char path[64];
    snprintf(path, sizeof path, "load-%08x.png", (unsigned)gso_clock_ns());
    const uint32_t heights[] = {700, 601};
    gesso_texture textures[COUNT_OF(heights)];
    uint32_t *texels = scratch((size_t)256 * 701 * sizeof *texels);
    for (uint32_t i = 0; i < 256 * 701; i++) {
        texels[i] = i;
    }
    const void *lent = gesso_scratch(1 << 20);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        REQUIRE(gesso_png_write(path, &(gesso_png_desc){.width = 256, .height = heights[i]},
                                (gesso_bytes){texels + i, (size_t)1024 * heights[i]}));
        textures[i] = gesso_texture_load(path, NULL);
    }
    EXPECT(gso_file_remove(path));
    EXPECT(lent && gesso_scratch(1) == lent);
    EXPECT_BYTES(lent, texels + 1, 1024);
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        EXPECT_BYTES(read_texels(textures[i], (gesso_region){0}), texels + i,
                     (size_t)1024 * heights[i]);
    }
}

CASE(images, become_textures) {
    enum { DXGI_BC3 = 77, DXGI_ASTC_4X4 = 134 };
    expect_encodings_and_mips();
    expect_blocks_kept_or_named(DXGI_BC3);
    expect_blocks_kept_or_named(DXGI_ASTC_4X4);
}
