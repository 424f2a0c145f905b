/* 3D lines, which are projected and clipped here, and then drawn as flat ones that have a depth. */
#include "canvas/canvas.h"

enum { CIRCLE_SIDES = 48, PLANES = 6 };

typedef struct pen {
    const char *call;
    gesso_canvas *canvas;
    float width; /* in pixels */
    gesso_color color;
} pen;

/* In doubles, since a line may be far longer than the part of it that is seen. */
typedef struct clip_point {
    double x, y, z, w;
} clip_point;

static bool take_pen(pen *taken, const char *call, gesso_canvas *canvas, float width,
                     gesso_color color) {
    if (!gso_canvas_given(call, "canvas", canvas) ||
        !gso_canvas_check_length(call, "width", width) ||
        !gso_canvas_finite(call, gso_sum_of_color(color))) {
        return false;
    }
    *taken = (pen){call, canvas, width * canvas->view.scale.value, color};
    for (int i = 0; i < 16; i++) {
        if (canvas->view.view_projection[i] != 0) {
            return true;
        }
    }
    return gesso_report(GESSO_ERROR_STATE, call, "the canvas's view has no view_projection");
}

static clip_point project(const float matrix[16], const float point[3]) {
    double row[4];
    for (int i = 0; i < 4; i++) {
        row[i] = (double)matrix[i] * point[0] + (double)matrix[4 + i] * point[1] +
                 (double)matrix[8 + i] * point[2] + matrix[12 + i];
    }
    return (clip_point){row[0], row[1], row[2], row[3]};
}

/* The sides lie half a view further out, so that no cut end of a wide line is seen. */
static double inside_by(clip_point at, int plane) {
    const double distances[PLANES] = {
        at.z, at.w - at.z, 2 * at.w + at.x, 2 * at.w - at.x, 2 * at.w + at.y, 2 * at.w - at.y};
    return distances[plane];
}

static bool clip_line(clip_point ends[2]) {
    for (int plane = 0; plane < PLANES; plane++) {
        clip_point from = ends[0];
        clip_point to = ends[1];
        double first = inside_by(from, plane);
        double second = inside_by(to, plane);
        if (first < 0 && second < 0) {
            return false;
        }
        if (first < 0 || second < 0) {
            double t = first / (first - second);
            ends[second < 0] =
                (clip_point){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y),
                             from.z + t * (to.z - from.z), from.w + t * (to.w - from.w)};
        }
    }
    return ends[0].w > 0 && ends[1].w > 0;
}

static gso_point pixel_of(const gesso_canvas_view *view, clip_point at) {
    return (gso_point){(float)((1 + at.x / at.w) * view->width / 2),
                       (float)((1 - at.y / at.w) * view->height / 2)};
}

/* False once a failure has been reported. */
static bool add_line(const pen *with, const float from[3], const float to[3]) {
    const gesso_canvas_view *view = &with->canvas->view;
    if (!gso_canvas_finite(with->call, from[0] + from[1] + from[2] + to[0] + to[1] + to[2])) {
        return false;
    }
    clip_point ends[2] = {project(view->view_projection, from), project(view->view_projection, to)};
    if (with->width < 1e-3F || !clip_line(ends)) {
        return true;
    }
    gso_point start = pixel_of(view, ends[0]);
    gso_point end = pixel_of(view, ends[1]);
    gso_point along = {end.x - start.x, end.y - start.y};
    float length = gso_length_of(along);
    if (length == 0) {
        return true;
    }
    float outer = with->width + 2; /* a pixel on each side, in which to fade out */
    gso_point side = {along.y / length * outer, -along.x / length * outer};
    float depth = (float)(ends[0].z / ends[0].w);
    float reach = outer / with->width;
    return gso_canvas_add(
               with->call, with->canvas, GSO_SHADING_WORLD,
               (gso_frame){{start.x - side.x / 2, start.y - side.y / 2}, side, along},
               (gesso_area){-reach, depth, 2 * reach, (float)(ends[1].z / ends[1].w) - depth},
               with->color) != NULL;
}

void gesso_canvas_line_3d(gesso_canvas *canvas, const float from[3], const float to[3], float width,
                          gesso_color color) {
    pen with;
    if (take_pen(&with, __func__, canvas, width, color) &&
        gso_canvas_given(__func__, "from", from) && gso_canvas_given(__func__, "to", to)) {
        add_line(&with, from, to);
    }
}

/* Each bit of `index` picks the high side of one axis. */
static void find_corner(const gesso_box *box, const float *transform, int index, float corner[3]) {
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = index >> axis & 1 ? box->high[axis] : box->low[axis];
    }
    if (transform) {
        clip_point moved = project(transform, corner);
        corner[0] = (float)moved.x;
        corner[1] = (float)moved.y;
        corner[2] = (float)moved.z;
    }
}

void gesso_canvas_box(gesso_canvas *canvas, gesso_box box, const float transform[16], float width,
                      gesso_color color) {
    pen with;
    if (!take_pen(&with, __func__, canvas, width, color) || box.low[0] > box.high[0] ||
        box.low[1] > box.high[1] || box.low[2] > box.high[2]) {
        return;
    }
    float corners[8][3];
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        find_corner(&box, transform, i, corners[i]);
        sum += corners[i][0] + corners[i][1] + corners[i][2];
    }
    bool added = gso_canvas_finite(__func__, sum);
    for (int i = 0; i < 8; i++) {
        for (int bit = 1; added && bit < 8; bit *= 2) {
            added = i & bit || add_line(&with, corners[i], corners[i | bit]);
        }
    }
}

void gesso_canvas_sphere(gesso_canvas *canvas, const float center[3], float radius, float width,
                         gesso_color color) {
    pen with;
    if (!take_pen(&with, __func__, canvas, width, color) ||
        !gso_canvas_given(__func__, "center", center) ||
        !gso_canvas_check_length(__func__, "radius", radius)) {
        return;
    }
    for (int i = 0; i < 3 * CIRCLE_SIDES; i++) {
        int axis = i / CIRCLE_SIDES;
        float ends[2][3];
        for (int end = 0; end < 2; end++) {
            float angle = (float)((i + end) % CIRCLE_SIDES) * 6.2831853F / CIRCLE_SIDES;
            memcpy(ends[end], center, sizeof ends[end]);
            ends[end][axis] += radius * cosf(angle);
            ends[end][(axis + 1) % 3] += radius * sinf(angle);
        }
        if (!add_line(&with, ends[0], ends[1])) {
            return;
        }
    }
}
