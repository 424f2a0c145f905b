/* Buffers, images and shared memory hold what the shader put there. */
#include "self_checks.h"

#include "language_block_values.glsl.h"
#include "language_buffers.glsl.h"
#include "language_groups.glsl.h"
#include "language_image_stores.glsl.h"
#include "language_stored_colors.glsl.h"

#include <string.h>

typedef struct work {
    language_buffers_work fixed;
    language_buffers_work_element rows[3];
} work;

static void expect_work(gesso_buffer buffer) {
    work seen;
    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(seen)));
    static const language_buffers_work expected = {
        .floats = {{0.5F, 0.5F, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}},
        .words = {15, 21, 21, 8},
        .table.cells = {{0, 0, 6}, {7, 0x80000000U, 9}},
        .pairs = {{.first = 1, .second = {2, 3}}, {.first = 1, .second = {2, 3}}},
        .inner = {0x70000001, 5},
        .speed = -6.5F,
        .constants = {1, -0.0625F, 16777216, -3},
    };
    static const language_buffers_work_element rows[3] = {[2] = {{1, -2}, {3, -4}}};
    EXPECT_BYTES(&seen.fixed, &expected, sizeof expected);
    EXPECT_BYTES(seen.rows, rows, sizeof rows);
}

static gesso_texture activate_two_texels(gesso_pass pass, uint32_t slot, gesso_format format) {
    gesso_texture image = gesso_texture_create(&(gesso_texture_desc){
        .format = format, .width = 2, .height = 1, .usage = GESSO_TEXTURE_STORAGE});
    gesso_storage_image_activate(pass, slot, image, 0);
    return image;
}

CASE_NEEDING(language, loads_and_stores, COMPUTE) {
    float ramp[sizeof(language_buffers_ramp) / sizeof(float)];
    for (size_t i = 0; i < COUNT_OF(ramp); i++) {
        ramp[i] = (float)i;
    }
    work start = {.fixed.speed = 6.5F};
    int32_t stated[4] = {1, 2, 3, 4};
    language_buffers_draw data = {{{.first = 1, .second = {2, 3}}, {.first = 4, .second = {5, 6}}}};
    gesso_buffer source = storage_holding(GESSO_BYTES(ramp));
    gesso_buffer results = storage_holding(GESSO_BYTES(start));
    gesso_buffer tail = storage_holding(GESSO_BYTES(stated));

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_uniforms_set(pass, LANGUAGE_BUFFERS_RAMP, GESSO_BYTES(ramp));
    activate_storage(pass, LANGUAGE_BUFFERS_SOURCE, source);
    activate_storage(pass, LANGUAGE_BUFFERS_WORK, results);
    activate_storage(pass, LANGUAGE_BUFFERS_TAIL, tail);
    run_checks(pass, language_buffers_shader, 10, GESSO_BYTES(data));

    expect_work(results);
    REQUIRE(gesso_buffer_read(tail, 0, GESSO_OUTPUT(stated)));
    EXPECT_BYTES(stated, ((const int32_t[]){1, 2, 3, 6}), sizeof stated);
}

CASE_NEEDING(language, stores_to_one_channel, COMPUTE) {
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_texture reals = activate_two_texels(pass, LANGUAGE_IMAGE_STORES_REALS, GESSO_FORMAT_R32F);
    gesso_texture counts =
        activate_two_texels(pass, LANGUAGE_IMAGE_STORES_COUNTS, GESSO_FORMAT_R32_UINT);
    gesso_pipeline_activate(pass, make_pipeline(language_image_stores_shader));
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));

    EXPECT_BYTES(read_texels(reals, (gesso_region){0}), ((const float[]){-2.5F, 2.5F}), 8);
    EXPECT_BYTES(read_texels(counts, (gesso_region){0}), ((const uint32_t[]){0xFFFFFFF0U, 1}), 8);
}

CASE_NEEDING(language, whole_values_from_blocks, COMPUTE) {
    language_block_values_given given = {.switches = {.first = 1, .pair = {0, 1}, .list[1] = {1}}};
    language_block_values_terms terms = {.small = {2}, .large = {UINT32_MAX}};
    language_block_values_kept kept = {0};
    gesso_buffer buffer = storage_holding(GESSO_BYTES(kept));

    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_uniforms_set(pass, LANGUAGE_BLOCK_VALUES_GIVEN, GESSO_BYTES(given));
    gesso_uniforms_set(pass, LANGUAGE_BLOCK_VALUES_TERMS, GESSO_BYTES(terms));
    activate_storage(pass, LANGUAGE_BLOCK_VALUES_KEPT, buffer);
    run_checks(pass, language_block_values_shader, 8, GESSO_NO_BYTES);

    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(kept)));
    EXPECT_BYTES(kept.counts, ((const uint32_t[]){11, 2}), sizeof kept.counts);
}

