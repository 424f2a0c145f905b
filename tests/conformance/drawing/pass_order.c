/* Program order: transfers inside a pass, passes that are open together, and early destruction. */
#include "support.h"

#include "draw_bound.glsl.h"

static bool recolor(gesso_mesh mesh, gesso_rect area, rgba color) {
    quad shape = quad_over(area, color);
    return gesso_mesh_write_vertices(mesh, 0, 0, GESSO_BYTES(shape));
}

CASE(splits, only_for_what_the_pass_has_used) {
    gesso_mesh left = quad_mesh(LEFT_HALF, RED);
    gesso_mesh right = quad_mesh(RIGHT_HALF, RED);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    EXPECT(recolor(left, LEFT_HALF, GREEN));
    draw_in_place(open.pass, left);
    EXPECT(recolor(right, RIGHT_HALF, BLUE));
    draw_in_place(open.pass, right);
    draw_in_place(open.pass, quad_mesh(AREA(0, 0, 0, 0), RED));
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
    EXPECT_EQ(end_frame().pass_splits, 0);
}

/* Forces a split, with a mesh that draws nothing under any pipeline that reads location 0. */
static void split(gesso_pass pass) {
    gesso_mesh empty = quad_mesh(AREA(0, 0, 0, 0), RED);
    solid shape = solid_at(WHOLE, RED, 0);
    gesso_draw(pass, empty, GESSO_BYTES(shape));
    EXPECT(recolor(empty, WHOLE, RED));
}

CASE_NEEDING(splits, keep_samples_depth_stencil_and_state, MULTISAMPLING) {
    gesso_texture resolved = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = multisampled_target(GESSO_FORMAT_RGBA8),
                                        .store = GESSO_STORE_DISCARD,
                                        .clear = color_of(BLUE),
                                        .resolve.texture = resolved},
                           .depth = {.texture = multisampled_target(GESSO_FORMAT_DEPTH24_STENCIL8),
                                     .store = GESSO_STORE_DISCARD,
                                     .stencil_clear = 9}});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){
                                      .color[0].blend.color.source = GESSO_FACTOR_CONSTANT,
                                      .depth = {.test = GESSO_LESS, .write = true},
                                      .stencil.front.test = GESSO_EQUAL}));
    gesso_viewport_set(pass, (gesso_viewport){.width = SIDE, .height = 8});
    gesso_scissor_set(pass, AREA(0, 0, 14, SIDE));
    gesso_stencil_reference_set(pass, 9);
    gesso_blend_constant_set(pass, color_of(YELLOW));
    gesso_pass_group_begin(pass, "across a split");
    draw_solid(pass, solid_at(LEFT_HALF, MAGENTA, 0.25F));
    split(pass);
    split(pass);
    draw_solid(pass, solid_at(WHOLE, CYAN, 0.5F));
    gesso_pass_group_end(pass);

    picture expected = blank_picture(SIDE, SIDE, BLUE);
    paint(expected, AREA(0, 0, 8, 8), RED);
    paint(expected, AREA(8, 0, 6, 8), GREEN);
    EXPECT_PICTURE(end_and_read(pass, resolved), expected);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.passes, 1);
    EXPECT_EQ(stats.pass_splits, 2);
}

CASE_NEEDING(splits, keep_bindings_and_appended_storage, STORAGE_IN_DRAWS) {
    const gesso_color colors[] = {color_of(RED), color_of(GREEN)};
    gesso_mesh square = square_mesh();
    canvas open = open_canvas(make_pipeline(draw_bound_shader_stored));
    bind_image(open.pass, solid_texture(WHITE));
    bind_tint(open.pass, YELLOW);
    uint32_t red = append_colors(open.pass, GESSO_BYTES(colors[0]));
    draw_bound(open.pass, square, ROW(0), red);
    EXPECT_ONLY(read_picture(open.target), ROW(0), RED, NOTHING);

    uint32_t green = append_colors(open.pass, GESSO_BYTES(colors[1]));
    draw_bound(open.pass, square, LEFT_HALF, red);
    draw_bound(open.pass, square, RIGHT_HALF, green);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
    EXPECT_EQ(end_frame().pass_splits, 1);
}

CASE(passes, run_in_the_order_in_which_they_began) {
    gesso_pipeline pipeline = plain_pipeline();
    gesso_texture target = usual_target();
    gesso_pass passes[SIDE];
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        passes[x] = begin_keeping(target);
        paint(expected, COLUMN(x), nth_color(x));
    }
    for (uint32_t turn = 0; turn < SIDE; turn++) {
        uint32_t x = (turn * 7 + 3) % SIDE;
        gesso_pipeline_activate(passes[x], pipeline);
        draw_area(passes[x], AREA(x, 0, SIDE, SIDE), nth_color(x));
        EXPECT(gesso_pass_end(passes[x]));
    }
    EXPECT_PICTURE(read_picture(target), expected);
}

CASE(passes, a_later_one_samples_what_an_open_one_will_draw) {
    canvas first = open_canvas(plain_pipeline());
    canvas second = open_canvas(make_pipeline(draw_bound_shader));
    bind_image(second.pass, first.target);
    bind_tint(second.pass, WHITE);
    draw_bound(second.pass, square_mesh(), WHOLE, 0);
    EXPECT(gesso_pass_end(second.pass));
    draw_area(first.pass, LEFT_HALF, CYAN);
    EXPECT(gesso_pass_end(first.pass));
    EXPECT_HALVES(read_picture(second.target), CYAN, NOTHING);
}

