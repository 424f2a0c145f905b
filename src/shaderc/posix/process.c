#include "../process.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

const char *gso_run_process(const char *const *arguments, FILE *const streams[3]) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return strerror(error);
    }
    for (int i = 0; i < 3 && !error; i++) {
        error = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    }
    pid_t child = 0;
    if (!error) {
        error =
            posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    }
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        return strerror(error);
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status)) {
        return "it crashed";
    }
    return WEXITSTATUS(status) == 0 ? NULL : "it failed";
}
