/* Meshes: their indices, parts of them, writes, and the arenas that hold them. */
#include "support.h"

#include <string.h>

static picture picture_of(gesso_topology topology, gesso_mesh mesh) {
    canvas open = open_canvas(colored_pipeline(topology));
    draw_in_place(open.pass, mesh);
    return close_canvas(open);
}

CASE(meshes, short_long_and_no_indices) {
    static const uint32_t long_indices[] = {0, 1, 2, 2, 1, 3};
    quad shape = quad_over(ROW(1), GREEN);
    triangle_pair pair = triangles_over(ROW(2), BLUE);
    const gesso_mesh meshes[] = {
        quad_mesh(ROW(0), RED),
        colored_mesh(GESSO_BYTES(shape), GESSO_BYTES(long_indices), GESSO_INDEX_UINT32),
        colored_mesh(GESSO_BYTES(pair), GESSO_NO_BYTES, GESSO_INDEX_UINT16)};

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int top = 0; top < 12; top += 3) {
        const float shift[4] = {0, (float)top};
        for (size_t i = 0; i < COUNT_OF(meshes); i++) {
            gesso_draw(open.pass, meshes[i], GESSO_BYTES(shift));
        }
        paint(expected, ROW(top), RED);
        paint(expected, ROW(top + 1), GREEN);
        paint(expected, ROW(top + 2), BLUE);
    }
    EXPECT_PICTURE(close_canvas(open), expected);
}

/* Enough vertices for every 16-bit index and more, with a quad from `first` on. */
static gesso_bytes many_vertices(uint32_t first, gesso_rect area, rgba color) {
    vertex *vertices = scratch((first + 4) * sizeof *vertices);
    quad shape = quad_over(area, color);
    for (uint32_t i = 0; i < 4; i++) {
        vertices[first + i] = shape.corners[i];
    }
    return (gesso_bytes){vertices, (first + 4) * sizeof *vertices};
}

CASE(meshes, the_highest_indices_reach_their_vertices) {
    static const uint16_t shorts[] = {65531, 65532, 65533, 65533, 65532, 65534};
    static const uint32_t longs[] = {65534, 65535, 65536, 65537};
    gesso_mesh list =
        colored_mesh(many_vertices(65531, LEFT_HALF, RED), GESSO_BYTES(shorts), GESSO_INDEX_UINT16);
    gesso_mesh strip =
        colored_mesh(many_vertices(65534, LEFT_HALF, BLUE), GESSO_BYTES(longs), GESSO_INDEX_UINT32);
    EXPECT_HALVES(picture_of(GESSO_TRIANGLES, list), RED, NOTHING);
    EXPECT_HALVES(picture_of(GESSO_TRIANGLE_STRIP, strip), BLUE, NOTHING);
}

CASE_ON_BOTH_PATHS(meshes, strips_restart) {
    static const uint16_t shorts[] = {0, 1, 2, 3, UINT16_MAX, 4, 5, 6, 7};
    static const uint32_t longs[] = {0, 1, 2, 3, UINT32_MAX, 4, 5, 6, 7};
    const quad bars[] = {quad_over(AREA(0, 0, 4, 2), RED), quad_over(AREA(12, 0, 4, 2), GREEN)};
    const gesso_mesh meshes[] = {
        colored_mesh(GESSO_BYTES(bars), GESSO_BYTES(shorts), GESSO_INDEX_UINT16),
        colored_mesh(GESSO_BYTES(bars), GESSO_BYTES(shorts), GESSO_INDEX_UINT16),
        colored_mesh(GESSO_BYTES(bars), GESSO_BYTES(longs), GESSO_INDEX_UINT32),
        colored_mesh(GESSO_BYTES(bars), GESSO_BYTES(longs), GESSO_INDEX_UINT32)};

    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLE_STRIP));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        const float shift[4] = {0, (float)i * 4};
        gesso_draw(open.pass, meshes[i], GESSO_BYTES(shift));
        paint(expected, AREA(0, i * 4, 4, 2), RED);
        paint(expected, AREA(12, i * 4, 4, 2), GREEN);
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    EXPECT_EQ(end_frame().api_draws, merging && gesso_get_caps()->multi_draw ? 2 : 4);
}

/* Four quads, one for each of the first columns. It is never the first mesh in its arena. */
static gesso_mesh columns_mesh(void) {
    quad columns[4];
    uint16_t indices[4 * 6];
    for (uint32_t i = 0; i < COUNT_OF(columns); i++) {
        columns[i] = quad_over(COLUMN(i), nth_color(i));
    }
    for (uint32_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + quad_indices[i % 6]);
    }
    quad_mesh(WHOLE, MAGENTA);
    return colored_mesh(GESSO_BYTES(columns), GESSO_BYTES(indices), GESSO_INDEX_UINT16);
}

