/* Compute with storage buffers. No case has a barrier, since there is none to write. */
#include "group_count.glsl.h"
#include "make_square.glsl.h"
#include "numbers.glsl.h"
#include "support/buffers.h"
#include "support/show.h"
#include "tally.glsl.h"

/* The numbers shader's grid is 2 by 4 groups to a layer. */
enum { LAYER = 64, LAYERS = 3, NUMBERS = LAYER * LAYERS };

static gesso_buffer counting_buffer(uint32_t values[NUMBERS]) {
    for (uint32_t i = 0; i < NUMBERS; i++) {
        values[i] = i;
    }
    return make_buffer(GESSO_BUFFER_STORAGE, values, sizeof(uint32_t[NUMBERS]));
}

static void transform(gesso_pass pass, gesso_buffer_range outputs, gesso_buffer_range inputs,
                      numbers_draw draw, uint32_t layers) {
    gesso_pipeline_activate(pass, kept_pipeline(numbers_shader));
    gesso_storage_activate(pass, NUMBERS_OUTPUTS, outputs);
    gesso_storage_activate(pass, NUMBERS_INPUTS, inputs);
    gesso_dispatch(pass, 2, 4, layers, GESSO_BYTES(draw));
}

CASE_NEEDING(compute, runs_a_grid_over_bound_ranges, COMPUTE) {
    uint32_t expected[NUMBERS];
    gesso_buffer inputs = counting_buffer(expected);
    gesso_buffer outputs = counting_buffer(expected);
    gesso_pass pass = gesso_compute_begin("grid");
    transform(pass, all_of(outputs), all_of(inputs), (numbers_draw){.scale = 3, .offset = 5},
              LAYERS);

    /* The last layer of the inputs goes to the middle layer of the outputs. */
    const size_t layer_bytes = sizeof(uint32_t[LAYER]);
    transform(pass, (gesso_buffer_range){outputs, layer_bytes, GESSO_SET(layer_bytes)},
              (gesso_buffer_range){.buffer = inputs, .offset = 2 * layer_bytes},
              (numbers_draw){.scale = 1000}, 1);
    REQUIRE(gesso_pass_end(pass));

    EXPECT_BUFFER(inputs, expected, sizeof expected);
    for (uint32_t i = 0; i < NUMBERS; i++) {
        expected[i] = i / LAYER == 1 ? (i + LAYER) * 1000 : i * 3 + 5;
    }
    EXPECT_BUFFER(outputs, expected, sizeof expected);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.dispatches, 2);
    EXPECT_EQ(stats.draws, 0);
}

CASE_NEEDING(compute, each_dispatch_sees_those_before, COMPUTE) {
    uint32_t expected[NUMBERS];
    gesso_buffer buffers[] = {counting_buffer(expected), counting_buffer(expected)};
    for (uint32_t frame = 0; frame < 3; frame++) {
        gesso_pass pass = gesso_compute_begin(NULL);
        for (uint32_t step = 0; step < 8; step++) {
            numbers_draw draw = {.scale = 3, .offset = step + frame};
            transform(pass, all_of(buffers[1 - step % 2]), all_of(buffers[step % 2]), draw, LAYERS);
            gesso_pipeline_activate(pass, kept_pipeline(numbers_shader_in_place));
            gesso_dispatch(pass, 2, 4, LAYERS, GESSO_BYTES(draw));
            gesso_dispatch(pass, 2, 4, LAYERS, GESSO_BYTES(draw));
            for (uint32_t i = 0; i < 3 * NUMBERS; i++) {
                expected[i / 3] = expected[i / 3] * draw.scale + draw.offset;
            }
        }
        REQUIRE(gesso_pass_end(pass));
        REQUIRE(gesso_frame_end());
    }
    EXPECT_BUFFER(buffers[0], expected, sizeof expected);
}

