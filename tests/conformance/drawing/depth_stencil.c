/* Depth and stencil. */
#include "support.h"

static const gesso_format depth_formats[] = {GESSO_FORMAT_DEPTH16, GESSO_FORMAT_DEPTH32F,
                                             GESSO_FORMAT_DEPTH24_STENCIL8,
                                             GESSO_FORMAT_DEPTH32F_STENCIL8};

/* Whether each comparison passes for a new value below, at and above the stored one. */
static const bool passes[GESSO_COMPARE_COUNT][3] = {
    [GESSO_COMPARE_NONE] = {true, true, true}, [GESSO_NEVER] = {false, false, false},
    [GESSO_LESS] = {true, false, false},       [GESSO_EQUAL] = {false, true, false},
    [GESSO_LESS_EQUAL] = {true, true, false},  [GESSO_GREATER] = {false, false, true},
    [GESSO_NOT_EQUAL] = {true, false, true},   [GESSO_GREATER_EQUAL] = {false, true, true},
    [GESSO_ALWAYS] = {true, true, true}};

static gesso_pipeline depth_pipeline(gesso_depth_state state) {
    return solid_pipeline((gesso_pipeline_desc){.depth = state});
}

static gesso_pipeline stencil_pipeline(gesso_stencil_state state) {
    return solid_pipeline((gesso_pipeline_desc){.stencil = state});
}

static canvas open_with_depth(gesso_depth_state state, gesso_format format) {
    return open_canvas_with_depth(depth_pipeline(state), format, (gesso_depth_attachment){0});
}

static canvas open_with_stencil(gesso_pipeline pipeline, uint8_t value) {
    return open_canvas_with_depth(
        pipeline, GESSO_FORMAT_DEPTH24_STENCIL8,
        (gesso_depth_attachment){.clear = GESSO_SET(0.5F), .stencil_clear = value});
}

static void expect_comparisons(picture image) {
    for (gesso_compare test = GESSO_COMPARE_NONE; test < GESSO_COMPARE_COUNT; test++) {
        note("comparison %d", (int)test);
        for (int32_t i = 0; i < 3; i++) {
            EXPECT_PIXEL(image, i, test, passes[test][i] ? RED : NOTHING);
        }
    }
}

CASE(depth, every_comparison) {
    canvas open = open_canvas_with_depth(plain_pipeline(), GESSO_FORMAT_DEPTH32F,
                                         (gesso_depth_attachment){.clear = GESSO_SET(0.5F)});
    for (gesso_compare test = GESSO_COMPARE_NONE; test < GESSO_COMPARE_COUNT; test++) {
        gesso_pipeline_activate(open.pass, depth_pipeline((gesso_depth_state){.test = test}));
        for (int i = 0; i < 3; i++) {
            draw_solid(open.pass, solid_at(AREA(i, test, 1, 1), RED, 0.25F * (float)(i + 1)));
        }
    }
    expect_comparisons(close_canvas(open));
    EXPECT_NEAR(depth_at(open.depth, 0, GESSO_ALWAYS), 0.5, 0);
}

CASE(depth, hides_what_is_behind_in_every_format) {
    for (size_t i = 0; i < COUNT_OF(depth_formats); i++) {
        note("%s", gesso_format_describe(depth_formats[i])->name);
        canvas open = open_with_depth((gesso_depth_state){.test = GESSO_LESS, .write = true},
                                      depth_formats[i]);
        draw_solid(open.pass, solid_at(LEFT_HALF, RED, 0.25F));
        draw_solid(open.pass, solid_at(WHOLE, GREEN, 0.75F));
        draw_solid(open.pass, solid_at(WHOLE, BLUE, 0.8F));
        EXPECT_HALVES(close_canvas(open), RED, GREEN);
        EXPECT_NEAR(depth_at(open.depth, 0, 0), 0.25, 1.0 / 65535);
        EXPECT_NEAR(depth_at(open.depth, 15, 15), 0.75, 1.0 / 65535);
    }
}

CASE(depth, is_written_without_a_test) {
    canvas open = open_with_depth((gesso_depth_state){.write = true}, GESSO_FORMAT_DEPTH32F);
    draw_solid(open.pass, solid_at(WHOLE, RED, 0.25F));
    draw_solid(open.pass, solid_at(WHOLE, GREEN, 0.75F));
    EXPECT_FILLED(close_canvas(open), GREEN);
    EXPECT_NEAR(depth_at(open.depth, 3, 3), 0.75, 0);
}

/* How far a bias moves a surface whose depth grows by 1/64 from one pixel to the next. */
static double bias_of(gesso_depth_state state) {
    state.test = GESSO_ALWAYS;
    state.write = true;
    canvas open = open_with_depth(state, GESSO_FORMAT_DEPTH16);
    solid slope = solid_at(WHOLE, RED, 0.25F);
    slope.depth[1] = 0.25F;
    draw_solid(open.pass, slope);
    EXPECT_FILLED(close_canvas(open), RED);
    return depth_at(open.depth, 4, 9) - (0.25 + 4.5 / 64);
}

