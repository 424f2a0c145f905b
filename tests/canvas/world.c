/* 3D lines, boxes and spheres. */
#include "support.h"

#include <math.h>

/* x and y are pixels of the usual target, and z is the depth. */
static const gesso_canvas_view FLAT = {
    .view_projection = {[0] = 2.0F / SIDE, [5] = -2.0F / SIDE, [10] = 1, [12] = -1, 1, 0, 1},
};

/* Looks along +z at 90 degrees, with the near plane at 1 and no far plane. */
static const gesso_canvas_view DEEP = {
    .view_projection = {[0] = 1, [5] = 1, [10] = 1, [11] = 1, [14] = -1},
};

CASE(canvas, a_3d_line_takes_the_scale_but_not_the_transform) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_view view = DEEP;
    view.scale.value = 2;
    begin_picture(view);
    gesso_canvas_translate(canvas, 3, 3);
    gesso_canvas_line_3d(canvas, (float[]){-1, 1, 2}, (float[]){75, 50, 100}, 1, color_of(RED));
    EXPECT_ONLY(finish_canvas(), AREA(4, 3, 10, 2), RED, NOTHING);
}

CASE(canvas, a_3d_line_is_cut_at_the_near_plane_and_may_be_very_long) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    begin_picture(DEEP);
    gesso_canvas_line_3d(canvas, (float[]){0.75F, 0, -9}, (float[]){0.75F, 0, 3}, 2, GESSO_WHITE);
    gesso_canvas_line_3d(canvas, (float[]){-1, 0, -2}, (float[]){1, 1, -3}, 2, GESSO_WHITE);
    gesso_canvas_line_3d(canvas, (float[]){-1e9F, -1, 2}, (float[]){1e9F, -1, 2}, 2, GESSO_WHITE);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(10, 7, 4, 2), WHITE);
    paint(expected, AREA(0, 11, SIDE, 2), WHITE);
    EXPECT_PICTURE(finish_canvas(), expected);
}

CASE(canvas, depth_hides_3d_lines_and_nothing_else) {
    static const struct {
        gesso_compare test;
        int32_t first, count;
    } SEEN[] = {{0, 0, SIDE}, {GESSO_LESS_EQUAL, 0, 4}, {GESSO_GREATER_EQUAL, 4, SIDE - 4}};
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = usual_target();
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE);
    for (size_t i = 0; i < COUNT_OF(SEEN); i++) {
        gesso_canvas_view view = FLAT;
        view.depth_test = SEEN[i].test;
        begin_picture(view);
        gesso_canvas_line_3d(canvas, (float[]){0, 4, 0}, (float[]){SIDE, 4, 1}, 2, color_of(RED));
        gesso_canvas_rect(canvas, UNITS(0, 9, SIDE, 1), color_of(GREEN));
        gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
            .color[0].texture = target,
            .depth = {.texture = depth, .clear = GESSO_SET(0.25)},
        });
        gesso_canvas_draw(canvas, pass);
        picture expected = blank_picture(SIDE, SIDE, NOTHING);
        paint(expected, AREA(SEEN[i].first, 3, SEEN[i].count, 2), RED);
        paint(expected, AREA(0, 9, SIDE, 1), GREEN);
        EXPECT_PICTURE(end_and_read(pass, target), expected);
    }
    gesso_canvas_destroy(canvas);
}

CASE(canvas, a_box_has_twelve_edges_where_its_transform_puts_them) {
    static const float MOVED[16] = {[0] = 1, [5] = 1, [10] = 2, [14] = 2, [15] = 1};
    gesso_canvas *canvas = start_canvas(64, 64);
    begin_picture(DEEP);
    gesso_canvas_box(canvas, (gesso_box){{-1, -1, 0}, {1, 1, 1}}, MOVED, 2, GESSO_WHITE);
    gesso_canvas_box(canvas, (gesso_box){{1, -1, 2}, {0, 1, 3}}, NULL, 9, GESSO_WHITE);
    picture image = finish_canvas();
    /* The near face reaches 16 pixels from the middle, and the far one 8. */
    for (int side = -1; side <= 1; side += 2) {
        for (int reach = 8; reach <= 16; reach += 8) {
            EXPECT_AREA(image, AREA(31 + side * reach, 32 - reach, 2, 2 * reach), WHITE);
            EXPECT_AREA(image, AREA(32 - reach, 31 + side * reach, 2 * reach, 2), WHITE);
        }
        EXPECT_PIXEL(image, 32 + side * 12, 32 + side * 12, WHITE);
        EXPECT_PIXEL(image, 32 + side * 12, 31 - side * 12, WHITE);
        EXPECT_AREA(image, AREA(30 + side * 12, 28, 4, 8), NOTHING);
    }
    EXPECT_AREA(image, AREA(26, 26, 12, 12), NOTHING);
}

CASE(canvas, a_sphere_is_a_circle_around_each_axis) {
    gesso_canvas *canvas = start_canvas(64, 64);
    begin_picture((gesso_canvas_view){
        .view_projection = {[0] = 1 / 32.0F, [5] = -1 / 32.0F, [12] = -1, 1, 0.5F, 1}});
    gesso_canvas_sphere(canvas, (float[]){30, 34, 7}, 20, 2, GESSO_WHITE);
    picture image = finish_canvas();
    for (int i = 0; i < 64 * 64; i++) {
        int row = i / 64;
        double x = i % 64 + 0.5 - 30;
        double y = row + 0.5 - 34;
        double radius = hypot(x, y);
        double distance = fmin(fabs(radius - 20), radius < 20 ? fmin(fabs(x), fabs(y)) : 99);
        if (distance <= 0.4 || (distance == 0.5 && radius < 19)) {
            EXPECT_PIXEL(image, i % 64, row, WHITE);
        } else if (distance > 1.6) {
            EXPECT_PIXEL(image, i % 64, row, NOTHING);
        }
    }
}

CASE(canvas, bad_3d_shapes_are_named_and_left_out) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    const float middle[3] = {8, 8, 0.5F};
    const gesso_color white = GESSO_WHITE;
    const gesso_error_code bad = GESSO_ERROR_ARGUMENT;
    EXPECT_ERROR(GESSO_ERROR_STATE, "view_projection",
                 gesso_canvas_sphere(canvas, middle, 1, 1, white));
    begin_picture(FLAT);
    EXPECT_ERROR(bad, "radius -4", gesso_canvas_sphere(canvas, middle, -4, 1, white));
    EXPECT_ERROR(bad, "finite", gesso_canvas_sphere(canvas, (float[]){NAN, 0, 0}, 4, 1, white));
    EXPECT_ERROR(bad, "to NULL", gesso_canvas_line_3d(canvas, middle, NULL, 1, white));
    EXPECT_ERROR(bad, "width -1", gesso_canvas_line_3d(canvas, middle, middle, -1, white));
    EXPECT_ERROR(bad, "finite",
                 gesso_canvas_box(canvas, (gesso_box){{1, 1, 0}, {9, 9, NAN}}, NULL, 1, white));
    EXPECT_FILLED(finish_canvas(), NOTHING);
}
