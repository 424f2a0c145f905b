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
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char scratch[PATH_MAX];
static int home;

bool system_run_child(const char *role) {
    char *const arguments[] = {"gesso-bench", "--child", (char *)role, NULL};
    pid_t child = 0;
    int status = 0;
    return posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ) == 0 &&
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
