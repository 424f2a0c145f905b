/* Without debug, a call that is like the one before it skips most checks. It must miss nothing. */
#include "support.h"

#include "draw_bundled.glsl.h"

typedef struct scene {
    canvas open;
    gesso_pipeline pipeline;
    gesso_mesh square;
    gesso_texture red, green;
    picture expected;
    uint32_t drawn;
} scene;

static void draw_next(scene *all, rgba expected) {
    const gesso_rect cell = CELL(all->drawn);
    const draw_bundled_draw data = {.area = {(float)cell.x, (float)cell.y, 1, 1},
                                    .color = {1, 1, 1, 1}};
    gesso_draw(all->open.pass, all->square, GESSO_BYTES(data));
    paint(all->expected, cell, expected);
    all->drawn++;
}

static void draw_textured(scene *all, gesso_texture texture, rgba expected) {
    gesso_pipeline_activate(all->open.pass, all->pipeline);
    bind_image(all->open.pass, texture);
    draw_next(all, expected);
}

/* Each texture has been drawn twice, so the next draws of both take the fast paths. */
static scene begin_scene(void) {
    gesso_desc desc = device_limits;
    desc.ignore_leaks = true;
    REQUIRE(gesso_init(&desc));
    scene all = {.pipeline = make_pipeline(draw_bundled_shader),
                 .square = square_mesh(),
                 .red = solid_texture(RED),
                 .green = solid_texture(GREEN),
                 .expected = blank_picture(SIDE, SIDE, NOTHING)};
    all.open = open_canvas(all.pipeline);
    bind_tint(all.open.pass, WHITE);
    for (int i = 0; i < 4; i++) {
        draw_textured(&all, i % 2 ? all.green : all.red, i % 2 ? GREEN : RED);
    }
    return all;
}

CASE_WITHOUT_DEVICE(fast_paths, a_texture_stays_bound_through_a_change_of_state) {
    scene all = begin_scene();
    bind_image(all.open.pass, all.red);
    bind_tint(all.open.pass, YELLOW);
    draw_next(&all, RED);
    draw_textured(&all, all.green, GREEN);
    EXPECT_PICTURE(close_canvas(all.open), all.expected);
    EXPECT_EQ(end_frame().batch_ends[GESSO_BATCH_TEXTURE], 0);
}

CASE_WITHOUT_DEVICE(fast_paths, bad_handles_are_refused) {
    scene all = begin_scene();
    gesso_sampler sampler = gesso_sampler_create(&(gesso_sampler_desc){0});
    gesso_pass pass = all.open.pass;
    gesso_texture_activate(pass, DRAW_BUNDLED_IMAGE, all.green, sampler);
    draw_next(&all, GREEN);
    gesso_sampler_destroy(sampler);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "gesso_texture_activate sampler destroyed",
                 gesso_texture_activate(pass, DRAW_BUNDLED_IMAGE, all.red, sampler));
    gesso_texture_destroy(all.red);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "texture destroyed", bind_image(pass, all.red));
    EXPECT_ERROR(GESSO_ERROR_RANGE, "slot 32",
                 gesso_texture_activate(pass, 32, all.green, GESSO_DEFAULT_SAMPLER));
    gesso_pipeline_destroy(all.pipeline);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "gesso_pipeline_activate destroyed",
                 gesso_pipeline_activate(pass, all.pipeline));
    draw_next(&all, GREEN);
    EXPECT_ERROR(GESSO_ERROR_SIZE, "gesso_draw per-draw",
                 gesso_draw(pass, all.square, GESSO_NO_BYTES));
    gesso_mesh_destroy(all.square);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "mesh destroyed", draw_next(&all, NOTHING));
    EXPECT_PICTURE(close_canvas(all.open), all.expected);
}

CASE_WITHOUT_DEVICE(fast_paths, a_texture_that_does_not_fit_is_noticed) {
    scene all = begin_scene();
    bind_image(all.open.pass, all.open.target);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "samples", draw_next(&all, NOTHING));
    draw_textured(&all, all.red, RED);
    bind_image(all.open.pass, gesso_texture_create(&(gesso_texture_desc){
                                  .width = 1, .height = 1, .format = GESSO_FORMAT_RGBA8_UINT}));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "float", draw_next(&all, NOTHING));
    EXPECT_PICTURE(close_canvas(all.open), all.expected);
}

static void make_blue(void *texture) {
    uint8_t texel[4];
    store_color(texel, BLUE);
    EXPECT(gesso_texture_write(*(gesso_texture *)texture,
                               &(gesso_write_desc){.data = GESSO_BYTES(texel)}));
}

CASE_WITHOUT_DEVICE(fast_paths, another_threads_write_is_seen) {
    scene all = begin_scene();
    run_on_thread(make_blue, &all.red);
    draw_next(&all, GREEN);
    draw_textured(&all, all.red, BLUE);
    EXPECT_PICTURE(close_canvas(all.open), all.expected);
}
