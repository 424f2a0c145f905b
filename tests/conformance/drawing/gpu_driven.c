/* Indirect draws whose commands the GPU counts. */
#include "support.h"

#include "draw_commands.glsl.h"
#include "draw_indices.glsl.h"

/* The first `count` columns have their nth_color. */
static picture first_columns(uint32_t count) {
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < count; x++) {
        paint(expected, COLUMN(x), nth_color(x));
    }
    return expected;
}

static gesso_buffer_range indirect_buffer(gesso_bytes data) {
    return (gesso_buffer_range){.buffer =
                                    buffer_of(data, GESSO_BUFFER_INDIRECT | GESSO_BUFFER_STORAGE)};
}

/* Command n draws column n. The counter is the second word of its buffer. */
static gesso_indirect_desc counted_columns(bool indexed) {
    triangle_pair columns[SIDE];
    gesso_draw_command plain[SIDE];
    gesso_indexed_draw_command with_indices[SIDE];
    for (uint32_t x = 0; x < SIDE; x++) {
        columns[x] = triangles_over(COLUMN(x), nth_color(x));
        plain[x] = (gesso_draw_command){6, 1, 6 * x, 0};
        with_indices[x] = (gesso_indexed_draw_command){6, 1, 0, 6 * (int32_t)x, 0};
    }
    static const uint16_t indices[] = {0, 1, 2, 3, 4, 5};
    static const uint32_t words[4] = {SIDE};
    gesso_indirect_desc desc = {
        .geometry = {.mesh = layout_mesh(),
                     .streams[0].buffer = buffer_of(GESSO_BYTES(columns), 0)},
        .commands.buffer = buffer_of(indexed ? GESSO_BYTES(with_indices) : GESSO_BYTES(plain),
                                     GESSO_BUFFER_INDIRECT),
        .data = GESSO_BYTES(no_shift),
        .counter = indirect_buffer(GESSO_BYTES(words))};
    desc.counter.offset = sizeof *words;
    if (indexed) {
        desc.geometry.indices.buffer = buffer_of(GESSO_BYTES(indices), 0);
    }
    return desc;
}

static picture draw_commands(gesso_pipeline pipeline, const gesso_indirect_desc *desc) {
    canvas open = open_canvas(pipeline);
    gesso_draw_indirect(open.pass, desc);
    return close_canvas(open);
}

CASE_NEEDING(counters, limit_the_commands_that_are_drawn, INDIRECT_DRAWS) {
    static const uint32_t numbers[] = {5, 0, 12, 13, UINT32_MAX, 1};
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    for (int indexed = 0; indexed < 2; indexed++) {
        gesso_indirect_desc desc = counted_columns(indexed);
        desc.count.value = 12;
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            note("indexed %d, counter %u", indexed, numbers[i]);
            EXPECT(gesso_buffer_fill(desc.counter, numbers[i]));
            EXPECT_PICTURE(draw_commands(pipeline, &desc),
                           first_columns(numbers[i] < 12 ? numbers[i] : 12));
        }
    }
}

CASE_NEEDING(counters, are_read_as_a_shader_or_a_write_has_left_them, COMPUTE | INDIRECT_DRAWS) {
    gesso_indirect_desc desc = counted_columns(true);
    const uint32_t words[4] = {0, 2, 1, 0};
    gesso_pass pass = gesso_compute_begin("count");
    gesso_pipeline_activate(pass, make_pipeline(draw_commands_shader));
    gesso_storage_activate(pass, DRAW_COMMANDS_COMMANDS,
                           (gesso_buffer_range){.buffer = desc.counter.buffer});
    gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(words));
    EXPECT(gesso_pass_end(pass));

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    desc.count.value = 4;
    gesso_draw_indirect(open.pass, &desc);
    desc.count.value = 0;
    desc.commands.offset = 4 * sizeof(gesso_indexed_draw_command);
    desc.counter.offset += sizeof *words;
    gesso_draw_indirect(open.pass, &desc);
    EXPECT(gesso_buffer_fill(desc.counter, 3));
    desc.commands.offset *= 2;
    gesso_draw_indirect(open.pass, &desc);
    picture expected = first_columns(11);
    paint(expected, AREA(2, 0, 2, SIDE), NOTHING);
    paint(expected, AREA(5, 0, 3, SIDE), NOTHING);
    EXPECT_PICTURE(close_canvas(open), expected);
}

CASE_WITH(counters, are_read_again_by_a_bundle_and_a_new_device, .keep_copies = true) {
    skip_without(INDIRECT_DRAWS);
    gesso_indirect_desc desc = counted_columns(false);
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_pass recording = gesso_bundle_begin("columns");
    gesso_pipeline_activate(recording, pipeline);
    gesso_draw_indirect(recording, &desc);
    gesso_bundle bundle = gesso_bundle_end(recording);
    for (uint32_t round = 0; round < 3; round++) {
        EXPECT(gesso_buffer_fill(desc.counter, 2 + 5 * round));
        if (round == 2) {
            gesso_buffer_destroy(desc.counter.buffer);
            gesso_lose_device();
            REQUIRE(gesso_recover(ignore_lost_contents, NULL));
        }
        canvas open = open_canvas(pipeline);
        gesso_bundle_draw(open.pass, bundle);
        EXPECT_PICTURE(close_canvas(open), first_columns(2 + 5 * round));
    }
}

CASE_NEEDING(counters, keep_the_indices_that_a_shader_sees, INDIRECT_DRAWS) {
    static const float columns[] = {0, 1, 2, 3};
    static const gesso_draw_command commands[] = {{1, 1, 2, 5}, {1, 1, 3, 7}};
    static const uint32_t one = 1;
    const draw_indices_draw data = {.tag = 9};
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(
        pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                  .shader = gesso_shader_create(draw_indices_shader), .topology = GESSO_POINTS}));
    gesso_mesh layout =
        gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT});
    gesso_draw_indirect(
        pass,
        &(gesso_indirect_desc){
            .geometry = {.mesh = layout, .streams[0].buffer = buffer_of(GESSO_BYTES(columns), 0)},
            .commands = indirect_buffer(GESSO_BYTES(commands)),
            .data = GESSO_BYTES(data),
            .counter = indirect_buffer(GESSO_BYTES(one))});
    EXPECT(gesso_pass_end(pass));
    EXPECT_VALUE(value_at(target, 2, 5), 0, 2, 5, 9, 1);
    EXPECT_VALUE(value_at(target, 3, 7), 0, 0, 0, 0, 0);
}

CASE_NEEDING(counters, that_are_bad_draw_nothing, INDIRECT_DRAWS) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_indirect_desc desc = counted_columns(false);
    const struct {
        gesso_error_code code;
        gesso_buffer_range counter;
    } bad[] = {
        {GESSO_ERROR_ARGUMENT, {.buffer = desc.counter.buffer, .offset = 2}},
        {GESSO_ERROR_RANGE, {desc.counter.buffer, 0, GESSO_SET(3)}},
        {GESSO_ERROR_USAGE, {.buffer = desc.geometry.streams[0].buffer}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        picture image;
        desc.counter = bad[i].counter;
        EXPECT_ERROR(bad[i].code, "buffer", image = draw_commands(pipeline, &desc));
        EXPECT_FILLED(image, NOTHING);
    }
}
