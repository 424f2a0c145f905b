/* Indirect draws, and the vertex and instance indices of every kind of draw. */
#include "support.h"

#include "draw_commands.glsl.h"
#include "draw_indices.glsl.h"

static gesso_buffer_range commands_of(gesso_bytes commands) {
    return (gesso_buffer_range){.buffer = buffer_of(commands, GESSO_BUFFER_INDIRECT)};
}

/* Six vertices for each column, in nth_color. */
static gesso_geometry column_triangles(void) {
    triangle_pair columns[SIDE];
    for (uint32_t x = 0; x < SIDE; x++) {
        columns[x] = triangles_over(COLUMN(x), nth_color(x));
    }
    return (gesso_geometry){.mesh = layout_mesh(),
                            .streams[0].buffer = buffer_of(GESSO_BYTES(columns), 0)};
}

static picture columns_picture(unsigned columns) {
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        paint(expected, COLUMN(x), columns >> x & 1 ? nth_color(x) : NOTHING);
    }
    return expected;
}

static picture draw_commands(gesso_pipeline pipeline, gesso_indirect_desc desc) {
    canvas open = open_canvas(pipeline);
    desc.data = GESSO_BYTES(no_shift);
    gesso_draw_indirect(open.pass, &desc);
    return close_canvas(open);
}

CASE_NEEDING(indirect, counts_and_offsets_choose_the_commands, INDIRECT_DRAWS) {
    static const struct {
        uint32_t before;
        gesso_draw_command list[4];
    } commands = {0, {{6, 1, 0, 0}, {12, 1, 24, 0}, {6, 0, 48, 0}, {6, 1, 90, 0}}};
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_indirect_desc desc = {.geometry = column_triangles(),
                                .commands = commands_of(GESSO_BYTES(commands))};
    desc.commands.offset = sizeof commands.before;
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0x8031));
    desc.count = (gesso_optional_count)GESSO_SET(1);
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0x0001));
    desc.count = (gesso_optional_count)GESSO_SET(0);
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0));
    desc.count = (gesso_optional_count){0};
    desc.commands.offset += sizeof(gesso_draw_command);
    desc.commands.length.value = 2 * sizeof(gesso_draw_command);
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0x0030));
}

CASE_NEEDING(indirect, indexed_commands_with_base_vertices, INDIRECT_DRAWS) {
    static const uint16_t shorts[] = {0, 1, 2, 3, 4, 5, 60, 61, 62, 63, 64, 65};
    static const uint32_t longs[] = {0, 1, 2, 3, 4, 5, 60, 61, 62, 63, 64, 65};
    static const gesso_indexed_draw_command commands[] = {
        {6, 1, 0, 12, 0}, {6, 1, 6, 0, 0}, {6, 2, 6, -6, 0}};
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_indirect_desc desc = {.geometry = column_triangles(),
                                .commands = commands_of(GESSO_BYTES(commands))};
    desc.geometry.indices.buffer = buffer_of(GESSO_BYTES(shorts), 0);
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0x0604));
    desc.geometry.indices.buffer = buffer_of(GESSO_BYTES(longs), 0);
    desc.geometry.index_type = GESSO_INDEX_UINT32;
    EXPECT_PICTURE(draw_commands(pipeline, desc), columns_picture(0x0604));
}

CASE_NEEDING(indirect, commands_that_a_shader_or_a_write_has_just_changed,
             COMPUTE | INDIRECT_DRAWS) {
    gesso_pipeline drawing = colored_pipeline(GESSO_TRIANGLES);
    gesso_pipeline writing = make_pipeline(draw_commands_shader);
    gesso_indirect_desc desc = {.geometry = column_triangles(),
                                .commands.buffer = gesso_buffer_create(&(gesso_buffer_desc){
                                    .size = sizeof(gesso_draw_command),
                                    .usage = GESSO_BUFFER_INDIRECT | GESSO_BUFFER_STORAGE}),
                                .data = GESSO_BYTES(no_shift)};
    gesso_texture target = usual_target();
    for (uint32_t x = 0; x < 8; x += 2) {
        gesso_draw_command command = {6, 1, 6 * x, 0};
        gesso_pass pass = gesso_compute_begin("commands");
        gesso_pipeline_activate(pass, writing);
        gesso_storage_activate(pass, DRAW_COMMANDS_COMMANDS, desc.commands);
        gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(command));
        EXPECT(gesso_pass_end(pass));

        pass = begin_keeping(target);
        gesso_pipeline_activate(pass, drawing);
        gesso_draw_indirect(pass, &desc);
        command.first += 48;
        EXPECT(gesso_buffer_write(desc.commands.buffer, 0, GESSO_BYTES(command)));
        gesso_draw_indirect(pass, &desc);
        EXPECT(gesso_pass_end(pass));
    }
    EXPECT_PICTURE(read_picture(target), columns_picture(0x5555));
}

