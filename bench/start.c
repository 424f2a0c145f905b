#include "start.h"

#include "reference.h"
#include "renderer.h"
#include "stopwatch.h"
#include "support.h"
#include "system.h"
#include "timings/pipelines.h"
#include "workloads.h"

#include <gesso/gesso.h>

#include <stdlib.h>
#include <string.h>

#define ADAPTER_VARIABLE "GESSO_BENCH_ADAPTER"
#define PIPELINES_VARIABLE "GESSO_BENCH_PIPELINES"

static double time_child(const char *role) {
    const uint64_t start = stopwatch_ns();
    if (!system_run_child(role)) {
        fail("the new process, as '%s', failed", role);
    }
    return (double)(stopwatch_ns() - start);
}

result start_first_pixel(const char *adapter, uint32_t runs) {
    static const char *const roles[] = {"gesso", "raw"};
    double times[COUNT_OF(roles)][MAX_RUNS];
    result figures = {.items = 1, .api_draws = 1};
    system_set_variable(ADAPTER_VARIABLE, adapter);
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        time_child(roles[i]);
    }
    for (uint32_t run = 0; run < runs; run++) {
        for (size_t i = 0; i < COUNT_OF(roles); i++) {
            const size_t role = (run + i) % COUNT_OF(roles);
            times[role][run] = time_child(roles[role]);
        }
    }
    if (runs > 0) {
        compare_runs(&figures, times[0], times[1], runs);
    }
    return figures;
}

void start_cold_and_warm(const char *adapter, uint32_t pipelines, uint32_t runs,
                         start_times *times) {
    char count[16];
    snprintf(count, sizeof count, "%u", (unsigned)pipelines);
    system_set_variable(PIPELINES_VARIABLE, count);
    system_set_variable(ADAPTER_VARIABLE, adapter);
    for (uint32_t run = 0; run < runs; run++) {
        system_enter_scratch();
        times->cold[run] = time_child("cached");
        times->driver_warm[run] = time_child("uncached");
        times->warm[run] = time_child("cached");
        system_leave_scratch();
    }
}

static void draw_and_check(const renderer *drawn, scene *work, const char *adapter) {
    uint8_t *picture = allocate(scene_picture_bytes(work), 1);
    drawn->load(work, adapter);
    drawn->draw_frame();
    drawn->read(picture);
    reference_require(work, picture, "first-pixel", drawn->name);
    free(picture);
}

/* "cached" and "uncached" keep every cache in the current folder, and shut down so as to write
 * them. */
void start_be_child(const char *role) {
    const char *variable = getenv(ADAPTER_VARIABLE);
    const bool raw = strcmp(role, "raw") == 0;
    char adapter[GESSO_ADAPTER_NAME_BYTES];
    if (!variable) {
        fail("--child is for the benchmark's own use");
    }
    /* Setting another variable may move this one. */
    snprintf(adapter, sizeof adapter, "%s", variable);
    if (raw || strcmp(role, "gesso") == 0) {
        if (!raw) {
            gesso_init(&(gesso_desc){.ignore_leaks = true, .adapter = adapter});
        }
        draw_and_check(raw ? &renderer_on_raw_api : &renderer_on_gesso,
                       workload_named("first-pixel")->build(SCALE_SOFTWARE), adapter);
        _Exit(EXIT_SUCCESS);
    }
    variable = getenv(PIPELINES_VARIABLE);
    const uint32_t pipelines = variable ? (uint32_t)strtoul(variable, NULL, 10) : FEW_PIPELINES;
    system_set_variable("MESA_SHADER_CACHE_DIR", ".");
    system_set_variable("__GL_SHADER_DISK_CACHE_PATH", ".");
    gesso_init(&(gesso_desc){.ignore_leaks = true,
                             .adapter = adapter,
                             .cache_folder = strcmp(role, "cached") == 0 ? "." : NULL});
    draw_with_pipelines(pipelines);
    gesso_shutdown();
    _Exit(EXIT_SUCCESS);
}
