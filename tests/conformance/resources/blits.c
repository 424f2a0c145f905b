/* Stretching a region of one texture over a region of another. */
#include "support/model.h"
#include "support/show.h"

#include <math.h>

static model target_model(gesso_texture_desc desc, uint32_t seed) {
    desc.usage = GESSO_TEXTURE_TARGET;
    return filled_model(desc, seed);
}

/* Where the centre of texel `at` of `to` lies among `from` texels, whose centres are whole numbers.
 */
static double position_of(uint32_t at, uint32_t to, uint32_t from, gesso_filter filter) {
    double edge = (at + 0.5) * from / to;
    return filter == GESSO_FILTER_NEAREST ? floor(edge) : fmin(fmax(edge - 0.5, 0), from - 1);
}

static texel *stretch(const texel *texels, extent from, extent to, gesso_filter filter) {
    texel *result = scratch(volume_of(to) * sizeof *result);
    size_t area = (size_t)from.width * from.height;
    for (uint32_t i = 0; i < volume_of(to); i++) {
        double x = position_of(i % to.width, to.width, from.width, filter);
        double y = position_of(i / to.width % to.height, to.height, from.height, filter);
        const texel *layer = texels + i / to.width / to.height * area;
        for (uint32_t n = 0; n < area; n++) {
            uint32_t row = n / from.width;
            double share = fmax(1 - fabs(n % from.width - x), 0) * fmax(1 - fabs(row - y), 0);
            for (int channel = 0; channel < 4; channel++) {
                result[i].channel[channel] += share * layer[n].channel[channel];
            }
        }
    }
    return result;
}

static extent extent_of(gesso_region region) {
    return (extent){region.width, region.height, region.layers};
}

/* The regions are exact. All of the target outside its region must stay as it was. */
static void expect_blit(model *target, gesso_region to, const model *source, gesso_region from,
                        gesso_filter filter) {
    gesso_format format = target->info.format;
    const texel *held =
        decode_image(source->info.format, model_get(source, from).data, extent_of(from));
    EXPECT(
        gesso_texture_blit(&(gesso_blit_desc){source->texture, from, target->texture, to, filter}));
    const void *bytes = read_texels(target->texture, to);
    bool whole_numbers = is_integer(format);
    EXPECT_TEXELS(format, decode_image(format, bytes, extent_of(to)),
                  stretch(held, extent_of(from), extent_of(to),
                          whole_numbers ? GESSO_FILTER_NEAREST : filter),
                  volume_of(extent_of(to)),
                  whole_numbers ? (margin){0} : arithmetic_margin(format, 1));
    model_set(target, to, bytes);
    EXPECT_HOLDS(target);
}

CASE(blits, enlarge_and_shrink_by_either_filter) {
    model source = filled_model(small_texture(GESSO_TEXTURE_2D), 1);
    model target = target_model((gesso_texture_desc){.width = 23, .height = 17}, 2);
    const gesso_region areas[] = {GESSO_REGION(0, 0, 23, 17), GESSO_REGION(3, 2, 14, 2),
                                  GESSO_REGION(20, 5, 3, 12), GESSO_REGION(1, 1, 7, 3)};
    for (uint32_t i = 0; i < COUNT_OF(areas) * GESSO_FILTER_COUNT; i++) {
        note("area %u, filter %u", i / 2, i % 2);
        expect_blit(&target, areas[i / 2], &source, (gesso_region)GESSO_REGION(1, 2, 7, 3), i % 2);
    }
}

CASE(blits, go_between_any_kinds_and_within_one_image) {
    model target = target_model(small_texture(GESSO_TEXTURE_ARRAY), 9);
    for (gesso_texture_kind kind = GESSO_TEXTURE_ARRAY; kind < GESSO_TEXTURE_KIND_COUNT;
         kind = next_kind(kind)) {
        note_kind(kind);
        model subject = target_model(small_texture(kind), kind);
        const gesso_region small = {1, 0, 0, 2, 2, 1, 2, true};
        const gesso_region large = {0, 1, 0, 4, 5, 0, 2, true};
        expect_blit(&target, large, &subject, small, GESSO_FILTER_LINEAR);
        expect_blit(&subject, small, &target, large, GESSO_FILTER_NEAREST);
        expect_blit(&subject, small, &subject, large, GESSO_FILTER_LINEAR);
        expect_blit(&subject, (gesso_region){0, 0, 1, 5, 3, 1, 2, true}, &subject, large,
                    GESSO_FILTER_LINEAR);
    }
}

