#include "measure.h"

#include "reference.h"
#include "renderer.h"
#include "stopwatch.h"
#include "support.h"
#include "workloads.h"

#include "os/os.h"

#include <gesso/gesso.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GESSO, RAW, LIMIT, MAX_CONTENDERS = LIMIT + 1 + PEER_WAYS };

/* Runs are short, so that neighbouring ones meet the same noise, but fill the queue of frames. */
enum { MIN_FRAMES = FRAMES_IN_FLIGHT + 1, RUN_NS = 100 * 1000 * 1000 };

/* A frame this long is a run by itself. Recording it is too small a part for a queue to matter. */
enum { LONG_FRAME_NS = 750 * 1000 * 1000 };

/* For a frame of 3.8 million small triangles, which takes a software driver some 300 ms. */
enum { SLOWEST_GPU_NS = 50 * 1000 * 1000 };

typedef struct contender {
    const renderer *renderer;
    scene *work;
    uint32_t frames; /* in a run, or 0 if a frame is long */
    double wall[MAX_RUNS];
    double thread[MAX_RUNS];
} contender;

typedef struct contest {
    const char *name;
    contender contenders[MAX_CONTENDERS];
    uint32_t count, first_peer; /* it is LIMIT if there is no limit */
} contest;

static const renderer *enter(const contender *who) {
    if (who->renderer->enter) {
        who->renderer->enter();
    }
    return who->renderer;
}

static void leave(const contender *who) {
    if (who->renderer->leave) {
        who->renderer->leave();
    }
}

/* Nanoseconds a frame, from an idle GPU to an idle GPU. */
static double time_frames(const renderer *drawn, uint32_t frames) {
    const uint64_t start = stopwatch_ns();
    for (uint32_t i = 0; i < frames; i++) {
        drawn->draw_frame();
    }
    drawn->finish();
    return (double)(stopwatch_ns() - start) / frames;
}

/* With nothing in flight, no wait for an earlier frame is counted. */
static timing time_lone_frame(const renderer *drawn) {
    const uint64_t start = stopwatch_ns();
    const uint64_t thread_start = stopwatch_thread_ns();
    drawn->draw_frame();
    const uint64_t submitted = stopwatch_thread_ns();
    drawn->finish();
    return (timing){(double)(stopwatch_ns() - start), (double)(submitted - thread_start)};
}

/* Lets the driver compile its shaders and every pool reach its size, then sets a run's length. */
static void warm_up(contender *who) {
    const renderer *drawn = enter(who);
    time_frames(drawn, 1);
    if (time_frames(drawn, 1) < LONG_FRAME_NS) {
        time_frames(drawn, MIN_FRAMES);
        who->frames = (uint32_t)fmax(MIN_FRAMES, RUN_NS / time_frames(drawn, 1));
    }
    leave(who);
}

static void run_once(contender *who, uint32_t run) {
    const renderer *drawn = enter(who);
    const double queued = who->frames ? time_frames(drawn, who->frames) : 0;
    const timing lone = time_lone_frame(drawn);
    who->wall[run] = (who->frames ? queued : lone.wall) / who->work->items;
    who->thread[run] = lone.thread / who->work->items;
    leave(who);
}

void compare_runs(result *figures, double *gesso, double *raw, uint32_t runs) {
    double speedups[MAX_RUNS];
    for (uint32_t run = 0; run < runs; run++) {
        speedups[run] = raw[run] / gesso[run];
    }
    figures->speedup_low = quantile(speedups, runs, 0.25);
    figures->speedup_high = quantile(speedups, runs, 0.75);
    figures->gesso.wall = quantile(gesso, runs, 0.5);
    figures->raw.wall = quantile(raw, runs, 0.5);
}

static timing medians(contender *who, uint32_t runs) {
    return (timing){quantile(who->wall, runs, 0.5), quantile(who->thread, runs, 0.5)};
}

