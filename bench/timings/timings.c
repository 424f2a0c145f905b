#include "timings.h"

#include "growth.h"
#include "probe.h"
#include "start.h"
#include "stopwatch.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

/* The default of 9 runs then gives the 100 frames that a 99th percentile needs. */
enum { WARM_UP_FRAMES = 4, FRAMES_A_RUN = 12 };

static const probe *const probes[] = {
    &data_16_probe,        &data_256_probe,    &mixed_textures_probe, &small_passes_probe,
    &one_thread_probe,     &two_threads_probe, &meshes_probe,         &buffer_writes_probe,
    &texture_writes_probe, &mips_probe,        &conversion_probe,     &characters_probe,
};

static void time_frame(const probe *timed, double *whole, double *recording) {
    const uint64_t start = stopwatch_ns();
    if (timed->ready) {
        timed->ready();
    }
    const uint64_t ready = stopwatch_thread_ns();
    const gesso_pass pass = timed->frame(timed->items);
    *recording = pass.id ? (double)(stopwatch_thread_ns() - ready) / timed->items : 0;
    if (pass.id) {
        gesso_pass_end(pass);
    }
    gesso_frame_end();
    *whole = (double)(stopwatch_ns() - start) / timed->items;
}

/* With frames in flight, a frame's time holds its wait for an earlier one, and so the GPU's pace.
 */
static void run_probe(const report *to, const probe *timed) {
    const uint32_t frames = to->runs ? to->runs * FRAMES_A_RUN : 1;
    double *whole = allocate(frames, sizeof *whole);
    double *recording = allocate(frames, sizeof *recording);
    gesso_init(&(gesso_desc){.ignore_leaks = true, .adapter = to->adapter.name});
    timed->prepare();
    for (uint32_t i = 0; to->runs && i < WARM_UP_FRAMES; i++) {
        time_frame(timed, whole, recording);
    }
    for (uint32_t i = 0; i < frames; i++) {
        time_frame(timed, &whole[i], &recording[i]);
    }
    if (!timed->check(timed->items) && !gpu_is_idle()) {
        fail("%s: the last frame has the wrong result", timed->name);
    }
    gesso_shutdown();
    report_timing(to,
                  &(timing_row){timed->name, timed->item, quantile(whole, frames, 0.5),
                                quantile(whole, frames, 0.99), quantile(recording, frames, 0.5)});
    free(whole);
    free(recording);
}

static void run_starts(const report *to) {
    const uint32_t runs = to->runs ? to->runs : 1;
    start_times times;
    start_cold_and_warm(to->adapter.name, runs, &times);
    report_timing(
        to, &(timing_row){"start-cold", "process", .median = quantile(times.cold, runs, 0.5)});
    report_timing(to, &(timing_row){"start-driver", "process",
                                    .median = quantile(times.driver_warm, runs, 0.5)});
    report_timing(
        to, &(timing_row){"start-warm", "process", .median = quantile(times.warm, runs, 0.5)});
}

static const struct series {
    const char *name;
    void (*run)(const report *to);
} series[] = {{"start", run_starts}, {"growth", growth_run}};

const char *timing_name(size_t index) {
    if (index < COUNT_OF(probes)) {
        return probes[index]->name;
    }
    index -= COUNT_OF(probes);
    return index < COUNT_OF(series) ? series[index].name : NULL;
}

void timings_run(const report *to, const char *only) {
    report_timings_header(to);
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        if (!only || strcmp(only, probes[i]->name) == 0) {
            run_probe(to, probes[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(series); i++) {
        if (!only || strcmp(only, series[i].name) == 0) {
            series[i].run(to);
        }
    }
}
