/* Every colour format that the device reports, as an image that is uploaded and sampled. */
#include "support/model.h"

static bool visit_color_format(gesso_format format) {
    return visit_format(format) && !gesso_format_describe(format)->depth;
}

/* Three texels or blocks by two. */
static gesso_texture_desc six_blocks(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    return (gesso_texture_desc){
        .format = format, .width = 3 * info->block_width, .height = 2 * info->block_height};
}

/* Any bytes at all, so also NaNs, denormals, the lowest SNORM value and blocks with no meaning. */
CASE(formats, round_trip_byte_for_byte) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (!visit_color_format(format)) {
            continue;
        }
        const gesso_format_info *info = gesso_format_describe(format);
        gesso_texture_desc desc = {
            .format = format, .width = 37 * info->block_width, .height = 19 * info->block_height};
        desc.data = noise_bytes(gesso_format_size(format, desc.width, desc.height, 1), format);
        model source = make_model(desc);
        EXPECT_HOLDS(&source);

        model target = make_model(six_blocks(format));
        gesso_region part = {.x = info->block_width,
                             .y = 3 * info->block_height,
                             .width = 2 * info->block_width,
                             .height = info->block_height};
        model_write(&target, (gesso_region){.width = part.width, .height = part.height}, 1);
        model_copy(&target, &source,
                   (gesso_copy_desc){.region = part, .x = part.x, .y = part.height});
        EXPECT_HOLDS(&target);
    }
}

CASE(formats, sampling) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (visit_color_format(format)) {
            model subject = filled_model(six_blocks(format), format);
            EXPECT_SAMPLES(&subject);
        }
    }
}

/* Where four texels or blocks meet, the default sampler gives the mean of the texels there. */
static void expect_filtered(const model *subject) {
    gesso_format format = subject->info.format;
    extent size = level_extent(subject->info, 0);
    const texel *texels = decode_image(format, subject->levels[0], size);
    const texel *top_left =
        texels + (size_t)(size.height / 2 - 1) * size.width + size.width / 3 - 1;
    const texel four[] = {top_left[0], top_left[1], top_left[size.width], top_left[size.width + 1]};
    texel expected = area_mean(four, (extent){2, 2, 1}, (extent){1, 1, 1}, 0);

    probe source = {.texture = subject->texture, .default_sampler = true};
    texel found = sample_point(source, (point){.x = 1.0F / 3, .y = 0.5F});
    /* A filter may keep only eight bits of its weights and of its result. */
    margin allowed = sampling_margin(format);
    allowed.fixed += (gesso_format_describe(format)->type == GESSO_TYPE_FLOAT ? 4 : 2) / 255.0;
    EXPECT_TEXELS(format, &found, &expected, 1, allowed);
}

/* The default sampler takes the nearest texel, and one that asks for a filter is refused. */
static void expect_unfiltered(const model *subject) {
    gesso_format format = subject->info.format;
    texel expected = texel_decode(format, subject->levels[0]);
    probe source = {.texture = subject->texture, .default_sampler = true};
    texel found = sample_point(source, (point){.x = 0.3F, .y = 0.45F});
    EXPECT_TEXELS(format, &found, &expected, 1, sampling_margin(format));

    source.default_sampler = false;
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, gesso_format_describe(format)->name,
                 sample_point(source, (point){0}));
}

CASE(formats, filtering) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (!visit_color_format(format)) {
            continue;
        }
        model subject = filled_model(six_blocks(format), format);
        if (gesso_format_query(format).filter) {
            expect_filtered(&subject);
        } else {
            expect_unfiltered(&subject);
        }
    }
}

CASE(formats, volumes) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (visit_format(format) && gesso_format_query(format).volume) {
            gesso_texture_desc desc = six_blocks(format);
            desc.kind = GESSO_TEXTURE_3D;
            desc.layers = 3;
            model subject = filled_model(desc, format);
            model_write(&subject, (gesso_region){.layer = 1}, 2);
            EXPECT_HOLDS(&subject);
            EXPECT_SAMPLES(&subject);
        }
    }
}

CASE(formats, generated_mips) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (visit_format(format) && gesso_format_query(format).generate_mips) {
            gesso_texture_desc desc = {.format = format, .width = 7, .height = 4, .mips = 3};
            model subject = top_filled_model(desc, format);
            EXPECT_FRESH_MIPS(&subject);
            model_write(&subject, (gesso_region){0}, 3);
            EXPECT(gesso_texture_generate_mips(subject.texture));
            EXPECT_FRESH_MIPS(&subject);
        }
    }
}
