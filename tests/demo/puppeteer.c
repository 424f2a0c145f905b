#include "puppeteer.h"

#include "programs.h"
#include "screen.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pid_t puppet;
static FILE *commands;
static FILE *answers;

void puppet_launch(const char *backend) {
    int down[2] = {0};
    int up[2] = {0};
    cr_assert(pipe(down) == 0 && pipe(up) == 0);
    for (int i = 0; i < 2; i++) {
        fcntl(down[i], F_SETFD, FD_CLOEXEC);
        fcntl(up[i], F_SETFD, FD_CLOEXEC);
    }
    puppet = program_start(&(launch){
        .program = "gesso-puppet", .backend = backend, .input = down[0], .output = up[1]});
    close(down[0]);
    close(up[1]);
    commands = fdopen(down[1], "w");
    answers = fdopen(up[0], "r");
}

unsigned long puppet_open(int window, int format) {
    tell("open %d %d %d %d %d %d", window, window ? SECOND_LEFT : LEFT, TOP, WIDTH, HEIGHT, format);
    unsigned long found = screen_find(window ? "puppet 1" : "puppet 0");
    tell("poll");
    return found;
}

unsigned long puppet_start(const char *backend) {
    puppet_launch(backend);
    tell("start 1");
    return puppet_open(0, 0);
}

void puppet_stop(void) {
    fclose(commands);
    outcome run = program_finish(puppet);
    fclose(answers);
    cr_expect(run.status == 0, "it ended with %d: %s", run.status, run.err);
}

static reply exchange(const char *command, const char *expected) {
    fprintf(commands, "%s\n", command);
    fflush(commands);
    char line[PUPPET_LINE_BYTES] = "nothing";
    char *rest = fgets(line, sizeof line, answers) ? line + strcspn(line, " \r\n") : line;
    reply answer;
    for (int i = 0; i < PUPPET_MAX_NUMBERS; i++) {
        answer.number[i] = strtol(rest, &rest, 10);
    }
    line[strcspn(line, " \r\n")] = '\0';
    cr_assert(strcmp(line, expected) == 0, "'%s' gave %s, not %s\n%s", command, line, expected,
              program_errors(puppet));
    return answer;
}

reply tell(const char *format, ...) {
    char command[PUPPET_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return exchange(command, "GESSO_OK");
}

reply expect_error(const char *error, const char *command) {
    char name[PUPPET_LINE_BYTES];
    snprintf(name, sizeof name, "GESSO_ERROR_%s", error);
    return exchange(command, name);
}

reply await_answer(const char *question, int index, long value) {
    reply answer = {0};
    PATIENTLY {
        tell("poll");
        answer = tell("%s", question);
        if (answer.number[index] == value) {
            break;
        }
    }
    cr_assert(answer.number[index] == value, "number %d of '%s' is %ld, not %ld", index, question,
              answer.number[index], value);
    return answer;
}
