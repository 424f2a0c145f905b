/* Specialisation constants. */
#include "self_checks.h"

#include "language_constant_index.comp.h"
#include "language_constant_sums.comp.h"
#include "language_constants.glsl.h"

#include <math.h>

#define COUNT LANGUAGE_CONSTANTS_COUNT
#define BIAS LANGUAGE_CONSTANTS_BIAS
#define SCALE LANGUAGE_CONSTANTS_SCALE
#define FLIPPED LANGUAGE_CONSTANTS_FLIPPED
#define WITH(of, ...) \
    gesso_pipeline_create(&(gesso_pipeline_desc){ \
        .shader = (of), .topology = GESSO_POINTS, .constants = {__VA_ARGS__}})

/* The two texels differ only in their sums. */
typedef struct shown {
    int32_t sums[2], rest, quotient, scale;
} shown;

static const shown by_default = {{305, 405}, -2, -3, 2};
static const shown by_choice = {{55, 85}, 3, INT32_MAX, -13};

static gesso_pipeline choose_all(gesso_shader shader) {
    return WITH(shader, {SCALE, 3.25}, {COUNT, 2}, {FLIPPED, true}, {BIAS, 13});
}

static void draw_both(gesso_pass pass, gesso_pipeline pipeline) {
    language_constants_terms terms = {.terms = {{1}, {2}, {3}, {4}}, .after = 5};
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, LANGUAGE_CONSTANTS_TERMS, GESSO_BYTES(terms));
    for (int32_t column = 0; column < 2; column++) {
        language_constants_draw data = {.column = column};
        gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(1), .data = GESSO_BYTES(data)});
    }
}

static void expect_texels(gesso_texture target, shown wanted) {
    const int32_t texels[2][4] = {{wanted.sums[0], wanted.rest, wanted.quotient, wanted.scale},
                                  {wanted.sums[1], wanted.rest, wanted.quotient, wanted.scale}};
    EXPECT_BYTES(read_texels(target, (gesso_region){0}), texels, sizeof texels);
}

static void expect_shown(gesso_pipeline pipeline, shown wanted) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_SINT, 2, 1);
    gesso_pass pass = begin_clearing(target);
    draw_both(pass, pipeline);
    gesso_pass_end(pass);
    expect_texels(target, wanted);
}

static void expect_each_its_own(void) {
    gesso_shader shader = gesso_shader_create(language_constants_shader);
    gesso_pipeline plain = WITH(shader, {0});
    gesso_pipeline chosen = choose_all(shader);
    /* Only the other variant reads EXTRA. */
    gesso_pipeline partly = WITH(shader, {0}, {COUNT, 3}, {LANGUAGE_CONSTANTS_EXTRA, 1});
    gesso_shader_destroy(shader);
    expect_shown(chosen, by_choice);
    expect_shown(plain, by_default);
    expect_shown(partly, (shown){{145, 205}, -2, -7, 2});
    expect_shown(chosen, by_choice);
}

CASE(constants, each_pipeline_has_its_own) {
    expect_each_its_own();
}

CASE_WITH(constants, reach_draws_that_are_not_merged, .no_merge = true) {
    expect_each_its_own();
}

CASE_NEEDING(constants, reach_a_compute_shader, COMPUTE) {
    const uint32_t widths[] = {8, 4, 1};
    gesso_shader shader = gesso_shader_create(language_constant_sums_shader);
    gesso_buffer buffer = storage_buffer(sizeof(uint32_t));
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const uint32_t factor = 3000000001U;
        gesso_pass pass = gesso_compute_begin(NULL);
        gesso_pipeline_activate(pass, WITH(shader, {LANGUAGE_CONSTANT_SUMS_WIDTH, widths[i]},
                                           {LANGUAGE_CONSTANT_SUMS_FACTOR, factor}));
        activate_storage(pass, LANGUAGE_CONSTANT_SUMS_SUM, buffer);
        gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
        gesso_pass_end(pass);
        uint32_t sum = 0;
        REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(sum)));
        EXPECT_EQ(sum, widths[i] * (widths[i] + 1) / 2 * factor);
    }
}