/* Draws part of a mesh, and returns a bit for each of the first columns that has its own colour. */
static unsigned columns_drawn(gesso_pipeline pipeline, gesso_mesh mesh, gesso_draw_desc part) {
    canvas open = open_canvas(pipeline);
    part.geometry.mesh = mesh;
    draw_unshifted(open.pass, part);
    picture image = close_canvas(open);
    unsigned drawn = 0;
    for (uint32_t i = 0; i < 4; i++) {
        bool shown = pixel_at(image, (int32_t)i, 0) != NOTHING;
        EXPECT_AREA(image, COLUMN(i), shown ? nth_color(i) : NOTHING);
        drawn |= (unsigned)shown << i;
    }
    return drawn;
}

#define COLUMNS(...) columns_drawn(pipeline, mesh, (gesso_draw_desc){__VA_ARGS__})

CASE(meshes, parts_by_index_and_base_vertex) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh mesh = columns_mesh();
    EXPECT_EQ(COLUMNS(.first = 0), 0xF);
    EXPECT_EQ(COLUMNS(.first = 12), 0xC);
    EXPECT_EQ(COLUMNS(.first = 6, .count = GESSO_SET(12)), 0x6);
    EXPECT_EQ(COLUMNS(.first = 18, .count.value = 6), 0x8);
    EXPECT_EQ(COLUMNS(.count = GESSO_SET(6), .base_vertex = 12), 0x8);
    EXPECT_EQ(COLUMNS(.first = 18, .base_vertex = -8), 0x2);
    EXPECT_EQ(COLUMNS(.count = GESSO_SET(0)), 0);
    EXPECT_EQ(COLUMNS(.instances = GESSO_SET(0)), 0);
    EXPECT_EQ(COLUMNS(.first = 24), 0);

    const gesso_error_code range = GESSO_ERROR_RANGE;
    EXPECT_REFUSED(range, "patch 25 24", COLUMNS(.first = 25));
    EXPECT_REFUSED(range, "patch 24", COLUMNS(.first = 18, .count = GESSO_SET(7)));
    EXPECT_REFUSED(range, "patch 24", COLUMNS(.first = 6, .count = GESSO_SET(UINT32_MAX)));
    EXPECT_REFUSED(range, "patch", COLUMNS(.count = GESSO_SET(6), .base_vertex = 16));
    EXPECT_REFUSED(range, "patch", COLUMNS(.first = 18, .base_vertex = -16));
    EXPECT_REFUSED(range, "patch", COLUMNS(.base_vertex = INT32_MIN));
}

CASE(meshes, parts_by_vertex) {
    triangle_pair columns[4];
    for (uint32_t i = 0; i < COUNT_OF(columns); i++) {
        columns[i] = triangles_over(COLUMN(i), nth_color(i));
    }
    quad_mesh(WHOLE, MAGENTA);
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh mesh = colored_mesh(GESSO_BYTES(columns), GESSO_NO_BYTES, GESSO_INDEX_UINT16);
    EXPECT_EQ(COLUMNS(.first = 6), 0xE);
    EXPECT_EQ(COLUMNS(.first = 12, .count = GESSO_SET(12)), 0xC);
    EXPECT_EQ(COLUMNS(.count = GESSO_SET(8)), 0x1);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "patch 24", COLUMNS(.first = 12, .count = GESSO_SET(13)));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "base", COLUMNS(.count = GESSO_SET(6), .base_vertex = 6));
}

CASE(meshes, writes_replace_just_their_part) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh mesh = columns_mesh();
    gesso_mesh after = quad_mesh(RIGHT_HALF, BLUE);
    quad hidden = quad_over(COLUMN(-1), RED);
    EXPECT(gesso_mesh_write_vertices(mesh, 0, 12, GESSO_BYTES(hidden)));
    EXPECT_EQ(COLUMNS(.first = 0), 0x7);

    /* An odd number of 16-bit indices, from an odd place. */
    static const uint16_t collapsed[] = {4, 4, 4, 4, 4};
    EXPECT(gesso_mesh_write_indices(mesh, 7, GESSO_BYTES(collapsed)));
    EXPECT_EQ(COLUMNS(.first = 0), 0x5);
    EXPECT(gesso_mesh_write_indices(mesh, 19, GESSO_BYTES(collapsed)));
    EXPECT_HALVES(picture_of(GESSO_TRIANGLES, after), NOTHING, BLUE);
}

