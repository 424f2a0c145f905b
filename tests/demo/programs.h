/*
 * Running the programs under test. The environment says where they are:
 *
 *   GESSO_BIN           the folder of the native ones; default: that of this build
 *   GESSO_WINDOWS_BIN   the folder of those that `wine` runs; default: build/windows/bin
 *   GESSO_DEMO_BACKENDS which to test; default: "gl vulkan d3d11 gles", but not webgpu
 */
#ifndef DEMO_PROGRAMS_H
#define DEMO_PROGRAMS_H

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { BACKEND_COUNT = 5, OUTPUT_BYTES = 8192 };

extern const char *const BACKENDS[BACKEND_COUNT];

/* An environment variable, or `fallback` if it is not set. */
const char *setting(const char *name, const char *fallback);

/* Where the native or the Windows programs are. */
const char *program_folder(bool windows);

bool backend_is_chosen(const char *backend);
bool backend_is_windows(const char *backend);

/* The first chosen backend that needs no Wine. Both skip the test if there is none. */
const char *native_backend(void);
void skip_without_native_backend(void);

#define BACKEND_TEST(suite, name, backend) \
    Test(suite, name##_on_##backend) { \
        if (!backend_is_chosen(#backend)) { \
            cr_skip_test("GESSO_DEMO_BACKENDS leaves it out"); \
        } \
        suite##_##name(#backend); \
    }

/*
 * Heads a body that is four tests, with `backend` naming each backend in turn. gles has gl's files
 * and windows, so it takes part only where pictures are compared.
 */
#define EACH_BACKEND(suite, name) \
    static void suite##_##name(const char *backend); \
    BACKEND_TEST(suite, name, gl) \
    BACKEND_TEST(suite, name, vulkan) \
    BACKEND_TEST(suite, name, d3d11) \
    BACKEND_TEST(suite, name, webgpu) \
    static void suite##_##name(const char *backend)

/* A suite whose tests each work in an empty folder, and leave no program running. */
#define DEMO_SUITE(suite) TestSuite(suite, .init = enter_scratch, .fini = leave_scratch)
void enter_scratch(void);
void leave_scratch(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct launch {
    const char *program; /* without its backend; default "gesso-demo" */
    const char *backend; /* NULL if `arguments` is a whole command */
    bool for_windows;    /* the Windows build of a backend that has two */
    const char *const *arguments;
    const char *const *environment; /* NAME=VALUE to set, or NAME to unset */
    size_t file_size_limit;         /* beyond it, writes fail as on a full disk */
    int input, output;              /* descriptors in place of none and the captured text */
} launch;

typedef struct outcome {
    int status; /* 128 and more for a signal */
    char out[OUTPUT_BYTES];
    char err[OUTPUT_BYTES];
    bool told_of_software; /* that line is not in `err`, as it depends on the machine */
} outcome;

pid_t program_start(const launch *how);
outcome program_finish(pid_t process);
/* What a running program has written to stderr. It lasts until the next call. */
const char *program_errors(pid_t process);
outcome program_run(const launch *how);

/* Runs the demo, which must succeed and write nothing to stderr. */
outcome demo_succeeds(const char *backend, const char *const *arguments);

/* The run must end with `status` and one line on stderr, which holds `cause`. */
void expect_failure(const launch *how, int status, const char *cause);

/* The figure of a `name: N` line that --stats printed. */
long statistic(const outcome *run, const char *name);

void write_file(const char *path, const void *bytes, size_t size);
/* Returns how many bytes there were. A zero follows them. */
size_t read_file(const char *path, void *bytes, size_t capacity);

#endif
