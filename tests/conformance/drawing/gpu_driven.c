/* Indirect draws whose commands the GPU counts, and those of groups of meshes. */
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

CASE_NEEDING(counters, limit_no_later_draw, INDIRECT_DRAWS) {
    gesso_indirect_desc desc = counted_columns(true);
    EXPECT(gesso_buffer_fill(desc.counter, 2));
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    gesso_draw_indirect(open.pass, &desc);
    desc.counter = (gesso_buffer_range){0};
    desc.count.value = 5;
    gesso_draw_indirect(open.pass, &desc);
    for (uint32_t x = 5; x < 9; x++) {
        draw_in_place(open.pass, quad_mesh(COLUMN(x), nth_color(x)));
    }
    EXPECT_PICTURE(close_canvas(open), first_columns(9));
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

enum { MEMBERS = 4 };

/* Mesh n covers column n, and so does command n. */
typedef struct grouped {
    gesso_mesh meshes[MEMBERS];
    gesso_indirect_desc draw;
} grouped;

static gesso_mesh column_mesh(uint32_t x, bool indexed) {
    if (indexed) {
        return quad_mesh(COLUMN(x), nth_color(x));
    }
    const triangle_pair corners = triangles_over(COLUMN(x), nth_color(x));
    return colored_mesh(GESSO_BYTES(corners), GESSO_NO_BYTES, GESSO_INDEX_UINT16);
}

static grouped group_columns(bool indexed) {
    grouped made = {.draw.data = GESSO_BYTES(no_shift)};
    for (uint32_t x = 0; x < MEMBERS; x++) {
        quad_mesh(WHOLE, WHITE); /* which no range may reach into */
        made.meshes[x] = column_mesh(x, indexed);
    }
    gesso_mesh_range ranges[MEMBERS];
    made.draw.geometry.mesh =
        gesso_mesh_group(&(gesso_mesh_group_desc){made.meshes, MEMBERS, ranges, "columns"});
    REQUIRE(made.draw.geometry.mesh.id != 0);
    gesso_draw_command plain[MEMBERS];
    gesso_indexed_draw_command with_indices[MEMBERS];
    for (uint32_t x = 0; x < MEMBERS; x++) {
        gesso_mesh_range range = ranges[x];
        plain[x] = (gesso_draw_command){range.count, 1, range.first, 0};
        with_indices[x] =
            (gesso_indexed_draw_command){range.count, 1, range.first, range.base_vertex, 0};
    }
    made.draw.commands = indirect_buffer(indexed ? GESSO_BYTES(with_indices) : GESSO_BYTES(plain));
    return made;
}

CASE_NEEDING(mesh_groups, draw_each_mesh_by_its_range, INDIRECT_DRAWS) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    for (int indexed = 0; indexed < 2; indexed++) {
        grouped columns = group_columns(indexed);
        EXPECT_PICTURE(draw_commands(pipeline, &columns.draw), first_columns(MEMBERS));
    }
}

static uint64_t settled_memory(void) {
    for (int frame = 0; frame < 40; frame++) {
        EXPECT(gesso_frame_end());
    }
    EXPECT(gesso_finish());
    return end_frame().buffer_memory;
}

CASE_WITH(mesh_groups, keep_their_ranges_as_meshes_come_and_go, .keep_copies = true) {
    enum { MIB = 1 << 20, FILLERS = 6 };
    skip_without(INDIRECT_DRAWS);
    const gesso_mesh_desc large = {.layout = colored_layout,
                                   .vertex_count = GESSO_SET(4 * MIB / (uint32_t)sizeof(vertex))};
    gesso_mesh fillers[FILLERS] = {gesso_mesh_create(&large)};
    grouped columns = group_columns(true);
    for (size_t i = 1; i < FILLERS; i++) {
        fillers[i] = gesso_mesh_create(&large);
    }
    for (size_t i = 0; i < FILLERS; i++) {
        gesso_mesh_destroy(fillers[i]);
    }
    gesso_mesh_destroy(columns.meshes[1]);
    settled_memory();
    quad_mesh(WHOLE, WHITE);
    gesso_lose_device();
    REQUIRE(gesso_recover(NULL, NULL));
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    EXPECT_PICTURE(draw_commands(pipeline, &columns.draw), first_columns(MEMBERS));
    gesso_mesh_destroy(columns.draw.geometry.mesh);
    EXPECT(settled_memory() < MIB);
}

