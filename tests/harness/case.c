/* The life of one case: its device, its memory and its early end. */
#include "harness/expect.h"
#include "harness/report.h"
#include "os/os.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scratch_block {
    struct scratch_block *next;
    max_align_t bytes[];
} scratch_block;

gesso_desc device_limits;
void (*device_watcher)(const gesso_desc *desc);

static scratch_block *scratch_blocks;
static jmp_buf case_end;
static case_result result;

void *scratch(size_t size) {
    scratch_block *block = calloc(1, sizeof *block + size);
    REQUIRE(block != NULL);
    block->next = scratch_blocks;
    scratch_blocks = block;
    return block->bytes;
}

static void free_scratch(void) {
    while (scratch_blocks) {
        scratch_block *block = scratch_blocks;
        scratch_blocks = block->next;
        free(block);
    }
}

void abandon_case(source_line line, const char *condition) {
    fail_anywhere(line, "the case cannot go on without %s", condition);
    longjmp(case_end, 1);
}

void skip_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.reason, sizeof result.reason, format, arguments);
    va_end(arguments);
    result.verdict = CASE_SKIPPED;
    longjmp(case_end, 1);
}

void start_device(gesso_desc desc) {
    gesso_shutdown();
    forget_fixtures();
    desc.debug = true;
    desc.ignore_leaks = true;
    desc.minimum_caps = desc.minimum_caps || device_limits.minimum_caps;
    if (desc.feature_level == GESSO_FEATURE_LEVEL_BEST) {
        desc.feature_level = device_limits.feature_level;
    }
    REQUIRE(gesso_init(&desc));
    if (device_watcher) {
        device_watcher(&desc);
    }
}

void skip_without_threads(void) {
    if (!HAS_THREADS) {
        SKIP("this system has no threads");
    }
}

void start_thread(gso_thread *thread) {
    skip_without_threads();
    REQUIRE(gso_thread_start(thread));
}

void run_on_thread(void (*run)(void *argument), void *argument) {
    gso_thread thread = {.run = run, .argument = argument};
    start_thread(&thread);
    gso_thread_join(&thread);
}

void run_on_thread_if_any(void (*run)(void *argument), void *argument) {
    if (HAS_THREADS) {
        run_on_thread(run, argument);
    } else {
        run(argument);
    }
}

case_result run_case(const test_case *entry) {
    result = (case_result){.verdict = CASE_PASSED};
    watch_errors();
    gesso_clear_error();
    if (setjmp(case_end) == 0) {
        if (!entry->no_device) {
            start_device(entry->device);
        }
        entry->run();
    }
    watch_errors();
    gesso_shutdown();
    forget_fixtures();
    free_scratch();
    result.checks = exchange_checks(0);
    result.ignored = take_ignored_values();
    if (take_failures() > 0) {
        result.verdict = CASE_FAILED;
    } else if (result.verdict == CASE_PASSED && result.checks == 0) {
        puts("    it checked nothing: give it an EXPECT, or SKIP it and say why");
        result.verdict = CASE_FAILED;
    }
    return result;
}
