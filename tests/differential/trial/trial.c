#include "trial.h"

#include "compile.h"
#include "model/layout.h"

#include <stdlib.h>
#include <string.h>

enum { SECONDS_TO_ANSWER = 30 };

bool start_runner(runner *subject) {
    const char *arguments[] = {"wine", subject->path, subject->debug ? "--debug" : NULL, NULL};
    const char *ending = strrchr(subject->path, '.');
    bool native = !ending || strcmp(ending, ".exe") != 0;
    if (!start_child(&subject->process, arguments + native, false)) {
        return false;
    }
    char line[sizeof subject->name];
    limit_time(&subject->process, SECONDS_TO_ANSWER);
    if (!read_answer(&subject->process, line, sizeof line) || !starts_with(line, READY)) {
        kill_child(&subject->process);
        return false;
    }
    limit_time(&subject->process, 0);
    char *name = NULL;
    subject->features = (uint32_t)strtoul(line + strlen(READY), &name, 10);
    snprintf(subject->name, sizeof subject->name, "%s", name + strspn(name, " "));
    return true;
}

bool stop_runner(runner *subject) {
    return !subject->process.id || finish_child(&subject->process);
}

static way way_of(const program *subject) {
    if (has_work_buffer(subject)) {
        return subject->stage == COMPUTE ? DISPATCHES : WRITING_DRAWS;
    }
    return subject->merged ? MERGED_DRAWS : DIRECT_DRAWS;
}

static void send_request(const program *subject, gesso_bytes shader, FILE *stream) {
    fprintf(stream, "%d\n", way_of(subject));
    write_hex_line(stream, shader.data, shader.size);
    for (uint32_t run = 0; run < RUNS; run++) {
        for (block which = 0; which < BLOCK_COUNT; which++) {
            block_data data;
            fill_block(subject, which, run, &data);
            write_hex_line(stream, data.bytes, data.size);
        }
    }
    fflush(stream);
}

static bool read_block(const runner *asked, block_data *data) {
    return read_hex_line(asked->process.output, data->bytes, MAX_BLOCK_BYTES, &data->size);
}

static void judge_answer(const program *subject, runner *asked, verdict *result) {
    static run_results results[RUNS];
    char line[sizeof result->detail];
    limit_time(&asked->process, SECONDS_TO_ANSWER);
    bool alive = read_answer(&asked->process, line, sizeof line);
    for (uint32_t run = 0; run < RUNS && alive && starts_with(line, RESULTS); run++) {
        alive = read_block(asked, &results[run].targets) && read_block(asked, &results[run].work);
    }
    if (!alive) {
        fail_by_death(result, &asked->process, "runner");
        return;
    }
    limit_time(&asked->process, 0);
    if (starts_with(line, RESULTS)) {
        check_results(subject, results, result);
    } else {
        fail(result, REPORTED, "%s", line + strlen(FAILED));
    }
}

void hold_trial(const program *subject, runner *const *runners, size_t count, verdict *results) {
    uint32_t languages = 0;
    for (size_t i = 0; i < count; i++) {
        languages |= language_of(runners[i]->name);
        results[i] = (verdict){.outcome = PASSED};
    }
    gesso_bytes shader = {0};
    if (!compile(subject, languages, &shader, results)) {
        /* It may be only one language that fails. */
        for (size_t i = 0; i < count && count > 1; i++) {
            hold_trial(subject, &runners[i], 1, &results[i]);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (runners[i]->process.id || start_runner(runners[i])) {
            send_request(subject, shader, runners[i]->process.input);
        } else {
            fail(&results[i], DIED, "the runner did not start again");
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (results[i].outcome == PASSED) {
            judge_answer(subject, runners[i], &results[i]);
        }
    }
}
