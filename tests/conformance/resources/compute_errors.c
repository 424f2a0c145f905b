/* The rules for compute. A dispatch that is refused does not run. */
#include "accumulate.glsl.h"
#include "group_count.glsl.h"
#include "numbers.glsl.h"
#include "support/buffers.h"
#include "support/model.h"
#include "support/words.h"
#include "tally.glsl.h"

#define DISPATCH_REFUSED(code, words, pass, data) \
    EXPECT_ERROR(GESSO_ERROR_##code, words, gesso_dispatch(pass, 1, 1, 1, data))

CASE_NEEDING(compute_errors, bindings_and_data, COMPUTE) {
    const uint32_t before[128] = {5};
    const numbers_draw draw = {.scale = 1, .offset = 1};
    gesso_buffer outputs = make_buffer(GESSO_BUFFER_STORAGE, before, sizeof before);
    gesso_pass pass = gesso_compute_begin("kernel");
    DISPATCH_REFUSED(BINDING, "pipeline", pass, GESSO_BYTES(draw));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "",
                 gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0})));
    gesso_pipeline_activate(pass, kept_pipeline(numbers_shader));
    gesso_storage_activate(pass, NUMBERS_OUTPUTS, all_of(outputs));
    DISPATCH_REFUSED(BINDING, "Inputs", pass, GESSO_BYTES(draw));
    gesso_storage_activate(pass, NUMBERS_INPUTS, all_of(outputs));
    DISPATCH_REFUSED(FEEDBACK, "store", pass, GESSO_BYTES(draw));

    /* The same bindings are right for a shader that reads only one of them. */
    gesso_pipeline_activate(pass, kept_pipeline(numbers_shader_in_place));
    DISPATCH_REFUSED(SIZE, "16", pass, GESSO_NO_BYTES);
    DISPATCH_REFUSED(SIZE, "17 16", pass, noise_bytes(sizeof draw + 1, 1));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "", draw_cover(pass, GESSO_BYTES(draw)));
    gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(draw));

    gesso_pipeline_activate(pass, make_pipeline(tally_shader));
    gesso_storage_activate(pass, TALLY_ITEMS, all_of(outputs));
    gesso_storage_activate(pass, TALLY_TOTALS, all_of(make_buffer(GESSO_BUFFER_STORAGE, NULL, 64)));
    DISPATCH_REFUSED(BINDING, "Rule", pass, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));

    pass = begin_clearing(usual_target());
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "",
                 gesso_pipeline_activate(pass, kept_pipeline(numbers_shader)));
    DISPATCH_REFUSED(MISMATCH, "", pass, GESSO_BYTES(draw));
    REQUIRE(gesso_pass_end(pass));
    DISPATCH_REFUSED(HANDLE, "", pass, GESSO_BYTES(draw));

    const uint32_t after[] = {6, 1};
    EXPECT_BUFFER(outputs, after, sizeof after);
    EXPECT_EQ(end_frame().dispatches, 1);
}

static gesso_pass begin_counting_groups(gesso_buffer totals) {
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(group_count_shader));
    gesso_storage_activate(pass, GROUP_COUNT_TOTALS, all_of(totals));
    return pass;
}

CASE_NEEDING(compute_errors, group_counts, COMPUTE) {
    for (size_t axis = 0; axis < 3; axis++) {
        note("axis %zu", axis);
        uint32_t limit = gesso_get_caps()->max_dispatch_groups[axis];
        gesso_buffer totals = make_buffer(GESSO_BUFFER_STORAGE, NULL, sizeof(uint32_t[3]));
        gesso_pass pass = begin_counting_groups(totals);
        uint32_t groups[] = {1, 1, 1};
        if (limit < UINT32_MAX) {
            groups[axis] = limit + 1;
            EXPECT_ERROR(GESSO_ERROR_LIMIT, limit_words("", limit),
                         gesso_dispatch(pass, groups[0], groups[1], groups[2], GESSO_NO_BYTES));
        }
        /* Every API allows this many, and some too many more to run. */
        groups[axis] = 65535;
        gesso_dispatch(pass, groups[0], groups[1], groups[2], GESSO_NO_BYTES);
        REQUIRE(gesso_pass_end(pass));
        uint32_t expected[] = {65535, 65535, 65535};
        expected[axis] *= 65536 / 2;
        EXPECT_BUFFER(totals, expected, sizeof expected);
    }
}

#define INDIRECT_REFUSED(code, words, pass, ...) \
    EXPECT_ERROR(GESSO_ERROR_##code, words, \
                 gesso_dispatch_indirect(pass, (gesso_buffer_range){__VA_ARGS__}, GESSO_NO_BYTES))

