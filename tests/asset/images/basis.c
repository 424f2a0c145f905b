#include "specimens.h"

#include "asset/image/decode.h"

#include "images_fetch.glsl.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 20, LEVELS = 40, DESCRIPTOR = 48, METADATA = 56, METADATA_BYTES = 60 };
enum { GLOBAL_DATA = 64, MODEL = 12, FIRST_CHANNEL = 31, SECOND_CHANNEL = 47 };

/* ETC1S has colours of five bits, to which it adds one amount for all three channels. */
enum { TOLERANCE = 8 };

static void need_transcoder(void) {
    if (!gso_reads_basis()) {
        SKIP("this build lacks the Basis Universal transcoder");
    }
}

static test_file specimen(bool etc1s, const char *kind) {
    char path[sizeof SPECIMEN_PATH("") + 32];
    snprintf(path, sizeof path, "%s%s_%s.ktx2", SPECIMEN_PATH(""), etc1s ? "etc1s" : "uastc", kind);
    note("%s", strrchr(path, '/'));
    return file_at(path);
}

static uint32_t word_at(test_file file, size_t at) {
    uint32_t word = 0;
    memcpy(&word, file.bytes + at, sizeof word);
    return word;
}

/* `entry` is a key, a zero and a value. */
static test_file with_metadata(test_file file, gesso_bytes entry) {
    file = patched(patched(file, METADATA, (uint32_t)file.size), METADATA_BYTES,
                   4 + (uint32_t)entry.size);
    add_words(&file, WORDS((uint32_t)entry.size));
    add_bytes(&file, entry);
    return file;
}

/* The values that are stored, as the device decodes them. */
static picture as_sampled(const gesso_image *image) {
    gesso_texture texture =
        gesso_image_texture(image, &(gesso_image_texture_desc){.encoding = GESSO_IMAGE_LINEAR});
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, image->width, image->height);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(images_fetch_shader));
    gesso_texture_activate(pass, IMAGES_FETCH_SOURCE, texture,
                           gesso_sampler_create(&(gesso_sampler_desc){0}));
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

CASE_WITHOUT_DEVICE(basis, without_a_device_every_level_and_layer_is_rgba8) {
    need_transcoder();
    for (int etc1s = 0; etc1s < 2; etc1s++) {
        gesso_image image = decoded(specimen(etc1s, "alpha"));
        EXPECT(image.format == GESSO_FORMAT_RGBA8 && image.mips == 1);
        EXPECT_PICTURE_NEAR(picture_in(&image, 0, 0), specimen_picture(true), TOLERANCE);

        image = decoded(specimen(etc1s, "array"));
        EXPECT(image.format == GESSO_FORMAT_RGBA8_SRGB && image.kind == GESSO_TEXTURE_ARRAY);
        REQUIRE(image.mips == 4 && image.layers == 2);
        EXPECT_PICTURE_NEAR(picture_in(&image, 0, 0), specimen_picture(false), TOLERANCE);
        for (uint32_t level = 0; level < image.mips; level++) {
            EXPECT_FILLED_NEAR(picture_in(&image, level, 1), 0x646464FF, TOLERANCE);
        }
    }
}

static bool has_both_twins(gesso_format format) {
    gesso_format twin = gesso_format_describe(format)->twin;
    return gesso_format_query(format).sample && (!twin || gesso_format_query(twin).sample);
}

static const gesso_format *still_allowed;

static bool is_still_allowed(gesso_format format) {
    const gesso_format *each = still_allowed;
    while (*each && *each != format) {
        each++;
    }
    return *each == format;
}

/* Takes the formats away one by one, from the best. Each time, the best that is left must serve. */
static void expect_choices(test_file file, const gesso_format *ranked, picture expected) {
    for (still_allowed = ranked; *still_allowed; still_allowed++) {
        const gesso_format *best = still_allowed;
        while (!has_both_twins(*best)) {
            best++;
        }
        const gesso_format_info *info = gesso_format_describe(*best);
        gesso_image image;
        REQUIRE(gso_decode_image(&image, (gesso_bytes){file.bytes, file.size},
                                 &(gso_decode_options){.allows = is_still_allowed},
                                 &(gso_image_fault){0}));
        gesso_format made = gesso_format_describe(image.format)->srgb
                                ? gesso_format_describe(image.format)->twin
                                : image.format;
        EXPECT_TEXT(gesso_format_describe(made)->name, info->name);
        EXPECT_PICTURE_NEAR(as_sampled(&image), expected, TOLERANCE);
        gesso_image_free(&image);
    }
}

#define RANKED(...) ((const gesso_format[]){__VA_ARGS__, GESSO_FORMAT_RGBA8, GESSO_FORMAT_NONE})