static void move_to_the_next_free_column(void *mesh) {
    const quad corners = quad_over(COLUMN(MEMBERS), nth_color(MEMBERS));
    EXPECT(gesso_mesh_write_vertices(*(gesso_mesh *)mesh, 0, 0, GESSO_BYTES(corners)));
}

CASE_NEEDING(mesh_groups, see_a_write_to_a_mesh_in_its_turn, INDIRECT_DRAWS) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    for (uint32_t way = 0; way < 4; way++) {
        bool threaded = way & 1;
        bool bundled = way & 2;
        note("threaded %d, bundled %d", threaded, bundled);
        grouped columns = group_columns(true);
        gesso_pass recording = gesso_bundle_begin(NULL);
        gesso_pipeline_activate(recording, pipeline);
        if (bundled) {
            gesso_draw_indirect(recording, &columns.draw);
        }
        gesso_bundle bundle = gesso_bundle_end(recording);
        canvas open = open_canvas(pipeline);
        for (int turn = 0; turn < 2; turn++) {
            if (turn == 1 && threaded) {
                run_on_thread(move_to_the_next_free_column, &columns.meshes[2]);
            } else if (turn == 1) {
                move_to_the_next_free_column(&columns.meshes[2]);
            }
            gesso_bundle_draw(open.pass, bundle);
            if (!bundled) {
                gesso_draw_indirect(open.pass, &columns.draw);
            }
        }
        EXPECT_PICTURE(close_canvas(open), first_columns(MEMBERS + 1));
    }
}

static void note_group(const gesso_lost_contents *lost, void *group) {
    if (lost->mesh.id == ((gesso_mesh *)group)->id) {
        ((gesso_mesh *)group)->id = 0;
    }
}

CASE_NEEDING(mesh_groups, are_reported_lost_in_place_of_a_destroyed_mesh, INDIRECT_DRAWS) {
    grouped columns = group_columns(true);
    gesso_mesh_destroy(columns.meshes[0]);
    gesso_lose_device();
    REQUIRE(gesso_recover(note_group, &columns.draw.geometry.mesh));
    EXPECT_EQ(columns.draw.geometry.mesh.id, 0);
}

static void expect_no_group(gesso_error_code code, const char *words, gesso_mesh second) {
    const gesso_mesh meshes[] = {quad_mesh(WHOLE, RED), second};
    gesso_mesh_range ranges[2];
    EXPECT_REFUSED(code, words,
                   gesso_mesh_group(&(gesso_mesh_group_desc){meshes, 2, ranges, NULL}).id);
}

CASE_NEEDING(mesh_groups, take_only_like_meshes_and_indirect_draws, INDIRECT_DRAWS) {
    grouped columns = group_columns(true);
    gesso_mesh group = columns.draw.geometry.mesh;
    gesso_mesh_range range;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_mesh_group(NULL).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "count 0",
                   gesso_mesh_group(&(gesso_mesh_group_desc){columns.meshes, 0, &range, NULL}).id);
    expect_no_group(GESSO_ERROR_HANDLE, "", (gesso_mesh){0});
    expect_no_group(GESSO_ERROR_USAGE, "nothing", layout_mesh());
    expect_no_group(GESSO_ERROR_USAGE, "columns", group);
    expect_no_group(GESSO_ERROR_MISMATCH, "layout", square_mesh());
    expect_no_group(GESSO_ERROR_MISMATCH, "index", column_mesh(0, false));
    expect_no_group(GESSO_ERROR_MISMATCH, "buffers",
                    gesso_mesh_create(&(gesso_mesh_desc){.layout = colored_layout,
                                                         .indices = GESSO_BYTES(quad_indices),
                                                         .vertex_count = GESSO_SET(700000)}));

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    EXPECT_ERROR(GESSO_ERROR_USAGE, "columns group", draw_in_place(open.pass, group));
    columns.draw.geometry.indices.buffer = buffer_of(GESSO_BYTES(quad_indices), 0);
    EXPECT_ERROR(GESSO_ERROR_USAGE, "columns group", gesso_draw_indirect(open.pass, &columns.draw));
    EXPECT_FILLED(close_canvas(open), NOTHING);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "columns",
                   gesso_mesh_write_indices(group, 0, GESSO_BYTES(quad_indices)));
}
