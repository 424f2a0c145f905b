#include "model_scene.h"

#include "stopwatch.h"
#include "support.h"

#include <gesso/gesso.h>
#include <gesso/model_renderer.h>

#include <math.h>
#include <stdlib.h>

enum { TARGET_SIDE = 512, CROWD_SIDE = 20 };

typedef struct stage {
    gesso_model_renderer *renderer;
    gesso_pass_desc pass;
    gesso_model_pose *poses[CROWD_SIDE * CROWD_SIDE];
    gesso_model_instance instances[CROWD_SIDE * CROWD_SIDE];
} stage;

static double milliseconds_since(uint64_t start) {
    return (double)(stopwatch_ns() - start) / 1e6;
}

/* Each copy of an animated model is at a moment of its own. */
static void create_poses(stage *set, const gesso_model_data *data) {
    for (size_t i = 0; data->animation_count > 0 && i < COUNT_OF(set->poses); i++) {
        float share = (float)i / (CROWD_SIDE * CROWD_SIDE);
        set->poses[i] = gesso_model_pose_create(data);
        gesso_model_pose_animate(set->poses[i], 0, share * data->animations[0].duration, 1);
        gesso_model_pose_update(set->poses[i]);
    }
}

/* Fills clip space with a square of copies. */
static void arrange(stage *set, const gesso_model *model, uint32_t side) {
    gesso_box box = gesso_model_describe(model)->bounds;
    float size = 0;
    for (int axis = 0; axis < 3; axis++) {
        size = fmaxf(size, box.high[axis] - box.low[axis]);
    }
    float cell = 2 / (float)side;
    float scale = size > 0 ? cell / size : 1;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        set->instances[i] = (gesso_model_instance){
            .model = model,
            .pose = set->poses[i],
            .transform = {[0] = scale,
                          [5] = scale,
                          [10] = scale,
                          [12] = (float)(i % side) * cell - 1 - box.low[0] * scale,
                          [13] = (float)row * cell - 1 - box.low[1] * scale,
                          [14] = -box.high[2] * scale,
                          [15] = 1},
        };
    }
}

/* Returns the time to record the frame. */
static double draw_frame(const stage *set, uint32_t count) {
    const gesso_model_view view = {.view_projection = {[0] = 1, [5] = 1, [10] = -0.5F, [15] = 1}};
    uint64_t start = stopwatch_ns();
    gesso_pass pass = gesso_pass_begin(&set->pass);
    gesso_model_renderer_draw(set->renderer, pass, &view, set->instances, count);
    double recording = milliseconds_since(start);
    gesso_pass_end(pass);
    gesso_frame_end();
    gesso_finish();
    return recording;
}

static void measure_frames(const stage *set, const char *path, uint32_t count, uint32_t runs) {
    double *recording = allocate(runs, sizeof *recording);
    double *frames = allocate(runs, sizeof *frames);
    draw_frame(set, count);
    for (uint32_t run = 0; run < runs; run++) {
        uint64_t start = stopwatch_ns();
        recording[run] = draw_frame(set, count);
        frames[run] = milliseconds_since(start);
    }
    gesso_stats stats = gesso_frame_stats();
    printf("%s %s, %u times: %.3f ms to record, %.3f ms a frame, %u draws as %u\n", gesso_backend(),
           path, count, quantile(recording, runs, 0.5), quantile(frames, runs, 0.5),
           (unsigned)stats.draws, (unsigned)stats.api_draws);
    free(recording);
    free(frames);
}

static gesso_texture make_target(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){.format = format,
                                                      .width = TARGET_SIDE,
                                                      .height = TARGET_SIDE,
                                                      .usage = GESSO_TEXTURE_TARGET});
}

void measure_model_scene(const char *path, uint32_t runs) {
    uint64_t start = stopwatch_ns();
    gesso_model *model = gesso_model_load(path, NULL);
    gesso_finish();
    printf("%s %s: %.1f ms to load, once\n", gesso_backend(), path, milliseconds_since(start));

    stage *set = allocate(1, sizeof *set);
    set->renderer = gesso_model_renderer_create();
    set->pass.color[0].texture = make_target(GESSO_FORMAT_RGBA8_SRGB);
    set->pass.depth.texture = make_target(GESSO_FORMAT_DEPTH32F);
    create_poses(set, gesso_model_describe(model));
    const uint32_t sides[] = {1, CROWD_SIDE};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        arrange(set, model, sides[i]);
        measure_frames(set, path, sides[i] * sides[i], runs);
    }
    for (size_t i = 0; i < COUNT_OF(set->poses); i++) {
        gesso_model_pose_destroy(set->poses[i]);
    }
    gesso_texture_destroy(set->pass.color[0].texture);
    gesso_texture_destroy(set->pass.depth.texture);
    gesso_model_renderer_destroy(set->renderer);
    gesso_model_destroy(model);
    free(set);
}
