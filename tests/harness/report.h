/* What passes between the parts of the runner. Cases have no need of it. */
#ifndef HARNESS_REPORT_H
#define HARNESS_REPORT_H

#include "harness/case.h"
#include "harness/expect.h"

typedef enum case_verdict {
    CASE_PASSED,
    CASE_SKIPPED,
    CASE_FAILED,
    CASE_VERDICT_COUNT
} case_verdict;

typedef struct case_result {
    case_verdict verdict;
    unsigned checks;
    unsigned ignored; /* values that were wrong because the GPU is idle */
    char reason[512]; /* why it was skipped */
} case_result;

/* Runs a case from its device's start to its end. */
case_result run_case(const test_case *entry);

/* Sets the number of checks that the case has made, and returns what it was. */
unsigned exchange_checks(unsigned count);

/* The failures since the last call. It also forgets this thread's note. */
unsigned take_failures(void);

/* The wrong values of an idle GPU since the last call, after which values count again. */
unsigned take_ignored_values(void);

/* As fail_at, for a failure that an idle GPU does not excuse. */
bool fail_anywhere(source_line line, const char *format, ...) GESSO_PRINTF(2, 3);

/* Between the two calls this thread's failures are only counted, for testing the harness. */
void hush_failures(void);
unsigned take_hushed_failures(void);

/* Drops the handles that fixtures keep, when their device goes. */
void forget_fixtures(void);

#endif
