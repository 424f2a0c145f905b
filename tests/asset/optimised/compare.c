/*
 * A model that an optimiser has rewritten looks like its original. GESSO_OPTIMISED names the list
 * that optimise.sh writes, in which the path of each original is followed by that of a copy.
 */
#include "asset/file.h"
#include "harness/harness.h"

#include <gesso/memory.h>
#include <gesso/model_renderer.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of the pixels that either model covers, this many in 100 agree within TOLERANCE / 255. */
enum { LEAST_PERCENT = 97, TOLERANCE = 16 };

enum { PICTURE_SIDE = 512, SAMPLES = 4 };

static const float SECONDS = 0.4F, PITCH = 0.3F, YAWS[] = {0.4F, 3.7F};

typedef struct stage {
    gesso_model_renderer *renderer;
    gesso_pass_desc pass;
} stage;

static gesso_texture multisampled(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){.format = format,
                                                      .width = PICTURE_SIDE,
                                                      .height = PICTURE_SIDE,
                                                      .samples = SAMPLES,
                                                      .usage = GESSO_TEXTURE_TARGET});
}

/* With no perspective, it sees the sphere around the box. */
static gesso_model_view view_of(gesso_box box, float yaw) {
    float radius = hypotf(hypotf(box.high[0] - box.low[0], box.high[1] - box.low[1]),
                          box.high[2] - box.low[2]) /
                   2;
    const float rows[3][3] = {
        {cosf(yaw), 0, -sinf(yaw)},
        {-sinf(PITCH) * sinf(yaw), cosf(PITCH), -sinf(PITCH) * cosf(yaw)},
        {-cosf(PITCH) * sinf(yaw) / 4, -sinf(PITCH) / 4, -cosf(PITCH) * cosf(yaw) / 4},
    };
    gesso_model_view view = {.view_projection = {[14] = 0.5F, [15] = 1}};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            float factor = view.view_projection[axis * 4 + row] = rows[row][axis] / radius;
            view.view_projection[12 + row] -= factor * (box.low[axis] + box.high[axis]) / 2;
        }
    }
    return view;
}

static void draw(const stage *set, const gesso_model *model, gesso_model_view view,
                 gesso_output pixels) {
    const gesso_model_data *data = gesso_model_describe(model);
    gesso_model_pose *pose = gesso_model_pose_create(data);
    if (data->animation_count > 0) {
        gesso_model_pose_animate(pose, 0, SECONDS, 1);
        gesso_model_pose_update(pose);
    }
    gesso_pass pass = gesso_pass_begin(&set->pass);
    gesso_model_renderer_draw(set->renderer, pass, &view,
                              &(gesso_model_instance){.model = model, .pose = pose}, 1);
    gesso_pass_end(pass);
    gesso_texture_read(set->pass.color[0].resolve.texture, &(gesso_read_desc){.output = pixels});
    gesso_frame_end();
    gesso_model_pose_destroy(pose);
}

static double percent_alike(const stage *set, const gesso_model *original,
                            const gesso_model *copy) {
    static uint8_t pixels[2][PICTURE_SIDE * PICTURE_SIDE][4];
    uint32_t covered = 0;
    uint32_t alike = 0;
    for (size_t i = 0; i < COUNT_OF(YAWS); i++) {
        gesso_model_view view = view_of(gesso_model_describe(original)->bounds, YAWS[i]);
        draw(set, original, view, GESSO_OUTPUT(pixels[0]));
        draw(set, copy, view, GESSO_OUTPUT(pixels[1]));
        for (size_t at = 0; at < COUNT_OF(pixels[0]); at++) {
            bool is_covered = pixels[0][at][3] || pixels[1][at][3];
            bool is_alike = is_covered;
            for (int channel = 0; channel < 4; channel++) {
                is_alike &= abs(pixels[0][at][channel] - pixels[1][at][channel]) <= TOLERANCE;
            }
            covered += is_covered;
            alike += is_alike;
        }
    }
    return covered ? 100.0 * alike / covered : 0;
}

static void compare(const stage *set, const char *original_path, const char *copy_path) {
    note("%s", copy_path);
    gesso_model *original = gesso_model_load(original_path, NULL);
    gesso_model *copy = gesso_model_load(copy_path, NULL);
    REQUIRE(original && copy);
    EXPECT_EQ(gesso_model_describe(copy)->warning_count,
              gesso_model_describe(original)->warning_count);
    double percent = percent_alike(set, original, copy);
    printf("%6.2f%% %s\n", percent, copy_path);
    EXPECT(percent >= LEAST_PERCENT);
    gesso_model_destroy(original);
    gesso_model_destroy(copy);
}

CASE(optimised, models_look_like_their_originals) {
    const char *path = getenv("GESSO_OPTIMISED");
    gesso_output file;
    REQUIRE(path && !gso_read_file(path, &file));
    char *list = memcpy(scratch(file.size + 1), file.data, file.size);
    gesso_free(file.data);
    REQUIRE(*list);

    stage set = {.renderer = gesso_model_renderer_create()};
    set.pass.color[0].texture = multisampled(GESSO_FORMAT_RGBA8_SRGB);
    set.pass.color[0].resolve.texture =
        make_target(GESSO_FORMAT_RGBA8_SRGB, PICTURE_SIDE, PICTURE_SIDE);
    set.pass.depth.texture = multisampled(GESSO_FORMAT_DEPTH32F);
    for (char *original = strtok(list, "\n"); original; original = strtok(NULL, "\n")) {
        compare(&set, original, strtok(NULL, "\n"));
    }
    gesso_model_renderer_destroy(set.renderer);
}