static void race(contest *match, uint32_t runs, result *figures) {
    contender *contenders = match->contenders;
    for (uint32_t i = 0; i < match->count; i++) {
        warm_up(&contenders[i]);
    }
    for (uint32_t run = 0; run < runs; run++) {
        /* They take turns to go first. */
        for (uint32_t i = 0; i < match->count; i++) {
            run_once(&contenders[(run + i) % match->count], run);
        }
    }
    compare_runs(figures, contenders[GESSO].wall, contenders[RAW].wall, runs);
    figures->gesso = medians(&contenders[GESSO], runs);
    figures->raw = medians(&contenders[RAW], runs);
    if (match->first_peer > LIMIT) {
        figures->limit = medians(&contenders[LIMIT], runs);
    }
    for (uint32_t i = match->first_peer; i < match->count; i++) {
        const timing way = medians(&contenders[i], runs);
        if (i == match->first_peer || way.wall < figures->peer.wall) {
            figures->peer = way;
        }
    }
}

/* Wine names a graphics card even when it draws on the CPU, so only speed tells. */
bool measure_is_software(void) {
    if (gesso_get_caps()->adapter.kind == GESSO_ADAPTER_SOFTWARE) {
        return true;
    }
    scene *probe = workload_named("vertex-bound")->build(SCALE_SOFTWARE);
    renderer_on_gesso.load(probe, gesso_get_caps()->adapter.name);
    time_frames(&renderer_on_gesso, 1);
    const bool slow = time_frames(&renderer_on_gesso, 1) > SLOWEST_GPU_NS;
    renderer_on_gesso.unload();
    scene_destroy(probe);
    return slow;
}

/* Where CMake finds SDL3, it builds this module beside gesso-bench-vulkan. */
static const renderer *open_peer(const char *adapter) {
    static void *module;
    if (!module && strcmp(gesso_backend(), "vulkan") == 0) {
        module = gso_library_open("gesso-bench-sdl3.so");
    }
    return module ? ((peer_renderers_function *)gso_library_function(module, "peer_renderers"))(
                        adapter)
                  : NULL;
}

static void join(contest *match, const renderer *drawn, scene *work) {
    contender *who = &match->contenders[match->count++];
    who->renderer = drawn;
    who->work = work;
    enter(who)->load(work, gesso_get_caps()->adapter.name);
    leave(who);
}

/* It draws a scene that it has not drawn before, so no old picture can pass. */
static void check_picture(const contender *who, const char *name) {
    scene *work = who->work;
    uint8_t *picture = allocate(scene_picture_bytes(work), 1);
    const renderer *drawn = enter(who);
    scene_alter(work);
    time_frames(drawn, 1);
    if (!work->delivered) {
        drawn->read(picture);
    }
    leave(who);
    reference_require(work, work->delivered ? work->delivered : picture, name, drawn->name);
    free(picture);
}

static result decide(contest *match, uint32_t runs) {
    result figures = {.items = match->contenders[GESSO].work->items};
    if (runs > 0) {
        race(match, runs, &figures);
    }
    check_picture(&match->contenders[GESSO], match->name);
    figures.api_draws = gesso_frame_stats().api_draws;
    for (uint32_t i = RAW; i < match->count; i++) {
        check_picture(&match->contenders[i], match->name);
    }
    while (match->count > 0) {
        const contender *who = &match->contenders[--match->count];
        enter(who)->unload();
        leave(who);
    }
    return figures;
}

result measure(const char *name, scene *work, uint32_t runs) {
    contest match = {.name = name};
    join(&match, &renderer_on_gesso, work);
    join(&match, &renderer_on_raw_api, work);
    if (work->batchable) {
        join(&match, &renderer_batched_by_hand, work);
    }
    match.first_peer = match.count;
    const renderer *ways = open_peer(gesso_get_caps()->adapter.name);
    for (uint32_t i = 0; ways && i < PEER_WAYS; i++) {
        join(&match, &ways[i], work);
    }
    return decide(&match, runs);
}

result measure_canvas(const char *name, scene *work, uint32_t runs) {
    contest match = {.name = name, .first_peer = LIMIT};
    scene *sprites = scene_of_canvas();
    join(&match, &renderer_on_canvas, sprites);
    join(&match, &renderer_on_gesso, work);
    const result figures = decide(&match, runs);
    scene_destroy(sprites);
    return figures;
}
