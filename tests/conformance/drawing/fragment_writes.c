/* Fragment shaders that write to storage, and the order of those writes among other draws. */
#include "support.h"

#include "draw_writing.glsl.h"

enum { CELLS = SIDE * SIDE };

typedef struct tally {
    uint32_t fragments;
    uint32_t counts[CELLS];
} tally;

typedef struct stock {
    gesso_mesh square;
    gesso_buffer scale, counts;
    gesso_texture marks;
} stock;

static stock make_stock(void) {
    static const uint32_t one = 1;
    static const tally zeros;
    if (!gesso_get_caps()->fragment_writes) {
        /* The shader's first slot is a buffer that it only reads. */
        bool reads = gesso_get_caps()->fragment_storage;
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, reads ? "writes fragment" : "storage fragment",
                       gesso_shader_create(draw_writing_shader).id);
        SKIP("the device lacks fragment_writes");
    }
    const uint32_t usage = GESSO_BUFFER_STORAGE | GESSO_BUFFER_VERTEX;
    return (stock){
        .square = square_mesh(),
        .scale = buffer_of(GESSO_BYTES(one), GESSO_BUFFER_STORAGE),
        .counts = gesso_buffer_create(
            &(gesso_buffer_desc){.data = GESSO_BYTES(zeros), .usage = usage, .label = "tally"}),
        .marks = gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R32_UINT,
                                                            .width = SIDE,
                                                            .height = SIDE,
                                                            .usage = GESSO_TEXTURE_STORAGE,
                                                            .label = "chart"})};
}

static void bind_buffer(gesso_pass pass, uint32_t slot, gesso_buffer buffer) {
    gesso_storage_activate(pass, slot, (gesso_buffer_range){.buffer = buffer});
}

static void bind_stock(gesso_pass pass, const stock *all) {
    bind_buffer(pass, DRAW_WRITING_SCALE, all->scale);
    bind_buffer(pass, DRAW_WRITING_COUNTS, all->counts);
    gesso_storage_image_activate(pass, DRAW_WRITING_MARKS, all->marks, 0);
    gesso_texture_activate(pass, DRAW_WRITING_SAMPLED, all->marks, GESSO_DEFAULT_SAMPLER);
}

static canvas open_with(const stock *all) {
    canvas open = open_canvas(kept_pipeline(draw_writing_shader));
    bind_stock(open.pass, all);
    return open;
}

static draw_writing_draw data_for(gesso_rect area, uint32_t amount) {
    return (draw_writing_draw){
        .area = {(float)area.x, (float)area.y, (float)area.width, (float)area.height},
        .depth = 0.5f,
        .amount = amount};
}

static void add(gesso_pass pass, const stock *all, gesso_rect area, uint32_t amount) {
    const draw_writing_draw data = data_for(area, amount);
    gesso_draw(pass, all->square, GESSO_BYTES(data));
}

static void add_with(gesso_bytes shader, gesso_pass pass, const stock *all, gesso_rect area,
                     uint32_t amount) {
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    add(pass, all, area, amount);
}

static tally tally_of(const stock *all) {
    tally found = {0};
    EXPECT(gesso_buffer_read(all->counts, 0, GESSO_OUTPUT(found)));
    return found;
}

static void expect_counts(const stock *all, uint32_t fragments, uint32_t left, uint32_t right) {
    tally expected = {.fragments = fragments};
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        expected.counts[cell] = cell % SIDE < SIDE / 2 ? left : right;
    }
    const tally found = tally_of(all);
    EXPECT_BYTES(&found, &expected, sizeof expected);
}

static rgba red_of(uint32_t count) {
    return RGBA(count, 0, 0, 255);
}

CASE_ON_BOTH_PATHS(fragment_writes, draws_that_write_the_same_storage_merge) {
    const stock all = make_stock();
    canvas open = open_with(&all);
    add(open.pass, &all, WHOLE, 1);
    add(open.pass, &all, LEFT_HALF, 20);
    add(open.pass, &all, WHOLE, 300);
    EXPECT_FILLED(close_canvas(open), RED);
    expect_counts(&all, 5 * CELLS / 2, 321, 301);
    EXPECT_ONE_BATCH(merging, 3);
    EXPECT_EQ(gesso_frame_stats().pass_splits, 0);
}

CASE(fragment_writes, later_draws_of_the_pass_see_them_and_earlier_ones_do_not) {
    const stock all = make_stock();
    const gesso_bytes readers[] = {draw_writing_shader_showing, draw_writing_shader_showing_marks,
                                   draw_writing_shader_sampling};
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    canvas open = open_with(&all);
    const gesso_pipeline unseen = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(draw_writing_shader_marking),
                               .color[0].masked_channels = GESSO_CHANNEL_RGBA});
    for (uint32_t row = 0; row < SIDE; row++) {
        add_with(readers[row % COUNT_OF(readers)], open.pass, &all, ROW(row), 0);
        paint(expected, ROW(row), red_of(7 * row));
        gesso_pipeline_activate(open.pass, unseen);
        add(open.pass, &all, WHOLE, 7);
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    expect_counts(&all, SIDE * CELLS, 7 * SIDE, 7 * SIDE);
}

