#include "report.h"

#include "stopwatch.h"
#include "support.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *driver_kind(const report *to) {
    if (gpu_is_idle()) {
        return "idle-gpu";
    }
    return to->software ? "software" : "gpu";
}

static void end_line(void) {
    if (putchar('\n') == EOF || fflush(stdout) != 0) {
        fail("cannot write the results: %s", strerror(errno));
    }
}

/* `columns` is the header of the table, and `fields` that of the tab-separated values. */
static void print_header(const report *to, const char *columns, const char *fields) {
    if (to->no_header) {
        return;
    }
    if (gpu_is_idle()) {
        fputs("gesso-bench: this GPU is idle, so no result is checked\n", stderr);
    }
    if (to->runs == 0) {
        return;
    }
    if (to->tsv) {
        printf("backend\t%s\tdriver\tadapter", fields);
    } else {
        printf("%s on %s (%s), in nanoseconds%s an item\n%s", gesso_backend(), to->adapter.name,
               driver_kind(to), gpu_is_idle() ? " of CPU time" : "", columns);
    }
    end_line();
}

/* False if there are no figures to follow. */
static bool begin_row(const report *to, const char *name) {
    if (to->runs == 0) {
        printf("%s %s: %s", gesso_backend(), name, gpu_is_idle() ? "ran" : "right");
        end_line();
    } else if (to->tsv) {
        printf("%s\t%s", gesso_backend(), name);
    } else {
        printf("%-18s", name);
    }
    return to->runs > 0;
}

static void end_row(const report *to) {
    if (to->tsv) {
        printf("\t%s\t%s", driver_kind(to), to->adapter.name);
    }
    end_line();
}

static void print_cell(const report *to, int width, int decimals, double value) {
    putchar(to->tsv ? '\t' : ' ');
    if (value > 0) {
        printf("%*.*f", to->tsv ? 0 : width, decimals, value);
    } else {
        printf("%*s", to->tsv ? 0 : width, "-");
    }
}

static void print_time(const report *to, double nanoseconds) {
    print_cell(to, 11, nanoseconds < 1000 ? 1 : 0, nanoseconds);
}

void report_workloads_header(const report *to) {
    print_header(
        to,
        "workload                 gesso         raw speed-up   low  high  gesso thr.    raw "
        "thr.       limit        SDL3 api draws",
        "workload\tgesso_ns\traw_ns\tspeedup\tspeedup_low\tspeedup_high\tgesso_thread_ns\t"
        "raw_thread_ns\tlimit_ns\tsdl3_ns\tapi_draws\titems");
}

void report_workload(const report *to, const char *name, const result *row) {
    const int decimals = to->tsv ? 3 : 2;
    if (!begin_row(to, name)) {
        return;
    }
    print_time(to, row->gesso.wall);
    print_time(to, row->raw.wall);
    print_cell(to, 8, decimals, row->raw.wall / row->gesso.wall);
    print_cell(to, 5, decimals, row->speedup_low);
    print_cell(to, 5, decimals, row->speedup_high);
    print_time(to, row->gesso.thread);
    print_time(to, row->raw.thread);
    print_time(to, row->limit.wall);
    print_time(to, row->peer.wall);
    print_cell(to, 9, 0, (double)row->api_draws);
    if (to->tsv) {
        printf("\t%" PRIu32, row->items);
    }
    end_row(to);
}

void report_timings_header(const report *to) {
    print_header(to, "timing                  median  99th perc.   recording   items item",
                 "timing\tmedian_ns\tp99_ns\trecording_ns\titems\titem");
}

void report_timing(const report *to, const timing_row *row) {
    if (!begin_row(to, row->name)) {
        return;
    }
    print_time(to, row->median);
    print_time(to, row->worst_percentile);
    print_time(to, row->recording);
    print_cell(to, 7, 0, row->items);
    printf("%c%s", to->tsv ? '\t' : ' ', row->item);
    end_row(to);
}