CASE_NEEDING(compute, transfers_fall_between_dispatches, COMPUTE) {
    uint32_t expected[NUMBERS];
    gesso_buffer buffer = counting_buffer(expected);
    gesso_buffer copy = counting_buffer(expected);
    const numbers_draw doubling = {.scale = 2};
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(numbers_shader_in_place));
    gesso_storage_activate(pass, NUMBERS_OUTPUTS, all_of(buffer));
    gesso_dispatch(pass, 2, 4, LAYERS, GESSO_BYTES(doubling));
    EXPECT(gesso_buffer_copy(copy, 0, all_of(buffer)));
    const uint32_t patch = 500;
    EXPECT(gesso_buffer_write(buffer, sizeof patch, GESSO_BYTES(patch)));
    gesso_dispatch(pass, 2, 4, LAYERS, GESSO_BYTES(doubling));
    const uint32_t midway[] = {0, 1000, 8};
    EXPECT_BUFFER(buffer, midway, sizeof midway);
    gesso_dispatch(pass, 2, 4, LAYERS, GESSO_BYTES(doubling));
    REQUIRE(gesso_pass_end(pass));

    const uint32_t last[] = {0, 2000, 16};
    const uint32_t copied[] = {0, 2, 4};
    EXPECT_BUFFER(buffer, last, sizeof last);
    EXPECT_BUFFER(copy, copied, sizeof copied);
}

CASE_NEEDING(compute, shared_memory_and_atomics, COMPUTE) {
    enum { GROUPS = 5, COUNT = GROUPS * TALLY_GROUP_SIZE_X, BINS = 7 };
    uint32_t values[COUNT];
    uint32_t reversed[COUNT];
    struct {
        tally_totals totals;
        uint32_t bins[BINS];
    } expected = {.totals = {.tickets = COUNT, .ticket_sum = COUNT * (COUNT - 1) / 2}};
    for (uint32_t i = 0; i < COUNT; i++) {
        values[i] = i * i % 1009;
        reversed[i ^ (TALLY_GROUP_SIZE_X - 1)] = values[i];
        expected.totals.sum += values[i];
        expected.bins[values[i] % BINS]++;
        if (values[i] > expected.totals.largest) {
            expected.totals.largest = values[i];
        }
    }
    gesso_buffer items = make_buffer(GESSO_BUFFER_STORAGE, values, sizeof values);
    gesso_buffer totals = make_buffer(GESSO_BUFFER_STORAGE, NULL, sizeof expected);
    const tally_rule rule = {.modulus = BINS};
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(tally_shader));
    gesso_uniforms_set(pass, TALLY_RULE, GESSO_BYTES(rule));
    gesso_storage_activate(pass, TALLY_ITEMS, all_of(items));
    gesso_storage_activate(pass, TALLY_TOTALS, all_of(totals));
    gesso_dispatch(pass, GROUPS, 1, 1, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));
    EXPECT_BUFFER(items, reversed, sizeof reversed);
    EXPECT_BUFFER(totals, &expected, sizeof expected);
}

CASE_NEEDING(compute, dispatches_what_a_dispatch_wrote, COMPUTE | INDIRECT_DRAWS) {
    /* One group of the numbers shader adds one to the first four: the command is then 2, 3, 4. */
    const uint32_t words[LAYER] = {9, 1, 2, 3};
    gesso_buffer commands =
        make_buffer(GESSO_BUFFER_STORAGE | GESSO_BUFFER_INDIRECT, words, sizeof words);
    gesso_buffer totals = make_buffer(GESSO_BUFFER_STORAGE, NULL, sizeof(uint32_t[3]));
    const numbers_draw increment = {.scale = 1, .offset = 1};
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(numbers_shader_in_place));
    gesso_storage_activate(pass, NUMBERS_OUTPUTS, all_of(commands));
    gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(increment));

    gesso_pipeline_activate(pass, make_pipeline(group_count_shader));
    gesso_storage_activate(pass, GROUP_COUNT_TOTALS, all_of(totals));
    gesso_dispatch_indirect(pass, (gesso_buffer_range){.buffer = commands, .offset = 4},
                            GESSO_NO_BYTES);
    /* This command has no groups, and nor has the direct one after it. */
    gesso_dispatch_indirect(pass, (gesso_buffer_range){.buffer = commands, .offset = 8},
                            GESSO_NO_BYTES);
    gesso_dispatch(pass, 5, 0, 1, GESSO_NO_BYTES);
    gesso_dispatch(pass, 5, 1, 2, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));
    const uint32_t expected[] = {12 * (1 + 2) + 2 * (1 + 2 + 3 + 4 + 5), 8 * (1 + 2 + 3) + 10,
                                 6 * (1 + 2 + 3 + 4) + 5 * (1 + 2)};
    EXPECT_BUFFER(totals, expected, sizeof expected);
}

