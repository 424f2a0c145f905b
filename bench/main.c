/* gesso-bench-API: times Gesso beside the same work written directly on the API. */
#include "measure.h"
#include "renderer.h"
#include "support.h"
#include "workloads.h"

#include "os/os.h"

#include <gesso/gesso.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 9, EXIT_USAGE = 2 };

typedef struct options {
    const workload *only; /* or NULL for all */
    const char *adapter;
    uint32_t runs;
    bool tsv;
    bool check;
} options;

static _Noreturn void show_help(void) {
    printf("Usage: gesso-bench-%s [OPTION]... [WORKLOAD]\n\n"
           "Times Gesso beside the raw API, in nanoseconds a draw, and checks both pictures.\n\n"
           "  --tsv           print tab-separated values\n"
           "  --runs N        take medians of N interleaved runs (default %d)\n"
           "  --adapter NAME  use the adapter whose name holds NAME\n"
           "  --check         only check the pictures\n\n"
           "Workloads:\n",
           gesso_backend(), DEFAULT_RUNS);
    for (size_t i = 0; i < workload_count; i++) {
        printf("  %s\n", workloads[i].name);
    }
    exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *argument, const char *reason) {
    fprintf(stderr, "gesso-bench-%s: '%s' %s (see --help)\n", gesso_backend(), argument, reason);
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

static const workload *parse_workload(const char *name) {
    const workload *named = workload_named(name);
    if (!named) {
        refuse(name, "is not a workload");
    }
    return named;
}

static options parse_options(char **arguments) {
    options chosen = {.runs = DEFAULT_RUNS};
    for (char **next = arguments + 1; *next; next++) {
        if (strcmp(*next, "--help") == 0) {
            show_help();
        } else if (strcmp(*next, "--tsv") == 0) {
            chosen.tsv = true;
        } else if (strcmp(*next, "--check") == 0) {
            chosen.check = true;
        } else if (strcmp(*next, "--runs") == 0) {
            chosen.runs = parse_runs(value_of(next++));
        } else if (strcmp(*next, "--adapter") == 0) {
            chosen.adapter = value_of(next++);
        } else if (**next == '-') {
            refuse(*next, "is not an option");
        } else if (chosen.only) {
            refuse(*next, "is a second workload; name one, or none for all");
        } else {
            chosen.only = parse_workload(*next);
        }
    }
    return chosen;
}

static const char *driver_kind(bool software) {
    return software ? "software" : "gpu";
}

static void print_header(const options *chosen, bool software) {
    if (chosen->tsv) {
        puts("backend\tworkload\tgesso_ns\traw_ns\tspeedup\tspeedup_low\tspeedup_high\t"
             "gesso_thread_ns\traw_thread_ns\tdraws\tapi_draws\tdriver\tadapter");
        return;
    }
    printf("%s on %s (%s): ns a draw, medians of %" PRIu32 " runs\n", gesso_backend(),
           gesso_get_caps()->adapter.name, driver_kind(software), chosen->runs);
    printf("%-14s %11s %11s %9s %13s %13s %11s %10s\n", "workload", "gesso", "raw", "speed-up",
           "quartiles", "gesso thread", "raw thread", "api draws");
}

static void print_row(const options *chosen, const char *name, const result *row, bool software) {
    const double speedup = row->raw.wall / row->gesso.wall;
    if (chosen->tsv) {
        printf("%s\t%s\t%.1f\t%.1f\t%.3f\t%.3f\t%.3f\t%.1f\t%.1f\t%" PRIu32 "\t%" PRIu64
               "\t%s\t%s\n",
               gesso_backend(), name, row->gesso.wall, row->raw.wall, speedup, row->speedup_low,
               row->speedup_high, row->gesso.thread, row->raw.thread, row->draws, row->api_draws,
               driver_kind(software), gesso_get_caps()->adapter.name);
    } else {
        printf("%-14s %11.1f %11.1f %9.2f %7.2f-%-5.2f %13.1f %11.1f %10" PRIu64 "\n", name,
               row->gesso.wall, row->raw.wall, speedup, row->speedup_low, row->speedup_high,
               row->gesso.thread, row->raw.thread, row->api_draws);
    }
}

static void fail_on_error(const gesso_error *error, void *user) {
    (void)user;
    fail("%s: %s", error->call, error->message);
}

static void open_device(const options *chosen) {
    gesso_init(&(gesso_desc){.adapter = chosen->adapter, .frames_in_flight = FRAMES_IN_FLIGHT});
}

/* Each workload gets new devices, so that none inherits pools that another has grown. */
static void run_workload(const options *chosen, const workload *load, bool software) {
    scene *work = load->build(software);
    open_device(chosen);
    const result row = measure(load->name, work, chosen->check ? 0 : chosen->runs);
    if (chosen->check) {
        printf("%s %s: both pictures are right; %" PRIu32 " draws became %" PRIu64 "\n",
               gesso_backend(), load->name, row.draws, row.api_draws);
    } else {
        print_row(chosen, load->name, &row, software);
    }
    gesso_shutdown();
    scene_destroy(work);
    if (fflush(stdout) != 0) {
        fail("cannot write the results: %s", strerror(errno));
    }
}

int main(int count, char **arguments) {
    const options chosen = parse_options(gso_arguments(&count, arguments));
    gesso_set_error_handler(fail_on_error, NULL);
    open_device(&chosen);
    const bool software = measure_is_software();
    if (!chosen.check) {
        print_header(&chosen, software);
    }
    gesso_shutdown();

    for (size_t i = 0; i < workload_count; i++) {
        if (!chosen.only || chosen.only == &workloads[i]) {
            run_workload(&chosen, &workloads[i], software);
        }
    }
    return EXIT_SUCCESS;
}