CASE(depth, bias_by_steps_and_by_slope) {
    const double step = 1.0 / 65535;
    EXPECT_NEAR(bias_of((gesso_depth_state){.bias_slope = 2}), 2.0 / 64, step);
    EXPECT_NEAR(bias_of((gesso_depth_state){.bias_slope = -1}), -1.0 / 64, step);

    /* The APIs let the smallest step that resolves be one or two of the format's. */
    EXPECT_NEAR(bias_of((gesso_depth_state){.bias = 100}), 150 * step, 51 * step);
    EXPECT_NEAR(bias_of((gesso_depth_state){.bias = -100}), -150 * step, 51 * step);
    EXPECT_NEAR(bias_of((gesso_depth_state){0}), 0, step);

    const gesso_depth_state limited = {.bias_slope = 8, .bias_clamp = 0.01F};
    if (gesso_get_caps()->depth_bias_clamp) {
        EXPECT_NEAR(bias_of(limited), 0.01, step);
    } else {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "bias", depth_pipeline(limited).id);
    }
}

CASE(depth, bias_leaves_lines_and_points_alone) {
    for (gesso_topology topology = GESSO_LINES; topology <= GESSO_POINTS; topology++) {
        note("topology %d", (int)topology);
        gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){
            .topology = topology, .depth = {.test = GESSO_ALWAYS, .write = true, .bias = 5000}});
        canvas open =
            open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH16, (gesso_depth_attachment){0});
        draw_solid(open.pass, (solid){{2.5F, 2.5F, 0, 8}, color_of(RED), {0.25F}});
        EXPECT(gesso_pass_end(open.pass));
        EXPECT_NEAR(depth_at(open.depth, 2, topology == GESSO_POINTS ? 2 : 6), 0.25, 1.0 / 65535);
    }
}

CASE(depth, clamp_keeps_what_would_be_clipped) {
    const gesso_depth_state clamped = {.test = GESSO_ALWAYS, .write = true, .clamp = true};
    if (!gesso_get_caps()->depth_clamp) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "clamp", depth_pipeline(clamped).id);
        return;
    }
    canvas open = open_canvas_with_depth(depth_pipeline(clamped), GESSO_FORMAT_DEPTH32F,
                                         (gesso_depth_attachment){.clear = GESSO_SET(0.5F)});
    draw_solid(open.pass, solid_at(LEFT_HALF, RED, -0.5F));
    draw_solid(open.pass, solid_at(RIGHT_HALF, GREEN, 1.5F));
    gesso_pipeline_activate(open.pass, plain_pipeline());
    draw_solid(open.pass, solid_at(WHOLE, BLUE, 1.5F));
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
    EXPECT_NEAR(depth_at(open.depth, 0, 0), 0, 0);
    EXPECT_NEAR(depth_at(open.depth, 15, 0), 1, 0);
}

CASE(depth, read_only_is_tested_and_refuses_writes) {
    gesso_pipeline writer = depth_pipeline((gesso_depth_state){.test = GESSO_LESS, .write = true});
    gesso_pipeline marker =
        stencil_pipeline((gesso_stencil_state){.front.on_pass = GESSO_STENCIL_INVERT});
    canvas first = open_with_stencil(writer, 0);
    draw_solid(first.pass, solid_at(LEFT_HALF, RED, 0.125F));
    EXPECT(gesso_pass_end(first.pass));

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = first.target, .depth = {.texture = first.depth, .read_only = true}});
    gesso_pipeline_activate(pass, writer);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "read", draw_area(pass, WHOLE, BLUE));
    gesso_pipeline_activate(pass, marker);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "read", draw_area(pass, WHOLE, BLUE));
    gesso_pipeline_activate(pass, depth_pipeline((gesso_depth_state){.test = GESSO_LESS}));
    draw_solid(pass, solid_at(WHOLE, GREEN, 0.25F));
    EXPECT_HALVES(end_and_read(pass, first.target), NOTHING, GREEN);
    EXPECT_NEAR(depth_at(first.depth, 15, 0), 0.5, 1e-6);
}

CASE(stencil, every_comparison) {
    canvas open = open_with_stencil(plain_pipeline(), 0x80);
    for (gesso_compare test = GESSO_COMPARE_NONE; test < GESSO_COMPARE_COUNT; test++) {
        gesso_pipeline_activate(open.pass,
                                stencil_pipeline((gesso_stencil_state){.front.test = test}));
        for (int i = 0; i < 3; i++) {
            gesso_stencil_reference_set(open.pass, (uint8_t)(0x7F + i));
            draw_area(open.pass, AREA(i, test, 1, 1), RED);
        }
    }
    expect_comparisons(close_canvas(open));
}

/* Ends the pass, after drawing green in column i wherever it holds `values[i]`. */
static void expect_stencil_columns(source_line line, canvas open, const uint8_t *values,
                                   size_t count) {
    gesso_pipeline_activate(open.pass,
                            stencil_pipeline((gesso_stencil_state){.front.test = GESSO_EQUAL}));
    for (size_t i = 0; i < count; i++) {
        gesso_stencil_reference_set(open.pass, values[i]);
        draw_area(open.pass, COLUMN(i), GREEN);
    }
    expect_area(line, close_canvas(open), AREA(0, 0, count, SIDE), GREEN, 0);
}