CASE(meshes, bad_writes_change_nothing) {
    gesso_mesh mesh = quad_mesh(LEFT_HALF, GREEN);
    quad shape = quad_over(WHOLE, RED);
    static const uint16_t past_the_end[] = {0, 0, 4};
    const gesso_error_code range = GESSO_ERROR_RANGE;
    const gesso_error_code size = GESSO_ERROR_SIZE;
    const gesso_bytes all = GESSO_BYTES(shape);
    EXPECT_REFUSED(range, "patch 4", gesso_mesh_write_vertices(mesh, 0, 1, all));
    EXPECT_REFUSED(range, "patch", gesso_mesh_write_vertices(mesh, 0, UINT32_MAX, all));
    EXPECT_REFUSED(range, "patch 1", gesso_mesh_write_vertices(mesh, 1, 0, all));
    EXPECT_REFUSED(range, "4", gesso_mesh_write_vertices(mesh, GESSO_MAX_VERTEX_STREAMS, 0, all));
    EXPECT_REFUSED(size, "patch 13 12",
                   gesso_mesh_write_vertices(mesh, 0, 0, (gesso_bytes){&shape, 13}));
    EXPECT_REFUSED(range, "patch 6", gesso_mesh_write_indices(mesh, 1, GESSO_BYTES(quad_indices)));
    EXPECT_REFUSED(range, "patch 4", gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(past_the_end)));
    EXPECT_REFUSED(size, "patch 3",
                   gesso_mesh_write_indices(mesh, 0, (gesso_bytes){past_the_end, 3}));
    EXPECT_HALVES(picture_of(GESSO_TRIANGLES, mesh), GREEN, NOTHING);
}

CASE(meshes, bad_data_is_refused) {
    static const uint16_t shorts[] = {0, 3, 4};
    static const uint32_t longs[] = {0, 3, UINT16_MAX};
    quad shape = quad_over(WHOLE, RED);
    const gesso_bytes corners = GESSO_BYTES(shape);
    const gesso_error_code size = GESSO_ERROR_SIZE;
    const gesso_index_type narrow = GESSO_INDEX_UINT16;
    const gesso_index_type wide = GESSO_INDEX_UINT32;
    EXPECT(colored_mesh(corners, (gesso_bytes){shorts, 4}, narrow).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "patch 4",
                   colored_mesh(corners, GESSO_BYTES(shorts), narrow).id);
    EXPECT(colored_mesh(corners, (gesso_bytes){longs, 8}, wide).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "patch 65535",
                   colored_mesh(corners, GESSO_BYTES(longs), wide).id);
    EXPECT_REFUSED(size, "patch 3", colored_mesh(corners, (gesso_bytes){shorts, 3}, narrow).id);
    EXPECT_REFUSED(size, "patch 6", colored_mesh(corners, (gesso_bytes){longs, 6}, wide).id);
    EXPECT_REFUSED(size, "patch 44 12",
                   colored_mesh((gesso_bytes){&shape, 44}, GESSO_NO_BYTES, narrow).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "patch",
                   colored_mesh(corners, (gesso_bytes){shorts, 4}, GESSO_INDEX_TYPE_COUNT).id);

    gesso_mesh_desc two = {.layout = colored_layout, .vertices = corners, .label = "uneven"};
    two.layout.attributes[4] = (gesso_vertex_attribute){GESSO_VERTEX_FLOAT, 0, 1};
    two.more_vertices[0] = (gesso_bytes){&shape, 16};
    EXPECT(gesso_mesh_create(&two).id);
    two.more_vertices[0].size = 12;
    EXPECT_REFUSED(size, "uneven 3 4", gesso_mesh_create(&two).id);
    two.more_vertices[0].size = 16;
    two.layout.streams[1].per_instance = true;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "uneven", gesso_mesh_create(&two).id);
}

/* A quad at the end of 190 KB of vertices and 12 KB of indices, so that arenas soon fill. */
static gesso_mesh bulky_mesh(uint32_t cell, uint32_t color) {
    enum { VERTICES = 16000, INDICES = 6000 };
    static vertex vertices[VERTICES];
    static uint16_t indices[INDICES];
    quad shape = quad_over(CELL(cell), nth_color(color));
    for (size_t i = 0; i < 6; i++) {
        indices[INDICES - 6 + i] = (uint16_t)(VERTICES - 4 + quad_indices[i]);
        vertices[VERTICES - 4 + quad_indices[i]] = shape.corners[quad_indices[i]];
    }
    return colored_mesh(GESSO_BYTES(vertices), GESSO_BYTES(indices), GESSO_INDEX_UINT16);
}

