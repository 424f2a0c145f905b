#include "shaderc/tint/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

enum { MOST_ARGUMENTS = 16 };

FILE *gso_scratch_file(void) {
    FILE *file = tmpfile();
    if (file) {
        fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    }
    return file;
}

/* Returns an errno. */
static int spawn(pid_t *process, const char *const *arguments,
                 FILE *const streams[GSO_STREAM_COUNT]) {
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error) {
        return error;
    }
    for (int i = 0; i < GSO_STREAM_COUNT && !error; i++) {
        error = posix_spawn_file_actions_adddup2(&files, fileno(streams[i]), i);
    }
    if (!error) {
        error =
            posix_spawnp(process, arguments[0], &files, NULL, (char *const *)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&files);
    return error;
}

int gso_run_program(const char *program, const char *const *options,
                    FILE *const streams[GSO_STREAM_COUNT]) {
    const char *arguments[MOST_ARGUMENTS + 1] = {program};
    for (size_t i = 1; i < MOST_ARGUMENTS && options[i - 1]; i++) {
        arguments[i] = options[i - 1];
    }
    pid_t process = 0;
    errno = spawn(&process, arguments, streams);
    if (errno) {
        return GSO_NOT_STARTED;
    }
    /* In a program that ignores SIGCHLD the wait still lasts, but gives no status. */
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status != 0;
}
