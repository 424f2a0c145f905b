#include "measure.h"

#include "reference.h"
#include "renderer.h"
#include "support.h"
#include "workloads.h"

#include "os/os.h"

#include <gesso/gesso.h>

#include <math.h>
#include <stdlib.h>

enum { GESSO, RAW, CONTENDERS };

/* Of 255, in any channel of any pixel: drivers round differently as they filter and blend. */
enum { TOLERANCE = 3 };

/* Runs are short, so that neighbouring ones meet the same noise, but fill the queue of frames. */
enum { MIN_FRAMES = FRAMES_IN_FLIGHT + 1, RUN_NS = 100 * 1000 * 1000 };

/* For a frame of 3.8 million small triangles, which takes a software driver some 300 ms. */
enum { SLOWEST_GPU_NS = 50 * 1000 * 1000 };

typedef struct contender {
    const renderer *renderer;
    uint32_t frames; /* in a run */
    double wall[MAX_RUNS];
    double thread[MAX_RUNS];
} contender;

typedef struct contest {
    const char *name;
    const scene *work;
    const uint8_t *expected;
    contender contenders[CONTENDERS];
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

static void check_picture(const contest *match, const renderer *drawn) {
    const size_t bytes = scene_picture_bytes(match->work);
    uint8_t *picture = allocate(bytes, 1);
    drawn->read(picture);
    for (size_t i = 0; i < bytes; i++) {
        if (abs(picture[i] - match->expected[i]) > TOLERANCE) {
            const size_t pixel = i / SCENE_TEXEL_BYTES;
            fail("%s: %s drew the wrong picture: channel %zu of pixel (%zu, %zu) is %d, not %d",
                 match->name, drawn->name, i % SCENE_TEXEL_BYTES, pixel % match->work->size,
                 pixel / match->work->size, picture[i], match->expected[i]);
        }
    }
    free(picture);
}

/* Nanoseconds a frame, from an idle GPU to an idle GPU. */
static double time_frames(const renderer *drawn, uint32_t frames) {
    const uint64_t start = gso_clock_ns();
    for (uint32_t i = 0; i < frames; i++) {
        drawn->draw_frame();
    }
    drawn->finish();
    return (double)(gso_clock_ns() - start) / frames;
}

/* With nothing in flight, no wait for an earlier frame is counted. */
static double time_submission(const renderer *drawn) {
    const uint64_t start = gso_clock_ns();
    drawn->draw_frame();
    const uint64_t submitted = gso_clock_ns();
    drawn->finish();
    return (double)(submitted - start);
}

/* Lets the driver compile its shaders and every pool reach its size, then sets a run's length. */
static void warm_up(contender *who) {
    const renderer *drawn = enter(who);
    time_frames(drawn, MIN_FRAMES);
    who->frames = (uint32_t)fmax(MIN_FRAMES, RUN_NS / time_frames(drawn, 1));
    leave(who);
}

static void run_once(contender *who, uint32_t run, uint32_t draws) {
    const renderer *drawn = enter(who);
    who->wall[run] = time_frames(drawn, who->frames) / draws;
    who->thread[run] = time_submission(drawn) / draws;
    leave(who);
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts `values`. */
static double quantile(double *values, uint32_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    const double position = fraction * (count - 1);
    const double below = values[(size_t)floor(position)];
    const double above = values[(size_t)ceil(position)];
    return below + (above - below) * (position - floor(position));
}

static timing medians(contender *who, uint32_t runs) {
    return (timing){quantile(who->wall, runs, 0.5), quantile(who->thread, runs, 0.5)};
}

static void race(contest *match, uint32_t runs, result *figures) {
    contender *contenders = match->contenders;
    double speedups[MAX_RUNS];
    for (uint32_t i = 0; i < CONTENDERS; i++) {
        warm_up(&contenders[i]);
    }
    for (uint32_t run = 0; run < runs; run++) {
        /* They take turns to go first. */
        for (uint32_t i = 0; i < CONTENDERS; i++) {
            run_once(&contenders[(run + i) % CONTENDERS], run, match->work->draw_count);
        }
        speedups[run] = contenders[RAW].wall[run] / contenders[GESSO].wall[run];
    }
    figures->gesso = medians(&contenders[GESSO], runs);
    figures->raw = medians(&contenders[RAW], runs);
    figures->speedup_low = quantile(speedups, runs, 0.25);
    figures->speedup_high = quantile(speedups, runs, 0.75);
}

/* Wine names a graphics card even when it draws on the CPU, so only speed tells. */
bool measure_is_software(void) {
    if (gesso_get_caps()->adapter.kind == GESSO_ADAPTER_SOFTWARE) {
        return true;
    }
    scene *probe = workload_named("vertex-bound")->build(true);
    renderer_on_gesso.load(probe);
    time_frames(&renderer_on_gesso, 1);
    const bool slow = time_frames(&renderer_on_gesso, 1) > SLOWEST_GPU_NS;
    renderer_on_gesso.unload();
    scene_destroy(probe);
    return slow;
}

result measure(const char *name, const scene *work, uint32_t runs) {
    uint8_t *expected = reference_picture(work);
    contest match = {
        .name = name,
        .work = work,
        .expected = expected,
        .contenders = {[GESSO] = {.renderer = &renderer_on_gesso},
                       [RAW] = {.renderer = &renderer_on_raw_api}},
    };
    for (uint32_t i = 0; i < CONTENDERS; i++) {
        const renderer *drawn = enter(&match.contenders[i]);
        drawn->load(work);
        time_frames(drawn, 1);
        check_picture(&match, drawn);
        leave(&match.contenders[i]);
    }

    result figures = {.draws = work->draw_count, .api_draws = gesso_frame_stats().api_draws};
    if (runs > 0) {
        race(&match, runs, &figures);
    }

    for (uint32_t i = 0; i < CONTENDERS; i++) {
        const renderer *drawn = enter(&match.contenders[i]);
        check_picture(&match, drawn);
        drawn->unload();
        leave(&match.contenders[i]);
    }
    free(expected);
    return figures;
}