static picture draw_cells(gesso_pipeline pipeline, const gesso_mesh *meshes) {
    canvas open = open_canvas(pipeline);
    for (uint32_t n = 0; n < SIDE * SIDE; n++) {
        draw_in_place(open.pass, meshes[n]);
    }
    return close_canvas(open);
}

CASE(meshes, arenas_grow_and_are_reused) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh meshes[SIDE * SIDE];
    for (uint32_t n = 0; n < COUNT_OF(meshes); n++) {
        meshes[n] = bulky_mesh(n, n);
    }
    EXPECT_CELLS(draw_cells(pipeline, meshes), 0);
    uint64_t memory = end_frame().buffer_memory;
    EXPECT(memory >= COUNT_OF(meshes) * 16000 * sizeof(vertex));

    /* Half at a time, so that the new ones must go into the gaps between the others. */
    for (uint32_t half = 0; half < 2; half++) {
        for (uint32_t n = half; n < COUNT_OF(meshes); n += 2) {
            gesso_mesh_destroy(meshes[n]);
        }
        EXPECT(gesso_finish());
        for (uint32_t n = half; n < COUNT_OF(meshes); n += 2) {
            meshes[n] = bulky_mesh(n, 1000 + n);
        }
    }
    EXPECT_CELLS(draw_cells(pipeline, meshes), 1000);
    EXPECT(end_frame().buffer_memory <= memory);
}

/* The odd one is tried in every place, since long runs of indices are scanned many at a time. */
CASE(meshes, the_greatest_index_is_found_wherever_it_is) {
    enum { COUNT = 37, VERTICES = 40000 };
    static const uint16_t others[] = {0, INT16_MAX, INT16_MAX + 1, VERTICES - 1, UINT16_MAX};
    gesso_mesh mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = colored_layout,
                                                           .vertex_count = GESSO_SET(VERTICES),
                                                           .index_count = GESSO_SET(COUNT)});
    uint16_t indices[COUNT];
    for (size_t place = 0; place < COUNT; place++) {
        for (size_t i = 0; i < COUNT; i++) {
            indices[i] = others[(i + place) % (COUNT_OF(others) - place % 2)];
        }
        EXPECT(gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(indices)));
        indices[place] = place % 3 ? VERTICES : UINT16_MAX - 1;
        EXPECT_ERROR(GESSO_ERROR_RANGE, place % 3 ? "index 40000" : "index 65534",
                     gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(indices)));
    }
}

CASE(meshes, a_restart_written_into_a_list_is_refused_until_it_is_gone) {
    static const uint16_t restart = UINT16_MAX;
    static const uint16_t corners[] = {0, 1, 2, 0, 1, 2};
    gesso_mesh square = square_mesh();
    gesso_texture target = usual_target();
    const solid shape = solid_at(WHOLE, RED, 0);
    REQUIRE(gesso_mesh_write_indices(square, 2, GESSO_BYTES(restart)));
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "restart", gesso_draw(pass, square, GESSO_BYTES(shape)));
    REQUIRE(gesso_mesh_write_indices(square, 0, GESSO_BYTES(corners)));
    gesso_draw(pass, square, GESSO_BYTES(shape));
    EXPECT(gesso_pass_end(pass));
    EXPECT_EQ(end_frame().draws, 1);
}

CASE(meshes, keep_merging_when_their_arena_is_enlarged_inside_a_pass) {
    enum { BALLAST_BYTES = 1 << 20 };
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    const solid left = solid_at(LEFT_HALF, RED, 0);
    const solid right = solid_at(RIGHT_HALF, GREEN, 0);
    gesso_draw(pass, square_mesh(), GESSO_BYTES(left));
    const gesso_bytes zeros = {memset(scratch(BALLAST_BYTES), 0, BALLAST_BYTES), BALLAST_BYTES};
    REQUIRE(gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                                 .vertices = zeros,
                                                 .indices = zeros})
                .id != 0);
    gesso_draw(pass, square_mesh(), GESSO_BYTES(right));
    EXPECT_HALVES(end_and_read(pass, target), RED, GREEN);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_GEOMETRY], 0);
    EXPECT_EQ(stats.pass_splits, 0);
}

CASE(meshes, a_write_comes_after_a_draw_that_joined_a_batch) {
    gesso_mesh left = quad_mesh(LEFT_HALF, GREEN);
    gesso_mesh right = quad_mesh(RIGHT_HALF, BLUE);
    const quad later = quad_over(RIGHT_HALF, RED);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, left);
    draw_in_place(open.pass, right);
    EXPECT(gesso_mesh_write_vertices(right, 0, 0, GESSO_BYTES(later)));
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
}
