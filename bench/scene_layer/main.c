/* What the scene layer costs: loading beside a bare parse, and a frame beside direct draws. */
#include "measures.h"
#include "support.h"
#include "system.h"

#include "os/os.h"

#include <stdlib.h>
#include <string.h>

static void stop_at_error(const gesso_error *error, void *user) {
    (void)user;
    fail("%s: %s", error->call, error->message);
}

void print_measure(const plan *chosen, const char *name, double value, double most) {
    printf(chosen->tsv ? "%s\t%s\t%.2f\t" : "%-7s %-24s %9.2f  ", gesso_backend(), name, value);
    if (most > 0) {
        printf(chosen->tsv ? "%g" : "(target: at most %g)", most);
    }
    printf("\n");
    fflush(stdout);
}

double milliseconds_since(uint64_t start) {
    return (double)(gso_clock_ns() - start) / 1e6;
}

int main(int count, char **arguments) {
    gesso_set_error_handler(stop_at_error, NULL);
    arguments = gso_arguments(&count, arguments);
    if (count == 3 && strcmp(arguments[1], "--child") == 0) {
        run_loading_child(arguments[2]);
        return EXIT_SUCCESS;
    }
    plan chosen = {.objects = 100000, .runs = 7};
    gesso_desc device = {.ignore_leaks = true};
    bool understood = true;
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--tsv") == 0) {
            chosen.tsv = true;
        } else if (strcmp(arguments[i], "--check") == 0) {
            chosen = (plan){.objects = 300, .runs = 1, .tsv = chosen.tsv};
        } else if (strcmp(arguments[i], "--runs") == 0 && i + 1 < count) {
            chosen.runs = (uint32_t)strtoul(arguments[++i], NULL, 10);
        } else if (strcmp(arguments[i], "--adapter") == 0 && i + 1 < count) {
            device.adapter = arguments[++i];
        } else {
            understood = false;
        }
    }
    if (!understood || chosen.runs < 1 || chosen.runs > MOST_RUNS) {
        fprintf(stderr, "usage: %s [--tsv] [--check] [--runs 1-99] [--adapter NAME]\n",
                arguments[0]);
        return 2;
    }
    if (chosen.tsv) {
        printf("backend\tmeasure\tvalue\ttarget\n");
    }
    gesso_init(&device);
    system_enter_scratch();
    measure_loading(&chosen);
    measure_memory(&chosen);
    measure_frames(&chosen);
    system_leave_scratch();
    gesso_shutdown();
    return EXIT_SUCCESS;
}
