/* Rectangles and lines, under the view, the transform and the clip. */
#include "support.h"

#include <math.h>

static const float QUARTER_TURN = 1.5707964F;

CASE(canvas, rectangles_fit_whole_pixels_and_cover_earlier_ones) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_rect(canvas, UNITS(-1e30F, -1e30F, 2e30F, 2e30F), color_of(BLUE));
    gesso_canvas_rect(canvas, UNITS(1.6F, 2.4F, 5, 6.3F), color_of(RED));
    gesso_canvas_rect(canvas, UNITS(9, 12, -4, -5), color_of(GREEN));
    gesso_canvas_rect(canvas, UNITS(3, 3, 0, 9), GESSO_WHITE);
    gesso_canvas_rect(canvas, UNITS(0, 0, 9, 9), (gesso_color){1, 1, 1, 0});
    picture expected = blank_picture(SIDE, SIDE, BLUE);
    paint(expected, AREA(2, 2, 5, 7), RED);
    paint(expected, AREA(5, 7, 4, 5), GREEN);
    EXPECT_PICTURE(finish_canvas(), expected);
}

CASE(canvas, a_line_covers_each_pixel_by_its_share) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_line(canvas, 2, 3, 12, 3, 2, GESSO_WHITE);
    gesso_canvas_line(canvas, 12, 7.5F, 2, 7.5F, 2, GESSO_WHITE);
    gesso_canvas_line(canvas, 14.5F, 1, 14.5F, 9, 0.25F, GESSO_WHITE);
    gesso_canvas_rect(canvas, UNITS(2, 12.25F, 10, 0.5F), GESSO_WHITE);
    gesso_canvas_line(canvas, 5, 14, 5, 14, 3, GESSO_WHITE);
    gesso_canvas_line(canvas, 0, 0, 9, 9, 0, GESSO_WHITE);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(2, 2, 10, 2), WHITE);
    paint(expected, AREA(2, 6, 10, 3), 0x80808080);
    paint(expected, AREA(2, 7, 10, 1), WHITE);
    paint(expected, AREA(14, 1, 1, 8), 0x40404040);
    paint(expected, AREA(2, 12, 10, 1), 0x80808080);
    EXPECT_PICTURE_NEAR(finish_canvas(), expected, 1);
}

CASE(canvas, a_slanted_line_has_the_ink_of_its_area) {
    gesso_canvas *canvas = start_canvas(64, 64);
    gesso_canvas_line(canvas, 10, 10, 40, 50, 3, GESSO_WHITE);
    picture image = finish_canvas();
    EXPECT_NEAR(ink_of(image), 50 * 3, 1);
    EXPECT_PIXEL(image, 25, 30, WHITE);
}

CASE(canvas, transforms_apply_in_order_and_are_restored) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_save(canvas);
    gesso_canvas_translate(canvas, 10, 2);
    gesso_canvas_rotate(canvas, QUARTER_TURN);
    gesso_canvas_scale(canvas, 2, 3);
    gesso_canvas_rect(canvas, UNITS(1, 0, 4, 1), color_of(RED));
    gesso_canvas_restore(canvas);
    gesso_canvas_rect(canvas, UNITS(1, 0, 4, 1), color_of(GREEN));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(7, 4, 3, 8), RED);
    paint(expected, AREA(1, 0, 4, 1), GREEN);
    EXPECT_PICTURE_NEAR(finish_canvas(), expected, 1);
}

CASE(canvas, clips_nest_inside_a_scaled_and_moved_view) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    begin_picture(
        (gesso_canvas_view){.x = 2, .y = 1, .width = 12, .height = 14, .scale = GESSO_SET(2)});
    gesso_canvas_line(canvas, -50, 0, 50, 0, 100, color_of(BLUE));
    gesso_canvas_clip(canvas, UNITS(1, 1, 4, 40));
    gesso_canvas_save(canvas);
    gesso_canvas_translate(canvas, 3, 0);
    gesso_canvas_clip(canvas, UNITS(0, 0, 40, 3));
    gesso_canvas_line(canvas, -50, 0, 50, 0, 100, color_of(RED));
    gesso_canvas_clip(canvas, UNITS(30, 30, 1, 1));
    gesso_canvas_line(canvas, -50, 0, 50, 0, 100, GESSO_WHITE);
    gesso_canvas_restore(canvas);
    gesso_canvas_line(canvas, -50, 5, 50, 5, 2, color_of(GREEN));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(2, 1, 12, 14), BLUE);
    paint(expected, AREA(8, 3, 4, 4), RED);
    paint(expected, AREA(4, 9, 8, 4), GREEN);
    EXPECT_PICTURE(finish_canvas(), expected);
}

CASE(canvas, a_view_with_no_size_or_no_scale_draws_nothing) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    const gesso_canvas_view views[] = {{.width = SIDE}, {.scale = GESSO_SET(0)}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        begin_picture(views[i]);
        gesso_canvas_rect(canvas, UNITS(0, 0, 9, 9), GESSO_WHITE);
        gesso_canvas_text(canvas, 0, 0, 12, GESSO_WHITE, "A");
        EXPECT_FILLED(shown(), NOTHING);
    }
    finish_canvas();
}

