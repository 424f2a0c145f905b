/* Topologies, faces, wireframe, viewport and scissor, and what the fragment stage is told. */
#include "support.h"

#include "draw_builtins.glsl.h"
#include "draw_colored.glsl.h"

#include <math.h>
#include <stdio.h>

static picture draw_vertices(gesso_pipeline pipeline, gesso_bytes vertices, uint32_t first) {
    canvas open = open_canvas(pipeline);
    gesso_mesh mesh = colored_mesh(vertices, GESSO_NO_BYTES, GESSO_INDEX_UINT16);
    draw_unshifted(open.pass, (gesso_draw_desc){.geometry.mesh = mesh, .first = first});
    return close_canvas(open);
}

CASE(topology, triangles_and_their_strips) {
    const vertex zigzag[] = {vertex_at(0, 0, RED),  vertex_at(0, 16, RED), vertex_at(8, 0, RED),
                             vertex_at(8, 16, RED), vertex_at(16, 0, RED), vertex_at(16, 16, RED)};
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int32_t y = 0; y < SIDE; y++) {
        int32_t width = (SIDE - y) / 2;
        paint(expected, AREA(0, y, width, 1), RED);
        paint(expected, AREA(8 + width, y, 8 - width, 1), RED);
    }
    EXPECT_PICTURE(draw_vertices(colored_pipeline(GESSO_TRIANGLES), GESSO_BYTES(zigzag), 0),
                   expected);

    /* Every triangle of a strip faces as its first does. */
    gesso_pipeline culled = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(draw_colored_shader),
                               .topology = GESSO_TRIANGLE_STRIP,
                               .cull = GESSO_CULL_BACK});
    EXPECT_FILLED(draw_vertices(culled, GESSO_BYTES(zigzag), 0), RED);
}

CASE(topology, pixel_centres_on_an_edge_go_to_the_top_and_left) {
    canvas open = open_canvas(plain_pipeline());
    draw_solid(open.pass, (solid){.area = {2.5F, 3.5F, 4, 5}, .color = color_of(RED)});
    EXPECT_ONLY(close_canvas(open), AREA(2, 3, 4, 5), RED, NOTHING);
}

/* Lines turn outside the target, since APIs differ over the pixels at their ends. */
CASE(topology, lines_and_their_strips) {
    const vertex path[] = {vertex_at(-4, -4, RED),    vertex_at(-4, 4.5F, RED),
                           vertex_at(20, 4.5F, RED),  vertex_at(20, 10.5F, RED),
                           vertex_at(-4, 10.5F, RED), vertex_at(-4, 20, RED)};
    picture both_rows = blank_picture(SIDE, SIDE, NOTHING);
    paint(both_rows, ROW(4), RED);
    paint(both_rows, ROW(10), RED);
    gesso_pipeline lines = colored_pipeline(GESSO_LINES);
    gesso_pipeline strip = colored_pipeline(GESSO_LINE_STRIP);
    EXPECT_FILLED(draw_vertices(lines, GESSO_BYTES(path), 0), NOTHING);
    EXPECT_PICTURE(draw_vertices(lines, GESSO_BYTES(path), 1), both_rows);
    EXPECT_PICTURE(draw_vertices(strip, GESSO_BYTES(path), 0), both_rows);

    static const uint16_t broken[] = {0, 1, UINT16_MAX, 2, 3, 4};
    canvas open = open_canvas(strip);
    draw_in_place(open.pass,
                  colored_mesh(GESSO_BYTES(path), GESSO_BYTES(broken), GESSO_INDEX_UINT16));
    EXPECT_ONLY(close_canvas(open), ROW(10), RED, NOTHING);
}

CASE(topology, points_are_one_pixel) {
    vertex points[SIDE];
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        uint32_t y = x * 5 % SIDE;
        points[x] = vertex_at((float)x + 0.5F, (float)y + 0.5F, nth_color(x));
        paint(expected, AREA(x, y, 1, 1), nth_color(x));
    }
    EXPECT_PICTURE(draw_vertices(colored_pipeline(GESSO_POINTS), GESSO_BYTES(points), 0), expected);
}

CASE(raster, cull_and_winding) {
    for (gesso_cull cull = GESSO_CULL_NONE; cull < GESSO_CULL_COUNT; cull++) {
        for (int clockwise = 0; clockwise < 2; clockwise++) {
            note("cull %d, clockwise %d", (int)cull, clockwise);
            canvas open = open_canvas(
                solid_pipeline((gesso_pipeline_desc){.cull = cull, .clockwise = clockwise}));
            draw_area(open.pass, LEFT_HALF, RED);
            draw_solid(open.pass, mirrored(solid_at(RIGHT_HALF, GREEN, 0)));
            bool left_culled = cull == (clockwise ? GESSO_CULL_BACK : GESSO_CULL_FRONT);
            bool right_culled = cull == (clockwise ? GESSO_CULL_FRONT : GESSO_CULL_BACK);
            EXPECT_HALVES(close_canvas(open), left_culled ? NOTHING : RED,
                          right_culled ? NOTHING : GREEN);
        }
    }
}

