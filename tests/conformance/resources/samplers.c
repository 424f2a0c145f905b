/* Filters, wraps, borders and levels of detail. */
#include "support/model.h"

#include <math.h>
#include <string.h>

/* What a filter with eight bits of weight may lose. */
#define FILTER_TOLERANCE (2.0 / 255)

/* Two texels of R8, black then white. */
static gesso_texture ramp(void) {
    static const uint8_t texels[] = {0, 255};
    return gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R8, .width = 2, .height = 1, .data = GESSO_BYTES(texels)});
}

/* Eight by eight, and each level is one value of red: level / 3. */
static gesso_texture ladder(void) {
    uint8_t texels[64 + 16 + 4 + 1] = {[84] = 255};
    memset(texels + 64, 85, 16);
    memset(texels + 80, 170, 4);
    return gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R8,
                                                      .width = 8,
                                                      .height = 8,
                                                      .mips = GESSO_MIPS_ALL,
                                                      .manual_mips = true,
                                                      .data = GESSO_BYTES(texels)});
}

static double red_at(probe source, float u) {
    return sample_point(source, (point){.x = u, .y = 0.5F}).channel[0];
}

CASE(samplers, minify_and_magnify_by_their_own_filters) {
    probe source = {.texture = ramp()};
    for (uint32_t i = 0; i < 4; i++) {
        source.sampler.mag_filter = i % 2;
        source.sampler.min_filter = i / 2;
        note("mag_filter %u, min_filter %u", i % 2, i / 2);
        source.lod = -1;
        EXPECT_NEAR(red_at(source, 0.375F), i % 2 == GESSO_FILTER_LINEAR ? 0.25 : 0,
                    FILTER_TOLERANCE);
        source.lod = 1;
        EXPECT_NEAR(red_at(source, 0.625F), i / 2 == GESSO_FILTER_LINEAR ? 0.75 : 1,
                    FILTER_TOLERANCE);
    }

    note("the default sampler filters and repeats");
    source.default_sampler = true;
    EXPECT_NEAR(red_at(source, 1.125F), 0.25, FILTER_TOLERANCE);

    note("a volume is filtered between slices, and an array is not");
    static const uint8_t slices[] = {0, 255};
    gesso_texture_desc desc = {.kind = GESSO_TEXTURE_3D,
                               .format = GESSO_FORMAT_R8,
                               .width = 1,
                               .height = 1,
                               .layers = 2,
                               .data = GESSO_BYTES(slices)};
    const point between = {0.5F, 0.5F, 0.625F, 0};
    source.texture = gesso_texture_create(&desc);
    EXPECT_NEAR(sample_point(source, between).channel[0], 0.75, FILTER_TOLERANCE);
    desc.kind = GESSO_TEXTURE_ARRAY;
    source.texture = gesso_texture_create(&desc);
    EXPECT_NEAR(sample_point(source, between).channel[0], 1, 0);
}

static double level_seen(probe source) {
    return 3 * red_at(source, 0.5F);
}

CASE(samplers, add_their_bias_to_the_level) {
    float most = (float)gesso_get_caps()->max_lod_bias;
    gesso_sampler_desc past = {.lod_bias = -most - 0.5F, .label = "sharp"};
    if (most == 0) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "bias", gesso_sampler_create(&past).id);
        return;
    }
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "sharp lod_bias", gesso_sampler_create(&past).id);
    past.lod_bias = NAN;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "sharp lod_bias", gesso_sampler_create(&past).id);
    EXPECT(gesso_sampler_create(&(gesso_sampler_desc){.lod_bias = most}).id != 0);

    /* A pixel covers two texels, which is level 1. */
    probe sloped = {.texture = ladder(), .gradients = {0.25F, 0, 0, 0.25F}};
    probe given = {.texture = sloped.texture, .lod = 1};
    for (int bias = -1; bias <= 2; bias++) {
        note("bias %d", bias);
        sloped.sampler.lod_bias = given.sampler.lod_bias = (float)bias;
        EXPECT_NEAR(level_seen(sloped), 1 + bias, 3 * FILTER_TOLERANCE);
        EXPECT_NEAR(level_seen(given), 1 + bias, 3 * FILTER_TOLERANCE);
    }
    sloped.sampler.max_lod = (gesso_optional_float)GESSO_SET(2);
    EXPECT_NEAR(level_seen(sloped), 2, 3 * FILTER_TOLERANCE);
}

CASE(samplers, choose_levels_within_their_limits) {
    static const struct {
        gesso_sampler_desc sampler;
        float lod, expected;
    } rows[] = {
        {{.mip_filter = GESSO_FILTER_LINEAR}, 1.5F, 1.5F},
        {{.mip_filter = GESSO_FILTER_LINEAR}, 9, 3},
        {{.mip_filter = GESSO_FILTER_NEAREST}, 1.25F, 1},
        {{.mip_filter = GESSO_FILTER_NEAREST}, 1.75F, 2},
        {{NEAREST_FILTERS}, 2.75F, 3},
        {{.min_filter = GESSO_FILTER_NEAREST}, 0.5F, 0.5F},
        {{.min_lod = 2}, 0, 2},
        {{.min_lod = 1, .max_lod = GESSO_SET(2.5F)}, 2, 2},
        {{.min_lod = 1, .max_lod = GESSO_SET(2.5F)}, 3, 2.5F},
        {{.max_lod = GESSO_SET(0)}, 2, 0},
        {{.max_lod.value = 1}, 2, 1},
    };
    probe source = {.texture = ladder()};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        note("row %zu", i);
        source.sampler = rows[i].sampler;
        source.lod = rows[i].lod;
        EXPECT_NEAR(level_seen(source), rows[i].expected, 3 * FILTER_TOLERANCE);
    }

    note("from gradients of four texels a pixel");
    probe sloped = {
        .texture = source.texture, .default_sampler = true, .gradients = {0.5F, 0, 0, 0.5F}};
    EXPECT_NEAR(level_seen(sloped), 2, 0.1);
}

