/* What a draw needs bound, and storage that is appended as a pass goes. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_commands.glsl.h"
#include "draw_targets.glsl.h"

static canvas open_white(gesso_bytes shader) {
    canvas open = open_canvas(make_pipeline(shader));
    bind_image(open.pass, solid_texture(WHITE));
    bind_tint(open.pass, WHITE);
    return open;
}

CASE_NEEDING(bindings, each_pass_starts_with_nothing_bound, STORAGE_IN_DRAWS) {
    const gesso_error_code binding = GESSO_ERROR_BINDING;
    gesso_pipeline pipeline = make_pipeline(draw_bound_shader_stored);
    gesso_mesh square = square_mesh();
    gesso_texture yellow = solid_texture(YELLOW);
    const gesso_color white = color_of(WHITE);
    for (int round = 0; round < 2; round++) {
        gesso_texture target = usual_target();
        gesso_pass pass = begin_clearing(target);
        EXPECT_ERROR(binding, "pipeline", draw_bound(pass, square, WHOLE, 0));
        gesso_pipeline_activate(pass, pipeline);
        EXPECT_ERROR(binding, "draw_bound", draw_bound(pass, square, WHOLE, 0));
        bind_tint(pass, CYAN);
        EXPECT_ERROR(binding, "draw_bound", draw_bound(pass, square, WHOLE, 0));
        bind_image(pass, yellow);
        EXPECT_ERROR(binding, "Palette 1", draw_bound(pass, square, WHOLE, 0));
        gesso_storage_append(pass, DRAW_BOUND_PALETTE, GESSO_BYTES(white), sizeof white, NULL);
        draw_bound(pass, square, LEFT_HALF, 0);
        EXPECT_HALVES(end_and_read(pass, target), GREEN, NOTHING);
        EXPECT_ONE_BATCH(true, 1);
    }

    canvas open = open_canvas(make_pipeline(draw_bound_shader));
    bind_image(open.pass, yellow);
    EXPECT_ERROR(binding, "Tint 0", draw_bound(open.pass, square, WHOLE, 0));
    EXPECT_FILLED(close_canvas(open), NOTHING);
    open = open_canvas(make_pipeline(draw_bound_shader));
    bind_tint(open.pass, WHITE);
    EXPECT_ERROR(binding, "image 0", draw_bound(open.pass, square, WHOLE, 0));
    EXPECT_FILLED(close_canvas(open), NOTHING);
}

CASE(bindings, survive_pipelines_and_unread_slots_hold_anything) {
    gesso_mesh square = square_mesh();
    canvas open = open_white(draw_bound_shader);
    bind_tint(open.pass, GREEN);
    gesso_texture_activate(open.pass, GESSO_MAX_TEXTURE_SLOTS - 1, open.target,
                           GESSO_DEFAULT_SAMPLER);
    gesso_uniforms_set(open.pass, GESSO_MAX_UNIFORM_SLOTS - 1, (gesso_bytes){no_shift, 1});
    gesso_storage_append(open.pass, GESSO_MAX_STORAGE_SLOTS - 1, GESSO_BYTES(no_shift), 4, NULL);
    draw_bound(open.pass, square, LEFT_HALF, 0);
    gesso_pipeline_activate(open.pass, plain_pipeline());
    draw_area(open.pass, RIGHT_HALF, RED);
    gesso_pipeline_activate(open.pass, make_pipeline(draw_bound_shader_cutout));
    draw_bound(open.pass, square, RIGHT_HALF, 0);
    EXPECT_FILLED(close_canvas(open), GREEN);
}

CASE(bindings, data_of_the_wrong_size_is_refused) {
    static const float spare[GESSO_MAX_UNIFORM_BYTES / sizeof(float) + 4] = {0, 0, SIDE, SIDE};
    const gesso_error_code size = GESSO_ERROR_SIZE;
    gesso_mesh square = square_mesh();
    canvas open = open_white(draw_bound_shader);
    draw_bound(open.pass, square, LEFT_HALF, 0);

    /* The block ends after 20 bytes, and its C struct after 32. */
    EXPECT_ERROR(size, "draw_bound 19", gesso_draw(open.pass, square, (gesso_bytes){spare, 19}));
    EXPECT_ERROR(size, "draw_bound 33", gesso_draw(open.pass, square, (gesso_bytes){spare, 33}));
    EXPECT_ERROR(size, "draw_bound 0", gesso_draw(open.pass, square, GESSO_NO_BYTES));
    EXPECT_ERROR(size, "", gesso_draw(open.pass, square, (gesso_bytes){spare, SIZE_MAX}));
    gesso_uniforms_set(open.pass, DRAW_BOUND_TINT, (gesso_bytes){spare, 15});
    EXPECT_ERROR(size, "Tint 15 16", draw_bound(open.pass, square, WHOLE, 0));
    gesso_uniforms_set(open.pass, DRAW_BOUND_TINT, (gesso_bytes){spare, 17});
    EXPECT_ERROR(size, "Tint 17 16", draw_bound(open.pass, square, WHOLE, 0));

    bind_tint(open.pass, BLUE);
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "16385 16384",
                 gesso_uniforms_set(open.pass, 0, (gesso_bytes){spare, 16385}));
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "", gesso_uniforms_set(open.pass, 0, (gesso_bytes){spare, 0}));
    const float unpadded[5] = {8, 0, 8, SIDE};
    gesso_draw(open.pass, square, GESSO_BYTES(unpadded));

    gesso_pipeline_activate(open.pass, make_pipeline(draw_targets_shader));
    EXPECT_ERROR(size, "draw_targets 16", draw_cover(open.pass, GESSO_BYTES(no_shift)));
    EXPECT_HALVES(close_canvas(open), WHITE, BLUE);
}

