/*
 * Expectations. One that fails says where and why, and returns false; the case goes on. All but
 * REQUIRE work on any thread.
 */
#ifndef HARNESS_EXPECT_H
#define HARNESS_EXPECT_H

#include "never_returns.h"

#include <gesso/gesso.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct source_line {
    const char *file;
    int number;
} source_line;

#define HERE ((source_line){__FILE__, __LINE__})

/* Says what a loop is at. This thread's failures repeat it, until the next note. */
void note(const char *format, ...) GESSO_PRINTF(1, 2);

#define FAIL(...) fail_at(HERE, __VA_ARGS__)
#define EXPECT(...) expect_true(HERE, #__VA_ARGS__, (__VA_ARGS__))

/* Ends the case at once unless the condition holds. */
#define REQUIRE(...) ((__VA_ARGS__) ? (void)0 : abandon_case(HERE, #__VA_ARGS__))

#define EXPECT_EQ(actual, expected) \
    expect_equal(HERE, #actual, (int64_t)(actual), (int64_t)(expected))
#define EXPECT_NEAR(actual, expected, tolerance) \
    expect_near(HERE, #actual, (double)(actual), (double)(expected), (double)(tolerance))
#define EXPECT_BYTES(actual, expected, size) expect_bytes(HERE, #actual, actual, expected, size)
#define EXPECT_TEXT(actual, expected) expect_text(HERE, #actual, actual, expected)

/*
 * The call reports exactly one error, with this code, whose call name or message holds each of the
 * space-separated `words`: EXPECT_ERROR(GESSO_ERROR_RANGE, "crate 17", gesso_draw(...)).
 */
#define EXPECT_ERROR(code, words, ...) \
    (catch_errors(), (void)(__VA_ARGS__), expect_caught(HERE, code, words, true))

/* The same, and the expression is false or 0: a returned bool, or a returned handle's `.id`. */
#define EXPECT_REFUSED(code, words, ...) \
    (catch_errors(), expect_caught(HERE, code, words, !(__VA_ARGS__)))

/*
 * Every EXPECT counts as a check, and a comparison that uses only FAIL must call this to count.
 * REQUIRE does not count, since fixtures use it even in a case that checks nothing.
 */
void count_check(void);

/*
 * An idle GPU computes nothing. There, once a case has made one of these calls, a value that is
 * wrong is only counted. Errors, expected or not, and REQUIRE still fail it.
 */
#define gesso_buffer_read(...) (note_gpu_values(), gesso_buffer_read(__VA_ARGS__))
#define gesso_query_result(...) (note_gpu_values(), gesso_query_result(__VA_ARGS__))
#define gesso_readback_take(...) (note_gpu_values(), gesso_readback_take(__VA_ARGS__))
#define gesso_texture_lock(...) (note_gpu_values(), gesso_texture_lock(__VA_ARGS__))
#define gesso_texture_read(...) (note_gpu_values(), gesso_texture_read(__VA_ARGS__))

/* A case that reads from the GPU by any other way calls this itself. */
void note_gpu_values(void);

/* What the macros call. */
bool fail_at(source_line line, const char *format, ...) GESSO_PRINTF(2, 3);
NEVER_RETURNS void abandon_case(source_line line, const char *condition);
bool expect_true(source_line line, const char *text, bool holds);
bool expect_equal(source_line line, const char *text, int64_t actual, int64_t expected);
bool expect_near(source_line line, const char *text, double actual, double expected,
                 double tolerance);
bool expect_bytes(source_line line, const char *text, const void *actual, const void *expected,
                  size_t size);
bool expect_text(source_line line, const char *text, const char *actual, const char *expected);
void catch_errors(void);
bool expect_caught(source_line line, gesso_error_code code, const char *words, bool refused);

/* The handler that every case starts with. A case that sets its own can put this one back. */
void watch_errors(void);

#endif
