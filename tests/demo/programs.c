#include "programs.h"

#include <ctype.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 32, NAME_BYTES = 64, PATIENCE_SECONDS = 90, NOT_STARTED = 127 };

const char *const BACKENDS[BACKEND_COUNT] = {"gl", "vulkan", "d3d11", "gles", "webgpu"};

static char scratch[PATH_MAX];
static volatile pid_t running[2]; /* the program under test, and a tool beside it */

const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value ? value : fallback;
}

const char *program_folder(bool windows) {
    return windows ? setting("GESSO_WINDOWS_BIN", WINDOWS_BIN) : setting("GESSO_BIN", NATIVE_BIN);
}

bool backend_is_chosen(const char *backend) {
    const char *chosen = setting("GESSO_DEMO_BACKENDS", "gl vulkan d3d11 gles");
    const char *found = strstr(chosen, backend);
    while (found && isalnum((unsigned char)found[strlen(backend)])) {
        found = strstr(found + 1, backend);
    }
    return found != NULL;
}

bool backend_is_windows(const char *backend) {
    return strcmp(backend, "d3d11") == 0;
}

const char *native_backend(void) {
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (backend_is_chosen(BACKENDS[i]) && !backend_is_windows(BACKENDS[i])) {
            return BACKENDS[i];
        }
    }
    cr_skip_test("GESSO_DEMO_BACKENDS leaves out every native backend");
    return NULL;
}

void skip_without_native_backend(void) {
    native_backend();
}

static void kill_programs(int number) {
    (void)number;
    for (size_t i = 0; i < sizeof running / sizeof running[0]; i++) {
        if (running[i] > 0) {
            kill(running[i], SIGKILL);
        }
    }
}

void enter_scratch(void) {
    bool any_chosen = false;
    for (int i = 0; i < BACKEND_COUNT; i++) {
        any_chosen = any_chosen || backend_is_chosen(BACKENDS[i]);
    }
    cr_assert(any_chosen, "GESSO_DEMO_BACKENDS names no backend");
    snprintf(scratch, sizeof scratch, "%s/gesso-demo-XXXXXX", setting("TMPDIR", "/tmp"));
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0, "cannot make %s", scratch);
    signal(SIGPIPE, SIG_IGN);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = kill_programs, .sa_flags = SA_RESTART},
              NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void leave_scratch(void) {
    kill_programs(SIGKILL);
    nftw(scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
              path);
}

size_t read_file(const char *path, void *bytes, size_t capacity) {
    size_t size = 0;
    FILE *file = fopen(path, "rb");
    if (file) {
        size = fread(bytes, 1, capacity - 1, file);
        fclose(file);
    }
    ((char *)bytes)[size] = '\0';
    return size;
}

/* Output goes to files, because Wine's servers would hold a pipe open. */
static const char *capture_name(pid_t process, int stream) {
    static char name[NAME_BYTES];
    snprintf(name, sizeof name, ".%ld.%d", (long)process, stream);
    return name;
}

static void prepare_child(const launch *how) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(open(capture_name(getpid(), stream), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), stream);
    }
    dup2(how->input ? how->input : open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (how->output) {
        dup2(how->output, STDOUT_FILENO);
    }
    for (const char *const *entry = how->environment; entry && *entry; entry++) {
        if (strchr(*entry, '=')) {
            putenv((char *)*entry);
        } else {
            unsetenv(*entry);
        }
    }
    if (how->file_size_limit) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){how->file_size_limit, how->file_size_limit});
    }
    /* Wine reads its arguments in the locale's encoding. */
    setenv("LC_ALL", "C.UTF-8", 1);
}

pid_t program_start(const launch *how) {
    const char *words[MAX_WORDS] = {0};
    size_t count = 0;
    char path[PATH_MAX];
    if (how->backend) {
        bool windows = how->for_windows || backend_is_windows(how->backend);
        snprintf(path, sizeof path, "%s/%s-%s%s", program_folder(windows),
                 how->program ? how->program : "gesso-demo", how->backend, windows ? ".exe" : "");
        cr_assert(access(path, R_OK) == 0, "%s is not built", path);
        if (windows) {
            words[count++] = "wine";
        }
        words[count++] = path;
    }
    for (const char *const *word = how->arguments; word && *word && count < MAX_WORDS - 1; word++) {
        words[count++] = *word;
    }

    pid_t process = fork();
    cr_assert(process >= 0);
    if (process == 0) {
        prepare_child(how);
        execvp(words[0] ? words[0] : "", (char *const *)words);
        perror(words[0]);
        _exit(NOT_STARTED);
    }
    running[running[0] != 0] = process;
    alarm(PATIENCE_SECONDS); /* so that a program that hangs fails its test */
    return process;
}

const char *program_errors(pid_t process) {
    static char text[OUTPUT_BYTES];
    read_file(capture_name(process, STDERR_FILENO), text, sizeof text);
    return text;
}

static bool take_line(char *text, const char *start) {
    char *line = strstr(text, start);
    const char *end = line ? strchr(line, '\n') : NULL;
    if (end) {
        memmove(line, end + 1, strlen(end + 1) + 1);
    }
    return end != NULL;
}

outcome program_finish(pid_t process) {
    int status = 0;
    cr_assert(waitpid(process, &status, 0) == process);
    running[running[0] != process] = 0;
    outcome run = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    read_file(capture_name(process, STDOUT_FILENO), run.out, sizeof run.out);
    read_file(capture_name(process, STDERR_FILENO), run.err, sizeof run.err);
    run.told_of_software = take_line(run.err, "gesso_init: drawing slowly, in software");
    return run;
}

outcome program_run(const launch *how) {
    return program_finish(program_start(how));
}

outcome demo_succeeds(const char *backend, const char *const *arguments) {
    outcome run = program_run(&(launch){.backend = backend, .arguments = arguments});
    cr_assert(run.status == 0 && !run.err[0], "%s on %s ended with %d: %s", arguments[0], backend,
              run.status, run.err);
    return run;
}

void expect_failure(const launch *how, int status, const char *cause) {
    outcome run = program_run(how);
    const char *line_end = strchr(run.err, '\n');
    cr_expect(run.status == status, "for '%s' the status is %d, not %d: %s", cause, run.status,
              status, run.err);
    cr_expect(line_end && !line_end[1], "for '%s' stderr is not one line: %s", cause, run.err);
    cr_expect(strstr(run.err, cause), "'%s' is missing from: %s", cause, run.err);
    cr_expect(!run.out[0], "for '%s' it printed: %s", cause, run.out);
}

long statistic(const outcome *run, const char *name) {
    char start[NAME_BYTES];
    snprintf(start, sizeof start, "\n%s: ", name);
    const char *line = strstr(run->out, start);
    cr_assert(line, "there is no %s in: %s", name, run->out);
    return line ? strtol(line + strlen(start), NULL, 10) : 0;
}