CASE(passes, a_split_may_not_reorder_two) {
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    gesso_mesh early = quad_mesh(LEFT_HALF, RED);
    gesso_mesh late = quad_mesh(LEFT_HALF, BLUE);
    canvas first = open_canvas(pipeline);
    canvas second = open_canvas(pipeline);
    draw_in_place(first.pass, early);
    draw_in_place(second.pass, late);

    EXPECT(recolor(early, RIGHT_HALF, GREEN));
    EXPECT_REFUSED(GESSO_ERROR_STATE, "patch", recolor(late, WHOLE, WHITE));
    draw_in_place(first.pass, early);
    draw_in_place(second.pass, late);
    EXPECT_HALVES(close_canvas(first), RED, GREEN);

    EXPECT(recolor(late, RIGHT_HALF, YELLOW));
    draw_in_place(second.pass, late);
    EXPECT_HALVES(close_canvas(second), BLUE, YELLOW);
}

CASE_NEEDING(passes, keep_alive_what_is_destroyed_under_them, STORAGE_IN_DRAWS) {
    const gesso_color white = color_of(WHITE);
    gesso_pipeline pipeline = make_pipeline(draw_bound_shader_stored);
    gesso_buffer palette = buffer_of(GESSO_BYTES(white), GESSO_BUFFER_STORAGE);
    gesso_texture image = solid_texture(CYAN);
    gesso_sampler sampler = gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = GESSO_WRAP_CLAMP});
    gesso_mesh square = square_mesh();
    canvas open =
        open_canvas_with_depth(pipeline, GESSO_FORMAT_DEPTH16, (gesso_depth_attachment){0});
    gesso_texture_activate(open.pass, DRAW_BOUND_IMAGE, image, sampler);
    gesso_storage_activate(open.pass, DRAW_BOUND_PALETTE, (gesso_buffer_range){.buffer = palette});
    bind_tint(open.pass, WHITE);
    draw_bound(open.pass, square, LEFT_HALF, 0);

    gesso_pipeline_destroy(pipeline);
    gesso_buffer_destroy(palette);
    gesso_texture_destroy(image);
    gesso_texture_destroy(open.depth);
    gesso_sampler_destroy(sampler);
    gesso_mesh_destroy(square);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "mesh", draw_bound(open.pass, square, WHOLE, 0));

    /* Each read waits for the GPU, which must not free what the pass has yet to use. */
    EXPECT_FILLED(read_picture(solid_texture(RED)), RED);
    EXPECT_HALVES(read_picture(open.target), CYAN, NOTHING);
    draw_bound(open.pass, square_mesh(), RIGHT_HALF, 0);
    EXPECT_FILLED(close_canvas(open), CYAN);
}

/* The cells' draws go round the meshes unevenly. Any row that lost its mesh would move or vanish.
 */
static void expect_grouped(bool indexed) {
    enum { MESHES = 5 };
    gesso_mesh meshes[MESHES];
    for (uint32_t i = 0; i < MESHES; i++) {
        triangle_pair pair = triangles_over(AREA(-(int32_t)i, 0, 1, 1), nth_color(i));
        meshes[i] = indexed ? quad_mesh(AREA(-(int32_t)i, 0, 1, 1), nth_color(i))
                            : colored_mesh(GESSO_BYTES(pair), GESSO_NO_BYTES, GESSO_INDEX_UINT16);
    }
    gesso_texture target = usual_target();
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .any_order = true});
    gesso_pipeline_activate(pass, colored_pipeline(GESSO_TRIANGLES));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t n = 0; n < SIDE * SIDE; n++) {
        uint32_t mesh = (n * n / 3 + n / 2) % MESHES;
        gesso_rect cell = CELL(n);
        const float shift[4] = {(float)cell.x + (float)mesh, (float)cell.y};
        /* Two batches, of which the second starts part of the way through the rows. */
        gesso_stencil_reference_set(pass, n > 100);
        gesso_draw(pass, meshes[mesh], GESSO_BYTES(shift));
        paint(expected, cell, nth_color(mesh));
    }
    EXPECT(gesso_pass_end(pass));
    EXPECT_PICTURE(read_picture(target), expected);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.draws, SIDE * SIDE);
    EXPECT_EQ(stats.api_draws, gesso_get_caps()->multi_draw ? 2 : 2 * MESHES);
}

CASE_WITH(passes, any_order_makes_one_draw_of_each_mesh, .minimum_caps = true) {
    expect_grouped(true);
    expect_grouped(false);
}

/* More pipelines than a pass keeps apart, some of them a whole table of slots from each other. */
CASE(passes, any_order_takes_any_number_of_pipelines) {
    enum { MADE = 300, USED = 200 };
    gesso_pipeline_desc desc = {.color[0].blend = GESSO_BLEND_ADDITIVE};
    gesso_pipeline pipelines[MADE];
    for (size_t i = 0; i < MADE; i++) {
        pipelines[i] = solid_pipeline(desc);
    }
    gesso_texture target = usual_target();
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .any_order = true});
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t n = 0; n < 2 * USED; n++) {
        uint32_t cell = n % USED;
        gesso_pipeline_activate(pass, pipelines[cell % 2 ? MADE - cell / 2 - 1 : cell / 2]);
        draw_area(pass, CELL(cell), n < USED ? RED : GREEN);
        paint(expected, CELL(cell), YELLOW);
    }
    EXPECT_PICTURE(end_and_read(pass, target), expected);
    EXPECT_EQ(end_frame().draws, 2 * USED);
}
