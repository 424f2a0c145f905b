/* gesso-bench-API: times Gesso beside the same work written directly on the API. */
#include "renderer.h"
#include "report.h"
#include "start.h"
#include "stopwatch.h"
#include "support.h"
#include "timings/timings.h"
#include "workloads.h"

#include "os/os.h"

#include <gesso/gesso.h>

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 9, EXIT_USAGE = 2 };

typedef struct options {
    const char *only; /* the name of a workload or a timing, or NULL for all */
    const char *adapter;
    uint32_t runs;
    bool tsv, check, timings, no_header;
} options;

static _Noreturn void show_help(void) {
    printf("Usage: gesso-bench-%s [OPTION]... [WORKLOAD | TIMING]\n\n"
           "Times Gesso beside the raw API, and checks every picture.\n\n"
           "  --tsv           print tab-separated values\n"
           "  --no-header     print only the rows\n"
           "  --runs N        take medians of N interleaved runs (default %d)\n"
           "  --adapter NAME  use the adapter with NAME in its name\n"
           "  --check         only check the pictures\n"
           "  --timings       run the timings, of Gesso alone, in place of the workloads\n\n"
           "Workloads:\n",
           gesso_backend(), DEFAULT_RUNS);
    for (size_t i = 0; i < workload_count; i++) {
        printf("  %s%s\n", workloads[i].name,
               workloads[i].kind == WORKLOAD_EXTRA ? " (only when named)" : "");
    }
    puts("\nTimings:");
    for (size_t i = 0; timing_name(i); i++) {
        printf("  %s\n", timing_name(i));
    }
    exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *argument, const char *reason) {
    fprintf(stderr, "gesso-bench: '%s' %s (see gesso-bench-%s --help)\n", argument, reason,
            gesso_backend());
    exit(EXIT_USAGE);
}

static const char *value_of(char **option) {
    if (!option[1]) {
        refuse(option[0], "needs a value");
    }
    return option[1];
}

static uint32_t parse_runs(const char *text) {
    char *end = NULL;
    const long runs = strtol(text, &end, 10);
    if (*end != '\0' || runs < 1 || runs > MAX_RUNS) {
        refuse(text, "is not a number of runs from 1 to 1000");
    }
    return (uint32_t)runs;
}

static bool is_timing(const char *name) {
    for (size_t i = 0; timing_name(i); i++) {
        if (strcmp(name, timing_name(i)) == 0) {
            return true;
        }
    }
    return false;
}

static void choose_only(options *chosen, const char *name) {
    if (!is_timing(name) && !workload_named(name)) {
        refuse(name, *name == '-' ? "is not an option" : "is not a workload or a timing");
    }
    if (chosen->only) {
        refuse(name, "is a second name; give one, or none for all");
    }
    chosen->only = name;
}

static options parse_options(char **arguments) {
    options chosen = {.runs = DEFAULT_RUNS};
    for (char **next = arguments + 1; *next; next++) {
        if (strcmp(*next, "--help") == 0) {
            show_help();
        } else if (strcmp(*next, "--child") == 0) {
            start_be_child(value_of(next));
        } else if (strcmp(*next, "--tsv") == 0) {
            chosen.tsv = true;
        } else if (strcmp(*next, "--no-header") == 0) {
            chosen.no_header = true;
        } else if (strcmp(*next, "--check") == 0) {
            chosen.check = true;
        } else if (strcmp(*next, "--timings") == 0) {
            chosen.timings = true;
        } else if (strcmp(*next, "--runs") == 0) {
            chosen.runs = parse_runs(value_of(next++));
        } else if (strcmp(*next, "--adapter") == 0) {
            chosen.adapter = value_of(next++);
        } else {
            choose_only(&chosen, *next);
        }
    }
    chosen.timings = chosen.only ? is_timing(chosen.only) : chosen.timings;
    return chosen;
}

static void fail_on_error(const gesso_error *error, void *user) {
    (void)user;
    fail("%s: %s", error->call, error->message);
}

static workload_scale scale_for(const report *to) {
    if (!to->software) {
        return SCALE_GPU;
    }
    return to->runs ? SCALE_SOFTWARE : SCALE_CHECK;
}

/* Each workload gets new devices, so that none inherits pools that another has grown. */
static result run_workload(const report *to, const workload *load) {
    if (load->kind == WORKLOAD_START) {
        return start_first_pixel(to->adapter.name, to->runs);
    }
    scene *work = load->build(scale_for(to));
    gesso_init(&(gesso_desc){
        .ignore_leaks = true, .adapter = to->adapter.name, .frames_in_flight = FRAMES_IN_FLIGHT});
    const result row =
        (load->kind == WORKLOAD_CANVAS ? measure_canvas : measure)(load->name, work, to->runs);
    gesso_shutdown();
    scene_destroy(work);
    return row;
}

static bool is_usual(const workload *load) {
    return load->kind != WORKLOAD_EXTRA && !(load->kind == WORKLOAD_GPU && gpu_is_idle());
}

/* An idle GPU never gets back memory that was mapped, so there each workload needs a process. */
static void run_apart(char **arguments, size_t count, const char *name) {
    const char **extended = allocate(count + 3, sizeof *extended);
    memcpy((void *)extended, (void *)arguments, count * sizeof *extended);
    extended[count] = "--no-header";
    extended[count + 1] = name;
    if (!system_run_self(extended)) {
        fail("%s: its process failed", name);
    }
    free((void *)extended);
}

static void run_workloads(const report *to, const char *only, char **arguments, size_t count) {
    report_workloads_header(to);
    for (const workload *load = workloads; load < workloads + workload_count; load++) {
        if (only ? strcmp(only, load->name) != 0 : !is_usual(load)) {
            continue;
        }
        if (gpu_is_idle() && !only) {
            run_apart(arguments, count, load->name);
        } else {
            const result row = run_workload(to, load);
            report_workload(to, load->name, &row);
        }
    }
}

int main(int count, char **arguments) {
    gesso_set_error_handler(fail_on_error, NULL);
    arguments = gso_arguments(&count, arguments);
    const options chosen = parse_options(arguments);
    gesso_init(&(gesso_desc){.ignore_leaks = true, .adapter = chosen.adapter});
    const report to = {
        .adapter = gesso_get_caps()->adapter,
        .software = measure_is_software(),
        .tsv = chosen.tsv,
        .no_header = chosen.no_header,
        .runs = chosen.check ? 0 : chosen.runs,
    };
    gesso_shutdown();
    if (chosen.timings) {
        timings_run(&to, chosen.only);
    } else {
        run_workloads(&to, chosen.only, arguments, (size_t)count);
    }
    return EXIT_SUCCESS;
}
