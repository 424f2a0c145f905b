/* Runs programs on the backends, each in a runner: a process that lives until something ends it. */
#ifndef DIFFERENTIAL_TRIAL_H
#define DIFFERENTIAL_TRIAL_H

#include "child.h"
#include "verdict.h"

typedef struct runner {
    const char *path; /* an .exe runs under Wine */
    bool debug;
    char name[320]; /* its backend and adapter */
    uint32_t features;
    child process;
} runner;

bool start_runner(runner *subject);
/* True if it ended well. */
bool stop_runner(runner *subject);

/* Compiles the program once, runs it on all of them side by side, and gives a verdict for each. */
void hold_trial(const program *subject, runner *const *runners, size_t count, verdict *results);

#endif