static void write_square(const gesso_indirect_desc *square, make_square_draw draw) {
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, kept_pipeline(make_square_shader));
    gesso_storage_activate(pass, MAKE_SQUARE_VERTICES, square->geometry.streams[0]);
    gesso_storage_activate(pass, MAKE_SQUARE_INDICES, square->geometry.indices);
    gesso_storage_activate(pass, MAKE_SQUARE_COMMAND, square->commands);
    gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(draw));
    REQUIRE(gesso_pass_end(pass));
}

static gesso_buffer_range written_buffer(uint32_t usage, size_t size) {
    return all_of(make_buffer(GESSO_BUFFER_STORAGE | usage, NULL, size));
}

CASE_NEEDING(compute, writes_vertices_indices_and_draws, COMPUTE | INDIRECT_DRAWS) {
    solid shape;
    gesso_indirect_desc square = {
        .geometry = {.mesh = gesso_mesh_create(
                         &(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2}),
                     .streams[0] = written_buffer(GESSO_BUFFER_VERTEX, sizeof(float[4][2])),
                     .indices = written_buffer(GESSO_BUFFER_INDEX, sizeof(uint32_t[6])),
                     .index_type = GESSO_INDEX_UINT32},
        .commands = written_buffer(GESSO_BUFFER_INDIRECT, sizeof(gesso_indexed_draw_command)),
        .data = GESSO_BYTES(shape)};
    gesso_pipeline additive =
        solid_pipeline((gesso_pipeline_desc){.color[0].blend = GESSO_BLEND_ADDITIVE});
    gesso_texture target = usual_target();

    /* The second round rewrites the buffers that the first has just drawn from. */
    for (uint32_t round = 0; round < 2; round++) {
        write_square(&square,
                     (make_square_draw){.left = 0.5F * (float)round, .instances = 2 + round});
        gesso_pass pass = gesso_pass_begin(
            &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
        gesso_pipeline_activate(pass, additive);
        shape = solid_at(WHOLE, RGBA(20, 0, 0, 0), 0);
        gesso_draw_indirect(pass, &square);
        shape = solid_at(WHOLE, RGBA(0, 70, 0, 0), 0);
        gesso_draw_with(pass, &(gesso_draw_desc){.geometry = square.geometry, .data = square.data});
        REQUIRE(gesso_pass_end(pass));
    }
    EXPECT_ONLY(read_picture(target), LEFT_HALF, RGBA(40, 70, 0, 0), RGBA(60, 70, 0, 0));
}

CASE_NEEDING(compute, writes_storage_that_both_stages_read, COMPUTE | STORAGE_IN_DRAWS) {
    enum { ONE = 0x3F800000, HALF = 0x3F000000 };
    gesso_buffer_range colors = written_buffer(0, sizeof(uint32_t[LAYER]));
    gesso_texture targets[] = {usual_target(), usual_target()};
    for (uint32_t round = 0; round < 2; round++) {
        const numbers_draw fill = {.offset = round == 0 ? ONE : HALF};
        gesso_pass pass = gesso_compute_begin(NULL);
        gesso_pipeline_activate(pass, kept_pipeline(numbers_shader_in_place));
        gesso_storage_activate(pass, NUMBERS_OUTPUTS, colors);
        gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(fill));
        REQUIRE(gesso_pass_end(pass));

        pass = begin_clearing(targets[round]);
        show_storage(pass, WHOLE, colors, colors);
        REQUIRE(gesso_pass_end(pass));
    }
    EXPECT_FILLED(read_picture(targets[0]), WHITE);
    EXPECT_FILLED(read_picture(targets[1]), RGBA(64, 64, 64, 64));
}
