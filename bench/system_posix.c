#include "system.h"

#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static char scratch[PATH_MAX];
static int home;

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static uint64_t nanoseconds_in(struct timeval time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

uint64_t system_process_ns(void) {
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) + nanoseconds_in(children.ru_utime) +
           nanoseconds_in(children.ru_stime);
}

uint64_t system_thread_ns(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

bool system_run_self(const char *const *arguments) {
    pid_t child = 0;
    int status = 0;
    return posix_spawn(&child, "/proc/self/exe", NULL, NULL, (char *const *)arguments, environ) ==
               0 &&
           waitpid(child, &status, 0) == child && status == 0;
}

void system_set_variable(const char *name, const char *value) {
    setenv(name, value, 1);
}

void system_enter_scratch(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/gesso-bench.XXXXXX", parent ? parent : P_tmpdir);
    home = open(".", O_RDONLY | O_CLOEXEC);
    if (home < 0 || !mkdtemp(scratch) || chdir(scratch) != 0) {
        fail("cannot work in %s: %s", scratch, strerror(errno));
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void system_leave_scratch(void) {
    if (fchdir(home) != 0 || nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0) {
        fail("cannot remove %s: %s", scratch, strerror(errno));
    }
    close(home);
}
