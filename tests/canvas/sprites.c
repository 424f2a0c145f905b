#include "support.h"

#include <math.h>

static const rgba ATLAS[2][4] = {{RED, GREEN, BLUE, WHITE}, {YELLOW, CYAN, MAGENTA, BLACK}};

static gesso_texture make_atlas(void) {
    uint8_t texels[8][4];
    for (int i = 0; i < 8; i++) {
        store_color(texels[i], ATLAS[i / 4][i % 4]);
    }
    return gesso_texture_create(
        &(gesso_texture_desc){.width = 4, .height = 2, .data = GESSO_BYTES(texels)});
}

CASE(canvas, a_sprite_shows_its_part_stretched_mirrored_or_turned) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_sprite whole = {.texture = make_atlas()};
    gesso_sprite part = {
        .texture = whole.texture,
        .x = 1,
        .y = 1,
        .width = GESSO_SET(2),
        .sampler = gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                              .mag_filter = GESSO_FILTER_NEAREST}),
    };
    gesso_canvas_sprite(canvas, &whole, UNITS(0, 0, 4, 2), 0, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &whole, UNITS(10, 0, -4, 2), 0, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &whole, UNITS(10, 10, 4, 2), 1.5707964F, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &part, UNITS(0, 4, 8, 3), 0, GESSO_WHITE);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int i = 0; i < 8; i++) {
        int x = i % 4;
        int y = i / 4;
        paint(expected, AREA(x, y, 1, 1), ATLAS[y][x]);
        paint(expected, AREA(9 - x, y, 1, 1), ATLAS[y][x]);
        paint(expected, AREA(12 - y, 9 + x, 1, 1), ATLAS[y][x]);
    }
    paint(expected, AREA(0, 4, 4, 3), CYAN);
    paint(expected, AREA(4, 4, 4, 3), MAGENTA);
    EXPECT_PICTURE_NEAR(finish_canvas(), expected, 1);
}

CASE(canvas, a_sprite_is_tinted_and_blended_in_three_ways) {
    gesso_canvas *canvas = start_canvas(3, 1);
    gesso_sprite sprite = {.texture = solid_texture(RGBA(100, 100, 0, 102))};
    gesso_canvas_rect(canvas, UNITS(0, 0, 3, 1), color_of(RGBA(0, 0, 200, 255)));
    for (int blend = 0; blend < GESSO_SPRITE_BLEND_COUNT; blend++) {
        sprite.blend = (gesso_sprite_blend)blend;
        gesso_canvas_sprite(canvas, &sprite, UNITS((float)blend, 0, 1, 1), 0,
                            (gesso_color){1, 0.5F, 1, 0.5F});
    }
    picture image = finish_canvas();
    EXPECT_PIXEL_NEAR(image, GESSO_SPRITE_ALPHA, 0, RGBA(20, 10, 160, 255), 1);
    EXPECT_PIXEL_NEAR(image, GESSO_SPRITE_PREMULTIPLIED, 0, RGBA(50, 25, 160, 255), 1);
    EXPECT_PIXEL_NEAR(image, GESSO_SPRITE_ADDITIVE, 0, RGBA(20, 10, 200, 255), 1);
}

/* The batch holds one tint until the sprite at `CHANGE`, and must then give it to those before. */
CASE(canvas, sprites_keep_their_tints_when_a_later_one_differs) {
    enum { COUNT = 300, CHANGE = 200 };
    gesso_canvas *canvas = start_canvas(COUNT, 2);
    gesso_sprite sprite = {.texture = solid_texture(WHITE)};
    picture expected = blank_picture(COUNT, 2, NOTHING);
    gesso_canvas_rect(canvas, UNITS(0, 1, COUNT, 1), color_of(BLUE));
    paint(expected, AREA(0, 1, COUNT, 1), BLUE);
    for (int i = 0; i < COUNT; i++) {
        expected.pixels[i] = i < CHANGE ? RGBA(10, 200, 77, 255) : RGBA(i - CHANGE, 0, 9, 255);
        gesso_canvas_sprite(canvas, &sprite, UNITS((float)i, 0, 1, 1), 0,
                            color_of(expected.pixels[i]));
    }
    EXPECT_PICTURE(finish_canvas(), expected);
    EXPECT_EQ(end_frame().api_draws, 2);
}

