/* Many frames in a window, with resources that come and go and a size that keeps changing. */
#include "effort.h"
#include "harness/ledger.h"
#include "process.h"
#include "tour.glsl.h"
#include "tour.h"

#include <gesso/window.h>

#include <GLFW/glfw3.h>
#include <stdio.h>

enum { LIVE = 24, RESIZE_EVERY = 50, READ_EVERY = 7, PERIODS = 5, LARGEST_SIDE = 48 };

typedef struct prop {
    gesso_texture texture;
    gesso_mesh mesh;
    gesso_buffer buffer;
    gesso_sampler sampler;
} prop;

typedef struct stage {
    gesso_window window;
    tour made;
    prop props[LIVE];
    uint32_t random;
} stage;

typedef struct usage {
    size_t host, device, resident;
} usage;

static uint32_t next_below(stage *scene, uint32_t limit) {
    scene->random = scene->random * 1664525U + 1013904223U;
    return (scene->random >> 8) % limit;
}

static void destroy_prop(const prop *gone) {
    gesso_texture_destroy(gone->texture);
    gesso_mesh_destroy(gone->mesh);
    gesso_buffer_destroy(gone->buffer);
    gesso_sampler_destroy(gone->sampler);
}

static prop make_prop(stage *scene, uint32_t frame) {
    static const uint8_t zeros[LARGEST_SIDE * LARGEST_SIDE * 4];
    char label[32];
    snprintf(label, sizeof label, "prop %u", frame);
    uint32_t side = 1 + next_below(scene, LARGEST_SIDE);
    size_t triangles = 1 + next_below(scene, 100);
    return (prop){
        gesso_texture_create(&(gesso_texture_desc){
            .width = side, .height = side, .data = GESSO_BYTES(zeros), .label = label}),
        gesso_mesh_create(&(gesso_mesh_desc){
            .layout = tour_layout, .vertices = {zeros, triangles * 3 * sizeof(float[2])}}),
        gesso_buffer_create(&(gesso_buffer_desc){.size = 4 + next_below(scene, 9000)}),
        gesso_sampler_create(&(gesso_sampler_desc){.min_lod = (float)next_below(scene, 4)}),
    };
}

static void draw_props(stage *scene) {
    static const tour_light light = {.tint = {1, 1, 1, 1}};
    static const tour_draw draw = {.cell = {1, 1}};
    gesso_surface surface = gesso_window_surface(scene->window);
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = gesso_surface_texture(surface),
                                            .depth.texture = gesso_surface_depth(surface)});
    gesso_pipeline_activate(pass, scene->made.pipeline);
    gesso_uniforms_set(pass, TOUR_LIGHT, GESSO_BYTES(light));
    for (int i = 0; i < 3; i++) {
        const prop *shown = &scene->props[next_below(scene, LIVE)];
        gesso_texture_activate(pass, TOUR_ALBEDO, shown->texture, shown->sampler);
        gesso_draw(pass, shown->mesh, GESSO_BYTES(draw));
    }
    gesso_pass_end(pass);
}

static void run_frame(stage *scene, uint32_t frame) {
    if (frame % RESIZE_EVERY == 0) {
        glfwSetWindowSize(gesso_window_glfw(scene->window), 130 + (int)next_below(scene, 40),
                          8 + (int)next_below(scene, 40));
    }
    gesso_events_poll();
    prop *replaced = &scene->props[next_below(scene, LIVE)];
    destroy_prop(replaced);
    *replaced = make_prop(scene, frame);
    draw_props(scene);
    if (frame % READ_EVERY == 0) {
        REQUIRE(tour_frame(&scene->made));
    } else {
        REQUIRE(gesso_frame_end());
    }
}

/* The most that was held in any frame of the period, and what is resident after it. */
static usage run_period(stage *scene, uint32_t first_frame, uint32_t frames) {
    usage most = {0};
    for (uint32_t frame = first_frame; frame < first_frame + frames; frame++) {
        run_frame(scene, frame);
        gesso_stats stats = gesso_frame_stats();
        size_t device = (size_t)(stats.buffer_memory + stats.texture_memory + stats.stream_memory);
        most.device = device > most.device ? device : most.device;
        most.host = ledger_bytes() > most.host ? ledger_bytes() : most.host;
    }
    most.resident = resident_bytes();
    printf("    to frame %u: host %zu KB, device %zu KB, resident %zu KB\n", first_frame + frames,
           most.host >> 10, most.device >> 10, most.resident >> 10);
    return most;
}

static void open_stage(stage *scene, bool keep_copies) {
    skip_without_display();
    gesso_desc desc = device_limits;
    desc.keep_copies = keep_copies;
    REQUIRE(ledger_open() && gesso_display_open(&desc.display) && gesso_init(&desc));
    scene->window = gesso_window_create(&(gesso_window_desc){.width = 130, .height = 32});
    gesso_surface_set_vsync(gesso_window_surface(scene->window), false);
    scene->made = tour_open();
    for (uint32_t i = 0; i < LIVE; i++) {
        scene->props[i] = make_prop(scene, i);
    }
}

static void close_stage(const stage *scene) {
    for (size_t i = 0; i < LIVE; i++) {
        destroy_prop(&scene->props[i]);
    }
    tour_close(&scene->made);
    gesso_window_destroy(scene->window);
    gesso_shutdown();
    gesso_display_close();
    EXPECT_EQ(ledger_blocks(), 0);
}

/* The mix of sizes is random, so the most that is held still creeps a little. */
CASE_WITHOUT_DEVICE(soak, holds_memory_flat) {
    stage scene = {0};
    open_stage(&scene, false);
    uint32_t frames = (uint32_t)effort(1000, 100000) / PERIODS;
    usage first = run_period(&scene, 0, frames);
    usage last = first;
    for (uint32_t period = 1; period < PERIODS; period++) {
        last = run_period(&scene, period * frames, frames);
    }
    EXPECT(last.host <= first.host + first.host / 10);
    EXPECT(last.device <= first.device + first.device / 4);
    EXPECT(last.resident <= first.resident + (4 << 20));
    close_stage(&scene);
}

CASE_WITHOUT_DEVICE(soak, a_window_outlives_its_device_and_follows_a_resize_meanwhile) {
    stage scene = {0};
    open_stage(&scene, true);
    run_period(&scene, 1, READ_EVERY);
    gesso_lose_device();
    gesso_surface surface = gesso_window_surface(scene.window);
    EXPECT(gesso_surface_resize(surface, 140, 20));
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_EQ(gesso_texture_describe(gesso_surface_texture(surface)).width, 140);
    run_period(&scene, 1, READ_EVERY);
    close_stage(&scene);
}
