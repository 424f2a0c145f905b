/* The factory sample's objects, through a renderer and as the same gesso_draw calls from an array.
 */
#include "measures.h"
#include "support.h"

#include "factory/works.h"
#include "factory_day.glsl.h"
#include "footprint/heap.h"
#include "os/os.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 256, SPACING = 4, WEIGHED = 100000, MOST_OVERHEAD = 64 };
enum { DIRECT, SCENE, WAY_COUNT };

/* The ids are also the names of the buildings. */
static const char *const IDS[BUILDING_COUNT] = {"kiln", "works", "tower"};

typedef struct plain_draw {
    gesso_mesh mesh;
    factory_day_draw data;
} plain_draw;

static gesso_renderer renderer;
static gesso_pipeline pipeline;
static plain_draw *plain;
static gesso_texture color, depth;

static gesso_world create_world(void) {
    FILE *file = gso_file_open("factories.json", "wb");
    if (!file) {
        fail("cannot write factories.json");
    }
    fputs("{\"version\": 1, \"prototypes\": [", file);
    for (int i = 0; i < BUILDING_COUNT; i++) {
        fprintf(file, "{\"id\": \"%s\", \"type\": \"factory\", \"model\": \"%s\"},", IDS[i],
                IDS[i]);
    }
    fputs("]}", file);
    fclose(file);
    gesso_world world = gesso_world_create();
    gesso_prototypes_load(gesso_world_prototypes(world), "factories.json");
    return world;
}

/* It is not a timing, so it is always at full size, and a miss is a failure. */
void measure_memory(const plan *chosen) {
    gesso_world world = create_world();
    gesso_renderer watcher = gesso_renderer_create();
    size_t before = heap_bytes_held();
    for (uint32_t i = 0; i < WEIGHED; i++) {
        gesso_object_subscribe(gesso_world_spawn(world, IDS[i % BUILDING_COUNT]), watcher);
    }
    double overhead = (double)(heap_bytes_held() - before) / WEIGHED - (double)sizeof(factory);
    print_measure(chosen, "bytes_beyond_state", overhead, MOST_OVERHEAD);
    if (overhead <= 0 || overhead > MOST_OVERHEAD) {
        fail("a factory takes %.1f bytes beyond its state", overhead);
    }
    gesso_renderer_destroy(watcher);
    gesso_world_destroy(world);
}

static void populate(gesso_world world, uint32_t count, uint32_t columns) {
    gesso_mesh meshes[BUILDING_COUNT];
    for (building kind = 0; kind < BUILDING_COUNT; kind++) {
        meshes[kind] = building_create(kind);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        uint32_t kind = i * BUILDING_COUNT / count;
        factory *made = gesso_object_state(gesso_world_spawn(world, IDS[kind]));
        *made = (factory){{(float)(i % columns * SPACING), 0, (float)(row * SPACING)}, 0.5F, 0};
        const factory_prototype *prototype = gesso_prototype_of(made);
        plain[i] = (plain_draw){meshes[kind], {.scale = prototype->scale, .progress = 0.5F}};
        memcpy(plain[i].data.position, made->position, sizeof made->position);
        memcpy(plain[i].data.color, &prototype->color, sizeof plain[i].data.color);
    }
}

/* Gives the time until the frame is finished, and in `*calls` that of the drawing calls alone. */
static double time_frame(int way, const gesso_frame *frame, uint32_t count, double *calls) {
    uint64_t start = gso_clock_ns();
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = color, .depth.texture = depth});
    if (way == SCENE) {
        gesso_renderer_draw(renderer, pass, frame);
    } else {
        gesso_pipeline_activate(pass, pipeline);
        gesso_uniforms_set(pass, FACTORY_DAY_CAMERA, GESSO_BYTES(frame->projection));
        for (const plain_draw *each = plain; each < plain + count; each++) {
            gesso_draw(pass, each->mesh, GESSO_BYTES(each->data));
        }
    }
    *calls = milliseconds_since(start);
    gesso_pass_end(pass);
    gesso_frame_end();
    gesso_finish();
    return milliseconds_since(start);
}

/* It also warms both ways up. */
static void compare_pictures(const gesso_frame *frame, uint32_t count) {
    static uint32_t pictures[WAY_COUNT][SIDE * SIDE];
    for (int way = 0; way < WAY_COUNT; way++) {
        time_frame(way, frame, count, &(double){0});
        gesso_texture_read(color, &(gesso_read_desc){.output = GESSO_OUTPUT(pictures[way])});
    }
    size_t covered = 0;
    for (size_t i = 0; i < COUNT_OF(pictures[0]); i++) {
        covered += pictures[SCENE][i] != 0;
    }
    if (covered < SIDE * SIDE / 4 || memcmp(pictures[0], pictures[1], sizeof pictures[0]) != 0) {
        fail("the two ways do not draw the same factories");
    }
}

static void print_pair(const plan *chosen, double times[WAY_COUNT][MOST_RUNS],
                       const char *const names[3], double most) {
    double direct = quantile(times[DIRECT], chosen->runs, 0.5);
    double scene = quantile(times[SCENE], chosen->runs, 0.5);
    print_measure(chosen, names[0], direct, 0);
    print_measure(chosen, names[1], scene, 0);
    print_measure(chosen, names[2], scene / direct, most);
}

void measure_frames(const plan *chosen) {
    color = gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_RGBA8,
                                                       .width = SIDE,
                                                       .height = SIDE,
                                                       .usage = GESSO_TEXTURE_TARGET});
    depth = gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_DEPTH32F,
                                                       .width = SIDE,
                                                       .height = SIDE,
                                                       .usage = GESSO_TEXTURE_TARGET});
    pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(factory_day_shader),
                               .cull = GESSO_CULL_BACK,
                               .depth = {.test = GESSO_LESS_EQUAL, .write = true}});
    plain = allocate(chosen->objects, sizeof *plain);
    uint32_t columns = (uint32_t)ceil(sqrt(chosen->objects));
    gesso_world world = create_world();
    populate(world, chosen->objects, columns);
    renderer = gesso_renderer_create();
    gesso_world_subscribe(world, renderer);

    /* From straight above. */
    float zoom = 2 / (float)(columns * SPACING);
    gesso_frame frame = {
        SIDE, SIDE, .projection = {[0] = zoom, [6] = -0.1F, [9] = -zoom, [12] = -1, 1, 0.5F, 1}};
    compare_pictures(&frame, chosen->objects);
    double frames[WAY_COUNT][MOST_RUNS];
    double calls[WAY_COUNT][MOST_RUNS];
    for (uint32_t run = 0; run < chosen->runs; run++) {
        for (int way = 0; way < WAY_COUNT; way++) {
            frames[way][run] = time_frame(way, &frame, chosen->objects, &calls[way][run]);
        }
    }
    print_pair(chosen, frames,
               (const char *[]){"direct_frame_ms", "scene_frame_ms", "frame_over_direct"}, 1.3);
    print_pair(chosen, calls,
               (const char *[]){"direct_calls_ms", "scene_calls_ms", "calls_over_direct"}, 0);
    print_measure(chosen, "api_draws", (double)gesso_frame_stats().api_draws, 50);
    gesso_renderer_destroy(renderer);
    gesso_world_destroy(world);
    free(plain);
}