CASE(canvas, a_hundred_thousand_sprites_are_one_draw) {
    enum { WIDTH = 400, HEIGHT = 250 };
    gesso_canvas *canvas = start_canvas(WIDTH, HEIGHT);
    gesso_sprite sprite = {.texture = make_atlas(), .width = GESSO_SET(1), .height = GESSO_SET(1)};
    picture expected = blank_picture(WIDTH, HEIGHT, NOTHING);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        int cell = i % 7;
        sprite.x = (float)(cell % 4);
        sprite.y = cell < 4 ? 0 : 1;
        gesso_canvas_sprite(canvas, &sprite, UNITS((float)(i % WIDTH), (float)row, 1, 1), 0,
                            GESSO_WHITE);
        expected.pixels[i] = ATLAS[cell / 4][cell % 4];
    }
    EXPECT_PICTURE_NEAR(finish_canvas(), expected, 1);
    EXPECT_EQ(end_frame().api_draws, 1);
}

CASE(canvas, panels_lines_and_text_are_one_draw) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    for (int i = 0; i < 10; i++) {
        gesso_canvas_rect(canvas, UNITS(0, 0, 9, 9), color_of(BLUE));
        gesso_canvas_printf(canvas, 0, 0, 12, GESSO_WHITE, "%d", i);
        gesso_canvas_line(canvas, 0, 0, 9, 9, 1, color_of(RED));
    }
    finish_canvas();
    EXPECT_EQ(end_frame().api_draws, 1);
}

CASE(canvas, bad_sprites_are_named_and_left_out) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    const gesso_area area = {0, 0, 9, 9};
    const gesso_color white = GESSO_WHITE;
    gesso_sprite sprite = {.texture = gesso_texture_create(&(gesso_texture_desc){
                               .kind = GESSO_TEXTURE_ARRAY, .width = 1, .height = 1})};
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "2D", gesso_canvas_sprite(canvas, &sprite, area, 0, white));
    gesso_texture_destroy(sprite.texture);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale", gesso_canvas_sprite(canvas, &sprite, area, 0, white));
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "sprite NULL",
                 gesso_canvas_sprite(canvas, NULL, area, 0, white));
    sprite.texture = make_atlas();
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "finite",
                 gesso_canvas_sprite(canvas, &sprite, area, NAN, white));
    const gesso_color unbounded = {INFINITY, 1, 1, 1};
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "finite",
                 gesso_canvas_sprite(canvas, &sprite, area, 0, unbounded));
    sprite.blend = GESSO_SPRITE_ADDITIVE; /* so that it is the first of its batch */
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "finite",
                 gesso_canvas_sprite(canvas, &sprite, area, 0, unbounded));
    sprite.blend = GESSO_SPRITE_BLEND_COUNT;
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "blend 3",
                 gesso_canvas_sprite(canvas, &sprite, area, 0, white));
    EXPECT_FILLED(finish_canvas(), NOTHING);
}

CASE(canvas, a_sprite_whose_texture_is_destroyed_is_not_drawn_with_another) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = usual_target();
    gesso_sprite kept = {.texture = solid_texture(RED)};
    gesso_sprite gone = {.texture = solid_texture(GREEN)};
    gesso_canvas_sprite(canvas, &kept, UNITS(0, 0, 2, 2), 0, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &gone, UNITS(4, 4, 2, 2), 0, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &kept, UNITS(2, 0, 2, 2), 0, GESSO_WHITE);
    gesso_texture_destroy(gone.texture);
    gesso_pass pass = begin_clearing(target);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "stale texture", gesso_canvas_draw(canvas, pass));
    EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, 4, 2), RED, NOTHING);
    gesso_canvas_destroy(canvas);
}

CASE(canvas, a_sprite_whose_sampler_is_destroyed_keeps_its_texture) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = usual_target();
    gesso_sprite first = {.texture = solid_texture(RED)};
    gesso_sprite second = {.texture = solid_texture(GREEN),
                           .sampler = gesso_sampler_create(&(gesso_sampler_desc){0})};
    gesso_canvas_sprite(canvas, &first, UNITS(0, 0, 2, 2), 0, GESSO_WHITE);
    gesso_canvas_sprite(canvas, &second, UNITS(0, 0, 2, 2), 0, GESSO_WHITE);
    gesso_sampler_destroy(second.sampler);
    gesso_pass pass = begin_clearing(target);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale sampler", gesso_canvas_draw(canvas, pass));
    EXPECT_ONLY(end_and_read(pass, target), AREA(0, 0, 2, 2), GREEN, NOTHING);
    gesso_canvas_destroy(canvas);
}
