/*
 * gesso-conformance RUNNER... [CRITERION OPTION...]
 *
 * Runs each gesso-conformance-API, through Wine if it ends in .exe, then reports every case to
 * Criterion as RUNNER::group/name. GESSO_CASE_TIMEOUT is the seconds that one case may take.
 */
#include "supervise.h"

#include "harness/exit_status.h"

#include <criterion/criterion.h>
#include <criterion/options.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_PATIENCE = 120 };

/* Criterion runs this in a process of its own, which knows only the test's name and suite. */
static void check_outcome(void) {
    static char *story; /* kept, as skipping does not return */
    outcome verdict =
        read_outcome(criterion_current_test->category, criterion_current_test->name, &story);
    if (verdict == SKIPPED) {
        cr_skip_test("%s", story);
    }
    cr_expect(verdict == PASSED, "\n%s", story);
}

static void run_test(void) {
    criterion_internal_test_setup();
    criterion_internal_test_main(check_outcome);
    criterion_internal_test_teardown();
}

static void add_test(struct criterion_test_set *tests, const char *runner, const char *name) {
    static struct criterion_test_extra_data data = {
        .lang_ = CR_LANG_C, .identifier_ = "conformance", .file_ = __FILE__, .line_ = __LINE__};
    criterion_register_test(tests,
                            &(struct criterion_test){
                                .name = name, .category = runner, .test = run_test, .data = &data});
}

/* Returns the text that the tests' names point into. */
static char *add_tests(struct criterion_test_set *tests, const char *runner, int patience) {
    char *names = list_cases(runner, patience);
    if (!names) {
        errx(EXIT_FAILURE, "%s cannot start", runner);
    }
    for (char *name = strtok(names, "\r\n"); name; name = strtok(NULL, "\r\n")) {
        add_test(tests, runner, name);
    }
    add_test(tests, runner, EXIT_CASE);
    return names;
}

/* As many at once as there are processors. Whatever goes wrong shows in the logs. */
static void run_runners(char **runners, int count, int patience) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    for (int i = 0; i < count; i++) {
        if (i >= processors) {
            wait(NULL);
        }
        fprintf(stderr, "Running %s; see %s.log\n", runners[i], runners[i]);
        pid_t child = fork();
        if (child < 0) {
            err(EXIT_FAILURE, "fork");
        }
        if (child == 0) {
            run_cases(runners[i], patience);
            _exit(EXIT_SUCCESS);
        }
    }
    while (wait(NULL) > 0) {
    }
}

int main(int count, char **arguments) {
    char **runners = arguments + 1;
    int runner_count = 0;
    while (runners[runner_count] && runners[runner_count][0] != '-') {
        runner_count++;
    }
    const char *timeout = getenv("GESSO_CASE_TIMEOUT");
    int patience = timeout ? (int)strtol(timeout, NULL, 10) : DEFAULT_PATIENCE;
    if (runner_count == 0 || patience <= 0) {
        errx(EXIT_USAGE, "usage: [GESSO_CASE_TIMEOUT=SECONDS] gesso-conformance RUNNER... "
                         "[CRITERION OPTION...]");
    }

    /* Criterion skips the first argument that it is given, here the last runner. */
    struct criterion_test_set *tests = criterion_initialize();
    int status = EXIT_SUCCESS;
    if (criterion_handle_args(count - runner_count, arguments + runner_count, true)) {
        char **names = calloc((size_t)runner_count, sizeof *names);
        if (!names) {
            err(EXIT_FAILURE, "calloc");
        }
        for (int i = 0; i < runner_count; i++) {
            names[i] = add_tests(tests, runners[i], patience);
        }
        run_runners(runners, runner_count, patience);
        bool none_failed = criterion_run_all_tests(tests);
        unsigned passed = 0;
        for (int i = 0; i < runner_count; i++) {
            passed += print_tally(runners[i]);
            free(names[i]);
        }
        free(names);
        status = !none_failed ? EXIT_FAILURE : passed == 0 ? EXIT_ALL_SKIPPED : EXIT_SUCCESS;
    }
    criterion_finalize(tests);
    return status;
}
