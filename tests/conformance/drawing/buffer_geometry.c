/* Draws from plain and transient buffers, and the program's own instances. */
#include "support.h"

#include "draw_colored.glsl.h"

CASE(geometry, plain_buffers_at_offsets) {
    /* Vertices and indices of both sizes share one buffer. */
    const struct parcel {
        uint32_t before;
        quad left, right;
        uint16_t shorts[7];
        uint32_t longs[6];
    } parcel = {.left = quad_over(LEFT_HALF, RED),
                .right = quad_over(RIGHT_HALF, GREEN),
                .shorts = {7, 0, 1, 2, 2, 1, 3},
                .longs = {0, 1, 2, 2, 1, 3}};
    gesso_buffer buffer = buffer_of(GESSO_BYTES(parcel), 0);
    gesso_geometry geometry = {
        .mesh = layout_mesh(),
        .streams[0] = {buffer, offsetof(struct parcel, left), GESSO_SET(2 * sizeof(quad))},
        .indices = {buffer, offsetof(struct parcel, shorts) + 2, GESSO_SET(12)}};

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry = geometry});
    geometry.indices = (gesso_buffer_range){buffer, offsetof(struct parcel, longs), {0}};
    geometry.index_type = GESSO_INDEX_UINT32;
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry = geometry, .base_vertex = 4});
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
}

CASE(geometry, a_mesh_takes_streams_and_indices_from_the_draw) {
    static const float corners[][2] = {{0, 0}, {0, 16}, {8, 0}, {8, 16}};
    static const uint8_t blues[][4] = {
        {0, 0, 255, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}, {0, 0, 255, 255}};
    static const uint16_t one_triangle[] = {0, 1, 2};
    gesso_mesh_desc desc = {
        .layout
            .attributes = {[0] = {GESSO_VERTEX_FLOAT2, 0, 0}, [3] = {GESSO_VERTEX_UNORM8X4, 0, 1}},
        .vertices = GESSO_BYTES(corners),
        .indices = GESSO_BYTES(one_triangle)};
    gesso_mesh_create(&desc); /* so that the next has a place in its arena that must not show */
    gesso_geometry geometry = {.mesh = gesso_mesh_create(&desc),
                               .indices.buffer = buffer_of(GESSO_BYTES(quad_indices), 0)};

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    EXPECT_ERROR(GESSO_ERROR_BINDING, "stream 1", draw_in_place(open.pass, geometry.mesh));
    geometry.streams[1].buffer = buffer_of(GESSO_BYTES(blues), 0);
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry = geometry});
    EXPECT_HALVES(close_canvas(open), BLUE, NOTHING);
}

CASE(geometry, bad_ranges_draw_nothing) {
    const triangle_pair pair = triangles_over(WHOLE, RED);
    gesso_buffer both = buffer_of(GESSO_BYTES(pair), 0);
    gesso_buffer vertex_only = buffer_of(GESSO_BYTES(pair), GESSO_BUFFER_VERTEX);
    gesso_buffer index_only = buffer_of(GESSO_BYTES(quad_indices), GESSO_BUFFER_INDEX);
    const struct {
        gesso_error_code code;
        const char *words;
        gesso_draw_desc desc;
    } draws[] = {
        {GESSO_ERROR_USAGE, "supply", {.geometry.streams[0] = {index_only, 0, {0}}}},
        {GESSO_ERROR_ARGUMENT, "2 4", {.geometry.streams[0] = {both, 2, {0}}}},
        {GESSO_ERROR_RANGE, "supply 72", {.geometry.streams[0] = {both, 4, GESSO_SET(72)}}},
        {GESSO_ERROR_RANGE, "supply 72", {.geometry.streams[0] = {both, 76, {0}}}},
        {GESSO_ERROR_RANGE, "supply", {.geometry.streams[0] = {both, 12, GESSO_SET(SIZE_MAX - 3)}}},
        {GESSO_ERROR_RANGE,
         "",
         {.geometry.streams[0] = {both, 0, GESSO_SET(60)}, .count = GESSO_SET(6)}},
        {GESSO_ERROR_USAGE,
         "supply",
         {.geometry = {.streams[0] = {both, 0, {0}}, .indices = {vertex_only, 0, {0}}}}},
        {GESSO_ERROR_ARGUMENT,
         "1",
         {.geometry = {.streams[0] = {both, 0, {0}}, .indices = {index_only, 1, {0}}}}},
        {GESSO_ERROR_RANGE,
         "7 6",
         {.geometry = {.streams[0] = {both, 0, {0}}, .indices = {index_only, 0, {0}}},
          .count = GESSO_SET(7)}},
        {GESSO_ERROR_ARGUMENT,
         "index",
         {.geometry = {.streams[0] = {both, 0, {0}},
                       .indices = {index_only, 0, {0}},
                       .index_type = GESSO_INDEX_TYPE_COUNT}}},
    };
    gesso_mesh layout = layout_mesh();
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    for (unsigned i = 0; i < COUNT_OF(draws); i++) {
        note("draw %u", i);
        gesso_draw_desc desc = draws[i].desc;
        desc.geometry.mesh = layout;
        EXPECT_ERROR(draws[i].code, draws[i].words, draw_unshifted(open.pass, desc));
    }
    EXPECT_FILLED(close_canvas(open), NOTHING);
}

