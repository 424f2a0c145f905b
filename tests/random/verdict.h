/* The transcript of a run, and its first failure. */
#ifndef RANDOM_VERDICT_H
#define RANDOM_VERDICT_H

#include <gesso/gesso.h>

/* Forgets the last run. From here on, any error that was not announced is a failure. */
void begin_verdict(bool printing);

/* Describes the call that is about to be made. */
void say(const char *format, ...) GESSO_PRINTF(1, 2);
unsigned calls_said(void);

void fail(const char *format, ...) GESSO_PRINTF(1, 2);
/* NULL while all is well. */
const char *first_failure(void);

/* For what a valid call returns. */
void succeeded(bool result);
void compare_bytes(const char *name, const void *actual, const void *expected, size_t size);
/* For bytes that came from the GPU, and so mean nothing if that is idle. */
void compare_read_bytes(const char *name, const void *actual, const void *expected, size_t size);

/* These two go round a call that must report `code` so many times, and return false or zero. */
void announce_errors(gesso_error_code code, const char *call, unsigned times);
void check_refusal(bool result);

#endif
