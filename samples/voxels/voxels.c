/*
 * A flight over an endless land. Worker threads destroy the meshes of the chunks that fall behind,
 * and create those that come into view. They call Gesso directly, with no queue of uploads, and
 * each mesh can be drawn as soon as it is created.
 */
#include "os/os.h"
#include "shell/drawing.h"
#include "shell/maths.h"
#include "terrain.h"

#include "voxels.glsl.h"
#include "voxels_sky.glsl.h"

#include <stdatomic.h>
#include <stdlib.h>

/* In chunks. The rows beyond the fog give the workers time. */
enum { REACH = 12, SPARE_ROWS = 3, COLUMNS = 2 * REACH, ROWS = 2 * REACH + 1 + SPARE_ROWS };
enum { WORKERS = 2, BLOCKS_A_SECOND = 24, TIMED_FRAMES = 1 << 14 };

enum { UNUSED, WANTED, TAKEN, READY };

/* A worker owns a chunk from when it takes it until it is ready. Then the device thread does. */
typedef struct chunk {
    atomic_uint state;
    int32_t x, z;
    gesso_mesh mesh;
} chunk;

typedef struct worker {
    gso_thread thread;
    bool started;
    atomic_bool working;
} worker;

static chunk chunks[ROWS * COLUMNS]; /* row z is at z modulo ROWS */
static worker workers[WORKERS];
static gesso_pipeline land, sky;
static float flown;

static struct {
    uint64_t frames, last_ns;
    uint32_t microseconds[TIMED_FRAMES];
    uint64_t most_api_draws, most_memory;
    atomic_uint chunks_made;
} figures;

static void work(void *argument) {
    for (chunk *each = chunks; each < chunks + COUNT_OF(chunks); each++) {
        unsigned wanted = WANTED;
        if (atomic_compare_exchange_strong(&each->state, &wanted, TAKEN)) {
            gesso_mesh_destroy(each->mesh);
            each->mesh = terrain_create_chunk(each->x, each->z);
            each->state = READY;
            figures.chunks_made++;
        }
    }
    ((worker *)argument)->working = false;
}

static void join(worker *self) {
    if (self->started) {
        gso_thread_join(&self->thread);
        self->started = false;
    }
}

static void join_workers(void) {
    for (size_t i = 0; i < WORKERS; i++) {
        join(&workers[i]);
    }
}

static void wake_workers(void) {
    for (worker *each = workers; each < workers + WORKERS; each++) {
        if (!each->working) {
            join(each);
            each->working = true;
            each->thread = (gso_thread){.run = work, .argument = each};
            each->started = gso_thread_start(&each->thread);
        }
        if (!each->started) {
            work(each);
        }
    }
}

/* Returns how many rows, from the hindmost on, are all ready. */
static int32_t request_rows(int32_t hindmost) {
    int32_t ready_rows = ROWS;
    for (int32_t row = ROWS - 1; row >= 0; row--) {
        int32_t z = hindmost + row;
        for (int32_t column = 0; column < COLUMNS; column++) {
            chunk *each = &chunks[(z + ROWS) % ROWS * COLUMNS + column];
            if (each->state == UNUSED || (each->state == READY && each->z != z)) {
                each->x = column - REACH;
                each->z = z;
                each->state = WANTED;
            }
            ready_rows = each->state == READY && each->z == z ? ready_rows : row;
        }
    }
    if (ready_rows < ROWS) {
        wake_workers();
    }
    return ready_rows;
}

static void note_last_frame(void) {
    gesso_stats last = gesso_frame_stats();
    uint64_t memory = last.buffer_memory + last.stream_memory;
    uint64_t now = gso_clock_ns();
    if (figures.last_ns) {
        figures.microseconds[figures.frames++ % TIMED_FRAMES] =
            (uint32_t)((now - figures.last_ns) / 1000);
    }
    figures.last_ns = now;
    figures.most_memory = memory > figures.most_memory ? memory : figures.most_memory;
    figures.most_api_draws =
        last.api_draws > figures.most_api_draws ? last.api_draws : figures.most_api_draws;
}

static void start(sample_context *context) {
    (void)context;
    land = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(voxels_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
    sky = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(voxels_sky_shader), .depth.test = GESSO_LESS_EQUAL});
}

/* A window never waits for a chunk. A file does, so that its picture is always the same. */
static void update(sample_context *context) {
    note_last_frame();
    flown = context->time * BLOCKS_A_SECOND;
    int32_t hindmost = (int32_t)(flown / CHUNK) - REACH;
    while (request_rows(hindmost) < ROWS - SPARE_ROWS && !context->interactive) {
        join_workers();
    }
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    gesso_pass pass = begin_multisampled(view, (gesso_color){0, 0, 0, 1});
    gesso_uniforms_set(pass, VOXELS_CAMERA, GESSO_BYTES(view->camera));
    gesso_pipeline_activate(pass, land);
    for (const chunk *each = chunks; each < chunks + COUNT_OF(chunks); each++) {
        if (each->state != READY) {
            continue;
        }
        const voxels_draw place = {
            .corner = {(float)(each->x * CHUNK), (float)(each->z * CHUNK) - flown},
            .reach = REACH * CHUNK,
            .pattern = (float)(each->z * CHUNK % 1024),
        };
        if (hypotf(place.corner[0] + CHUNK / 2.0F, place.corner[1] + CHUNK / 2.0F) < place.reach) {
            gesso_draw(pass, each->mesh, GESSO_BYTES(place));
        }
    }
    gesso_pipeline_activate(pass, sky);
    draw_screen(pass, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static int compare_times(const void *one, const void *other) {
    uint32_t first = *(const uint32_t *)one;
    uint32_t second = *(const uint32_t *)other;
    return (first > second) - (first < second);
}

static void print_stats(void) {
    size_t count = figures.frames < TIMED_FRAMES ? (size_t)figures.frames : TIMED_FRAMES;
    qsort(figures.microseconds, count, sizeof *figures.microseconds, compare_times);
    print_figure("chunks_made", figures.chunks_made);
    print_figure("most_api_draws", figures.most_api_draws);
    print_figure("most_device_memory", figures.most_memory);
    print_figure("median_frame_microseconds", figures.microseconds[count / 2]);
    print_figure("p99_frame_microseconds", figures.microseconds[count * 99 / 100]);
}

REGISTER_SAMPLE(voxels, .summary = "an endless land, whose meshes worker threads make and destroy",
                .camera = {.target = {0, 20, 0},
                           .distance = 62,
                           .yaw = 0.55F * TURN,
                           .pitch = 0.46F,
                           .field_of_view = 0.9F,
                           .shift = {0, -0.2F}},
                .start = start, .update = update, .draw = draw, .stats = print_stats,
                .stop = join_workers);
