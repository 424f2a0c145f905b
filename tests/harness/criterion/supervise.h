/* Runs a conformance runner to its last case, through crashes and hangs, and reads its log. */
#ifndef HARNESS_SUPERVISE_H
#define HARNESS_SUPERVISE_H

/* A last entry in every log, which fails if the runner ended badly outside a case: a leak, say. */
#define EXIT_CASE "runner/exit"

/* The names of the runner's cases, one a line, for the caller to free. NULL if it cannot start. */
char *list_cases(const char *runner, int patience);

/* Runs every case into RUNNER.log. A case may be silent for `patience` seconds. */
void run_cases(const char *runner, int patience);

typedef enum outcome { PASSED, SKIPPED, FAILED, OUTCOME_COUNT } outcome;

/* What the log says of the case. `story` is what it printed, for the caller to free. */
outcome read_outcome(const char *runner, const char *name, char **story);

/*
 * Prints each case that was skipped, and the number of each outcome, over all of the runner's
 * restarts. Returns how many passed.
 */
unsigned print_tally(const char *runner);

#endif
