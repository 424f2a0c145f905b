/*
 * gesso-conformance-API: runs cases in order of name. Each prints "run NAME", then its failures,
 * then "pass NAME", "skip NAME (REASON)" or "FAIL NAME", so that a reader knows which case a crash
 * belongs to.
 */
#include "harness/exit_status.h"
#include "harness/feature_level.h"
#include "harness/report.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

enum { NS_PER_MS = 1000000 };

static const char usage[] =
    "usage: gesso-conformance-API [OPTION]... [PATTERN]...\n"
    "Runs the cases that match a pattern, or all of them. A pattern is a group, or a whole name\n"
    "such as meshes/strips_restart, in which * stands for any text.\n"
    "  --list                print the names and run nothing\n"
    "  --after NAME          leave out NAME and every case before it\n"
    "  --minimum-caps        use only what the API guarantees\n"
    "  --feature-level 10_0  use no more than this Direct3D feature level\n";

typedef struct options {
    bool list;
    const char *after;
    char **patterns; /* ends with NULL */
} options;

static test_case *cases;
static size_t case_count;

void register_case(const test_case *entry) {
    test_case *grown = realloc(cases, (case_count + 1) * sizeof *cases);
    if (!grown) {
        abort();
    }
    cases = grown;
    cases[case_count++] = *entry;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const test_case *)a)->name, ((const test_case *)b)->name);
}

static bool matches(const char *pattern, const char *name) {
    if (*pattern == '*') {
        return matches(pattern + 1, name) || (*name && matches(pattern, name + 1));
    }
    if (*pattern == '\0') {
        return *name == '\0' || *name == '/';
    }
    return *pattern == *name && matches(pattern + 1, name + 1);
}

static bool is_wanted(const options *asked, const char *name) {
    bool wanted = asked->patterns[0] == NULL;
    for (char **pattern = asked->patterns; *pattern; pattern++) {
        wanted = wanted || matches(*pattern, name);
    }
    return wanted && strcmp(name, asked->after) > 0;
}

static bool parse_options(char **argument, options *asked) {
    for (; *argument && **argument == '-'; argument++) {
        if (strcmp(*argument, "--list") == 0) {
            asked->list = true;
        } else if (strcmp(*argument, "--after") == 0 && argument[1]) {
            asked->after = *++argument;
        } else if (strcmp(*argument, "--minimum-caps") == 0) {
            device_limits.minimum_caps = true;
        } else if (strcmp(*argument, "--feature-level") == 0 && argument[1] &&
                   parse_feature_level(argument[1], &device_limits.feature_level)) {
            argument++;
        } else {
            return false;
        }
    }
    asked->patterns = argument;
    return true;
}

static bool names_are_unique(void) {
    for (size_t i = 1; i < case_count; i++) {
        if (by_name(&cases[i - 1], &cases[i]) == 0) {
            fprintf(stderr, "two cases are named %s\n", cases[i].name);
            return false;
        }
    }
    return true;
}

static case_verdict run_and_report(const test_case *entry) {
    printf("run %s\n", entry->name);
    fflush(stdout);
    uint64_t start = gso_clock_ns();
    case_result result = run_case(entry);
    unsigned ms = (unsigned)((gso_clock_ns() - start) / NS_PER_MS);
    if (result.ignored > 0) {
        printf("    ignored %u wrong values, since the GPU is idle\n", result.ignored);
    }
    if (result.verdict == CASE_SKIPPED) {
        printf("skip %s (%s)\n", entry->name, result.reason);
    } else {
        printf("%s %s (%u checks, %u ms)\n", result.verdict == CASE_PASSED ? "pass" : "FAIL",
               entry->name, result.checks, ms);
    }
    fflush(stdout);
    return result.verdict;
}

static int summarise(const unsigned tally[CASE_VERDICT_COUNT]) {
    printf("%s: %u passed, %u skipped, %u failed\n", gesso_backend(), tally[CASE_PASSED],
           tally[CASE_SKIPPED], tally[CASE_FAILED]);
    if (tally[CASE_FAILED] > 0) {
        return EXIT_CASES_FAILED;
    }
    return tally[CASE_SKIPPED] > 0 && tally[CASE_PASSED] == 0 ? EXIT_ALL_SKIPPED : EXIT_SUCCESS;
}

static int run_wanted(const options *asked) {
    unsigned wanted = 0;
    unsigned tally[CASE_VERDICT_COUNT] = {0};
    for (size_t i = 0; i < case_count; i++) {
        if (!is_wanted(asked, cases[i].name)) {
            continue;
        }
        wanted++;
        if (asked->list) {
            puts(cases[i].name);
        } else {
            tally[run_and_report(&cases[i])]++;
        }
    }
    if (wanted == 0 && asked->after[0] == '\0') {
        fputs("no case matches\n", stderr);
        return EXIT_USAGE;
    }
    return asked->list ? EXIT_SUCCESS : summarise(tally);
}

int main(int count, char **arguments) {
    options asked = {.after = ""};
    if (count < 1 || !parse_options(arguments + 1, &asked)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    qsort(cases, case_count, sizeof *cases, by_name);
    return names_are_unique() ? run_wanted(&asked) : EXIT_FAILURE;
}
