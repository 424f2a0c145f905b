/* Timings of bundles of one-pixel draws, whose mesh changes on every draw. */
#include "probe.h"

enum { MESHES = 64, DRAWS_A_WRITE = 10, WRITE_PITCH = 100, MOST_DRAWS = 60000 };

static stage dots;
static gesso_mesh quads[MESHES];
static gesso_bundle bundle;

static void prepare(void) {
    dots = stage_create(dot_shader);
    bundle = (gesso_bundle){0};
    for (uint32_t i = 0; i < MESHES; i++) {
        quads[i] = create_quad();
    }
}

static void record(uint32_t count) {
    const gesso_pass recording = gesso_bundle_begin(NULL);
    gesso_pipeline_activate(recording, dots.pipeline);
    for (uint32_t i = 0; i < count; i++) {
        const dot_draw data = place_dot(i);
        gesso_draw(recording, quads[i % MESHES], GESSO_BYTES(data));
    }
    gesso_bundle_destroy(bundle);
    bundle = gesso_bundle_end(recording);
}

static gesso_pass replay_frame(uint32_t count) {
    if (!bundle.id) {
        record(count);
    }
    const gesso_pass pass = stage_begin(&dots, GESSO_LOAD_CLEAR);
    gesso_bundle_draw(pass, bundle);
    return pass;
}

static gesso_pass record_frame(uint32_t count) {
    record(count);
    return replay_frame(count);
}

static bool has_dots(uint32_t count) {
    return count_white_pixels(dots.target, 0) == count;
}

/* Each write moves a few draws onto the first pixel. */
static gesso_pass write_frame(uint32_t count) {
    static const dot_draw moved[DRAWS_A_WRITE];
    if (!bundle.id) {
        record(MOST_DRAWS);
    }
    for (uint32_t i = 0; i < count; i++) {
        gesso_bundle_write(bundle, 1 + i * WRITE_PITCH, GESSO_BYTES(moved));
    }
    return replay_frame(MOST_DRAWS);
}

static bool has_moved_dots(uint32_t count) {
    return has_dots(MOST_DRAWS - count * DRAWS_A_WRITE);
}

const probe bundle_probes[] = {
    {"bundle-record", "draw", {200, MOST_DRAWS}, prepare, record_frame, has_dots, NULL},
    {"bundle-replay", "draw", {200, MOST_DRAWS}, prepare, replay_frame, has_dots, NULL},
    {"bundle-write", "write", {1, 500}, prepare, write_frame, has_moved_dots, NULL},
    {0},
};
