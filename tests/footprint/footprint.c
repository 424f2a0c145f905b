/* A steady frame allocates nothing, and what one huge frame took is given back. */
#include "heap.h"

#include "speck.glsl.h"

#include <gesso/gesso.h>

#include <stdio.h>
#include <stdlib.h>

enum { KINDS = 4, STEADY_DRAWS = 2000, HUGE_DRAWS = 1000000, SETTLING_FRAMES = 60, MIB = 1 << 20 };

static const float corners[] = {0, 0, 1, 0, 0, 1};
static gesso_texture target, textures[KINDS];
static gesso_mesh meshes[KINDS], layout;
static gesso_pipeline pipelines[KINDS];
static gesso_buffer buffer;
static gesso_readback readback;
static bool failed;

static void expect_at_most(const char *what, size_t found, size_t limit) {
    printf("%s %s: %zu, at most %zu\n", found <= limit ? "pass" : "FAIL", what, found, limit);
    failed |= found > limit;
}

static void expect_at_least(const char *what, size_t found, size_t limit) {
    printf("%s %s: %zu, at least %zu\n", found >= limit ? "pass" : "FAIL", what, found, limit);
    failed |= found < limit;
}

static void create_objects(void) {
    const gesso_shader shader = gesso_shader_create(speck_shader);
    target = gesso_texture_create(
        &(gesso_texture_desc){.width = 16, .height = 16, .usage = GESSO_TEXTURE_TARGET});
    layout = gesso_mesh_create(&(gesso_mesh_desc){.layout = speck_layout});
    buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = sizeof corners});
    for (uint32_t i = 0; i < KINDS; i++) {
        textures[i] = gesso_texture_create(&(gesso_texture_desc){.width = 4, .height = 4});
        meshes[i] = gesso_mesh_create(
            &(gesso_mesh_desc){.layout = speck_layout, .vertices = GESSO_BYTES(corners)});
        pipelines[i] = gesso_pipeline_create(
            &(gesso_pipeline_desc){.shader = shader, .color[0].masked_channels = i});
    }
}

/* Ten runs of draws, each under its own state. The zero matrix leaves the driver little to do. */
static void draw_pass(uint32_t draws, bool any_order) {
    const speck_view view = {0};
    const speck_draw data = {0};
    const gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target,
                                            .any_order = any_order,
                                            .label = any_order ? "opaque" : "in order"});
    for (uint32_t run = 0; run < 10; run++) {
        gesso_pipeline_activate(pass, pipelines[run % KINDS]);
        gesso_uniforms_set(pass, SPECK_VIEW, GESSO_BYTES(view));
        gesso_scissor_set(pass, (gesso_rect){(int32_t)run, 0, 4, 4});
        for (uint32_t i = 0; i < draws / 10; i++) {
            gesso_texture_activate(pass, SPECK_ALBEDO, textures[i / 100 % KINDS],
                                   GESSO_DEFAULT_SAMPLER);
            gesso_draw(pass, meshes[i / 50 % KINDS], GESSO_BYTES(data));
        }
    }
    const gesso_geometry transient = {.mesh = layout,
                                      .streams[0] = gesso_transient(GESSO_BYTES(corners))};
    gesso_draw_with(pass, &(gesso_draw_desc){.geometry = transient, .data = GESSO_BYTES(data)});
    gesso_pass_end(pass);
}

static void draw_frames(uint32_t frames, uint32_t draws) {
    static uint32_t pixels[16 * 16];
    for (uint32_t i = 0; i < frames; i++) {
        gesso_buffer_write(buffer, 0, GESSO_BYTES(corners));
        gesso_texture_write(textures[0], &(gesso_write_desc){.data = GESSO_BYTES(pixels)});
        draw_pass(draws, false);
        draw_pass(STEADY_DRAWS, true);
        if (readback.id) {
            gesso_readback_take(readback, GESSO_OUTPUT(pixels));
        }
        readback = gesso_texture_request(target, (gesso_region){0});
        gesso_frame_end();
    }
}

static size_t stream_bytes_held(void) {
    return (size_t)gesso_frame_stats().stream_memory;
}

static void start(void) {
    if (!gesso_init(&(gesso_desc){.ignore_leaks = true})) {
        exit(EXIT_FAILURE);
    }
    create_objects();
    readback.id = 0;
}

int main(void) {
    /* The C library may keep blocks for thread-local variables from their first use. */
    start();
    draw_frames(1, STEADY_DRAWS);
    gesso_shutdown();
    const size_t at_first = heap_bytes_held();

    start();
    draw_frames(SETTLING_FRAMES, STEADY_DRAWS);
    const size_t allocations = heap_allocations();
    draw_frames(SETTLING_FRAMES, STEADY_DRAWS);
    const size_t steady_heap = heap_bytes_held();
    const size_t steady_streams = stream_bytes_held();
    expect_at_most("allocations in steady frames", heap_allocations() - allocations, 0);
    expect_at_least("allocations before them, which shows that they are counted", allocations, 10);

    draw_frames(1, HUGE_DRAWS);
    expect_at_least("bytes held by a huge frame", heap_bytes_held() + stream_bytes_held(),
                    steady_heap + steady_streams + (size_t)16 * MIB);
    draw_frames(SETTLING_FRAMES, STEADY_DRAWS);
    expect_at_most("heap bytes a second later", heap_bytes_held(), steady_heap + MIB);
    expect_at_most("stream bytes a second later", stream_bytes_held(), steady_streams + MIB);

    gesso_shutdown();
    expect_at_most("bytes held after shutdown", heap_bytes_held(), at_first);
    expect_at_most("the last error's code", gesso_last_error().code, GESSO_OK);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