CASE(bindings, slots_past_the_last_are_refused) {
    const gesso_error_code range = GESSO_ERROR_RANGE;
    const gesso_bytes data = GESSO_BYTES(no_shift);
    gesso_buffer_range stored = {.buffer = buffer_of(data, GESSO_BUFFER_STORAGE)};
    canvas open = open_white(draw_bound_shader);
    gesso_storage_activate(open.pass, GESSO_MAX_STORAGE_SLOTS - 1, stored);
    EXPECT_ERROR(range, "6", gesso_uniforms_set(open.pass, GESSO_MAX_UNIFORM_SLOTS, data));
    EXPECT_ERROR(range, "16",
                 gesso_texture_activate(open.pass, GESSO_MAX_TEXTURE_SLOTS, open.target,
                                        GESSO_DEFAULT_SAMPLER));
    EXPECT_ERROR(range, "8", gesso_storage_activate(open.pass, GESSO_MAX_STORAGE_SLOTS, stored));
    EXPECT_REFUSED(range, "8",
                   gesso_storage_append(open.pass, GESSO_MAX_STORAGE_SLOTS, data, 4, NULL));
    draw_bound(open.pass, square_mesh(), WHOLE, 0);
    EXPECT_FILLED(close_canvas(open), WHITE);
}

CASE_NEEDING(bindings, pipelines_and_passes_must_be_of_one_kind, COMPUTE) {
    gesso_pipeline drawing = plain_pipeline();
    canvas open = open_canvas(drawing);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "draw_commands",
                 gesso_pipeline_activate(open.pass, make_pipeline(draw_commands_shader)));
    draw_area(open.pass, WHOLE, RED);
    EXPECT_FILLED(close_canvas(open), RED);

    gesso_pass compute = gesso_compute_begin(NULL);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "plain", gesso_pipeline_activate(compute, drawing));
    EXPECT(gesso_pass_end(compute));
}

CASE(bindings, floats_are_not_drawn_to_integers) {
    gesso_pass integers = begin_clearing(make_target(GESSO_FORMAT_RGBA8_UINT, SIDE, SIDE));
    gesso_pipeline_activate(integers, plain_pipeline());
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "plain RGBA8_UINT", draw_area(integers, WHOLE, RED));
    EXPECT(gesso_pass_end(integers));
}

