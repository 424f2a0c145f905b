/*
 * Starts the first executable whose graphics API has a GPU here, or else the first that works at
 * all, with the same arguments.
 *
 * Each is asked in a process of its own, so a driver that crashes or hangs rules out only its API.
 * For your own program, change CANDIDATES, and have it answer --probe as docs/launcher.md says.
 */
#include "programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char LAUNCHER[] = "gesso-launcher";

/* The best first. */
static const char *const CANDIDATES[] = {"gesso-demo-d3d11", "gesso-demo-vulkan", "gesso-demo-gl",
                                         "gesso-demo-gles", "gesso-demo-webgpu"};

enum { CANDIDATE_COUNT = sizeof CANDIDATES / sizeof CANDIDATES[0] };

/* Drivers chatter as they load, and the program has the last word. */
static const char *last_line(char *text) {
    const char *last = "it gave no reason";
    for (const char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        last = line;
    }
    return last;
}

static void explain(const char *name, probe *result) {
    if (result->verdict == PROBE_CRASHED) {
        fprintf(stderr, "%s: crashed while probing (%s)\n", name, result->cause);
    } else if (result->verdict == PROBE_HUNG) {
        fprintf(stderr, "%s: gave no answer in %d seconds\n", name, PROBE_SECONDS);
    } else if (result->verdict == PROBE_ABSENT) {
        fprintf(stderr, "%s: is not beside the launcher\n", name);
    } else {
        const char *reason = last_line(result->remarks);
        bool named = strncmp(reason, name, strlen(name)) == 0;
        fprintf(stderr, "%s%s%s\n", named ? "" : name, named ? "" : ": ", reason);
    }
}

/* A missing API is nothing unusual, but a broken driver is worth knowing of. */
static void warn_of_faults(probe *results, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (results[i].verdict == PROBE_CRASHED || results[i].verdict == PROBE_HUNG) {
            fprintf(stderr, "%s: passing over ", LAUNCHER);
            explain(CANDIDATES[i], &results[i]);
        }
    }
}

/* Returns the first that works, or CANDIDATE_COUNT. A fault is not tried a second time. */
static size_t find_candidate(probe *results, bool hardware_only) {
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        if (hardware_only || results[i].verdict == PROBE_REFUSED) {
            results[i] = (probe){0};
            program_probe(CANDIDATES[i], hardware_only, &results[i]);
        }
        if (results[i].verdict == PROBE_WORKS) {
            warn_of_faults(results, hardware_only ? i : CANDIDATE_COUNT);
            return i;
        }
    }
    return CANDIDATE_COUNT;
}

static int start(const char *name, char **arguments) {
    fflush(stderr);
    const char *reason = program_take_over(name, arguments);
    fprintf(stderr, "%s: cannot start %s: %s\n", LAUNCHER, name, reason);
    return EXIT_FAILURE;
}

int main(int count, char **arguments) {
    (void)count;
    static probe results[CANDIDATE_COUNT];
    size_t chosen = find_candidate(results, true);
    if (chosen < CANDIDATE_COUNT) {
        return start(CANDIDATES[chosen], arguments);
    }
    chosen = find_candidate(results, false);
    if (chosen < CANDIDATE_COUNT) {
        fprintf(stderr, "%s: no GPU has a driver that works, so %s will draw slowly, in software\n",
                LAUNCHER, CANDIDATES[chosen]);
        return start(CANDIDATES[chosen], arguments);
    }
    fprintf(stderr, "%s: no graphics API works here; a newer driver may help\n", LAUNCHER);
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        fputs("  ", stderr);
        explain(CANDIDATES[i], &results[i]);
    }
    return EXIT_FAILURE;
}
