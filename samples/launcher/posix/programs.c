#include "../programs.h"

#include "own_path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The launcher's own file gives the folder, even if it was started through a link or PATH. */
static bool find_program(const char *name, char path[PATH_MAX]) {
    if (!find_own_path(path)) {
        return false;
    }
    char *file = strrchr(path, '/') + 1;
    size_t room = (size_t)(path + PATH_MAX - file);
    return (size_t)snprintf(file, room, "%s", name) < room && access(path, F_OK) == 0;
}

static _Noreturn void become_probe(const char *path, bool hardware_only, int remarks) {
    dup2(remarks, STDOUT_FILENO);
    dup2(remarks, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    /* The alarm outlives exec, and ends a program that hangs. */
    signal(SIGALRM, SIG_DFL);
    alarm(PROBE_SECONDS);
    execl(path, path, "--probe", hardware_only ? "--hardware-only" : NULL, (char *)NULL);
    perror("cannot be started");
    _exit(EXIT_FAILURE);
}

static void judge(int status, probe *result) {
    if (WIFEXITED(status)) {
        result->verdict = WEXITSTATUS(status) == 0 ? PROBE_WORKS : PROBE_REFUSED;
    } else {
        result->verdict = WTERMSIG(status) == SIGALRM ? PROBE_HUNG : PROBE_CRASHED;
        snprintf(result->cause, sizeof result->cause, "%s", strsignal(WTERMSIG(status)));
    }
}

/* Keeps the last of what was written, if it does not all fit. */
static void read_remarks(FILE *file, probe *result) {
    if (fseek(file, 1 - REMARK_BYTES, SEEK_END) != 0) {
        rewind(file);
    }
    result->remarks[fread(result->remarks, 1, REMARK_BYTES - 1, file)] = '\0';
}

void program_probe(const char *name, bool hardware_only, probe *result) {
    char path[PATH_MAX];
    if (!find_program(name, path)) {
        result->verdict = PROBE_ABSENT;
        return;
    }
    /* A file, unlike a pipe, neither fills up nor is held open by what a driver starts. */
    FILE *remarks = tmpfile();
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    pid_t child = fork();
    if (child == 0) {
        become_probe(path, hardware_only, remarks ? fileno(remarks) : open("/dev/null", O_WRONLY));
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child) {
        judge(status, result);
        if (remarks) {
            read_remarks(remarks, result);
        }
    } else {
        result->verdict = PROBE_REFUSED;
        snprintf(result->remarks, REMARK_BYTES, "cannot be started: %s", strerror(errno));
    }
    if (remarks) {
        fclose(remarks);
    }
}

const char *program_take_over(const char *name, char **arguments) {
    static char path[PATH_MAX];
    if (find_program(name, path)) {
        arguments[0] = path;
        execv(path, arguments);
    }
    return strerror(errno);
}