CASE_NEEDING(storage, ranges_bind_at_aligned_offsets, STORAGE_IN_DRAWS) {
    enum { STEP = GESSO_STORAGE_ALIGNMENT / sizeof(gesso_color) };
    const gesso_color colors[STEP + 2] = {[1] = color_of(RED), [STEP + 1] = color_of(GREEN)};
    gesso_buffer buffer = buffer_of(GESSO_BYTES(colors), GESSO_BUFFER_STORAGE);
    gesso_mesh square = square_mesh();
    canvas open = open_white(draw_bound_shader_stored);
    gesso_pass pass = open.pass;
#define BIND(buffer, offset, size) \
    gesso_storage_activate(pass, DRAW_BOUND_PALETTE, \
                           (gesso_buffer_range){buffer, offset, GESSO_SET(size)})
    BIND(buffer, 0, 12);
    EXPECT_ERROR(GESSO_ERROR_SIZE, "Palette 12 16", draw_bound(pass, square, WHOLE, 0));
    BIND(buffer, 0, 32);
    draw_bound(pass, square, LEFT_HALF, 1);
    BIND(buffer, GESSO_STORAGE_ALIGNMENT, 32);
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "128 256", BIND(buffer, 128, 32));
    EXPECT_ERROR(GESSO_ERROR_RANGE, "supply 288", BIND(buffer, 256, 36));
    EXPECT_ERROR(GESSO_ERROR_RANGE, "supply 288", BIND(buffer, 512, 0));
    EXPECT_ERROR(GESSO_ERROR_USAGE, "supply", BIND(buffer_of(GESSO_BYTES(colors), 0), 0, 0));
#undef BIND
    draw_bound(pass, square, RIGHT_HALF, 1);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
}

/* Appends a palette of `length` colours for each cell, and draws the cell with the last of them. */
static void draw_cells_from_palettes(gesso_pass pass, gesso_mesh square, uint32_t length) {
    gesso_color *palette = scratch(length * sizeof *palette);
    for (uint32_t n = 0; n < SIDE * SIDE; n++) {
        palette[length - 1] = color_of(nth_color(length + n));
        gesso_bytes bytes = {palette, length * sizeof *palette};
        uint32_t first = append_colors(pass, bytes);
        EXPECT_EQ(first, n * length);
        draw_bound(pass, square, CELL(n), first + length - 1);
    }
}

CASE_ON_BOTH_PATHS(storage, appending_does_not_end_a_batch) {
    skip_without(STORAGE_IN_DRAWS);
    const gesso_bytes shaders[] = {draw_bound_shader_stored, draw_bound_shader_stored_early};
    static const uint32_t lengths[] = {1, 3, 1500};
    gesso_mesh square = square_mesh();
    for (unsigned i = 0; i < COUNT_OF(shaders) * COUNT_OF(lengths); i++) {
        uint32_t length = lengths[i / 2];
        note("shader %u, palettes of %u", i % 2, length);
        canvas open = open_white(shaders[i % 2]);
        draw_cells_from_palettes(open.pass, square, length);
        EXPECT_CELLS(close_canvas(open), length);
        EXPECT_ONE_BATCH(merging, (uint64_t)SIDE * SIDE);
    }
}

CASE_NEEDING(storage, appends_mix_with_buffers_and_refuse_bad_sizes, STORAGE_IN_DRAWS) {
    const gesso_color colors[] = {color_of(RED), color_of(GREEN), color_of(BLUE)};
    const uint32_t slot = DRAW_BOUND_PALETTE;
    const gesso_error_code size = GESSO_ERROR_SIZE;
    gesso_buffer blue = buffer_of(GESSO_BYTES(colors[2]), GESSO_BUFFER_STORAGE);
    gesso_mesh square = square_mesh();
    canvas open = open_white(draw_bound_shader_stored);
    gesso_pass pass = open.pass;

    /* Elements of another stride must not put the next ones out of step. */
    gesso_storage_append(pass, slot, (gesso_bytes){colors, 12}, 12, NULL);
    draw_bound(pass, square, WHOLE, append_colors(pass, GESSO_BYTES(colors[0])));
    gesso_storage_activate(pass, slot, (gesso_buffer_range){.buffer = blue});
    EXPECT_REFUSED(size, "20 16",
                   gesso_storage_append(pass, slot, (gesso_bytes){colors, 20}, 16, NULL));
    EXPECT_REFUSED(size, "6", gesso_storage_append(pass, slot, (gesso_bytes){colors, 12}, 6, NULL));
    EXPECT_REFUSED(size, "0", gesso_storage_append(pass, slot, (gesso_bytes){colors, 16}, 0, NULL));
    gesso_bytes endless = {colors, (gesso_get_caps()->max_storage_size / 16 + 1) * 16};
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "", gesso_storage_append(pass, slot, endless, 16, NULL));
    draw_bound(pass, square, ROW(1), 0);
    draw_bound(pass, square, ROW(2), append_colors(pass, GESSO_BYTES(colors[1])));

    picture expected = blank_picture(SIDE, SIDE, RED);
    paint(expected, ROW(1), BLUE);
    paint(expected, ROW(2), GREEN);
    EXPECT_PICTURE(close_canvas(open), expected);
}
