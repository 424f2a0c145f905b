#include "growth.h"

#include "probe.h"
#include "stopwatch.h"
#include "support.h"
#include "textured_dot.glsl.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST = 20, FRAMES = 4 };

static void draw_dot(gesso_pass pass, gesso_mesh mesh, uint32_t index) {
    const dot_draw data = place_dot(index);
    gesso_draw(pass, mesh, GESSO_BYTES(data));
}

static void check_dots(const stage *on, uint32_t count) {
    if (count_white_pixels(on->target, 0) != count && !gpu_is_idle()) {
        fail("growth: the last frame has the wrong result");
    }
}

/* The sizes repeat no shape, and their mean area hardly depends on the count. */
static void texture_sizes(uint32_t count) {
    enum { SIDES = 101, STEP = 7919 };
    static uint8_t white[SIDES * SIDES];
    memset(white, UINT8_MAX, sizeof white);
    const stage on = stage_create(textured_dot_shader);
    const gesso_mesh quad = create_quad();
    const gesso_pass pass = stage_begin(&on, GESSO_LOAD_CLEAR);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t shape = i * STEP % (SIDES * SIDES);
        gesso_texture_desc desc = {
            .format = GESSO_FORMAT_R8, .width = shape % SIDES + 1, .height = shape / SIDES + 1};
        desc.data = (gesso_bytes){white, (size_t)desc.width * desc.height};
        gesso_texture_activate(pass, TEXTURED_DOT_ALBEDO, gesso_texture_create(&desc),
                               GESSO_DEFAULT_SAMPLER);
        draw_dot(pass, quad, i);
    }
    gesso_pass_end(pass);
    check_dots(&on, count);
}

static void samplers(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        gesso_sampler_create(&(gesso_sampler_desc){.min_lod = (float)i / 1024});
    }
}

static gesso_texture create_target(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = format, .width = 1, .height = 1, .usage = GESSO_TEXTURE_TARGET});
}

static void clear(gesso_texture color, gesso_texture depth) {
    gesso_pass_end(
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = color, .depth.texture = depth}));
}

static void shared_depth(uint32_t count) {
    const gesso_texture depth = create_target(GESSO_FORMAT_DEPTH16);
    gesso_texture *colors = allocate(count, sizeof *colors);
    for (uint32_t i = 0; i < count; i++) {
        colors[i] = create_target(GESSO_FORMAT_RGBA8);
        clear(colors[i], depth);
    }
    for (uint32_t i = 0; i < count; i++) {
        gesso_texture_destroy(colors[i]);
    }
    gesso_finish();
    free(colors);
}

static void shared_color(uint32_t count) {
    const gesso_texture color = create_target(GESSO_FORMAT_RGBA8);
    for (uint32_t i = 0; i < count; i++) {
        clear(color, create_target(GESSO_FORMAT_DEPTH16));
    }
}

/* Each mesh has its own layout, and so its own variant of the one pipeline. */
static void layouts(uint32_t count) {
    enum { OFFSETS = 63, STRIDE = 256 };
    static const float corners[3][STRIDE / sizeof(float)] = {{0, 0}, {1.5F, 0}, {0, 1.5F}};
    const stage on = stage_create(dot_shader);
    gesso_mesh_desc desc = {.layout = dot_layout, .vertices = GESSO_BYTES(corners)};
    desc.layout.streams[0].stride = STRIDE;
    gesso_mesh *meshes = allocate(count, sizeof *meshes);
    for (uint32_t i = 0; i < count; i++) {
        desc.layout.attributes[1] =
            (gesso_vertex_attribute){GESSO_VERTEX_FLOAT, i % OFFSETS * 4, 0};
        desc.layout.attributes[2] =
            (gesso_vertex_attribute){GESSO_VERTEX_FLOAT, i / OFFSETS * 4, 0};
        meshes[i] = gesso_mesh_create(&desc);
    }
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        const gesso_pass pass = stage_begin(&on, GESSO_LOAD_CLEAR);
        for (uint32_t i = 0; i < count; i++) {
            draw_dot(pass, meshes[i], i);
        }
        gesso_pass_end(pass);
        gesso_frame_end();
    }
    check_dots(&on, count);
    free(meshes);
}

/* All start at the same layer. */
static void views(uint32_t count) {
    const uint32_t layers = gesso_get_caps()->max_texture_layers;
    const gesso_texture array = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_ARRAY, .width = 1, .height = 1, .layers = layers});
    for (uint32_t i = 0; i < count; i++) {
        gesso_texture_view(&(gesso_view_desc){.texture = array, .layers = i % layers + 1});
    }
}

static void readbacks(uint32_t count) {
    const gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.size = 4 * (size_t)count, .usage = GESSO_BUFFER_VERTEX});
    for (uint32_t i = 0; i < count; i++) {
        gesso_readback_destroy(
            gesso_buffer_request((gesso_buffer_range){buffer, 0, GESSO_SET(4 + i % 999)}));
    }
    gesso_finish();
}

static const struct growth {
    const char *name;
    const char *item;
    uint32_t count;
    void (*work)(uint32_t count);
} growths[] = {
    {"growth-sizes", "texture", 1000, texture_sizes},
    {"growth-samplers", "sampler", 3000, samplers},
    {"growth-one-depth", "target", 1000, shared_depth},
    {"growth-one-color", "target", 1000, shared_color},
    {"growth-layouts", "layout", 300, layouts},
    {"growth-views", "view", 200, views},
    {"growth-readbacks", "read", 2000, readbacks},
};

static double nanoseconds_of(const report *to, const struct growth *timed, uint32_t count) {
    gesso_init(&(gesso_desc){.ignore_leaks = true, .adapter = to->adapter.name});
    const uint64_t start = system_process_ns();
    timed->work(count);
    gesso_shutdown();
    return (double)(system_process_ns() - start);
}

/* What the device costs with hardly any objects is taken off, so that it cannot hide a rise. */
static void time_growth(const report *to, const struct growth *timed) {
    const uint32_t counts[] = {timed->count, 10 * timed->count};
    double times[COUNT_OF(counts)][MAX_RUNS];
    for (uint32_t run = 0; run < to->runs; run++) {
        const double fixed = nanoseconds_of(to, timed, FEWEST);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            times[i][run] = (nanoseconds_of(to, timed, counts[i]) - fixed) / (counts[i] - FEWEST);
        }
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        report_timing(to, &(timing_row){timed->name, timed->item, counts[i],
                                        .median = quantile(times[i], to->runs, 0.5)});
    }
}

void growth_run(const report *to) {
    for (const struct growth *timed = growths; timed < growths + COUNT_OF(growths); timed++) {
        nanoseconds_of(to, timed, FEWEST); /* this warms the driver's caches */
        if (to->runs) {
            time_growth(to, timed);
        } else {
            report_timing(to, &(timing_row){.name = timed->name, .item = timed->item});
        }
    }
}