static uint8_t after_op(gesso_stencil_op op, uint8_t stored, uint8_t reference) {
    const int results[GESSO_STENCIL_OP_COUNT] = {
        [GESSO_STENCIL_KEEP] = stored,
        [GESSO_STENCIL_ZERO] = 0,
        [GESSO_STENCIL_REPLACE] = reference,
        [GESSO_STENCIL_INCREMENT] = stored == 255 ? 255 : stored + 1,
        [GESSO_STENCIL_DECREMENT] = stored == 0 ? 0 : stored - 1,
        [GESSO_STENCIL_INVERT] = ~stored,
        [GESSO_STENCIL_INCREMENT_WRAP] = stored + 1,
        [GESSO_STENCIL_DECREMENT_WRAP] = stored - 1};
    return (uint8_t)results[op];
}

CASE(stencil, every_op_on_every_outcome) {
    static const uint8_t starts[] = {0, 0x5A, 255};
    for (unsigned op = 0; op < GESSO_STENCIL_OP_COUNT; op++) {
        gesso_stencil_face face = {GESSO_EQUAL, op, (op + 1) % GESSO_STENCIL_OP_COUNT,
                                   (op + 2) % GESSO_STENCIL_OP_COUNT};
        gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){
            .depth.test = GESSO_LESS, .stencil = {.front = face, .ignored_bits = 0xF0}});
        for (size_t i = 0; i < COUNT_OF(starts); i++) {
            note("op %u and the next two, from %u", op, starts[i]);
            uint8_t failing = starts[i] ^ 0x01;
            uint8_t passing = starts[i] ^ 0x30;
            canvas open = open_with_stencil(pipeline, starts[i]);
            gesso_stencil_reference_set(open.pass, failing);
            draw_area(open.pass, COLUMN(0), RED);
            gesso_stencil_reference_set(open.pass, passing);
            draw_solid(open.pass, solid_at(COLUMN(1), RED, 0.75F));
            draw_area(open.pass, COLUMN(2), RED);
            const uint8_t expected[] = {after_op(face.on_fail, starts[i], failing),
                                        after_op(face.on_depth_fail, starts[i], passing),
                                        after_op(face.on_pass, starts[i], passing), starts[i]};
            expect_stencil_columns(HERE, open, expected, COUNT_OF(expected));
        }
    }
}

CASE(stencil, faces_and_the_write_mask) {
    const gesso_stencil_face invert = {.test = GESSO_ALWAYS, .on_pass = GESSO_STENCIL_INVERT};
    const gesso_stencil_face zero = {.test = GESSO_NEVER, .on_fail = GESSO_STENCIL_ZERO};
    const gesso_pipeline_desc states[] = {
        {.stencil = {.front = invert, .back = zero}},
        {.stencil = {.front = invert, .back = zero}, .clockwise = true},
        {.stencil = {.front = invert, .masked_bits = 0x0F}},
        {.stencil.front.on_pass = GESSO_STENCIL_INCREMENT},
        {.stencil.back = invert}};
    static const uint8_t front_then_back[] = {0xA5, 0, 0, 0xA5, 0xAA, 0xAA, 0x5B, 0x5B, 0x5A, 0xA5};

    canvas open = open_with_stencil(plain_pipeline(), 0x5A);
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        gesso_pipeline_activate(open.pass, solid_pipeline(states[i]));
        draw_area(open.pass, COLUMN(2 * i), RED);
        draw_solid(open.pass, mirrored(solid_at(COLUMN(2 * i + 1), RED, 0)));
    }
    expect_stencil_columns(HERE, open, front_then_back, COUNT_OF(front_then_back));
}

CASE(stencil, loads_apart_from_depth) {
    gesso_pipeline probe = solid_pipeline(
        (gesso_pipeline_desc){.depth.test = GESSO_LESS, .stencil.front.test = GESSO_EQUAL});
    for (int keep_stencil = 0; keep_stencil < 2; keep_stencil++) {
        note("keeping %s", keep_stencil ? "stencil" : "depth");
        canvas open = open_with_stencil(probe, 7);
        EXPECT(gesso_pass_end(open.pass));
        open.pass = gesso_pass_begin(&(gesso_pass_desc){
            .color[0].texture = open.target,
            .depth = {.texture = open.depth,
                      .load = keep_stencil ? GESSO_LOAD_CLEAR : GESSO_LOAD_KEEP,
                      .stencil_load = keep_stencil ? GESSO_LOAD_KEEP : GESSO_LOAD_CLEAR}});
        gesso_pipeline_activate(open.pass, probe);
        if (keep_stencil) {
            gesso_stencil_reference_set(open.pass, 7);
        }
        draw_solid(open.pass, solid_at(LEFT_HALF, RED, 0.25F));
        draw_solid(open.pass, solid_at(RIGHT_HALF, GREEN, 0.75F));
        EXPECT_HALVES(close_canvas(open), RED, keep_stencil ? GREEN : NOTHING);
    }
}