CASE(basis, becomes_the_best_format_that_the_device_has) {
    need_transcoder();
    const gesso_format bc7 = GESSO_FORMAT_BC7;
    const gesso_format astc = GESSO_FORMAT_ASTC_4X4;
    expect_choices(specimen(true, "opaque"),
                   RANKED(bc7, GESSO_FORMAT_ETC2_RGB8, astc, GESSO_FORMAT_BC1),
                   specimen_picture(false));
    expect_choices(specimen(true, "alpha"),
                   RANKED(bc7, GESSO_FORMAT_ETC2_RGBA8, astc, GESSO_FORMAT_BC3),
                   specimen_picture(true));
    expect_choices(specimen(false, "opaque"),
                   RANKED(bc7, astc, GESSO_FORMAT_ETC2_RGB8, GESSO_FORMAT_BC1),
                   specimen_picture(false));
    expect_choices(specimen(false, "alpha"),
                   RANKED(bc7, astc, GESSO_FORMAT_ETC2_RGBA8, GESSO_FORMAT_BC3),
                   specimen_picture(true));
}

/* As for a normal map, the descriptor puts the first in the colour and the second in alpha. */
CASE(basis, two_channels_become_red_and_green) {
    enum { ETC1S_RRR = 3, ETC1S_GGG = 4, UASTC_RRRG = 5 };
    need_transcoder();
    picture expected = specimen_picture(true);
    for (size_t i = 0; i < (size_t)SPECIMEN_WIDTH * SPECIMEN_HEIGHT; i++) {
        expected.pixels[i] = RGBA(expected.pixels[i] >> 24, expected.pixels[i] & 0xFF, 0, 255);
    }
    test_file file = specimen(false, "alpha");
    file.bytes[word_at(file, DESCRIPTOR) + FIRST_CHANNEL] = UASTC_RRRG;
    expect_choices(file, RANKED(GESSO_FORMAT_BC5, GESSO_FORMAT_EAC_RG11), expected);

    file = specimen(true, "two_channels");
    file.bytes[word_at(file, DESCRIPTOR) + FIRST_CHANNEL] = ETC1S_RRR;
    file.bytes[word_at(file, DESCRIPTOR) + SECOND_CHANNEL] = ETC1S_GGG;
    expect_choices(file, RANKED(GESSO_FORMAT_BC5, GESSO_FORMAT_EAC_RG11), expected);
}

CASE(basis, is_not_compressed_where_blocks_would_not_serve) {
    need_transcoder();
    test_file file = specimen(false, "alpha");
    gesso_image image = decoded(with_metadata(file, GESSO_BYTES("KTXorientation\0ru")));
    EXPECT(!image.bottom_up);
    EXPECT_PIXEL_NEAR(picture_in(&image, 0, 0), 0, 0, YELLOW, TOLERANCE);
    image = decoded(with_metadata(file, GESSO_BYTES("KTXswizzle\0b1ar")));
    EXPECT_TEXT(image.swizzle, "rgba");
    EXPECT_PIXEL_NEAR(picture_in(&image, 0, 0), 4, 4, 0xFFFF8000, TOLERANCE);

    gesso_texture target =
        gesso_texture_load(SPECIMEN_PATH("etc1s_alpha.ktx2"),
                           &(gesso_image_texture_desc){.usage = GESSO_TEXTURE_TARGET});
    EXPECT_PICTURE_NEAR(read_picture(target), specimen_picture(true), TOLERANCE);
}

CASE_WITHOUT_DEVICE(basis, faults_are_named) {
    enum { UASTC_HDR = 167, ENDPOINT_BYTES = 4, FIRST_FLAGS = 20, FIRST_COLOUR_AT = 24 };
    need_transcoder();
    test_file file = specimen(false, "opaque");
    expect_truncations_refused(file);
    expect_refusal(patched(file, word_at(file, DESCRIPTOR) + MODEL, UASTC_HDR),
                   GESSO_ERROR_UNSUPPORTED, "UASTC HDR");
    expect_refusal(patched(file, WIDTH, 13), GESSO_ERROR_FILE, "level 0 96 128");
    EXPECT_EQ(repaired(patched(file, LEVELS, 5), "5 levels 4").mips, 4);

    file = specimen(true, "opaque");
    expect_truncations_refused(file);
    uint32_t tables = word_at(file, GLOBAL_DATA);
    expect_refusal(patched(file, tables, 0), GESSO_ERROR_FILE, "tables empty");
    expect_refusal(patched(file, tables + ENDPOINT_BYTES, 9999), GESSO_ERROR_FILE, "tables fit");
    expect_refusal(patched(file, tables + FIRST_FLAGS, 2), GESSO_ERROR_UNSUPPORTED, "video");
    expect_refusal(patched(file, tables + FIRST_COLOUR_AT, UINT32_MAX), GESSO_ERROR_FILE,
                   "layer 0 level 0 transcode");
}
