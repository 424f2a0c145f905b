/* Timings of one-pixel draws in other shapes than the workloads have. */
#include "probe.h"

#include "support.h"
#include "textured_dot.glsl.h"
#include "wide_dot.glsl.h"

#include "os/os.h"

#include <stdatomic.h>

enum { FEW_DOTS = 200, DOTS = 20000, THREADED_DOTS = 60000, DOTS_A_PASS = 10, TEXTURES = 64 };

static stage dots;
static gesso_mesh quad;
static gesso_texture textures[TEXTURES];

static void prepare_with(gesso_bytes shader) {
    dots = stage_create(shader);
    quad = create_quad();
}

static void prepare_dots(void) {
    prepare_with(dot_shader);
}

static void draw_dots(gesso_pass pass, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        const dot_draw data = place_dot(i);
        gesso_draw(pass, quad, GESSO_BYTES(data));
    }
}

static gesso_pass dots_frame(uint32_t count) {
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    draw_dots(pass, 0, count);
    return pass;
}

static bool has_dots(uint32_t count) {
    return count_white_pixels(dots.target, 0) == count;
}

static void prepare_wide_dots(void) {
    prepare_with(wide_dot_shader);
}

static gesso_pass wide_dots_frame(uint32_t count) {
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    wide_dot_draw data = {0};
    for (uint32_t i = 0; i < count; i++) {
        const dot_draw place = place_dot(i);
        data.parts[0][0] = place.pixel[0];
        data.parts[15][3] = place.pixel[1];
        gesso_draw(pass, quad, GESSO_BYTES(data));
    }
    return pass;
}

static void prepare_textures(void) {
    static const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB,
                                           GESSO_FORMAT_R8, GESSO_FORMAT_RG8};
    prepare_with(textured_dot_shader);
    for (uint32_t i = 0; i < TEXTURES; i++) {
        textures[i] = create_white_texture(formats[i % COUNT_OF(formats)], 8U << i % 5, 1);
    }
}

static gesso_pass textures_frame(uint32_t count) {
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    for (uint32_t i = 0; i < count; i++) {
        gesso_texture_activate(pass, TEXTURED_DOT_ALBEDO, textures[i % TEXTURES],
                               GESSO_DEFAULT_SAMPLER);
        draw_dots(pass, i, 1);
    }
    return pass;
}

static gesso_pass passes_frame(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const gesso_pass pass = stage_begin(&dots, i == 0 ? GESSO_LOAD_CLEAR : GESSO_LOAD_KEEP);
        draw_dots(pass, i * DOTS_A_PASS, DOTS_A_PASS);
        gesso_pass_end(pass);
    }
    return (gesso_pass){0};
}

static bool has_passes(uint32_t count) {
    return has_dots(count * DOTS_A_PASS);
}

/* A software driver would otherwise be rasterising the last frame on the same processors. */
static void wait_for_idle(void) {
    gesso_finish();
}

enum { STARTING, WAITING, RECORDING, DONE };

/* Starting a thread takes as long as recording thousands of draws, so this one waits for its part.
 */
static struct {
    gso_thread thread;
    gesso_pass part;
    atomic_uint step;
} worker;

static void wait_for_worker(unsigned step) {
    while (worker.step != step) {
        gso_thread_sleep(GSO_NAP_NS);
    }
}

static void draw_first_half(void *unused) {
    (void)unused;
    worker.step = WAITING;
    wait_for_worker(RECORDING);
    draw_dots(worker.part, 0, THREADED_DOTS / 2);
    gesso_pass_end(worker.part);
    worker.step = DONE;
}

static void join_worker(void) {
    if (worker.step == DONE) {
        gso_thread_join(&worker.thread);
    }
    worker.step = STARTING;
}

static void start_worker(void) {
    wait_for_idle();
    join_worker();
    worker.thread = (gso_thread){.run = draw_first_half};
    if (!gso_thread_start(&worker.thread)) {
        fail("cannot start a thread");
    }
    wait_for_worker(WAITING);
}

static gesso_pass threads_frame(uint32_t count) {
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    worker.part = gesso_pass_fork(pass);
    worker.step = RECORDING;
    draw_dots(pass, count / 2, count / 2);
    wait_for_worker(DONE);
    return pass;
}

static bool has_both_halves(uint32_t count) {
    join_worker();
    return has_dots(count);
}

/* The same draws as dots_frame, through the long form. */
static gesso_pass long_form_frame(uint32_t count) {
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    for (uint32_t i = 0; i < count; i++) {
        const dot_draw data = place_dot(i);
        gesso_draw_with(pass, &(gesso_draw_desc){.geometry.mesh = quad,
                                                 .count = GESSO_SET(6),
                                                 .data = GESSO_BYTES(data)});
    }
    return pass;
}

static void prepare_layout(void) {
    dots = stage_create(dot_shader);
    quad = gesso_mesh_create(&(gesso_mesh_desc){.layout = dot_layout});
}

/* As a vector graphics library draws: each shape has its own vertices, and nothing else changes. */
static gesso_pass transients_frame(uint32_t count) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1};
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    for (uint32_t i = 0; i < count; i++) {
        const dot_draw data = place_dot(i);
        const gesso_geometry shape = {.mesh = quad,
                                      .streams[0] = gesso_transient(GESSO_BYTES(corners))};
        gesso_draw_with(pass, &(gesso_draw_desc){.geometry = shape, .data = GESSO_BYTES(data)});
    }
    return pass;
}

const probe drawing_probes[] = {
    {"data-16", "draw", {FEW_DOTS, DOTS}, prepare_dots, dots_frame, has_dots, NULL},
    {"data-256", "draw", {DOTS}, prepare_wide_dots, wide_dots_frame, has_dots, NULL},
    {"mixed-textures", "draw", {DOTS}, prepare_textures, textures_frame, has_dots, NULL},
    {"small-passes", "pass", {1000}, prepare_dots, passes_frame, has_passes, NULL},
    {"one-thread", "draw", {THREADED_DOTS}, prepare_dots, dots_frame, has_dots, wait_for_idle},
    {"two-threads",
     "draw",
     {THREADED_DOTS},
     prepare_dots,
     threads_frame,
     has_both_halves,
     start_worker},
    {"long-form", "draw", {FEW_DOTS, DOTS}, prepare_dots, long_form_frame, has_dots, NULL},
    {"transients", "draw", {FEW_DOTS, DOTS}, prepare_layout, transients_frame, has_dots, NULL},
    {0},
};