static void draw_transient(gesso_pass pass, gesso_mesh layout, gesso_rect area, rgba color) {
    quad shape = quad_over(area, color);
    gesso_geometry geometry = {.mesh = layout,
                               .streams[0] = gesso_transient(GESSO_BYTES(shape)),
                               .indices = gesso_transient(GESSO_BYTES(quad_indices))};
    draw_unshifted(pass, (gesso_draw_desc){.geometry = geometry});
}

CASE(geometry, transient_ranges_last_their_frame_and_never_split) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh layout = layout_mesh();
    gesso_texture targets[8];
    for (uint32_t frame = 0; frame < COUNT_OF(targets); frame++) {
        canvas open = open_canvas(pipeline);
        for (uint32_t n = 0; n < SIDE * SIDE; n++) {
            draw_transient(open.pass, layout, CELL(n), nth_color(frame * 1000 + n));
        }
        EXPECT(gesso_pass_end(open.pass));
        EXPECT_EQ(end_frame().pass_splits, 0);
        targets[frame] = open.target;
    }
    for (uint32_t frame = 0; frame < COUNT_OF(targets); frame++) {
        EXPECT_CELLS(read_picture(targets[frame]), frame * 1000);
    }
}

CASE(geometry, a_transient_range_outlasts_waits_but_not_its_frame) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    const triangle_pair pair = triangles_over(LEFT_HALF, GREEN);
    gesso_draw_desc desc = {
        .geometry = {.mesh = layout_mesh(), .streams[0] = gesso_transient(GESSO_BYTES(pair))}};
    for (int round = 0; round < 12; round++) {
        canvas open = open_canvas(pipeline);
        draw_transient(open.pass, desc.geometry.mesh, RIGHT_HALF, BLUE);
        draw_unshifted(open.pass, desc);
        EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
        EXPECT(gesso_finish());
    }
    end_frame();

    canvas open = open_canvas(pipeline);
    draw_transient(open.pass, desc.geometry.mesh, RIGHT_HALF, BLUE);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", draw_unshifted(open.pass, desc));
    EXPECT_HALVES(close_canvas(open), NOTHING, BLUE);
}

CASE(geometry, transient_data_of_any_size) {
    enum { PAIRS = 300000 }; /* over 20 MB */
    triangle_pair *pairs = scratch(PAIRS * sizeof *pairs);
    pairs[PAIRS - 1] = triangles_over(LEFT_HALF, YELLOW);
    EXPECT(gesso_transient((gesso_bytes){pairs, 1}).buffer.id);
    gesso_geometry geometry = {.mesh = layout_mesh(),
                               .streams[0] =
                                   gesso_transient((gesso_bytes){pairs, PAIRS * sizeof *pairs})};
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "",
                   gesso_transient((gesso_bytes){pairs, SIZE_MAX}).buffer.id);

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry = geometry, .first = (PAIRS - 1) * 6});
    draw_transient(open.pass, geometry.mesh, RIGHT_HALF, CYAN);
    EXPECT_HALVES(close_canvas(open), YELLOW, CYAN);
}

