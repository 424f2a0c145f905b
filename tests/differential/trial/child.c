#include "child.h"

#include "protocol.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END, SECONDS_TO_END = 20 };

extern char **environ;

static volatile sig_atomic_t watched, killed;

/* Another child must not hold a pipe open. */
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC) == 0;
}

/* Takes this side of the pipes. An `id` that is not positive is a child that did not start. */
static bool adopt(child *started, pid_t id, const int input[2], const int output[2]) {
    /* A child that dies shows as the end of its output. */
    signal(SIGPIPE, SIG_IGN);
    close(input[READ_END]);
    close(output[WRITE_END]);
    if (id <= 0) {
        close(input[WRITE_END]);
        close(output[READ_END]);
        return false;
    }
    *started = (child){id, fdopen(input[WRITE_END], "w"), fdopen(output[READ_END], "r")};
    return started->input && started->output;
}

bool start_child(child *started, const char *const *arguments, bool merge_errors) {
    int input[2];
    int output[2];
    *started = (child){0};
    if (!open_pipe(input) || !open_pipe(output)) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input[READ_END], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output[WRITE_END], STDOUT_FILENO);
    if (merge_errors) {
        posix_spawn_file_actions_adddup2(&actions, output[WRITE_END], STDERR_FILENO);
    }
    pid_t id = 0;
    int error = posix_spawnp(&id, *arguments, &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return adopt(started, error ? 0 : id, input, output);
}

bool fork_child(child *started, void (*serve)(FILE *input, FILE *output)) {
    int input[2];
    int output[2];
    *started = (child){0};
    if (!open_pipe(input) || !open_pipe(output)) {
        return false;
    }
    pid_t id = fork();
    if (id == 0) {
        close(input[WRITE_END]);
        close(output[READ_END]);
        serve(fdopen(input[READ_END], "r"), fdopen(output[WRITE_END], "w"));
        _exit(0);
    }
    return adopt(started, id, input, output);
}

bool finish_child(child *subject) {
    int status = 0;
    limit_time(subject, SECONDS_TO_END);
    fclose(subject->input);
    bool ended = waitpid(subject->id, &status, 0) == subject->id;
    limit_time(subject, 0);
    fclose(subject->output);
    *subject = (child){0};
    return ended && status == 0;
}

void kill_child(child *subject) {
    kill(subject->id, SIGKILL);
    finish_child(subject);
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool read_answer(child *subject, char *line, int capacity) {
    while (fgets(line, capacity, subject->output)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (starts_with(line, READY) || starts_with(line, RESULTS) || starts_with(line, FAILED)) {
            return true;
        }
    }
    return false;
}

static void kill_watched(int number) {
    (void)number;
    killed = true;
    kill(watched, SIGKILL);
}

void limit_time(const child *subject, unsigned seconds) {
    alarm(0);
    watched = subject->id;
    killed = false;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = kill_watched}, NULL);
    alarm(seconds);
}

bool ran_out_of_time(void) {
    return killed;
}
