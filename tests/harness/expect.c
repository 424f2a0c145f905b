#include "harness/expect.h"

#include "harness/idle_gpu.h"
#include "harness/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_BYTES = 2048, MOST_FAILURES_SHOWN = 12 };

typedef struct error_trap {
    bool armed;
    bool sprung;
    gesso_error_code code;
    char text[TEXT_BYTES];
} error_trap;

static atomic_uint failures;
static atomic_uint checks;
static atomic_uint ignored;
static atomic_bool values_are_void;
static _Thread_local char current_note[TEXT_BYTES];
static _Thread_local error_trap trap;
static _Thread_local bool hushed;
static _Thread_local unsigned hushed_failures;

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_note, sizeof current_note, format, arguments);
    va_end(arguments);
}

/* One printf, so that the lines of two threads do not mix. */
static void count_failure(const char *place, const char *text) {
    if (hushed) {
        hushed_failures++;
    } else if (atomic_fetch_add(&failures, 1) < MOST_FAILURES_SHOWN) {
        printf("    %s: %s%s%s\n", place, current_note, current_note[0] ? ": " : "", text);
        fflush(stdout);
    }
}

/* Relaxed, since an ordering between the threads that check would hide their races. */
void count_check(void) {
    atomic_fetch_add_explicit(&checks, 1, memory_order_relaxed);
}

unsigned exchange_checks(unsigned count) {
    return atomic_exchange(&checks, count);
}

void hush_failures(void) {
    hushed = true;
    hushed_failures = 0;
}

unsigned take_hushed_failures(void) {
    hushed = false;
    return hushed_failures;
}

unsigned take_failures(void) {
    current_note[0] = '\0';
    trap.armed = false;
    return atomic_exchange(&failures, 0);
}

void note_gpu_values(void) {
    if (gpu_is_idle()) {
        values_are_void = true;
    }
}

unsigned take_ignored_values(void) {
    values_are_void = false;
    return atomic_exchange(&ignored, 0);
}

static void count_failure_at(source_line line, const char *format, va_list arguments) {
    char text[TEXT_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    char place[TEXT_BYTES];
    snprintf(place, sizeof place, "%s:%d", line.file, line.number);
    count_failure(place, text);
}

bool fail_anywhere(source_line line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    count_failure_at(line, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(source_line line, const char *format, ...) {
    if (values_are_void && !hushed) {
        ignored++;
        return true; /* so that the case goes on to its other calls */
    }
    va_list arguments;
    va_start(arguments, format);
    count_failure_at(line, format, arguments);
    va_end(arguments);
    return false;
}

bool expect_true(source_line line, const char *text, bool holds) {
    count_check();
    return holds || fail_at(line, "expected %s", text);
}

bool expect_equal(source_line line, const char *text, int64_t actual, int64_t expected) {
    count_check();
    return actual == expected ||
           fail_at(line, "%s is %" PRId64 ", expected %" PRId64, text, actual, expected);
}

bool expect_near(source_line line, const char *text, double actual, double expected,
                 double tolerance) {
    count_check();
    return fabs(actual - expected) <= tolerance ||
           fail_at(line, "%s is %.9g, expected %.9g within %g", text, actual, expected, tolerance);
}

bool expect_bytes(source_line line, const char *text, const void *actual, const void *expected,
                  size_t size) {
    count_check();
    const uint8_t *found = actual;
    const uint8_t *wanted = expected;
    for (size_t i = 0; i < size; i++) {
        if (found[i] != wanted[i]) {
            return fail_at(line, "byte %zu of %zu in %s is 0x%02X, expected 0x%02X", i, size, text,
                           found[i], wanted[i]);
        }
    }
    return true;
}

bool expect_text(source_line line, const char *text, const char *actual, const char *expected) {
    count_check();
    if (!actual) {
        return fail_at(line, "%s is NULL, expected \"%s\"", text, expected);
    }
    return strcmp(actual, expected) == 0 ||
           fail_at(line, "%s is \"%s\", expected \"%s\"", text, actual, expected);
}

static void on_error(const gesso_error *error, void *user) {
    (void)user;
    char text[TEXT_BYTES];
    snprintf(text, sizeof text, "%s: %s", error->call, error->message);
    if (trap.armed && !trap.sprung) {
        trap.sprung = true;
        trap.code = error->code;
        memcpy(trap.text, text, sizeof text);
        return;
    }
    char place[TEXT_BYTES];
    snprintf(place, sizeof place, "unexpected %s", gesso_error_name(error->code));
    count_failure(place, text);
}

void watch_errors(void) {
    gesso_set_error_handler(on_error, NULL);
}

void catch_errors(void) {
    trap.armed = true;
    trap.sprung = false;
}

static bool expect_words(source_line line, const char *words) {
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        char word[TEXT_BYTES];
        size_t length = strcspn(words, " ");
        snprintf(word, sizeof word, "%.*s", (int)length, words);
        if (!strstr(trap.text, word)) {
            return fail_anywhere(line, "expected \"%s\" in the error \"%s\"", word, trap.text);
        }
        words += length;
    }
    return true;
}

bool expect_caught(source_line line, gesso_error_code code, const char *words, bool refused) {
    count_check();
    trap.armed = false;
    if (!trap.sprung) {
        return fail_anywhere(line, "expected %s, but there was no error", gesso_error_name(code));
    }
    if (trap.code != code) {
        return fail_anywhere(line, "expected %s, but got %s: %s", gesso_error_name(code),
                             gesso_error_name(trap.code), trap.text);
    }
    if (!refused) {
        return fail_anywhere(line, "the call returned success after the error \"%s\"", trap.text);
    }
    return expect_words(line, words);
}
