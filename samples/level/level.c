/* Shows a level or a save. Its objects can be of any class that the program has. */
#include "level/gltf.h"
#include "shell/stage.h"

static const gesso_color SKY = {0.2F, 0.42F, 0.68F, 1};

static const char *save_path;
static gesso_world world;
static gesso_renderer renderer;

static void start(sample_context *context) {
    char *example = context->file ? NULL : beside_program("data/level/island.json");
    gltf_start();
    world = stage_load(context->file ? context->file : example);
    gesso_path_free(example);
    if (run_failed()) {
        return;
    }
    renderer = gesso_renderer_create();
    gesso_world_subscribe(world, renderer);
    gesso_renderer_subscribe(renderer, gltf_draw_gathered, NULL);
    stage_frame(world, context);
}

static void update(sample_context *context) {
    stage_update(world, context);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    stage_draw(renderer, view, SKY);
}

static void finish(void) {
    if (save_path) {
        gesso_world_save(world, save_path);
    }
}

static void stats(void) {
    print_figure("objects", gesso_world_objects(world, NULL, 0));
}

static void stop(void) {
    gesso_world_destroy(world);
    gesso_renderer_destroy(renderer);
    gltf_stop();
}

REGISTER_SAMPLE(level, .summary = "a level or a save from FILE; R reloads its prototypes",
                .optional_file = true,
                .camera = {.distance = 1, .yaw = 0.5F, .pitch = 0.5F, .field_of_view = 0.6F},
                .options = {{"--save", "FILE", "save the level at the end", .text = &save_path}},
                .start = start, .update = update, .draw = draw, .finish = finish, .stats = stats,
                .stop = stop);