enum { SIZE = 4, OUTSIDE = -1 };

/* The texel that stands at `index` of a row that goes on for ever. */
static int wrapped(gesso_wrap wrap, int index) {
    int phase = (index + 4 * SIZE) % (2 * SIZE);
    switch (wrap) {
    case GESSO_WRAP_REPEAT:
        return phase % SIZE;
    case GESSO_WRAP_MIRROR:
        return phase < SIZE ? phase : 2 * SIZE - 1 - phase;
    case GESSO_WRAP_CLAMP:
        return (int)fmin(fmax(index, 0), SIZE - 1);
    default:
        return index >= 0 && index < SIZE ? index : OUTSIDE;
    }
}

/* Walks along each axis of a volume in turn, from two sizes before it to two sizes after. */
static void expect_wraps(const model *volume, gesso_sampler_desc sampler, rgba border) {
    enum { STEPS = 5 * SIZE, COUNT = 3 * STEPS };
    const gesso_wrap wraps[] = {sampler.wrap_u, sampler.wrap_v, sampler.wrap_w};
    const texel *texels =
        decode_image(GESSO_FORMAT_RGBA8, volume->levels[0], (extent){SIZE, SIZE, SIZE});
    point points[COUNT];
    texel expected[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int axis = i / STEPS;
        int at[3] = {1, 2, 3};
        at[axis] = i % STEPS - 2 * SIZE;
        points[i] = (point){((float)at[0] + 0.5F) / SIZE, ((float)at[1] + 0.5F) / SIZE,
                            ((float)at[2] + 0.5F) / SIZE, 0};
        at[axis] = wrapped(wraps[axis], at[axis]);
        expected[i] =
            at[axis] == OUTSIDE ? texel_of(border) : texels[(at[2] * SIZE + at[1]) * SIZE + at[0]];
    }
    const texel *found =
        sample_points((probe){.texture = volume->texture, .sampler = sampler}, points, COUNT);
    EXPECT_TEXELS(GESSO_FORMAT_RGBA8, found, expected, COUNT, (margin){.steps = 0.25});
}

CASE(samplers, wrap_each_axis_in_its_own_way) {
    static const rgba borders[GESSO_BORDER_COUNT] = {NOTHING, BLACK, WHITE};
    model volume = filled_model(
        (gesso_texture_desc){
            .kind = GESSO_TEXTURE_3D, .width = SIZE, .height = SIZE, .layers = SIZE},
        1);
    uint32_t wraps = device_has(BORDER_WRAP) ? GESSO_WRAP_COUNT : GESSO_WRAP_BORDER;
    for (uint32_t i = 0; i < wraps; i++) {
        gesso_sampler_desc sampler = {NEAREST_FILTERS, .wrap_u = i, .wrap_v = (i + 1) % wraps,
                                      .wrap_w = (i + 2) % wraps, .border = i % GESSO_BORDER_COUNT};
        note("wrap_u %d, border %d", sampler.wrap_u, sampler.border);
        expect_wraps(&volume, sampler, borders[sampler.border]);
    }
}

CASE_NEEDING(samplers, filter_towards_each_border, BORDER_WRAP) {
    static const rgba halfway[GESSO_BORDER_COUNT] = {RGBA(128, 0, 0, 128), RGBA(128, 0, 0, 255),
                                                     RGBA(255, 128, 128, 255)};
    probe source = {.texture = solid_texture(RED), .sampler.wrap_v = GESSO_WRAP_BORDER};
    for (gesso_border border = 0; border < GESSO_BORDER_COUNT; border++) {
        note("border %d", border);
        source.sampler.border = border;
        EXPECT_COLOR(sample_point(source, (point){.x = 7, .y = 1}), halfway[border], 2);
    }
}

/* Stripes two texels wide, seen at such a slant that a pixel covers sixteen along them. */
static double stripe_contrast(gesso_texture stripes, uint32_t anisotropy) {
    probe source = {.texture = stripes,
                    .sampler.anisotropy = anisotropy,
                    .gradients = {1.0F / 32, 0, 0, 16.0F / 32}};
    return red_at(source, 3.0F / 32) - red_at(source, 1.0F / 32);
}

CASE(samplers, anisotropy_keeps_detail_at_a_slant) {
    uint8_t texels[32 * 32];
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = i % 4 < 2 ? 0 : 255;
    }
    gesso_texture stripes =
        gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R8,
                                                   .width = 32,
                                                   .height = 32,
                                                   .mips = GESSO_MIPS_ALL,
                                                   .data = GESSO_BYTES(texels)});
    EXPECT_NEAR(stripe_contrast(stripes, 1), 0, FILTER_TOLERANCE);
    if (gesso_get_caps()->max_anisotropy >= 8) {
        EXPECT(stripe_contrast(stripes, 16) > 0.25);
    } else {
        EXPECT_NEAR(stripe_contrast(stripes, 16), 0, FILTER_TOLERANCE);
    }
}

CASE(samplers, outnumber_what_an_api_can_hold) {
    enum { COUNT = 100000 };
    size_t made = 0;
    for (size_t i = 0; i < COUNT; i++) {
        gesso_sampler sampler =
            gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = (gesso_wrap)(i % 3)});
        made += sampler.id != 0;
        if (i % 2) {
            gesso_sampler_destroy(sampler);
        }
    }
    EXPECT_EQ(made, COUNT);
}
