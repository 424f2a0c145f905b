#include "verdict.h"

#include "harness/idle_gpu.h"

#include <stdarg.h>
#include <stdio.h>

static struct verdict {
    bool printing;
    unsigned calls;
    gesso_error_code awaited;
    unsigned times_awaited;
    const char *awaited_from;
    char failure[2048];
} verdict;

static void hear_error(const gesso_error *error, void *user) {
    (void)user;
    if (verdict.times_awaited && error->code == verdict.awaited) {
        verdict.times_awaited--;
    } else if (verdict.times_awaited) {
        fail("%s must give %s, but gave %s: %s", verdict.awaited_from,
             gesso_error_name(verdict.awaited), gesso_error_name(error->code), error->message);
    } else {
        fail("%s gave %s: %s", error->call, gesso_error_name(error->code), error->message);
    }
}

void begin_verdict(bool printing) {
    verdict = (struct verdict){.printing = printing};
    gesso_set_error_handler(hear_error, NULL);
}

void say(const char *format, ...) {
    if (first_failure()) {
        return;
    }
    verdict.calls++;
    if (verdict.printing) {
        va_list arguments;
        va_start(arguments, format);
        fputs("    ", stdout);
        vprintf(format, arguments);
        putchar('\n');
        fflush(stdout);
        va_end(arguments);
    }
}

unsigned calls_said(void) {
    return verdict.calls;
}

void fail(const char *format, ...) {
    if (!first_failure()) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(verdict.failure, sizeof verdict.failure, format, arguments);
        va_end(arguments);
    }
}

const char *first_failure(void) {
    return verdict.failure[0] ? verdict.failure : NULL;
}

void succeeded(bool result) {
    if (!result) {
        fail("a valid call failed, and reported nothing");
    }
}

void compare_bytes(const char *name, const void *actual, const void *expected, size_t size) {
    const uint8_t *has = actual;
    const uint8_t *wants = expected;
    for (size_t i = 0; i < size; i++) {
        if (has[i] != wants[i]) {
            fail("byte %zu of %s is %u, but the model has %u", i, name, has[i], wants[i]);
            return;
        }
    }
}

void compare_read_bytes(const char *name, const void *actual, const void *expected, size_t size) {
    if (!gpu_is_idle()) {
        compare_bytes(name, actual, expected, size);
    }
}

void announce_errors(gesso_error_code code, const char *call, unsigned times) {
    say("%s -> %s", call, gesso_error_name(times ? code : GESSO_OK));
    verdict.times_awaited = times;
    verdict.awaited = code;
    verdict.awaited_from = call;
}

void check_refusal(bool result) {
    if (verdict.times_awaited) {
        fail("%s must give %s, but did not", verdict.awaited_from,
             gesso_error_name(verdict.awaited));
    } else if (result) {
        fail("%s reported an error, yet returned success", verdict.awaited_from);
    }
    verdict.times_awaited = 0;
}