CASE(blits, convert_between_formats_of_one_type) {
    static const gesso_format pairs[][2] = {
        {GESSO_FORMAT_R8, GESSO_FORMAT_BGRA8},
        {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB},
        {GESSO_FORMAT_BGRA8_SRGB, GESSO_FORMAT_RGBA8},
        {GESSO_FORMAT_RGBA32F, GESSO_FORMAT_RGBA16F},
        {GESSO_FORMAT_RG16_UINT, GESSO_FORMAT_RGBA32_UINT},
        {GESSO_FORMAT_RGBA32_SINT, GESSO_FORMAT_RGBA32_SINT},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        gesso_texture_desc desc = {.kind = i % 2 ? GESSO_TEXTURE_3D : GESSO_TEXTURE_2D,
                                   .format = pairs[i / 2][0],
                                   .width = 3,
                                   .height = 2};
        gesso_format format = pairs[i / 2][1];
        if (visit_format(format) && gesso_format_query(format).render) {
            model source = filled_model(desc, 1);
            model target =
                target_model((gesso_texture_desc){.format = format, .width = 5, .height = 5}, 2);
            expect_blit(&target, whole_level(&target, 0), &source, whole_level(&source, 0),
                        GESSO_FILTER_LINEAR);
        }
    }
}

CASE(blits, leave_a_format_without_alpha_opaque) {
    gesso_texture target = make_target(GESSO_FORMAT_R8G8B8, 2, 2);
    EXPECT(gesso_texture_blit(
        &(gesso_blit_desc){.source = solid_texture(RGBA(1, 2, 3, 4)), .target = target}));
    EXPECT_COLOR(sample_level(target, 0)[3], RGBA(1, 2, 3, 255), 0.25);
}

CASE(blits, fall_between_the_draws_of_an_open_pass) {
    gesso_texture target = usual_target();
    gesso_texture small = make_target(GESSO_FORMAT_RGBA8, 2, 1);
    gesso_pass pass = begin_clearing(target);
    show_texture(pass, WHOLE, solid_texture(RED));
    EXPECT(gesso_texture_blit(
        &(gesso_blit_desc){.source = target, .target = small, .to = GESSO_REGION(1, 0, 1, 1)}));
    show_texture(pass, WHOLE, solid_texture(GREEN));
    EXPECT(gesso_texture_blit(
        &(gesso_blit_desc){.source = small, .target = target, .filter = GESSO_FILTER_NEAREST}));
    EXPECT_ONLY(end_and_read(pass, target), RIGHT_HALF, RED, NOTHING);
}

#define BLIT_REFUSED(code, words, ...) \
    EXPECT_REFUSED(GESSO_ERROR_##code, words, gesso_texture_blit(&(gesso_blit_desc){__VA_ARGS__}))

CASE(blits, that_do_not_fit_change_nothing) {
    model subject = target_model(small_texture(GESSO_TEXTURE_ARRAY), 1);
    gesso_texture to = subject.texture;
    gesso_texture red = solid_texture(RED);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_blit(NULL));
    BLIT_REFUSED(ARGUMENT, "filter", .source = red, .target = to, .filter = GESSO_FILTER_COUNT);
    BLIT_REFUSED(USAGE, "GESSO_TEXTURE_TARGET", .source = to, .target = red);
    BLIT_REFUSED(RANGE, "subject", .source = red, .target = to, .to = GESSO_REGION(5, 0, 5, 1));
    BLIT_REFUSED(RANGE, "level", .source = red, .from.level = 1, .target = to);
    BLIT_REFUSED(MISMATCH, "1 layers 2", .source = red, .target = to, .to.layers = 2);
    BLIT_REFUSED(MISMATCH, "R8_UINT RGBA8", .source = make_target(GESSO_FORMAT_R8_UINT, 1, 1),
                 .target = to);
    BLIT_REFUSED(MISMATCH, "DEPTH16", .source = make_target(GESSO_FORMAT_DEPTH16, 1, 1),
                 .target = to);
    EXPECT(gesso_texture_blit(
        &(gesso_blit_desc){.source = red, .from = GESSO_REGION(0, 0, 0, 1), .target = to}));
    EXPECT_HOLDS(&subject);
}
