/* A glTF viewer: gesso::asset loads the file, poses it, and draws it into the sample's pass. */
#include "model/built_in.h"
#include "model/lighting.h"
#include "shell/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMED_MOMENTS = 16 };

static const float FILL = 0.92F;   /* of the view */
static const float NEAREST = 1.6F; /* in radii of the model */

static const char *environment_path, *animation_name, *variant_name, *view_text, *root;
static uint32_t scene = GESSO_MODEL_NONE;
static float yaw = 22, pitch = 14;

static gesso_model *model;
static gesso_model_pose *pose;
static gesso_model_instance instance;
static bool *playing; /* for each animation */
static uint64_t triangles;

static bool check(void) {
    if (!view_text) {
        return true;
    }
    char *comma;
    char *end = NULL;
    yaw = strtof(view_text, &comma);
    if (comma != view_text && *comma == ',') {
        pitch = strtof(comma + 1, &end);
    }
    return (end && end != comma + 1 && !*end && fabsf(yaw) <= 360 && fabsf(pitch) < 90) ||
           gesso_report(GESSO_ERROR_ARGUMENT, "",
                        "--view takes a yaw and a pitch below 90, such as -30,15, not '%s'",
                        view_text);
}

static void choose_named(const gesso_model_data *data) {
    if (strcmp(animation_name, "none") == 0) {
        return;
    }
    for (uint32_t i = 0; i < data->animation_count; i++) {
        if (strcmp(data->animations[i].name, animation_name) == 0) {
            playing[i] = true;
            return;
        }
    }
    char *end;
    unsigned long number = strtoul(animation_name, &end, 10);
    if (*animation_name && !*end && number < data->animation_count) {
        playing[number] = true;
    } else {
        gesso_report(GESSO_ERROR_RANGE, "", "%s has no animation '%s'; it has %u, numbered from 0",
                     data->name, animation_name, data->animation_count);
    }
}

/* Animations of the same nodes are alternatives, and the first of them plays. The rest all do. */
static void choose_compatible(const gesso_model_data *data, uint8_t *driven) {
    for (uint32_t i = 0; i < data->animation_count; i++) {
        const gesso_model_channel *channels = data->animations[i].channels;
        uint32_t count = data->animations[i].channel_count;
        playing[i] = true;
        for (uint32_t j = 0; j < count; j++) {
            playing[i] = playing[i] && !(driven[channels[j].node] >> channels[j].path & 1);
        }
        for (uint32_t j = 0; playing[i] && j < count; j++) {
            driven[channels[j].node] |= (uint8_t)(1 << channels[j].path);
        }
    }
}

static void choose_animations(const gesso_model_data *data) {
    playing = calloc((size_t)data->animation_count + 1, sizeof *playing);
    uint8_t *driven = calloc((size_t)data->node_count + 1, 1);
    if (!playing || !driven) {
        gesso_report(GESSO_ERROR_MEMORY, "", "out of memory");
    } else if (animation_name) {
        choose_named(data);
    } else {
        choose_compatible(data, driven);
    }
    free(driven);
}

/* Each animation loops, and is `seconds` plus a `share` of its length into that. */
static void play(float seconds, float share) {
    const gesso_model_data *data = gesso_model_describe(model);
    for (uint32_t i = 0; i < data->animation_count; i++) {
        float length = data->animations[i].duration;
        if (playing[i]) {
            float time = length > 0 ? fmodf(seconds, length) + share * length : 0;
            gesso_model_pose_animate(pose, i, time, 1);
        }
    }
    gesso_model_pose_update(pose);
}

/* Moves in from the sphere's distance, until a corner of the box nears the edge of the view. */
static void close_in(orbit *camera, vec3s half, float aspect) {
    float slope = tanf(camera->field_of_view / 2) * FILL;
    float distance = NEAREST;
    for (int i = 0; i < 8; i++) {
        vec3s corner = {
            {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z}};
        corner = glms_vec3_rotate(corner, -camera->yaw, GLMS_YUP);
        corner = glms_vec3_rotate(corner, camera->pitch, GLMS_XUP);
        distance =
            fmaxf(distance, corner.z + fmaxf(fabsf(corner.x) / aspect, fabsf(corner.y)) / slope);
    }
    camera->distance = distance;
}

