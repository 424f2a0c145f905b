#include "support.h"

static gesso_canvas *canvas;
static gesso_texture target;

gesso_canvas *start_canvas(uint32_t width, uint32_t height) {
    target = make_target(GESSO_FORMAT_RGBA8, width, height);
    canvas = gesso_canvas_create();
    REQUIRE(canvas);
    begin_picture((gesso_canvas_view){0});
    return canvas;
}

void begin_picture(gesso_canvas_view view) {
    if (view.width == 0) {
        view.width = gesso_texture_describe(target).width;
        view.height = gesso_texture_describe(target).height;
    }
    REQUIRE(gesso_canvas_begin(canvas, &view));
}

picture shown(void) {
    gesso_pass pass = begin_clearing(target);
    REQUIRE(gesso_canvas_draw(canvas, pass));
    return end_and_read(pass, target);
}

picture finish_canvas(void) {
    picture image = shown();
    gesso_canvas_destroy(canvas);
    canvas = NULL;
    return image;
}

picture text_picture(gesso_font *font, float size, const char *text) {
    begin_picture((gesso_canvas_view){0});
    gesso_canvas_font(canvas, font);
    gesso_canvas_text(canvas, 0, 0, size, GESSO_WHITE, text);
    return shown();
}

double ink_of(picture image) {
    double sum = 0;
    for (int32_t i = 0; i < image.width * image.height; i++) {
        sum += image.pixels[i] & 0xFF;
    }
    return sum / 255;
}

gesso_rect bounds_of(picture image) {
    int32_t low[2] = {image.width, image.height};
    int32_t high[2] = {0, 0};
    for (int32_t i = 0; i < image.width * image.height; i++) {
        int32_t at[2] = {i % image.width, i / image.width};
        for (int axis = 0; axis < 2 && image.pixels[i] != NOTHING; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] >= high[axis] ? at[axis] + 1 : high[axis];
        }
    }
    return AREA(low[0], low[1], high[0] - low[0], high[1] - low[1]);
}
