/* Mip levels, generated and manual. */
#include "support/model.h"

CASE(mips, are_area_means_for_every_kind) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB,
                                           GESSO_FORMAT_RGBA16F};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
             kind = next_kind(kind)) {
            note("%s, kind %d", gesso_format_describe(formats[i])->name, kind);
            gesso_texture_desc desc = small_texture(kind);
            desc.format = formats[i];
            if (!gesso_format_query(desc.format).generate_mips) {
                EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "mips RGBA16F",
                               gesso_texture_create(&desc).id);
                continue;
            }
            model subject = top_filled_model(desc, kind);
            EXPECT_FRESH_MIPS(&subject);

            /* A write leaves the lower levels as they were, until they are asked for. */
            model_write(&subject, whole_level(&subject, 0), 7);
            EXPECT_HOLDS(&subject);
            EXPECT(gesso_texture_generate_mips(subject.texture));
            EXPECT_FRESH_MIPS(&subject);
        }
    }
}

/* Here an API may make them itself. */
CASE(mips, are_area_means_at_powers_of_two) {
    static const gesso_format formats[] = {GESSO_FORMAT_R8, GESSO_FORMAT_RGBA8,
                                           GESSO_FORMAT_RGBA8_SRGB};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
             kind = next_kind(kind)) {
            note("%s, kind %d", gesso_format_describe(formats[i])->name, kind);
            gesso_texture_desc desc = small_texture(kind);
            bool square = desc.width == desc.height;
            desc.format = formats[i];
            desc.width = 16;
            desc.height = square ? 16 : 4;
            model subject = top_filled_model(desc, kind);
            EXPECT_FRESH_MIPS(&subject);
        }
    }
}

CASE(mips, average_light_and_not_srgb_codes) {
    static const uint8_t texels[] = {255, 0, 255, 255, 0, 0, 255, 0};
    gesso_texture_desc desc = {.width = 2, .height = 1, .mips = 2, .data = GESSO_BYTES(texels)};
    const gesso_region lower = {.level = 1};
    EXPECT_FILLED_NEAR(read_region(gesso_texture_create(&desc), lower), RGBA(128, 0, 255, 128), 1);
    desc.format = GESSO_FORMAT_RGBA8_SRGB;
    EXPECT_FILLED_NEAR(read_region(gesso_texture_create(&desc), lower), RGBA(188, 0, 255, 128), 1);
}

CASE(mips, follow_what_was_drawn) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_2D; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        gesso_texture_desc desc = small_texture(kind);
        desc.usage = GESSO_TEXTURE_TARGET;
        desc.format = kind % 2 ? GESSO_FORMAT_RGBA8_SRGB : GESSO_FORMAT_RGBA8;
        desc.mips = 3;
        model subject = top_filled_model(desc, kind);
        for (uint32_t round = 0; round < 2; round++) {
            model_draw(&subject, 0, subject.info.layers - 1, round ? BLUE : BLACK, YELLOW);
            EXPECT(gesso_texture_generate_mips(subject.texture));
            EXPECT_FRESH_MIPS(&subject);
        }
        EXPECT_SAMPLES(&subject);
    }
}

CASE(mips, manual_levels_are_written_one_by_one) {
    gesso_texture_desc desc = small_texture(GESSO_TEXTURE_ARRAY);
    desc.manual_mips = true;
    model subject = make_model(desc);
    for (uint32_t level = subject.info.mips; level-- > 0;) {
        note("level %u", level);
        model_write(&subject, whole_level(&subject, level), level);
        EXPECT_HOLDS(&subject);
    }
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "subject", gesso_texture_generate_mips(subject.texture));
    EXPECT_SAMPLES(&subject);

    note("one level has none to make");
    model flat = filled_model((gesso_texture_desc){.width = 3, .height = 3}, 1);
    EXPECT(gesso_texture_generate_mips(flat.texture));
    EXPECT_HOLDS(&flat);
}

static void expect_small_generated_mips(gesso_format format, extent size) {
    note("%s, %ux%u", gesso_format_describe(format)->name, size.width, size.height);
    gesso_texture_desc desc = {
        .format = format, .width = size.width, .height = size.height, .mips = GESSO_MIPS_ALL};
    model uploaded = top_filled_model(desc, size.height);
    EXPECT_FRESH_MIPS(&uploaded);
    EXPECT_SAMPLES(&uploaded);

    desc.usage = GESSO_TEXTURE_TARGET;
    model copied = make_model(desc);
    model_copy(&copied, &uploaded, (gesso_copy_desc){0});
    EXPECT(gesso_texture_generate_mips(copied.texture));
    EXPECT_FRESH_MIPS(&copied);
}

CASE(pitfalls, small_mips) {
    static const extent sizes[] = {{2, 1, 1}, {5, 3, 1}, {1, 7, 1}, {31, 12, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        expect_small_generated_mips(GESSO_FORMAT_RGBA8, sizes[i]);
        expect_small_generated_mips(GESSO_FORMAT_RGBA8_SRGB, sizes[i]);
    }
    static const gesso_format blocks[] = {GESSO_FORMAT_BC1, GESSO_FORMAT_BC3_SRGB, GESSO_FORMAT_BC4,
                                          GESSO_FORMAT_BC7};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (!visit_format(blocks[i])) {
            continue;
        }
        gesso_texture_desc desc = {
            .format = blocks[i], .width = 16, .height = 8, .mips = GESSO_MIPS_ALL};
        model subject = filled_model(desc, 1);
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
        for (uint32_t level = 2; level < subject.info.mips; level++) {
            model_write(&subject, (gesso_region){.level = level}, level);
        }
        EXPECT_HOLDS(&subject);
        EXPECT_SAMPLES(&subject);
    }
}
