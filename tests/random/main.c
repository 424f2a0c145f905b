/* gesso-random-API: random sequences of calls, checked against a model on the CPU. */
#include "harness/exit_status.h"
#include "harness/feature_level.h"
#include "sequence.h"
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gesso-random-API [--seed FIRST] [--count N] [--print] [--minimum-caps]\n"
    "                        [--feature-level LEVEL] [--threads N]\n"
    "Runs a random sequence of calls for each seed, and checks every result against a model.\n"
    "Odd seeds mix in bad calls. It stops at the first failure, which it shrinks and prints.\n"
    "  --seed FIRST          default 0\n"
    "  --count N             how many seeds; default 1\n"
    "  --print               show each call before it is made, to find one that crashes\n"
    "  --threads N           up to 8 more threads work meanwhile, so a run cannot be repeated\n"
    "  --minimum-caps        use only what the API guarantees\n"
    "  --feature-level LEVEL the highest for Direct3D: 10_0, 10_1, 11_0 or 11_1\n";

typedef struct options {
    uint32_t seed, count;
    bool print;
    gesso_desc limits;
} options;

static history past;

static bool parse_number(const char *text, uint32_t *number) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return *text >= '0' && *text <= '9' && *end == '\0' && value <= INT32_MAX;
}

static bool parse_value(const char *name, const char *value, options *asked) {
    if (strcmp(name, "--seed") == 0) {
        return parse_number(value, &asked->seed);
    }
    if (strcmp(name, "--threads") == 0) {
        return parse_number(value, &bystander_count);
    }
    if (strcmp(name, "--count") == 0) {
        return parse_number(value, &asked->count) && asked->count > 0;
    }
    return strcmp(name, "--feature-level") == 0 &&
           parse_feature_level(value, &asked->limits.feature_level);
}

static bool parse_options(char **argument, options *asked) {
    for (; *argument; argument++) {
        if (strcmp(*argument, "--print") == 0) {
            asked->print = true;
        } else if (strcmp(*argument, "--minimum-caps") == 0) {
            asked->limits.minimum_caps = true;
        } else if (argument[1] && parse_value(argument[0], argument[1], asked)) {
            argument++;
        } else {
            return false;
        }
    }
    return true;
}

static void start_history(const options *asked, uint32_t seed) {
    device = repertoire_of(device_number(seed));
    device.desc.minimum_caps = asked->limits.minimum_caps;
    device.desc.feature_level = asked->limits.feature_level;
    past.count = 0;
    printf("%s, %s, seeds", gesso_backend(), device.desc.no_merge ? "no_merge" : "merging");
}

/* The sequence of `seed` starts at step `start`, after those from `first_seed` on. */
static void report_failure(uint32_t first_seed, uint32_t seed, size_t start) {
    printf("\nFAIL seed %u: %s\n", seed, first_failure());
    fflush(stdout);
    if (fails_alone(past.steps + start, past.count - start, false)) {
        past.count -= start;
        memmove(past.steps, past.steps + start, past.count * sizeof(step));
        first_seed = seed;
    } else if (start == 0 || !fails_alone(past.steps, past.count, false)) {
        printf("It passed when run again, with --seed %u --count %u.\n", first_seed,
               seed - first_seed + 1);
        return;
    }
    printf("To run it again: --seed %u --count %u\n", first_seed, seed - first_seed + 1);
    fflush(stdout);
    size_t steps = past.count;
    shrink(&past);
    bool failed = fails_alone(past.steps, past.count, true);
    printf("Shrunk from %zu steps to %zu, which make these %u calls: %s\n", steps, past.count,
           calls_said(), failed ? first_failure() : "they passed this time");
}

static bool run_seeds(const options *asked) {
    uint32_t first_seed = asked->seed;
    for (uint32_t seed = asked->seed; seed < asked->seed + asked->count; seed++) {
        if (seed == asked->seed || device_number(seed) != device_number(seed - 1)) {
            first_seed = seed;
            start_history(asked, seed);
        }
        /* After a crash, the last seed shown is the one to blame. */
        bool last = device_number(seed + 1) != device_number(seed) ||
                    seed + 1 == asked->seed + asked->count;
        printf(" %u%s", seed, last || asked->print ? "\n" : "");
        fflush(stdout);
        size_t start = past.count;
        append_sequence(&past, seed);
        size_t passed = start + run_steps(past.steps + start, past.count - start);
        if (passed < past.count) {
            past.count = passed + 1;
            report_failure(first_seed, seed, start);
            return false;
        }
    }
    printf("%s: %u sequences passed, with %u calls\n", gesso_backend(), asked->count, calls_said());
    return true;
}

int main(int count, char **arguments) {
    options asked = {.count = 1};
    if (count < 1 || !parse_options(arguments + 1, &asked)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    begin_verdict(asked.print);
    bool passed = run_seeds(&asked);
    shut_down();
    if (passed && first_failure()) {
        printf("FAIL at the last shutdown: %s\n", first_failure());
    }
    return passed && !first_failure() ? EXIT_SUCCESS : EXIT_CASES_FAILED;
}