CASE_NEEDING(constants, can_index_a_constant_array, COMPUTE) {
    const int32_t wanted[3][4] = {{10, 10, 3, 4}, {20, 20, 1, 2}, {30, 30, 3, 4}};
    gesso_shader shader = gesso_shader_create(language_constant_index_shader);
    gesso_buffer buffer = storage_buffer(sizeof *wanted);
    for (int picked = 0; picked < 3; picked++) {
        gesso_pass pass = gesso_compute_begin(NULL);
        gesso_pipeline_activate(pass, WITH(shader, {LANGUAGE_CONSTANT_INDEX_PICKED, picked}));
        activate_storage(pass, LANGUAGE_CONSTANT_INDEX_VECTORS, buffer);
        gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
        gesso_pass_end(pass);
        int32_t made[4] = {0};
        REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(made)));
        EXPECT_BYTES(made, wanted[picked], sizeof made);
    }
}

CASE(constants, outlast_new_code_and_a_lost_device) {
    gesso_shader shader = gesso_shader_create(language_constants_shader);
    gesso_pipeline plain = WITH(shader, {0});
    gesso_pipeline chosen = choose_all(shader);
    gesso_pipeline never_drawn = choose_all(shader);
    expect_shown(chosen, by_choice);

    REQUIRE(gesso_shader_replace(shader, language_constants_shader_edited));
    const shown edited = {{1055, 1085}, 3, INT32_MAX, -13};
    expect_shown(chosen, edited);
    expect_shown(plain, (shown){{1305, 1405}, -4, -4, 2});

    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    expect_shown(chosen, edited);
    expect_shown(never_drawn, edited);
}

CASE(constants, follow_new_code_in_a_bundle_whose_pipeline_is_destroyed) {
    gesso_shader shader = gesso_shader_create(language_constants_shader);
    gesso_pipeline chosen = choose_all(shader);
    gesso_pass recording = gesso_bundle_begin(NULL);
    draw_both(recording, chosen);
    gesso_bundle bundle = gesso_bundle_end(recording);
    gesso_pipeline_destroy(chosen);
    const gesso_bytes edits[] = {language_constants_shader_edited, language_constants_shader};
    const shown wanted[] = {{{1055, 1085}, 3, INT32_MAX, -13}, by_choice};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        REQUIRE(gesso_shader_replace(shader, edits[i]));
        REQUIRE(gesso_finish());
        gesso_texture target = make_target(GESSO_FORMAT_RGBA32_SINT, 2, 1);
        gesso_pass pass = begin_clearing(target);
        gesso_bundle_draw(pass, bundle);
        gesso_pass_end(pass);
        expect_texels(target, wanted[i]);
    }
}

CASE(constants, are_built_in_the_background_too) {
    const gesso_warm_desc use = {.color[0] = GESSO_FORMAT_RGBA32_SINT, .background = true};
    gesso_shader shader = gesso_shader_create(language_constants_shader);
    gesso_pipeline abandoned = WITH(shader, {COUNT, 1});
    gesso_pipeline chosen = choose_all(shader);
    REQUIRE(gesso_pipeline_warm(abandoned, &use) && gesso_pipeline_warm(chosen, &use));
    gesso_pipeline_destroy(abandoned);
    gesso_shader_destroy(shader);
    REQUIRE(gesso_finish());
    end_frame();
    expect_shown(chosen, by_choice);
    EXPECT_EQ(end_frame().pipelines_built, 0);
}

CASE(constants, bad_ones_are_refused_by_name) {
    gesso_shader shader = gesso_shader_create(language_constants_shader);
    const gesso_error_code mismatch = GESSO_ERROR_MISMATCH;
    EXPECT_REFUSED(mismatch, "language_constants no COUNTS", WITH(shader, {"COUNTS", 1}).id);
    EXPECT_REFUSED(mismatch, "int BIAS 1.5", WITH(shader, {BIAS, 1.5}).id);
    EXPECT_REFUSED(mismatch, "int BIAS 2147483648", WITH(shader, {BIAS, 2147483648.0}).id);
    EXPECT_REFUSED(mismatch, "int BIAS", WITH(shader, {BIAS, (double)NAN}).id);
    EXPECT_REFUSED(mismatch, "uint EXTRA -1", WITH(shader, {"EXTRA", -1}).id);
    EXPECT_REFUSED(mismatch, "bool FLIPPED 2", WITH(shader, {FLIPPED, 2}).id);
    EXPECT_REFUSED(mismatch, "float SCALE", WITH(shader, {SCALE, 1e39}).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "COUNT length 4 5", WITH(shader, {COUNT, 5}).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "COUNT length 0", WITH(shader, {COUNT, 0}).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "BIAS twice", WITH(shader, {BIAS, 1}, {BIAS, 1}).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "constants[1] name", WITH(shader, {0}, {NULL, 1}).id);
    EXPECT(WITH(shader, {BIAS, INT32_MIN}, {"EXTRA", UINT32_MAX}, {COUNT, 4}).id != 0);
}