CASE_NEEDING(indirect, bad_descs_draw_nothing, INDIRECT_DRAWS) {
    static const gesso_indexed_draw_command commands[2] = {{6, 1, 0, 0, 0}};
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    const gesso_indirect_desc good = {.geometry = column_triangles(),
                                      .commands = commands_of(GESSO_BYTES(commands)),
                                      .count = GESSO_SET(2)};
    EXPECT_PICTURE(draw_commands(pipeline, good), columns_picture(1));

    gesso_indirect_desc bad[8] = {good, good, good, good, good, good, good, good};
    static const gesso_error_code codes[] = {
        GESSO_ERROR_RANGE, GESSO_ERROR_RANGE, GESSO_ERROR_RANGE,    GESSO_ERROR_ARGUMENT,
        GESSO_ERROR_USAGE, GESSO_ERROR_USAGE, GESSO_ERROR_ARGUMENT, GESSO_ERROR_USAGE};
    bad[0].count.value = 3;
    bad[1].count.value = 1U << 28;
    bad[2].commands.offset = 12;
    bad[3].commands.offset = 2;
    bad[4].commands.buffer = buffer_of(GESSO_BYTES(commands), GESSO_BUFFER_STORAGE);
    bad[5].geometry = (gesso_geometry){.mesh = quad_mesh(WHOLE, RED)};
    bad[6].geometry.indices = (gesso_buffer_range){buffer_of(GESSO_BYTES(quad_indices), 0), 4, {0}};
    bad[7].geometry.indices = gesso_transient(GESSO_BYTES(quad_indices));
    for (unsigned i = 0; i < COUNT_OF(bad); i++) {
        note("desc %u", i);
        picture image;
        EXPECT_ERROR(codes[i], "gesso_draw_indirect", image = draw_commands(pipeline, bad[i]));
        EXPECT_FILLED(image, NOTHING);
    }
}

enum { BASE_VERTEX = 3, FIRST_INSTANCE = 5 };

/* Vertex n is a point in column n. */
static const float columns[SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const uint16_t point_indices[] = {9, 9, 1, 0, 2};

static gesso_mesh points_mesh(gesso_bytes vertices, gesso_bytes indices) {
    gesso_mesh_desc desc = {.layout.attributes[0].format = GESSO_VERTEX_FLOAT,
                            .vertices = vertices,
                            .indices = indices};
    gesso_mesh_create(&desc); /* so that the next has a place in its arena that must not show */
    return gesso_mesh_create(&desc);
}

static canvas open_for_points(gesso_bytes shader) {
    canvas open = {.target = value_target()};
    open.pass = begin_clearing(open.target);
    gesso_pipeline_activate(open.pass,
                            gesso_pipeline_create(&(gesso_pipeline_desc){
                                .shader = gesso_shader_create(shader), .topology = GESSO_POINTS}));
    return open;
}

/* What one draw shows: three vertices, of some instances, from `row` plus the instance down. */
typedef struct index_block {
    int32_t row;
    uint32_t first_vertex, first_instance, instances;
} index_block;

static void expect_blocks(canvas open, const index_block *blocks, size_t count) {
    EXPECT(gesso_pass_end(open.pass));
    gesso_color expected[SIDE][SIDE] = {0};
    for (size_t i = 0; i < count; i++) {
        for (uint32_t n = 0; n < 3 * blocks[i].instances; n++) {
            uint32_t x = blocks[i].first_vertex + n % 3;
            int32_t instance = (int32_t)(blocks[i].first_instance + n / 3);
            expected[blocks[i].row + instance][x] =
                (gesso_color){(float)x, (float)instance, (float)(100 + blocks[i].row), 1};
        }
    }
    const gesso_color *found = read_texels(open.target, (gesso_region){0});
    for (unsigned n = 0; n < SIDE * SIDE; n++) {
        note("vertex and instance index as red and green, at (%u, %u)", n % SIDE, n / SIDE);
        expect_value(HERE, found[n], expected[n / SIDE][n % SIDE], 0);
    }
}

static draw_indices_draw data_for(index_block block) {
    return (draw_indices_draw){.row = block.row, .tag = 100 + block.row};
}

static void draw_block(gesso_pass pass, gesso_geometry geometry, bool indexed, index_block block) {
    draw_indices_draw data = data_for(block);
    gesso_draw_with(pass,
                    &(gesso_draw_desc){.geometry = geometry,
                                       .first = indexed ? 2 : block.first_vertex,
                                       .count = GESSO_SET(3),
                                       .base_vertex = indexed ? (int32_t)block.first_vertex : 0,
                                       .instances.value = block.instances > 1 ? block.instances : 0,
                                       .first_instance = block.first_instance,
                                       .data = GESSO_BYTES(data)});
}

/* Instances, then draws that can merge: with one base, with changing ones, and with none. */
static const index_block direct_blocks[] = {{-5, BASE_VERTEX, FIRST_INSTANCE, 2},
                                            {-3, BASE_VERTEX, FIRST_INSTANCE, 1},
                                            {-2, BASE_VERTEX, FIRST_INSTANCE, 1},
                                            {4, BASE_VERTEX, 0, 1},
                                            {5, BASE_VERTEX, 0, 1},
                                            {6, BASE_VERTEX, 0, 1},
                                            {7, 0, 0, 1},
                                            {8, 0, 0, 1},
                                            {9, 7, 0, 1},
                                            {10, 0, 0, 3}};

CASE_ON_BOTH_PATHS(pitfalls, vertex_and_instance_index) {
    const gesso_bytes vertices = GESSO_BYTES(columns);
    const gesso_bytes indices = GESSO_BYTES(point_indices);
    const struct {
        gesso_bytes shader;
        bool indexed;
        gesso_geometry geometry;
    } kinds[] = {{draw_indices_shader, true, {.mesh = points_mesh(vertices, indices)}},
                 {draw_indices_shader, false, {.mesh = points_mesh(vertices, GESSO_NO_BYTES)}},
                 {draw_indices_shader,
                  true,
                  {.mesh = points_mesh(GESSO_NO_BYTES, GESSO_NO_BYTES),
                   .streams[0] = gesso_transient(vertices),
                   .indices = gesso_transient(indices)}},
                 {draw_indices_shader_meshless, false, {.mesh = {0}}},
                 {draw_indices_shader_meshless, true, {.indices.buffer = buffer_of(indices, 0)}}};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        canvas open = open_for_points(kinds[k].shader);
        for (size_t i = 0; i < COUNT_OF(direct_blocks); i++) {
            draw_block(open.pass, kinds[k].geometry, kinds[k].indexed, direct_blocks[i]);
        }
        expect_blocks(open, direct_blocks, COUNT_OF(direct_blocks));
    }
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.api_draws < stats.draws, merging);
}

