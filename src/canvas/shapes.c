/* Rectangles and lines. */
#include "canvas/canvas.h"

/* The quad reaches a pixel past each side, where the shader fades it out. */
static void add_smooth(const char *call, gesso_canvas *canvas, gso_frame frame, gesso_color color) {
    float area = fabsf(frame.across.x * frame.down.y - frame.across.y * frame.down.x);
    if (area < 1e-6F) {
        return;
    }
    float x = gso_length_of(frame.down) / area;
    float y = gso_length_of(frame.across) / area;
    gso_canvas_add(call, canvas, GSO_SHADING_INK,
                   gso_area_in(&frame, (gesso_area){-x, -y, 1 + 2 * x, 1 + 2 * y}),
                   (gesso_area){-1 - 2 * x, -1 - 2 * y, 2 + 4 * x, 2 + 4 * y}, color);
}

void gesso_canvas_rect(gesso_canvas *canvas, gesso_area area, gesso_color color) {
    if (!gso_canvas_given(__func__, "canvas", canvas)) {
        return;
    }
    gso_frame frame = gso_area_in(&canvas->state.transform, area);
    if (!gso_canvas_finite(__func__, gso_sum_of_frame(frame))) {
        return;
    }
    if (frame.across.y != 0 || frame.down.x != 0 || fabsf(frame.across.x) < 1 ||
        fabsf(frame.down.y) < 1) {
        add_smooth(__func__, canvas, frame, color);
        return;
    }
    gesso_rect pixels = gso_pixels_of(frame, canvas->state.clip);
    gso_frame fitted = {
        {(float)pixels.x, (float)pixels.y}, {(float)pixels.width, 0}, {0, (float)pixels.height}};
    gso_canvas_add(__func__, canvas, GSO_SHADING_INK, fitted, (gesso_area){0}, color);
}

void gesso_canvas_line(gesso_canvas *canvas, float from_x, float from_y, float to_x, float to_y,
                       float width, gesso_color color) {
    gso_point along = {to_x - from_x, to_y - from_y};
    float length = gso_length_of(along);
    if (!gso_canvas_given(__func__, "canvas", canvas) ||
        !gso_canvas_check_length(__func__, "width", width) || length == 0) {
        return;
    }
    const gso_frame *transform = &canvas->state.transform;
    gso_point side = {along.y / length * width, -along.x / length * width};
    gso_frame frame = {
        gso_point_in(transform, from_x - side.x / 2, from_y - side.y / 2),
        gso_vector_in(transform, side.x, side.y),
        gso_vector_in(transform, along.x, along.y),
    };
    add_smooth(__func__, canvas, frame, color);
}
