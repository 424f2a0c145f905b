/* A game's first frame: animated models under a sky, a sun and lamps, with a HUD and debug lines.
 */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/stage.h"

#include <gesso/canvas.h>
#include <gesso/shadows.h>

enum { SHEEP = 100, WALK = 0, GRAZE = 1, SKY_ROWS = 64 };

static gesso_model_renderer *renderer;
static gesso_shadows *shadows;
static gesso_canvas *canvas;
static gesso_model *sheep, *field;
static gesso_model_pose *poses[SHEEP];
static gesso_model_instance instances[SHEEP + 1]; /* the last is the field */
static float strides[SHEEP];
static int grazing;

static gesso_light lights[GESSO_MAX_LIGHTS] = {
    {.intensity = 3.6F, .color = GESSO_SET_COLOR(1, 0.8F, 0.55F, 1), .direction = {-6, -3, 1}}};
static gesso_model_view scene = {.lights = lights, .light_count = 1, .background = true};

static gesso_model *load(const char *name) {
    char *path = beside_program(name);
    gesso_model *model = path ? gesso_model_load(path, NULL) : NULL;
    gesso_path_free(path);
    return model;
}

/* A panorama one texel wide: blue overhead, and pale from the horizon down. */
static gesso_texture create_sky(void) {
    vec4 rows[SKY_ROWS];
    for (int row = 0; row < SKY_ROWS; row++) {
        float haze = powf(fminf(2.0F * (float)row / SKY_ROWS, 1), 6);
        glm_vec4_lerp((vec4){0.14F, 0.27F, 0.6F, 1}, (vec4){0.7F, 0.6F, 0.55F, 1}, haze, rows[row]);
    }
    gesso_image sky = {.format = GESSO_FORMAT_RGBA32F, .width = 1, .height = SKY_ROWS};
    sky.data = rows;
    sky.size = sizeof rows;
    return gesso_environment_create(&sky);
}

static void start(sample_context *context) {
    (void)context;
    renderer = gesso_model_renderer_create_with(
        &(gesso_model_renderer_desc){.samples = multisample_count(),
                                     .background = true,
                                     .shadows = true,
                                     .own_environment = true});
    scene.shadows = shadows =
        gesso_shadows_create(&(gesso_shadows_desc){.distance = GESSO_SET(80)});
    scene.environment = create_sky();
    canvas = gesso_canvas_create();
    sheep = load("data/meadow/sheep.glb");
    instances[SHEEP].model = field = load("data/meadow/field.glb");
    gesso_model_add_lights(&instances[SHEEP], lights, COUNT_OF(lights), &scene.light_count);
    for (uint32_t i = 0; sheep && i < SHEEP; i++) {
        float shade = i % 14 == 5 ? 0.12F : 1 - 0.3F * random_unit(i, 0);
        poses[i] = gesso_model_pose_create(gesso_model_describe(sheep));
        instances[i] =
            (gesso_model_instance){sheep, poses[i], .color.value = {shade, shade, shade, 1}};
        strides[i] = 20 * random_unit(i, 1);
    }
}

/* Each sheep walks round a spot of its own, and now and then stops to graze. */
static void update(sample_context *context) {
    grazing = 0;
    for (uint32_t i = 0; i < SHEEP; i++) {
        float hunger = glm_clamp_zo(4 * sinf(context->time / 2 + TURN * random_unit(i, 2)) - 1);
        grazing += hunger > 0.5F;
        strides[i] += context->step * (1 - hunger);
        gesso_model_pose_animate(poses[i], WALK, fmodf(strides[i], 1), 1);
        gesso_model_pose_animate(poses[i], GRAZE, fmodf(context->time + strides[i], 1), hunger);
        gesso_model_pose_update(poses[i]);

        mat4s place = glms_rotate_make(2.4F * (float)i, GLMS_YUP);
        place = glms_translate_x(place, 1.8F * sqrtf((float)i + 0.5F));
        place = glms_translate_x(glms_rotate_y(place, 0.8F * strides[i]), -0.9F);
        store_matrix(instances[i].transform, place);
    }
}

static void draw_overlay(gesso_pass pass, const sample_view *view) {
    gesso_canvas_view screen = {view->width, view->height, .depth_test = GESSO_LESS_EQUAL,
                                .scale = GESSO_SET((float)view->height / 720)};
    memcpy(screen.view_projection, scene.view_projection, sizeof screen.view_projection);
    gesso_canvas_begin(canvas, &screen);
    const gesso_color gold = {1, 0.7F, 0.1F, 1};
    for (int i = 0; i < SHEEP; i += 12) {
        gesso_canvas_box(canvas, gesso_model_pose_bounds(poses[i]), instances[i].transform, 1.5F,
                         gold);
    }
    for (size_t i = 1; i < scene.light_count; i++) {
        gesso_canvas_sphere(canvas, lights[i].position, 0.7F, 1.5F, GESSO_WHITE);
    }
    gesso_canvas_rect(canvas, (gesso_area){16, 16, 300, 72}, (gesso_color){0, 0, 0, 0.8F});
    gesso_canvas_printf(canvas, 28, 24, 22, GESSO_WHITE, "%d of %d sheep graze", grazing, SHEEP);
    gesso_canvas_rect(canvas, (gesso_area){28, 64, 276.0F * (float)grazing / SHEEP, 12}, gold);
    gesso_canvas_draw(canvas, pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    memcpy(scene.view_projection, view->camera.view_projection, sizeof scene.view_projection);
    gesso_pass pass = gesso_shadows_begin(shadows, &scene);
    gesso_model_renderer_cast(renderer, pass, shadows, instances, COUNT_OF(instances));
    gesso_pass_end(pass);

    pass = begin_multisampled(view, (gesso_color){0});
    gesso_model_renderer_draw(renderer, pass, &scene, instances, COUNT_OF(instances));
    draw_overlay(pass, view);
    gesso_pass_end(pass);
}

static void stop(void) {
    for (int i = 0; i < SHEEP; i++) {
        gesso_model_pose_destroy(poses[i]);
    }
    gesso_model_destroy(sheep);
    gesso_model_destroy(field);
    gesso_canvas_destroy(canvas);
    gesso_shadows_destroy(shadows);
    gesso_model_renderer_destroy(renderer);
}

REGISTER_SAMPLE(meadow, .summary = "100 animated sheep with shadows, a HUD and debug lines",
                .camera = {.distance = 24, .pitch = 0.3F, .field_of_view = 0.8F, .drift = 0.05F},
                .start = start, .update = update, .draw = draw, .stop = stop);
