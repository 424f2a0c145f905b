/* gesso-differential: random shaders, run on the backends and checked against the CPU. */
#include "generate/census.h"
#include "generate/generate.h"
#include "harness/exit_status.h"
#include "model/print.h"
#include "trial/compile.h"
#include "trial/shrink.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: gesso-differential [OPTION]... RUNNER...\n"
    "Writes a random shader for each seed, runs it on each gesso-differential-API that is named,\n"
    "and checks the results against the CPU. It stops at the first failure, and shrinks that.\n"
    "  --seed FIRST     default 0\n"
    "  --count N        how many seeds; default 1\n"
    "  --keep-going     go on after a failure\n"
    "  --no-shrink      only name each failure\n"
    "  --print          show each shader, with the inputs of its first run\n"
    "  --census         run nothing, but count each operation, and fail if one never comes\n"
    "  --plain          rely on nothing that GLSL leaves open and Gesso defines\n"
    "  --debug          turn on the API's own validation\n"
    "  --dxbc COMPILER  as for gesso-shaderc; without it, Direct3D is given HLSL\n"
    "  --wgsl TINT      as for gesso-shaderc; without it, tint is looked for in PATH\n"
    "  --shaderc PATH   a gesso-shaderc to test, in place of the compiler that is linked in\n";

enum { MAX_RUNNERS = 8, MAX_MESSAGES = 64, SEEDS_IN_LINE = 16 };

static struct options {
    uint32_t seed, count;
    bool keep_going, no_shrink, print, census, plain, debug;
    compiler_choice compiler;
} asked = {.count = 1};

static runner runners[MAX_RUNNERS];
static size_t runner_count;

static bool parse_number(const char *text, uint32_t *number) {
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *number = (uint32_t)value;
    return *text >= '0' && *text <= '9' && *end == '\0' && value <= INT32_MAX;
}

static bool parse_flag(const char *name) {
    static const struct {
        const char *name;
        bool *flag;
    } flags[] = {{"--keep-going", &asked.keep_going}, {"--no-shrink", &asked.no_shrink},
                 {"--print", &asked.print},           {"--census", &asked.census},
                 {"--plain", &asked.plain},           {"--debug", &asked.debug}};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (strcmp(name, flags[i].name) == 0) {
            *flags[i].flag = true;
            return true;
        }
    }
    return false;
}

static bool parse_value(const char *name, const char *value) {
    if (strcmp(name, "--seed") == 0) {
        return parse_number(value, &asked.seed);
    }
    if (strcmp(name, "--count") == 0) {
        return parse_number(value, &asked.count) && asked.count > 0;
    }
    if (strcmp(name, "--dxbc") == 0) {
        asked.compiler.dxbc_compiler = value;
    } else if (strcmp(name, "--wgsl") == 0) {
        asked.compiler.tint = value;
    } else if (strcmp(name, "--shaderc") == 0) {
        asked.compiler.command = value;
    } else {
        return false;
    }
    return true;
}

static bool parse_options(char **argument) {
    for (; *argument; argument++) {
        if (**argument != '-' && runner_count < MAX_RUNNERS) {
            runners[runner_count++].path = *argument;
        } else if (argument[1] && parse_value(argument[0], argument[1])) {
            argument++;
        } else if (!parse_flag(*argument)) {
            return false;
        }
    }
    return runner_count > 0 || asked.print || asked.census;
}

static program *program_of(uint32_t seed, uint32_t features) {
    return generate_program(seed, asked.plain ? PLAIN_GLSL : GESSO_RUN_TIME, features);
}

static void show_program(const program *subject) {
    if (asked.print) {
        putchar('\n');
        print_inputs(stdout, subject, 0);
        print_program(stdout, subject);
    }
    fflush(stdout);
}

/* A message that has come before needs no second shader. Wrong values are never the same. */
static bool is_new(const verdict *failure) {
    static verdict known[MAX_MESSAGES];
    static size_t count;
    for (size_t i = 0; i < count; i++) {
        if (are_alike(&known[i], failure)) {
            return false;
        }
    }
    if (count < MAX_MESSAGES && (failure->outcome == REFUSED || failure->outcome == REPORTED)) {
        known[count++] = *failure;
    }
    return true;
}

static void report_failure(uint32_t seed, runner *failing, verdict *failure) {
    printf("\nFAIL seed %u, %s: %s\n", seed, failing->name, failure->detail);
    fflush(stdout);
    if (!asked.no_shrink && is_new(failure)) {
        program *subject = program_of(seed, failing->features);
        shrink(subject, failing, failure);
        printf("// Seed %u, shrunk. %s: %s\n", seed, failing->name, failure->detail);
        print_inputs(stdout, subject, failure->run);
        print_program(stdout, subject);
    }
}

/* Tries the seed on the runners that have just these of its features, and counts their failures. */
static bool try_with(uint32_t seed, uint32_t features, uint32_t *failures) {
    runner *alike[MAX_RUNNERS];
    size_t count = 0;
    for (size_t i = 0; i < runner_count; i++) {
        if ((runners[i].features & features_of_seed(seed)) == features) {
            alike[count++] = &runners[i];
        }
    }
    if (count == 0) {
        return true;
    }
    const program *subject = program_of(seed, features);
    show_program(subject);
    verdict results[MAX_RUNNERS];
    hold_trial(subject, alike, count, results);
    bool passed = true;
    for (size_t i = 0; i < count; i++) {
        if (results[i].outcome != PASSED) {
            report_failure(seed, alike[i], &results[i]);
            failures[alike[i] - runners]++;
            passed = false;
        }
    }
    return passed;
}

static bool try_seeds(void) {
    uint32_t failures[MAX_RUNNERS] = {0};
    uint32_t tried = 0;
    bool passed = true;
    for (; tried < asked.count && (passed || asked.keep_going); tried++) {
        printf("%s%u", tried % SEEDS_IN_LINE ? " " : "\nseeds ", asked.seed + tried);
        if (runner_count == 0) {
            show_program(program_of(asked.seed + tried, ALL_FEATURES));
        }
        for (uint32_t features = 0; features <= ALL_FEATURES; features++) {
            passed &= try_with(asked.seed + tried, features, failures);
        }
    }
    putchar('\n');
    for (size_t i = 0; i < runner_count; i++) {
        printf("%s: %u of %u programs passed\n", runners[i].name, tried - failures[i], tried);
    }
    return passed;
}

static bool take_census(void) {
    for (uint32_t i = 0; i < asked.count; i++) {
        count_operations(program_of(asked.seed + i, ALL_FEATURES));
    }
    return report_census();
}

static bool start_runners(void) {
    for (size_t i = 0; i < runner_count; i++) {
        runners[i].debug = asked.debug;
        if (!start_runner(&runners[i])) {
            printf("FAIL %s did not start\n", runners[i].path);
            return false;
        }
    }
    return true;
}

int main(int count, char **arguments) {
    if (count < 1 || !parse_options(arguments + 1)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    choose_compiler(asked.compiler);
    bool passed = asked.census ? take_census() : start_runners() && try_seeds();
    if (!stop_compiler()) {
        puts("FAIL the compiler did not end well");
        passed = false;
    }
    for (size_t i = 0; i < runner_count; i++) {
        if (!stop_runner(&runners[i])) {
            printf("FAIL %s did not end well\n", runners[i].path);
            passed = false;
        }
    }
    return passed ? EXIT_SUCCESS : EXIT_CASES_FAILED;
}
