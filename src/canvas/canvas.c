/* A canvas's picture, and the state under which shapes join it. */
#include "canvas/canvas.h"

enum { FIRST_QUAD_BYTES = 4096, FIRST_BATCHES = 64 };

bool gso_canvas_check_length(const char *call, const char *name, float length) {
    return (length >= 0 && isfinite(length)) ||
           gesso_report(GESSO_ERROR_ARGUMENT, call,
                        "the %s is %g; it must be finite, and 0 or more", name, (double)length);
}

static void *grow(const char *call, void *items, size_t *capacity, size_t least, size_t size) {
    size_t wanted = least > 2 * *capacity ? least : 2 * *capacity;
    void *grown = wanted < SIZE_MAX / 4 / size ? gesso_reallocate(items, wanted * size) : NULL;
    if (grown) {
        *capacity = wanted;
    } else {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory for the canvas's picture");
    }
    return grown;
}

bool gso_canvas_grow_quads(const char *call, gesso_canvas *canvas, size_t more) {
    size_t least = canvas->quad_bytes + (more > FIRST_QUAD_BYTES ? more : FIRST_QUAD_BYTES);
    uint8_t *grown = grow(call, canvas->quads, &canvas->quad_capacity, least, 1);
    canvas->quads = grown ? grown : canvas->quads;
    return grown != NULL;
}

bool gso_canvas_start_batch(const char *call, gesso_canvas *canvas, gso_batch batch) {
    if (canvas->batch_count == canvas->batch_capacity) {
        gso_batch *grown =
            grow(call, canvas->batches, &canvas->batch_capacity, FIRST_BATCHES, sizeof *grown);
        if (!grown) {
            return false;
        }
        canvas->batches = grown;
    }
    batch.clip = canvas->state.clip;
    batch.start = canvas->quad_bytes;
    canvas->batches[canvas->batch_count++] = batch;
    return true;
}

static bool check_view(const char *call, const gesso_canvas_view *view) {
    const gesso_caps *caps = gesso_get_caps();
    int64_t most = caps->max_texture_size;
    if (most == 0) {
        return gesso_report(GESSO_ERROR_STATE, call, "there is no device");
    }
    if (view->width > most || view->height > most || view->x < -most || view->y < -most ||
        view->x > most - view->width || view->y > most - view->height) {
        return gesso_report(GESSO_ERROR_LIMIT, call,
                            "the view of %u by %u pixels at (%d, %d) reaches past %u", view->width,
                            view->height, view->x, view->y, caps->max_texture_size);
    }
    if ((unsigned)view->depth_test >= GESSO_COMPARE_COUNT) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "depth_test %d is not a gesso_compare",
                            (int)view->depth_test);
    }
    float sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += view->view_projection[i];
    }
    return gso_canvas_check_length(call, "scale", view->scale.value) &&
           gso_canvas_finite(call, sum);
}

bool gesso_canvas_begin(gesso_canvas *canvas, const gesso_canvas_view *view) {
    if (!gso_canvas_given(__func__, "canvas", canvas) ||
        !gso_canvas_given(__func__, "view", view) || !check_view(__func__, view)) {
        return false;
    }
    float scale = gso_canvas_value_or(view->scale, 1);
    canvas->view = *view;
    canvas->view.scale.value = scale;
    canvas->state = (gso_canvas_state){
        .transform = {.across.x = scale, .down.y = scale},
        .clip = {.width = (int32_t)view->width, .height = (int32_t)view->height},
    };
    canvas->save_count = 0;
    canvas->quad_bytes = 0;
    canvas->batch_count = 0;
    gso_atlas_make_room(&canvas->atlas);
    return true;
}

void gesso_canvas_save(gesso_canvas *canvas) {
    if (!gso_canvas_given(__func__, "canvas", canvas)) {
        return;
    }
    if (canvas->save_count == GSO_MOST_SAVES) {
        gesso_report(GESSO_ERROR_LIMIT, __func__, "%d saves have not been restored",
                     GSO_MOST_SAVES);
        return;
    }
    canvas->saved[canvas->save_count++] = canvas->state;
}

void gesso_canvas_restore(gesso_canvas *canvas) {
    if (!gso_canvas_given(__func__, "canvas", canvas)) {
        return;
    }
    if (canvas->save_count == 0) {
        gesso_report(GESSO_ERROR_STATE, __func__, "nothing has been saved in this picture");
        return;
    }
    canvas->state = canvas->saved[--canvas->save_count];
}

static void transform_by(const char *call, gesso_canvas *canvas, gso_frame step) {
    if (!gso_canvas_given(call, "canvas", canvas)) {
        return;
    }
    gso_frame *transform = &canvas->state.transform;
    gso_frame product = {
        gso_point_in(transform, step.origin.x, step.origin.y),
        gso_vector_in(transform, step.across.x, step.across.y),
        gso_vector_in(transform, step.down.x, step.down.y),
    };
    if (gso_canvas_finite(call, gso_sum_of_frame(product))) {
        *transform = product;
    }
}

void gesso_canvas_translate(gesso_canvas *canvas, float x, float y) {
    transform_by(__func__, canvas, (gso_frame){{x, y}, {1, 0}, {0, 1}});
}

void gesso_canvas_rotate(gesso_canvas *canvas, float angle) {
    float cosine = cosf(angle);
    float sine = sinf(angle);
    transform_by(__func__, canvas, (gso_frame){{0, 0}, {cosine, sine}, {-sine, cosine}});
}

void gesso_canvas_scale(gesso_canvas *canvas, float x, float y) {
    transform_by(__func__, canvas, (gso_frame){{0, 0}, {x, 0}, {0, y}});
}

void gesso_canvas_clip(gesso_canvas *canvas, gesso_area area) {
    if (!gso_canvas_given(__func__, "canvas", canvas)) {
        return;
    }
    gso_frame frame = gso_area_in(&canvas->state.transform, area);
    if (gso_canvas_finite(__func__, gso_sum_of_frame(frame))) {
        canvas->state.clip = gso_pixels_of(frame, canvas->state.clip);
    }
}

void gesso_canvas_font(gesso_canvas *canvas, gesso_font *font) {
    if (gso_canvas_given(__func__, "canvas", canvas)) {
        canvas->state.font = font;
    }
}

void gesso_canvas_align(gesso_canvas *canvas, float x, float y) {
    if (gso_canvas_given(__func__, "canvas", canvas) && gso_canvas_finite(__func__, x + y)) {
        canvas->state.align = (gso_point){x, y};
    }
}