CASE(pitfalls, a_whole_mesh_does_not_keep_the_first_vertex_of_a_part) {
    static const index_block blocks[] = {{1, 1, 0, 1}, {2, 0, 0, 1}, {2, 1, 0, 1}};
    const draw_indices_draw data = data_for(blocks[1]);
    gesso_mesh mesh = points_mesh((gesso_bytes){columns, 4 * sizeof *columns}, GESSO_NO_BYTES);
    canvas open = open_for_points(draw_indices_shader);
    draw_block(open.pass, (gesso_geometry){.mesh = mesh}, false, blocks[0]);
    gesso_draw(open.pass, mesh, GESSO_BYTES(data));
    expect_blocks(open, blocks, COUNT_OF(blocks));
}

CASE_NEEDING(pitfalls, vertex_and_instance_index_indirect, INDIRECT_DRAWS) {
    static const index_block blocks[] = {{1, BASE_VERTEX, FIRST_INSTANCE, 2}, {1, 8, 0, 1}};
    static const gesso_draw_command plain[] = {{3, 2, BASE_VERTEX, FIRST_INSTANCE}, {3, 1, 8, 0}};
    static const gesso_indexed_draw_command indexed[] = {{3, 2, 2, BASE_VERTEX, FIRST_INSTANCE},
                                                         {3, 1, 2, 8, 0}};
    const draw_indices_draw data = data_for(blocks[0]);
    gesso_indirect_desc desc = {
        .geometry = {.mesh = points_mesh(GESSO_NO_BYTES, GESSO_NO_BYTES),
                     .streams[0].buffer = buffer_of(GESSO_BYTES(columns), 0)},
        .commands = commands_of(GESSO_BYTES(plain)),
        .data = GESSO_BYTES(data)};
    canvas open = open_for_points(draw_indices_shader);
    gesso_draw_indirect(open.pass, &desc);
    expect_blocks(open, blocks, COUNT_OF(blocks));

    desc.geometry.indices.buffer = buffer_of(GESSO_BYTES(point_indices), 0);
    desc.commands = commands_of(GESSO_BYTES(indexed));
    open = open_for_points(draw_indices_shader);
    gesso_draw_indirect(open.pass, &desc);
    expect_blocks(open, blocks, COUNT_OF(blocks));
}

CASE(builtins, a_draw_without_geometry_needs_a_count) {
    const draw_indices_draw data = {0};
    canvas open = open_for_points(draw_indices_shader_meshless);
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "count",
                 gesso_draw_with(open.pass, &(gesso_draw_desc){.data = GESSO_BYTES(data)}));
    expect_blocks(open, NULL, 0);
}