/* One pixel, with SIDE instances that move it along a row and give it nth_color. */
static gesso_geometry instanced_pixel(void) {
    static const float corners[][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    vertex instances[SIDE];
    for (uint32_t i = 0; i < SIDE; i++) {
        instances[i] = vertex_at((float)i, 0, nth_color(i));
    }
    gesso_mesh_desc desc = {
        .layout = {.attributes = {[0] = {GESSO_VERTEX_FLOAT2, 0, 0},
                                  [3] = {GESSO_VERTEX_UNORM8X4, offsetof(vertex, color), 2},
                                  [15] = {GESSO_VERTEX_FLOAT2, offsetof(vertex, x), 2}},
                   .streams[2].per_instance = true},
        .vertices = GESSO_BYTES(corners),
        .indices = GESSO_BYTES(quad_indices)};
    gesso_mesh_create(&desc);
    return (gesso_geometry){.mesh = gesso_mesh_create(&desc),
                            .streams[2].buffer = buffer_of(GESSO_BYTES(instances), 0)};
}

static void draw_instances(gesso_pass pass, gesso_geometry geometry, uint32_t row, uint32_t first,
                           uint32_t count) {
    const float shift[4] = {0, (float)row};
    gesso_draw_with(pass, &(gesso_draw_desc){.geometry = geometry,
                                             .instances = GESSO_SET(count),
                                             .first_instance = first,
                                             .data = GESSO_BYTES(shift)});
}

CASE(instancing, instances_read_their_own_stream) {
    static const struct {
        uint32_t first, count;
    } rows[] = {{0, SIDE}, {5, 3}, {15, 1}, {0, 1}, {0, 1}, {0, 1}, {7, 1}, {7, 1}, {2, 0}};
    gesso_geometry geometry = instanced_pixel();
    canvas open = open_canvas(make_pipeline(draw_colored_shader_instanced));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t row = 0; row < COUNT_OF(rows); row++) {
        draw_instances(open.pass, geometry, row, rows[row].first, rows[row].count);
        for (uint32_t i = rows[row].first; i < rows[row].first + rows[row].count; i++) {
            paint(expected, AREA(i, row, 1, 1), nth_color(i));
        }
    }

    const gesso_error_code range = GESSO_ERROR_RANGE;
    EXPECT_ERROR(range, "16", draw_instances(open.pass, geometry, 15, 0, SIDE + 1));
    EXPECT_ERROR(range, "16", draw_instances(open.pass, geometry, 15, SIDE, 1));
    EXPECT_ERROR(range, "", draw_instances(open.pass, geometry, 15, UINT32_MAX, 2));
    EXPECT_ERROR(GESSO_ERROR_BINDING, "stream 2", draw_in_place(open.pass, geometry.mesh));
    EXPECT_PICTURE(close_canvas(open), expected);
}

CASE(instancing, works_between_merged_draws) {
    gesso_geometry geometry = instanced_pixel();
    gesso_pipeline plain = plain_pipeline();
    gesso_pipeline instanced = make_pipeline(draw_colored_shader_instanced);
    canvas open = open_canvas(plain);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t row = 0; row < SIDE; row += 4) {
        gesso_pipeline_activate(open.pass, plain);
        for (uint32_t i = 0; i < 4; i++) {
            draw_area(open.pass, ROW(row + i), nth_color(100 + row + i));
            paint(expected, ROW(row + i), nth_color(100 + row + i));
        }
        gesso_pipeline_activate(open.pass, instanced);
        draw_instances(open.pass, geometry, row, row, 2);
        paint(expected, AREA(row, row, 1, 1), nth_color(row));
        paint(expected, AREA(row + 1, row, 1, 1), nth_color(row + 1));
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    EXPECT_EQ(end_frame().api_draws, 8);
}