CASE(raster, wireframe_draws_only_edges) {
    const gesso_pipeline_desc wire = {.wireframe = true};
    if (!gesso_get_caps()->wireframe) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "wireframe", solid_pipeline(wire).id);
        return;
    }
    canvas open = open_canvas(solid_pipeline(wire));
    draw_solid(open.pass, (solid){.area = {1.5F, 1.5F, 11, 11}, .color = color_of(RED)});
    gesso_pipeline_activate(open.pass, plain_pipeline());
    draw_area(open.pass, AREA(13, 13, 3, 3), GREEN);
    picture image = close_canvas(open);
    EXPECT_AREA(image, AREA(2, 1, 10, 1), RED);
    EXPECT_AREA(image, AREA(2, 12, 10, 1), RED);
    EXPECT_AREA(image, AREA(1, 2, 1, 10), RED);
    EXPECT_AREA(image, AREA(12, 2, 1, 10), RED);
    EXPECT_PIXEL(image, 6, 7, RED);
    EXPECT_AREA(image, AREA(2, 2, 4, 4), NOTHING);
    EXPECT_AREA(image, AREA(8, 8, 4, 4), NOTHING);
    EXPECT_AREA(image, ROW(0), NOTHING);
    EXPECT_AREA(image, AREA(13, 13, 3, 3), GREEN);
}

CASE(raster, flat_varyings_come_from_the_first_vertex) {
    const vertex strip[] = {vertex_at(0, 0, RED), vertex_at(0, 16, GREEN), vertex_at(16, 0, BLUE),
                            vertex_at(16, 16, WHITE)};
    gesso_pipeline_desc desc = {.shader = gesso_shader_create(draw_colored_shader_unblended)};
    picture image = draw_vertices(gesso_pipeline_create(&desc), GESSO_BYTES(strip), 0);
    EXPECT_AREA(image, AREA(0, 0, 7, 7), RED);

    desc.topology = GESSO_TRIANGLE_STRIP;
    image = draw_vertices(gesso_pipeline_create(&desc), GESSO_BYTES(strip), 0);
    EXPECT_AREA(image, AREA(0, 0, 7, 7), RED);
    EXPECT_AREA(image, AREA(9, 9, 7, 7), GREEN);
}

CASE(raster, smooth_varyings_are_taken_at_pixel_centres) {
    const vertex strip[] = {vertex_at(0, 0, BLACK), vertex_at(0, 16, GREEN), vertex_at(16, 0, RED),
                            vertex_at(16, 16, YELLOW)};
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int32_t n = 0; n < SIDE * SIDE; n++) {
        gesso_rect cell = CELL(n);
        paint(
            expected, cell,
            RGBA(lround((cell.x + 0.5) * 255 / SIDE), lround((cell.y + 0.5) * 255 / SIDE), 0, 255));
    }
    picture image = draw_vertices(colored_pipeline(GESSO_TRIANGLE_STRIP), GESSO_BYTES(strip), 0);
    EXPECT_PICTURE_NEAR(image, expected, 1);
}

/* Draws a front face on the left and a back face on the right, at a depth of 0.25 and a w of 2. */
static gesso_texture show_builtins(gesso_bytes shader) {
    const solid shapes[] = {solid_at(LEFT_HALF, NOTHING, 0.25F),
                            mirrored(solid_at(RIGHT_HALF, NOTHING, 0.25F))};
    gesso_mesh square = square_mesh();
    gesso_texture target = value_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        gesso_draw(pass, square, GESSO_BYTES(shapes[i % 2]));
    }
    EXPECT(gesso_pass_end(pass));
    return target;
}

CASE_ON_BOTH_PATHS(builtins, frag_coord_slopes_and_facing) {
    gesso_texture coordinates = show_builtins(draw_builtins_shader);
    EXPECT_VALUE(value_at(coordinates, 0, 0), 1e-5, 0.5F, 0.5F, 0.25F, 0.5F);
    EXPECT_VALUE(value_at(coordinates, 11, 14), 1e-5, 11.5F, 14.5F, 0.25F, 0.5F);
    EXPECT_ONE_BATCH(merging, 4);

    gesso_texture slopes = show_builtins(draw_builtins_shader_slopes);
    EXPECT_VALUE(value_at(slopes, 2, 3), 1e-4, 1, 1, 1, 1);
    EXPECT_VALUE(value_at(slopes, 12, 10), 1e-4, 1, 1, 1, -1);
}

CASE(builtins, primitive_id_restarts_at_each_draw) {
    if (!gesso_get_caps()->primitive_id) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "gl_PrimitiveID",
                       gesso_shader_create(draw_builtins_shader_primitive).id);
        return;
    }
    gesso_texture ids = show_builtins(draw_builtins_shader_primitive);
    EXPECT_VALUE(value_at(ids, 0, 0), 0, 0, 0, 0, 1);
    EXPECT_VALUE(value_at(ids, 7, 15), 0, 1, 0, 0, 1);
    EXPECT_VALUE(value_at(ids, 15, 0), 0, 0, 0, 0, 1);
    EXPECT_VALUE(value_at(ids, 8, 15), 0, 1, 0, 0, 1);
}

