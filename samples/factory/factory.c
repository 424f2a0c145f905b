/* Factories that turn stone into brick. This file knows their class, and none of its types. */
#include "factory/works.h"
#include "shell/maths.h"
#include "shell/stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_COUNT = 30, MOST_COUNT = 4000000 };

static const float PLOT[2] = {3.8F, 3.3F};

static uint32_t count;
static const char *save_path, *load_path, *group;
static gesso_world world;
static gesso_renderer renderer;
static const factory_look *look;

static bool check(void) {
    if (count && load_path) {
        return gesso_report(GESSO_ERROR_ARGUMENT, "", "--count cannot be given with --load");
    }
    if (group && strcmp(group, GESSO_DEFAULT_GROUP) != 0) {
        char *folder = beside_program("plugins");
        gesso_plugins_scan(folder);
        gesso_path_free(folder);
    }
    return gesso_select_group(group) && !run_failed();
}

static factory *as_factory(gesso_object object) {
    bool is_factory = object.id && strcmp(gesso_object_type(object)->class_name, "factory") == 0;
    return is_factory ? gesso_object_state(object) : NULL;
}

/* A grid, with a prototype chosen by chance for each plot. */
static void build(const char *const *ids, size_t kinds) {
    uint32_t columns = (uint32_t)ceilf(sqrtf(1.2F * (float)count) - 0.01F);
    for (uint32_t i = 0; i < count && !run_failed(); i++) {
        const char *id = ids[(size_t)(random_unit(i, 2) * (float)kinds) % kinds];
        factory *made = as_factory(gesso_world_spawn(world, id));
        if (!made) {
            gesso_report(GESSO_ERROR_FILE, "", "prototype \"%s\" is not a factory", id);
            return;
        }
        uint32_t row = i / columns;
        made->position[0] = PLOT[0] * (float)(i % columns);
        made->position[2] = PLOT[1] * (float)row;
        made->progress = random_unit(i, 1);
    }
}

static void found_town(const char *path) {
    world = stage_create();
    gesso_prototypes prototypes = gesso_world_prototypes(world);
    if (!gesso_prototypes_load(prototypes, path)) {
        return;
    }
    size_t kinds = gesso_prototypes_ids(prototypes, NULL, 0);
    const char **ids = kinds ? calloc(kinds, sizeof *ids) : NULL;
    if (!ids) {
        gesso_report(GESSO_ERROR_FILE, "", "%s: %s", path,
                     kinds ? "out of memory" : "it has no prototypes");
        return;
    }
    gesso_prototypes_ids(prototypes, ids, kinds);
    build(ids, kinds);
    free(ids);
}

static void start(sample_context *context) {
    count = count ? count : USUAL_COUNT;
    if (load_path && context->file) {
        gesso_report(GESSO_ERROR_ARGUMENT, "", "a save names its own prototypes; give no FILE");
    } else if (load_path) {
        world = stage_load(load_path);
    } else {
        char *example = context->file ? NULL : beside_program("data/factory/prototypes.json");
        found_town(context->file ? context->file : example);
        gesso_path_free(example);
    }
    if (run_failed()) {
        return;
    }
    look = gesso_type_of_class("factory")->methods;
    renderer = gesso_renderer_create();
    gesso_world_subscribe(world, renderer);
    stage_frame(world, context);
}

static void update(sample_context *context) {
    stage_update(world, context);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    stage_draw(renderer, view, look ? look->background : (gesso_color){0, 0, 0, 1});
}

static void finish(void) {
    if (save_path) {
        gesso_world_save(world, save_path);
    }
}

static void add_to(gesso_map *totals, gesso_map amounts, uint64_t crafts) {
    for (size_t i = 0; i < amounts.count; i++) {
        gesso_map_entry item = amounts.items[i];
        gesso_map_set(totals, item.key,
                      gesso_map_get(*totals, item.key) + item.value * (double)crafts);
    }
}

static void tally(gesso_object object, void *used_and_made) {
    gesso_map *totals = used_and_made;
    const factory *each = as_factory(object);
    if (each) {
        const factory_prototype *prototype = gesso_prototype_of(each);
        add_to(&totals[0], prototype->inputs, each->crafts);
        add_to(&totals[1], prototype->outputs, each->crafts);
    }
}

static void stats(void) {
    print_figure("objects", gesso_world_objects(world, NULL, 0));
    gesso_map totals[2] = {{0}, {0}};
    stage_visit(world, tally, totals);
    for (int side = 0; side < 2; side++) {
        while (totals[side].count) {
            gesso_map_entry item = totals[side].items[0];
            printf("%s.%s: %.15g\n", side ? "made" : "used", item.key, item.value);
            gesso_map_remove(&totals[side], item.key);
        }
    }
}

static void stop(void) {
    gesso_world_destroy(world);
    gesso_renderer_destroy(renderer);
}

REGISTER_SAMPLE(factory, .summary = "factories from a prototype FILE, which R reloads, with saves",
                .optional_file = true,
                .camera = {.distance = 1, .yaw = 0.4F, .pitch = 0.58F, .field_of_view = 0.55F},
                .options = {{"--count", "N", "how many factories to build", .number = &count,
                             .least = 1, .most = MOST_COUNT},
                            {"--save", "FILE", "save them at the end", .text = &save_path},
                            {"--load", "FILE", "start from a save", .text = &load_path},
                            {"--group", "NAME", "use a plug-in's look: night", .text = &group}},
                .check = check, .start = start, .update = update, .draw = draw, .finish = finish,
                .stats = stats, .stop = stop);