CASE(fragment_writes, they_keep_their_order_with_transfers_bundles_and_parts) {
    const stock all = make_stock();
    const uint32_t ten = 10;
    gesso_pass recording = begin_bundle("shows", kept_pipeline(draw_writing_shader_showing));
    add(recording, &all, RIGHT_HALF, 0);
    const gesso_bundle shows = gesso_bundle_end(recording);

    canvas open = open_with(&all);
    add(open.pass, &all, WHOLE, 1);
    EXPECT(gesso_buffer_write(all.scale, 0, GESSO_BYTES(ten)));
    add(open.pass, &all, WHOLE, 2);
    expect_counts(&all, 2 * CELLS, 21, 21);
    add(open.pass, &all, WHOLE, 3);
    gesso_bundle_draw(open.pass, shows);
    gesso_pass part = gesso_pass_fork(open.pass);
    add_with(draw_writing_shader_showing, open.pass, &all, LEFT_HALF, 0);
    add(part, &all, LEFT_HALF, 4);
    EXPECT(gesso_pass_end(part));
    EXPECT_HALVES(close_canvas(open), red_of(91), red_of(51));
}

CASE(fragment_writes, a_discarded_fragment_writes_nothing) {
    const stock all = make_stock();
    canvas open = open_with(&all);
    add_with(draw_writing_shader_discarding, open.pass, &all, WHOLE, 5);
    picture drawn = close_canvas(open);
    const tally found = tally_of(&all);
    const uint32_t *marks = read_texels(all.marks, (gesso_region){0});
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    EXPECT_EQ(found.fragments, CELLS / 2);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        EXPECT_EQ(found.counts[cell], cell % 2 ? 0 : 5);
        EXPECT_EQ(marks[cell], cell % 2 ? 0 : 5);
        paint(expected, CELL(cell), cell % 2 ? NOTHING : RED);
    }
    EXPECT_PICTURE(drawn, expected);
}

CASE(fragment_writes, a_hidden_fragment_writes_unless_the_tests_come_early) {
    const stock all = make_stock();
    const gesso_bytes shaders[] = {draw_writing_shader, draw_writing_shader_early};
    bool can_test_early = gesso_get_caps()->early_fragment_tests;
    if (!can_test_early) {
        EXPECT_REFUSED(GESSO_ERROR_SHADER, gesso_backend(), gesso_shader_create(shaders[1]).id);
    }
    canvas open = open_canvas_with_depth(
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_LESS, .write = true}}),
        GESSO_FORMAT_DEPTH32F, (gesso_depth_attachment){0});
    draw_solid(open.pass, solid_at(LEFT_HALF, BLUE, 0.25f));
    bind_stock(open.pass, &all);
    for (size_t i = 0; i < 1U + can_test_early; i++) {
        gesso_pipeline_activate(
            open.pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                           .shader = gesso_shader_create(shaders[i]), .depth.test = GESSO_LESS}));
        add(open.pass, &all, WHOLE, i ? 10 : 1);
    }
    EXPECT_HALVES(close_canvas(open), BLUE, RED);
    expect_counts(&all, can_test_early ? 3 * CELLS / 2 : CELLS, 1, can_test_early ? 11 : 1);
}

CASE(fragment_writes, storage_that_is_in_use_twice_is_refused) {
    const stock all = make_stock();
    const draw_writing_draw data = data_for(WHOLE, 1);
    canvas open = open_with(&all);
    add(open.pass, &all, LEFT_HALF, 1);
    bind_buffer(open.pass, DRAW_WRITING_SCALE, all.counts);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "tally Counts draw again", add(open.pass, &all, WHOLE, 1));
    bind_stock(open.pass, &all);
    gesso_draw_desc from_counts = {
        .geometry = {.mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = draw_writing_layout}),
                     .streams[0].buffer = all.counts},
        .data = GESSO_BYTES(data)};
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "tally", gesso_draw_with(open.pass, &from_counts));
    EXPECT_HALVES(close_canvas(open), RED, NOTHING);
    expect_counts(&all, CELLS / 2, 1, 0);

    const gesso_texture both = gesso_texture_create(
        &(gesso_texture_desc){.format = GESSO_FORMAT_R32_UINT,
                              .width = SIDE,
                              .height = SIDE,
                              .usage = GESSO_TEXTURE_STORAGE | GESSO_TEXTURE_TARGET,
                              .label = "both"});
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color = {{.texture = usual_target()}, {.texture = both}}});
    bind_stock(pass, &all);
    gesso_storage_image_activate(pass, DRAW_WRITING_MARKS, both, 0);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "both marks",
                 add_with(draw_writing_shader_marking, pass, &all, WHOLE, 1));
    EXPECT(gesso_pass_end(pass));
}

CASE(fragment_writes, a_bundle_or_too_many_attachments_are_refused) {
    const stock all = make_stock();
    gesso_pass recording = begin_bundle("walls", kept_pipeline(draw_writing_shader));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "writes walls", add(recording, &all, WHOLE, 1));
    gesso_bundle_end(recording);
    if (gesso_get_caps()->max_color_targets < 7) {
        return;
    }
    gesso_pass_desc desc = {0};
    for (size_t i = 0; i < 7; i++) {
        desc.color[i].texture = usual_target();
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    bind_stock(pass, &all);
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "9 limit 8",
                 add_with(draw_writing_shader_marking, pass, &all, WHOLE, 1));
    add_with(draw_writing_shader, pass, &all, WHOLE, 1);
    EXPECT(gesso_pass_end(pass));
    expect_counts(&all, CELLS, 1, 1);
}