enum { THREADS = LANGUAGE_GROUPS_GROUP_SIZE_X * LANGUAGE_GROUPS_GROUP_SIZE_Y };

CASE_NEEDING(language, threads_work_together, COMPUTE) {
    enum { BUSY_GROUPS = 3 };
    language_groups_totals totals;
    language_groups_draw data = {.idle_group = BUSY_GROUPS, .threads = THREADS};
    gesso_buffer buffer = storage_buffer(sizeof totals + sizeof(int32_t));
    gesso_pass pass = gesso_compute_begin(NULL);
    activate_storage(pass, LANGUAGE_GROUPS_TOTALS, buffer);
    run_checks_in_groups(pass, language_groups_shader, BUSY_GROUPS + 1, 5 * BUSY_GROUPS * THREADS,
                         GESSO_BYTES(data));

    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(totals)));
    EXPECT_EQ(totals.lowest, -11);
    EXPECT_EQ(totals.highest, 22);
    float sum = 0;
    memcpy(&sum, &totals.float_sum, sizeof sum);
    EXPECT_NEAR(sum, BUSY_GROUPS * 0.25 * THREADS * (THREADS - 1) / 2, 0);
}

CASE_NEEDING(language, barriers_hold_without_shared_memory, COMPUTE) {
    language_groups_draw unread = {0};
    gesso_buffer buffer =
        storage_buffer(sizeof(language_groups_totals) + sizeof(int32_t[2][THREADS]));
    gesso_pass pass = gesso_compute_begin(NULL);
    activate_storage(pass, LANGUAGE_GROUPS_TOTALS, buffer);
    run_checks(pass, language_groups_shader_unshared, 3 * THREADS, GESSO_BYTES(unread));
}

CASE_NEEDING(language, barriers_after_returns_and_in_loops_counted_from_buffers, COMPUTE) {
    enum { BUSY_GROUPS = 3 };
    language_groups_draw data = {.idle_group = BUSY_GROUPS};
    struct {
        language_groups_totals fixed;
        int32_t unread;
    } totals = {.fixed = {.lowest = 1, .highest = 3}};
    gesso_buffer buffer = storage_holding(GESSO_BYTES(totals));
    gesso_pass pass = gesso_compute_begin(NULL);
    activate_storage(pass, LANGUAGE_GROUPS_TOTALS, buffer);
    run_checks_in_groups(pass, language_groups_shader_unprovable, BUSY_GROUPS + 1,
                         3 * BUSY_GROUPS * THREADS, GESSO_BYTES(data));
}

CASE_NEEDING(language, shared_memory_starts_at_zero, COMPUTE) {
    enum { GROUPS = 16 };
    language_groups_draw unread = {0};
    for (int dispatch = 0; dispatch < 2; dispatch++) {
        run_checks_in_groups(gesso_compute_begin(NULL), language_groups_shader_unset, GROUPS,
                             4 * GROUPS * THREADS, GESSO_BYTES(unread));
    }
}

/* Each slot changes stage with the pipeline, and is not activated again. */
CASE_NEEDING(language, pipelines_take_turns_with_buffers, STORAGE_IN_DRAWS) {
    const gesso_color first[] = {color_of(RED), color_of(BLUE), color_of(CYAN), color_of(GREEN)};
    const gesso_color second[] = {color_of(GREEN), color_of(RED), color_of(BLUE), color_of(BLACK)};
    const rgba expected[] = {YELLOW, MAGENTA, BLUE, GREEN};
    gesso_pipeline pipelines[] = {make_pipeline(language_stored_colors_shader),
                                  make_pipeline(language_stored_colors_shader_swapped)};
    gesso_buffer buffers[] = {storage_holding(GESSO_BYTES(first)),
                              storage_holding(GESSO_BYTES(second))};
    gesso_mesh square = square_mesh();
    gesso_texture target = usual_target();

    gesso_pass pass = begin_clearing(target);
    activate_storage(pass, LANGUAGE_STORED_COLORS_FIRST, buffers[0]);
    activate_storage(pass, LANGUAGE_STORED_COLORS_SECOND, buffers[1]);
    for (int quarter = 0; quarter < 4; quarter++) {
        language_stored_colors_draw data = {.quarter = quarter};
        gesso_pipeline_activate(pass, pipelines[quarter % 2]);
        gesso_draw(pass, square, GESSO_BYTES(data));
    }
    picture drawn = end_and_read(pass, target);
    for (int quarter = 0; quarter < 4; quarter++) {
        EXPECT_AREA(drawn, AREA(quarter * SIDE / 4, 0, SIDE / 4, SIDE), expected[quarter]);
    }
}
