/* The runner writes to a file, not a pipe, which Wine's servers would hold open after it ends. */
#include "supervise.h"

#include "harness/exit_status.h"

#include <err.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLLS_A_SECOND = 50, EXIT_NOT_STARTED = 127, HUNG = -1, NAME_BYTES = 256 };

static FILE *open_log(const char *runner, const char *mode) {
    char *path = NULL;
    FILE *log = asprintf(&path, "%s.log", runner) < 0 ? NULL : fopen(path, mode);
    if (!log) {
        err(EXIT_FAILURE, "%s.log", runner);
    }
    free(path);
    return log;
}

static char *read_log(const char *runner) {
    FILE *log = open_log(runner, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', log) < 0) {
        free(text);
        text = strdup("");
    }
    fclose(log);
    return text;
}

static pid_t start(const char *runner, const char *option, const char *value, FILE *log) {
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) {
        err(EXIT_FAILURE, "fork");
    }
    if (child > 0) {
        return child;
    }
    dup2(fileno(log), STDOUT_FILENO);
    /* A list must hold names only. */
    if (value) {
        dup2(fileno(log), STDERR_FILENO);
    }
    const char *suffix = strrchr(runner, '.');
    if (suffix && strcmp(suffix, ".exe") == 0) {
        execlp("wine", "wine", runner, option, value, NULL);
        warn("wine");
    } else {
        execl(runner, runner, option, value, NULL);
        warn("%s", runner);
    }
    _exit(EXIT_NOT_STARTED);
}

/* The child's wait status, or HUNG if it had to be ended because the log stopped growing. */
static int await(pid_t child, FILE *log, int patience) {
    int status = 0;
    int quiet_polls = 0;
    off_t last_size = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        off_t size = lseek(fileno(log), 0, SEEK_END);
        quiet_polls = size == last_size ? quiet_polls + 1 : 0;
        last_size = size;
        if (quiet_polls > patience * POLLS_A_SECOND) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            return HUNG;
        }
        usleep(1000000 / POLLS_A_SECOND);
    }
    return status;
}

char *list_cases(const char *runner, int patience) {
    FILE *log = open_log(runner, "w");
    int status = await(start(runner, "--list", NULL, log), log, patience);
    fclose(log);
    return status == 0 ? read_log(runner) : NULL;
}

/* If the line is "WORD NAME ...", copies out the name. */
static bool is_about(const char *line, const char *word, char name[NAME_BYTES]) {
    size_t length = strlen(word);
    return strncmp(line, word, length) == 0 && line[length] == ' ' &&
           sscanf(line + length, "%255s", name) == 1;
}

/* If the line is a verdict, copies out the case's name and its outcome. */
static bool is_verdict(const char *line, char name[NAME_BYTES], outcome *verdict) {
    static const char *const words[OUTCOME_COUNT] = {
        [PASSED] = "pass", [SKIPPED] = "skip", [FAILED] = "FAIL"};
    for (outcome each = PASSED; each < OUTCOME_COUNT; each++) {
        if (is_about(line, words[each], name)) {
            *verdict = each;
            return true;
        }
    }
    return false;
}

static const char *next_line(const char *line) {
    line = strchrnul(line, '\n');
    return *line ? line + 1 : line;
}

/* Finds a case that began and got no verdict. */
static bool find_unfinished(const char *runner, char name[NAME_BYTES]) {
    char *text = read_log(runner);
    bool unfinished = false;
    for (const char *line = text; *line; line = next_line(line)) {
        outcome verdict;
        if (is_about(line, "run", name)) {
            unfinished = true;
        } else if (is_verdict(line, name, &verdict)) {
            unfinished = false;
        }
    }
    free(text);
    return unfinished;
}

static void log_bad_end(FILE *log, const char *name, int status) {
    if (status == HUNG) {
        fprintf(log, "\nFAIL %s (it hung)\n", name);
    } else if (WIFSIGNALED(status)) {
        fprintf(log, "\nFAIL %s (it crashed: %s)\n", name, strsignal(WTERMSIG(status)));
    } else {
        fprintf(log, "\nFAIL %s (the runner exited with %d)\n", name, WEXITSTATUS(status));
    }
    fflush(log);
}

static bool is_orderly_end(int status) {
    int code = status != HUNG && WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
    return code == EXIT_SUCCESS || code == EXIT_CASES_FAILED || code == EXIT_ALL_SKIPPED;
}

void run_cases(const char *runner, int patience) {
    fclose(open_log(runner, "w"));
    FILE *log = open_log(runner, "a");
    char last[NAME_BYTES] = "";
    int status = await(start(runner, "--after", last, log), log, patience);
    while (find_unfinished(runner, last)) {
        log_bad_end(log, last, status);
        status = await(start(runner, "--after", last, log), log, patience);
    }
    if (is_orderly_end(status)) {
        fputs("pass " EXIT_CASE "\n", log);
    } else {
        log_bad_end(log, EXIT_CASE, status);
    }
    fclose(log);
}

outcome read_outcome(const char *runner, const char *name, char **story) {
    char *text = read_log(runner);
    const char *since = text;
    const char *line = text;
    outcome verdict = FAILED;
    bool found = false;
    for (; *line && !found; line = next_line(line)) {
        char subject[NAME_BYTES];
        if (is_verdict(line, subject, &verdict)) {
            found = strcmp(subject, name) == 0;
            since = found ? since : next_line(line);
        }
    }
    *story = found ? strndup(since, (size_t)(line - since)) : strdup("it never ran");
    free(text);
    return found ? verdict : FAILED;
}

unsigned print_tally(const char *runner) {
    char *text = read_log(runner);
    unsigned tally[OUTCOME_COUNT] = {0};
    for (const char *line = text; *line; line = next_line(line)) {
        char name[NAME_BYTES];
        outcome verdict;
        if (!is_verdict(line, name, &verdict) ||
            (verdict == PASSED && strcmp(name, EXIT_CASE) == 0)) {
            continue;
        }
        tally[verdict]++;
        if (verdict == SKIPPED) {
            printf("%.*s\n", (int)strcspn(line, "\r\n"), line);
        }
    }
    printf("%s: %u passed, %u skipped, %u failed\n", basename(runner), tally[PASSED],
           tally[SKIPPED], tally[FAILED]);
    free(text);
    return tally[PASSED];
}
