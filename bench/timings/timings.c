#include "timings.h"

#include "growth.h"
#include "pipelines.h"
#include "probe.h"
#include "start.h"
#include "stopwatch.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

/* The default of 9 runs then gives the 100 frames that a 99th percentile needs. */
enum { WARM_UP_FRAMES = 4, FRAMES_A_RUN = 12 };

static const probe *const lists[] = {drawing_probes, bundle_probes, lifetime_probes,
                                     transfer_probes, character_probes};

/* NULL past the last. `*index` is then less by the number of probes. */
static const probe *probe_at(size_t *index) {
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const probe *next = lists[i]; next->name; next++, --*index) {
            if (*index == 0) {
                return next;
            }
        }
    }
    return NULL;
}

static void time_frame(const probe *timed, uint32_t items, double *whole, double *recording) {
    const uint64_t start = stopwatch_ns();
    if (timed->ready) {
        timed->ready();
    }
    const uint64_t ready = stopwatch_thread_ns();
    const gesso_pass pass = timed->frame(items);
    *recording = pass.id ? (double)(stopwatch_thread_ns() - ready) / items : 0;
    if (pass.id) {
        gesso_pass_end(pass);
    }
    gesso_frame_end();
    *whole = (double)(stopwatch_ns() - start) / items;
}

/* With frames in flight, a frame's time holds its wait for an earlier one, and so the GPU's pace.
 */
static void run_probe(const report *to, const probe *timed, uint32_t items) {
    const uint32_t frames = to->runs ? to->runs * FRAMES_A_RUN : 1;
    double *whole = allocate(frames, sizeof *whole);
    double *recording = allocate(frames, sizeof *recording);
    gesso_init(&(gesso_desc){.ignore_leaks = true, .adapter = to->adapter.name});
    timed->prepare();
    for (uint32_t i = 0; to->runs && i < WARM_UP_FRAMES; i++) {
        time_frame(timed, items, whole, recording);
    }
    for (uint32_t i = 0; i < frames; i++) {
        time_frame(timed, items, &whole[i], &recording[i]);
    }
    if (timed->check && !timed->check(items) && !gpu_is_idle()) {
        fail("%s: the last frame has the wrong result", timed->name);
    }
    gesso_shutdown();
    report_timing(to,
                  &(timing_row){timed->name, timed->item, items, quantile(whole, frames, 0.5),
                                quantile(whole, frames, 0.99), quantile(recording, frames, 0.5)});
    free(whole);
    free(recording);
}

static void run_starts_with(const report *to, uint32_t pipelines) {
    const uint32_t runs = to->runs ? to->runs : 1;
    start_times times;
    start_cold_and_warm(to->adapter.name, pipelines, runs, &times);
    const struct {
        const char *name;
        double *times;
    } rows[] = {{"start-cold", times.cold},
                {"start-driver", times.driver_warm},
                {"start-warm", times.warm}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        report_timing(to, &(timing_row){rows[i].name, "pipeline", pipelines,
                                        .median = quantile(rows[i].times, runs, 0.5) / pipelines});
    }
}

static void run_starts(const report *to) {
    run_starts_with(to, FEW_PIPELINES);
    if (to->runs) {
        run_starts_with(to, MANY_PIPELINES);
    }
}

static const struct series {
    const char *name;
    void (*run)(const report *to);
} series[] = {{"start", run_starts}, {"growth", growth_run}};

const char *timing_name(size_t index) {
    const probe *timed = probe_at(&index);
    if (timed) {
        return timed->name;
    }
    return index < COUNT_OF(series) ? series[index].name : NULL;
}

/* A check leaves out the large counts, which only take longer. */
static void run_timing(const report *to, size_t index) {
    const probe *timed = probe_at(&index);
    if (!timed) {
        series[index].run(to);
        return;
    }
    run_probe(to, timed, timed->counts[0]);
    if (to->runs && timed->counts[1]) {
        run_probe(to, timed, timed->counts[1]);
    }
}

/* `growth` makes hundreds of devices, and an idle GPU never gets back the memory of one. */
static bool is_usual(const char *name) {
    return !gpu_is_idle() || strcmp(name, "growth") != 0;
}

void timings_run(const report *to, const char *only) {
    report_timings_header(to);
    for (size_t i = 0; timing_name(i); i++) {
        if (only ? strcmp(only, timing_name(i)) == 0 : is_usual(timing_name(i))) {
            run_timing(to, i);
        }
    }
}