/* Half the light of white is 188 in sRGB, where blending the stored values would give 128. */
CASE(canvas, colours_and_edges_blend_in_linear_light) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE);
    gesso_canvas_rect(canvas, UNITS(0, 0, SIDE, SIDE), color_of(BLACK));
    gesso_canvas_rect(canvas, UNITS(0, 0, 4, 1), (gesso_color){1, 1, 1, 0.5F});
    gesso_canvas_line(canvas, 0, 2, 4, 2, 1, GESSO_WHITE);
    gesso_canvas_rect(canvas, UNITS(0, 3, 4, 1), (gesso_color){0.5F, 0.5F, 0.5F, 1});
    gesso_canvas_rect(canvas, UNITS(0, 4, 4, 1), (gesso_color){2, 2, 2, 0.25F});
    gesso_pass pass = begin_clearing(target);
    gesso_canvas_draw(canvas, pass);
    picture expected = blank_picture(SIDE, SIDE, BLACK);
    paint(expected, AREA(0, 0, 4, 5), RGBA(188, 188, 188, 255));
    EXPECT_PICTURE_NEAR(end_and_read(pass, target), expected, 1);
    finish_canvas();
}

CASE(canvas, the_pass_goes_on_without_the_last_clip) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = usual_target();
    gesso_canvas_clip(canvas, UNITS(0, 0, 2, 2));
    gesso_canvas_rect(canvas, UNITS(0, 0, 9, 9), GESSO_WHITE);
    gesso_pass pass = begin_clearing(target);
    gesso_canvas_draw(canvas, pass);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, WHOLE, RED);
    EXPECT_FILLED(end_and_read(pass, target), RED);
    finish_canvas();
}

CASE(canvas, a_recording_is_refused_with_one_error) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_rect(canvas, UNITS(0, 0, SIDE, SIDE), GESSO_WHITE);
    gesso_pass recording = gesso_bundle_begin("menu");
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "menu recorded", gesso_canvas_draw(canvas, recording));
    gesso_bundle_end(recording);
    EXPECT_FILLED(finish_canvas(), WHITE);
}

CASE(canvas, bad_shapes_are_named_and_left_out) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    const gesso_color white = GESSO_WHITE;
    const gesso_error_code bad = GESSO_ERROR_ARGUMENT;
    EXPECT_ERROR(bad, "rect canvas NULL", gesso_canvas_rect(NULL, UNITS(0, 0, 9, 9), white));
    EXPECT_ERROR(bad, "finite", gesso_canvas_rect(canvas, UNITS(0, NAN, 9, 9), white));
    EXPECT_ERROR(bad, "finite",
                 gesso_canvas_rect(canvas, UNITS(0, 0, 9, 9), (gesso_color){NAN, 1, 1, 1}));
    EXPECT_ERROR(bad, "finite", gesso_canvas_line(canvas, 0, 0, INFINITY, 9, 1, white));
    EXPECT_ERROR(bad, "width -1", gesso_canvas_line(canvas, 0, 0, 9, 9, -1, white));
    EXPECT_ERROR(bad, "rotate finite", gesso_canvas_rotate(canvas, NAN));
    EXPECT_ERROR(bad, "clip finite", gesso_canvas_clip(canvas, UNITS(0, 0, INFINITY, 1)));
    EXPECT_ERROR(bad, "align finite", gesso_canvas_align(canvas, NAN, 0));
    EXPECT_ERROR(GESSO_ERROR_STATE, "nothing saved", gesso_canvas_restore(canvas));
    for (int i = 0; i < 32; i++) {
        gesso_canvas_save(canvas);
    }
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "32", gesso_canvas_save(canvas));
    gesso_canvas_rect(canvas, UNITS(1, 2, 3, 4), white);

    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "4294967295",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = UINT32_MAX}));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "2147483647",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.y = INT32_MAX}));
    EXPECT_REFUSED(bad, "scale -2",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.scale.value = -2}));
    EXPECT_REFUSED(bad, "depth_test 9",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.depth_test = 9}));
    EXPECT_REFUSED(bad, "finite",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.view_projection[7] = NAN}));
    EXPECT_ONLY(finish_canvas(), AREA(1, 2, 3, 4), WHITE, NOTHING);
}

CASE(canvas, shapes_keep_their_order_in_a_multisampled_pass_of_any_order) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_sprite sprite = {.texture = solid_texture(RED)};
    for (int i = 0; i < 3; i++) {
        gesso_canvas_rect(canvas, UNITS((float)(4 * i), 0, SIDE, SIDE), color_of(BLUE));
        gesso_canvas_sprite(canvas, &sprite, UNITS((float)(4 * i + 2), 0, SIDE, SIDE), 0,
                            GESSO_WHITE);
    }
    gesso_canvas_text(canvas, 1, -3, 16, GESSO_WHITE, "a&");
    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = gesso_texture_create(
            &(gesso_texture_desc){.width = SIDE, .height = SIDE, .samples = 4}),
        .color[0].resolve.texture = target,
        .any_order = true,
    });
    gesso_canvas_draw(canvas, pass);
    picture image = end_and_read(pass, target);
    EXPECT_AREA(image, AREA(4, 0, 2, 1), BLUE);
    EXPECT_PICTURE_NEAR(image, finish_canvas(), 1);
}