CASE_NEEDING(compute_errors, indirect_commands, COMPUTE | INDIRECT_DRAWS) {
    const uint32_t words[] = {1, 1, 1, 1};
    const uint32_t both = GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT;
    gesso_buffer commands = make_buffer(GESSO_BUFFER_INDIRECT, words, sizeof words);
    gesso_buffer totals = make_buffer(both, NULL, sizeof(uint32_t[3]));
    gesso_pass pass = begin_counting_groups(totals);
    INDIRECT_REFUSED(USAGE, "store INDIRECT", pass, .buffer = make_buffer(0, words, sizeof words));
    INDIRECT_REFUSED(RANGE, "store", pass, .buffer = commands, .offset = 8);
    INDIRECT_REFUSED(RANGE, "store", pass, .buffer = commands, .length = GESSO_SET(11));
    INDIRECT_REFUSED(RANGE, "store", pass, .buffer = commands, .offset = SIZE_MAX - 3,
                     .length = GESSO_SET(12));
    INDIRECT_REFUSED(ARGUMENT, "store 2 4", pass, .buffer = commands, .offset = 2);
    INDIRECT_REFUSED(FEEDBACK, "store", pass, .buffer = totals);
    INDIRECT_REFUSED(HANDLE, "", pass, .offset = 0);
    gesso_dispatch_indirect(pass, (gesso_buffer_range){commands, 4, GESSO_SET(12)}, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));
    EXPECT_BUFFER(totals, words, sizeof(uint32_t[3]));
}

static gesso_texture image_of(gesso_texture_kind kind, gesso_format format, uint32_t usage) {
    return gesso_texture_create(&(gesso_texture_desc){.kind = kind,
                                                      .format = format,
                                                      .width = 8,
                                                      .height = 8,
                                                      .mips = 2,
                                                      .manual_mips = true,
                                                      .usage = usage,
                                                      .label = "slate"});
}

#define IMAGE_REFUSED(code, words, ...) \
    EXPECT_ERROR(GESSO_ERROR_##code, words, gesso_storage_image_activate(__VA_ARGS__))

CASE_NEEDING(compute_errors, images, COMPUTE) {
    const uint32_t storage = GESSO_TEXTURE_STORAGE;
    gesso_texture sums = image_of(GESSO_TEXTURE_2D, GESSO_FORMAT_R32F, storage);
    gesso_texture plain = image_of(GESSO_TEXTURE_2D, GESSO_FORMAT_R32F, 0);
    gesso_texture counter = image_of(GESSO_TEXTURE_2D, GESSO_FORMAT_R32_UINT, storage);
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(accumulate_shader));
    gesso_texture_activate(pass, ACCUMULATE_ADDEND, plain, GESSO_DEFAULT_SAMPLER);
    gesso_storage_image_activate(pass, ACCUMULATE_COUNTER, counter, 0);
    gesso_storage_image_activate(pass, GESSO_MAX_STORAGE_SLOTS - 1, sums, 1);
    IMAGE_REFUSED(RANGE, "8 7", pass, GESSO_MAX_STORAGE_SLOTS, sums, 0);
    IMAGE_REFUSED(RANGE, "slate 2", pass, ACCUMULATE_SUMS, sums, 2);
    IMAGE_REFUSED(USAGE, "slate STORAGE", pass, ACCUMULATE_SUMS, plain, 0);
    DISPATCH_REFUSED(BINDING, "sums", pass, GESSO_NO_BYTES);

    gesso_storage_activate(pass, ACCUMULATE_SUMS,
                           all_of(make_buffer(GESSO_BUFFER_STORAGE, NULL, 4)));
    DISPATCH_REFUSED(MISMATCH, "sums", pass, GESSO_NO_BYTES);
    gesso_storage_image_activate(pass, ACCUMULATE_SUMS,
                                 image_of(GESSO_TEXTURE_2D, GESSO_FORMAT_RGBA8, storage), 0);
    DISPATCH_REFUSED(MISMATCH, "sums RGBA8", pass, GESSO_NO_BYTES);
    gesso_storage_image_activate(pass, ACCUMULATE_SUMS,
                                 image_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_R32F, storage), 0);
    DISPATCH_REFUSED(MISMATCH, "sums", pass, GESSO_NO_BYTES);

    gesso_storage_image_activate(pass, ACCUMULATE_SUMS, sums, 1);
    gesso_texture_activate(pass, ACCUMULATE_ADDEND, sums, GESSO_DEFAULT_SAMPLER);
    DISPATCH_REFUSED(FEEDBACK, "slate", pass, GESSO_NO_BYTES);
    gesso_texture_activate(pass, ACCUMULATE_ADDEND, plain, GESSO_DEFAULT_SAMPLER);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));
    EXPECT_ALL_RED(sample_level(counter, 0), 1, 16, 0);
}