static void set_viewport(gesso_pass pass, int32_t x, int32_t y, int32_t width, int32_t height) {
    gesso_viewport_set(pass, (gesso_viewport){.x = x, .y = y, .width = width, .height = height});
}

CASE(viewport, places_and_clips_from_the_top_left) {
    canvas open = open_canvas(plain_pipeline());
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    set_viewport(open.pass, 2, 1, 8, 4);
    draw_area(open.pass, AREA(-8, -8, 32, 32), RED);
    draw_area(open.pass, AREA(0, 0, 8, 8), GREEN);
    paint(expected, AREA(2, 1, 8, 4), RED);
    paint(expected, AREA(2, 1, 4, 2), GREEN);

    set_viewport(open.pass, -12, 10, 32, 16);
    draw_area(open.pass, AREA(0, 0, 8, 4), BLUE);
    paint(expected, AREA(0, 10, 4, 4), BLUE);
    EXPECT_PICTURE(close_canvas(open), expected);
}

CASE(viewport, maps_depth_to_its_range) {
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_ALWAYS, .write = true}});
    canvas open =
        open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH32F, (gesso_depth_attachment){0});
    const gesso_viewport ranges[] = {{0, 0, SIDE, SIDE, 0.25F, GESSO_SET(0.5F)},
                                     {0, 0, SIDE, SIDE, 0.5F, {0, false}},
                                     {0, 0, SIDE, SIDE, 0, GESSO_SET(0)}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        gesso_viewport_set(open.pass, ranges[i]);
        draw_solid(open.pass, solid_at(COLUMN(i), RED, 0.5F));
    }
    EXPECT_ONLY(close_canvas(open), AREA(0, 0, 3, SIDE), RED, NOTHING);
    EXPECT_NEAR(depth_at(open.depth, 0, 0), 0.375, 1e-6);
    EXPECT_NEAR(depth_at(open.depth, 1, 0), 0.75, 1e-6);
    EXPECT_NEAR(depth_at(open.depth, 2, 0), 0, 1e-6);
}

CASE(viewport, limits) {
    const int32_t reach = (int32_t)gesso_get_caps()->max_texture_size;
    char words[32];
    snprintf(words, sizeof words, "%d %d", reach + 1, reach);
    canvas open = open_canvas(plain_pipeline());
    set_viewport(open.pass, 0, 0, reach, reach);
    draw_area(open.pass, WHOLE, RED);
    set_viewport(open.pass, -reach, -reach, reach, reach);
    draw_area(open.pass, WHOLE, BLUE);
    set_viewport(open.pass, 0, 0, 1, 1);

    const gesso_error_code limit = GESSO_ERROR_LIMIT;
    EXPECT_ERROR(limit, words, set_viewport(open.pass, 0, 0, reach + 1, 1));
    EXPECT_ERROR(limit, "0,1", set_viewport(open.pass, 0, 1, 1, reach));
    EXPECT_ERROR(limit, words, set_viewport(open.pass, -reach - 1, 0, 1, 1));
    EXPECT_ERROR(limit, "", set_viewport(open.pass, INT32_MAX, 0, INT32_MAX, 1));
    EXPECT_ERROR(limit, "", set_viewport(open.pass, 0, 0, 0, 1));
    EXPECT_ERROR(limit, "-1", set_viewport(open.pass, 0, 0, 1, -1));
    const float depths[][2] = {{-0.01F, 1}, {0, 1.01F}, {0.75F, 0.25F}, {NAN, 1}, {0, NAN}};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        gesso_viewport viewport = {0, 0, SIDE, SIDE, depths[i][0], GESSO_SET(depths[i][1])};
        EXPECT_ERROR(GESSO_ERROR_RANGE, "depth", gesso_viewport_set(open.pass, viewport));
    }
    draw_area(open.pass, WHOLE, GREEN);
    EXPECT_ONLY(close_canvas(open), CELL(0), GREEN, RED);
}

CASE(viewport, scissors_of_any_size_and_place) {
    static const gesso_rect nowhere[] = {{4, 4, 0, 8},
                                         {4, 4, 8, 0},
                                         {SIDE, 0, 4, 4},
                                         {-4, -4, 4, 4},
                                         {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX},
                                         {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}};
    canvas open = open_canvas(plain_pipeline());
    gesso_scissor_set(open.pass, AREA(-1, -1, INT32_MAX, INT32_MAX));
    draw_area(open.pass, WHOLE, BLUE);
    for (size_t i = 0; i < COUNT_OF(nowhere); i++) {
        gesso_scissor_set(open.pass, nowhere[i]);
        draw_area(open.pass, WHOLE, RED);
    }
    gesso_scissor_set(open.pass, AREA(3, 1, INT32_MAX, 2));
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "-1", gesso_scissor_set(open.pass, AREA(0, 0, -1, 4)));
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "-1", gesso_scissor_set(open.pass, AREA(0, 0, 4, -1)));
    draw_area(open.pass, WHOLE, GREEN);
    EXPECT_ONLY(close_canvas(open), AREA(3, 1, 13, 2), GREEN, BLUE);
}
