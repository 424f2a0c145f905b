/* Two renderables, drawn whole or in slices. In slices, the picture can be of any size. */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/progress.h"

#include "ball.glsl.h"
#include "ball_floor.glsl.h"
#include "ball_window.glsl.h"

#include <gesso/image.h>

/* A larger picture is a poster, and is sliced even without --slice-height. */
enum { MOST_WHOLE_PIXELS = 1 << 23 };

static const gesso_color DARK = {0.008F, 0.01F, 0.022F, 1};
static const float TRACK_RADIUS = 1.6F;

static uint32_t slice_height;
static gesso_renderer renderer;
static gesso_pipeline floor_pipeline, ball_pipeline, window_pipeline;
static gesso_sampler sampler;
static ball_scene scene;
static uint32_t slices_drawn;

static void draw_square(const gesso_slice *slice, gesso_pipeline pipeline) {
    memcpy(scene.view_projection, slice->view_projection, sizeof scene.view_projection);
    gesso_pipeline_activate(slice->pass, pipeline);
    gesso_uniforms_set(slice->pass, BALL_SCENE, GESSO_BYTES(scene));
    gesso_draw_with(slice->pass, &(gesso_draw_desc){.count = GESSO_SET(4)});
}

static void draw_floor(void *pipeline, const gesso_slice *slice) {
    draw_square(slice, *(gesso_pipeline *)pipeline);
    slices_drawn++;
}

static void draw_ball(void *pipeline, const gesso_slice *slice) {
    draw_square(slice, *(gesso_pipeline *)pipeline);
}

static void draw_in_slices(const gesso_frame *frame, gesso_sink *sink, void *user) {
    gesso_slicing slicing = {.height = slice_height, .clear = DARK, .sink = sink, .user = user};
    gesso_renderer_draw_sliced(renderer, frame, &slicing);
}

typedef struct poster {
    gesso_png_writer *writer;
    uint32_t height;
} poster;

static bool write_rows(const gesso_rows *rows, void *user) {
    const poster *file = user;
    progress_show(rows->y + rows->count, file->height);
    return !run_failed() &&
           gesso_png_add_rows(file->writer, (gesso_bytes){rows->pixels, rows->count * rows->pitch});
}

static void write_in_slices(const sample_context *context, const char *path) {
    gesso_png_desc desc = {.width = context->width, .height = context->height};
    poster file = {gesso_png_begin(path, &desc), desc.height};
    if (file.writer) {
        draw_in_slices(&context->views[0].frame, write_rows, &file);
        gesso_png_end(file.writer);
        progress_end();
    }
}

static void start(sample_context *context) {
    gesso_pipeline_desc desc = {.shader = gesso_shader_create(ball_floor_shader),
                                .topology = GESSO_TRIANGLE_STRIP};
    floor_pipeline = gesso_pipeline_create(&desc);
    desc.shader = gesso_shader_create(ball_shader);
    desc.color[0].blend = (gesso_blend)GESSO_BLEND_ALPHA;
    ball_pipeline = gesso_pipeline_create(&desc);

    /* There is no depth test: the ball is over the floor because it subscribes later. */
    renderer = gesso_renderer_create();
    gesso_renderer_subscribe(renderer, draw_floor, &floor_pipeline);
    gesso_renderer_subscribe(renderer, draw_ball, &ball_pipeline);

    uint32_t largest = gesso_get_caps()->max_texture_size;
    if (slice_height || context->width > largest || context->height > largest ||
        (uint64_t)context->width * context->height > MOST_WHOLE_PIXELS) {
        context->write = write_in_slices;
    }
    if (slice_height && context->interactive) {
        window_pipeline = gesso_pipeline_create(
            &(gesso_pipeline_desc){.shader = gesso_shader_create(ball_window_shader)});
        sampler = gesso_sampler_create(&(gesso_sampler_desc){0});
    }
}

/* The ball rolls round a circle without slipping, about an axle that points at the middle. */
static void update(sample_context *context) {
    const sample_view *view = &context->views[0];
    float angle = 0.7F * context->time + 1;
    scene = (ball_scene){
        .middle = {TRACK_RADIUS * sinf(angle), 1, TRACK_RADIUS * cosf(angle)},
        .pixel_angle = 2 * tanf(context->camera.field_of_view / 2) / (float)view->height,
        .dark = {DARK.r, DARK.g, DARK.b},
    };
    memcpy(scene.eye, view->camera.eye, sizeof scene.eye);
    versors spin =
        glms_quat_mul(glms_quatv(angle, GLMS_YUP), glms_quatv(-TRACK_RADIUS * angle, GLMS_ZUP));
    memcpy(scene.spin, spin.raw, sizeof scene.spin);
    slices_drawn = 0;
}

static bool gather(const gesso_rows *rows, void *texture) {
    gesso_write_desc desc = {
        .region = {.y = rows->y, .width = (uint32_t)(rows->pitch / 4), .height = rows->count},
        .data = {rows->pixels, rows->count * rows->pitch},
    };
    return gesso_texture_write(*(gesso_texture *)texture, &desc);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    static gesso_texture gathered;
    if (slice_height) {
        fit_target(&gathered, &(gesso_texture_desc){.format = GESSO_FORMAT_RGBA8_SRGB,
                                                    .width = view->width,
                                                    .height = view->height});
        draw_in_slices(&view->frame, gather, &gathered);
    }
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = view->color, .clear = DARK}});
    if (slice_height) {
        gesso_pipeline_activate(pass, window_pipeline);
        gesso_texture_activate(pass, BALL_WINDOW_GATHERED, gathered, sampler);
        draw_screen(pass, GESSO_NO_BYTES);
    } else {
        gesso_renderer_draw(renderer, pass, &view->frame);
    }
    gesso_pass_end(pass);
}

static void stats(void) {
    print_figure("slices", slices_drawn);
}

static void stop(void) {
    gesso_renderer_destroy(renderer);
}

REGISTER_SAMPLE(ball, .summary = "two renderables, drawn whole or in slices, up to a poster",
                .camera = {.target = {0.3F, 0.5F, 0.2F},
                           .distance = 9.5F,
                           .yaw = 0.35F,
                           .pitch = 0.55F,
                           .field_of_view = 0.6F},
                .options = {{"--slice-height", "N", "draw N rows at a time",
                             .number = &slice_height, .least = 1}},
                .start = start, .update = update, .draw = draw, .stats = stats, .stop = stop);