/* Holds the model in view all through its animations. */
static void frame_model(sample_context *context) {
    vec3s low = glms_vec3_broadcast(INFINITY);
    vec3s high = glms_vec3_broadcast(-INFINITY);
    for (int i = 0; i <= FRAMED_MOMENTS; i++) {
        play(0, (float)i / FRAMED_MOMENTS);
        gesso_box box = gesso_model_pose_bounds(pose);
        low = glms_vec3_minv(low, (vec3s){{box.low[0], box.low[1], box.low[2]}});
        high = glms_vec3_maxv(high, (vec3s){{box.high[0], box.high[1], box.high[2]}});
    }
    /* The model is brought to one size, so that no unit is too large or too small for the camera.
     */
    vec3s half = glms_vec3_sub(glms_vec3_scale(high, 0.5F), glms_vec3_scale(low, 0.5F));
    float radius = hypotf(hypotf(half.x, half.y), half.z);
    bool empty = low.x > high.x || !isfinite(radius);
    float scale = empty || radius < 1e-30F ? 1 : 1 / radius;
    vec3s middle = empty ? GLMS_VEC3_ZERO : glms_vec3_add(low, half);
    mat4s placement = glms_scale_make(glms_vec3_broadcast(scale));
    store_matrix(instance.transform, glms_translate(placement, glms_vec3_negate(middle)));

    context->camera.yaw = glm_rad(yaw);
    context->camera.pitch = glm_rad(pitch);
    orbit_fit(&context->camera, (float[3]){0}, 1, context->width, context->height);
    if (!empty && radius > 0) {
        close_in(&context->camera, glms_vec3_scale(half, scale),
                 (float)context->width / (float)context->height);
    }
}

static void choose_variant(const gesso_model_data *data) {
    for (uint32_t i = 0; i < data->variant_count; i++) {
        if (strcmp(data->variant_names[i], variant_name) == 0) {
            instance.variant = (gesso_optional_count)GESSO_SET(i);
            return;
        }
    }
    gesso_report(GESSO_ERROR_RANGE, "", "%s has no variant '%s'", data->name, variant_name);
}

static void print_warnings(const gesso_model_data *data) {
    for (uint32_t i = 0; i < data->warning_count; i++) {
        const gesso_warning *warning = &data->warnings[i];
        printf(warning->count > 1 ? "warning: %s (%u times)\n" : "warning: %s\n", warning->message,
               warning->count);
    }
}

static void start(sample_context *context) {
    gesso_model_options options = {.root = root,
                                   .name = context->file ? NULL : "the built-in model"};
    if (scene != GESSO_MODEL_NONE) {
        options.scene = (gesso_optional_count)GESSO_SET(scene);
    }
    gesso_model_data *data =
        context->file ? gesso_model_data_load(context->file, &options) : load_built_in(&options);
    if (!data) {
        return;
    }
    print_warnings(data);
    choose_animations(data);
    if (variant_name && !run_failed()) {
        choose_variant(data);
    }
    if (!run_failed()) {
        lighting_start(data, environment_path);
    }
    if (!run_failed()) {
        triangles = data->triangles;
        instance.model = model = gesso_model_create(data);
        instance.pose = pose = gesso_model_pose_create(data);
    }
    gesso_model_data_free(data);
    if (!run_failed()) {
        frame_model(context);
    }
}

static void update(sample_context *context) {
    play(context->time, 0);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    lighting_draw(view, &instance);
}

static void stats(void) {
    print_figure("triangles", triangles);
}

static void stop(void) {
    free(playing);
    lighting_stop();
    gesso_model_pose_destroy(pose);
    gesso_model_destroy(model);
}

REGISTER_SAMPLE(
    model, .summary = "a glTF model, animated and lit", .optional_file = true,
    .camera = {.distance = 3, .field_of_view = 0.55F, .drift = 0.1F},
    .options =
        {
            {"--environment", "FILE", "light it with this HDR panorama", .text = &environment_path},
            {"--animation", "NAME", "play this name or number, or none", .text = &animation_name},
            {"--variant", "NAME", "use these materials", .text = &variant_name},
            {"--scene", "N", "show this scene", .number = &scene, .most = INT32_MAX},
            {"--view", "YAW,PITCH", "start the camera here, in degrees", .text = &view_text},
            {"--root", "FOLDER", "let the model read files anywhere in it", .text = &root},
        },
    .check = check, .start = start, .update = update, .draw = draw, .stats = stats, .stop = stop);
