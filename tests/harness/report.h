/* What passes between the parts of the runner. Cases have no need of it. */
#ifndef HARNESS_REPORT_H
#define HARNESS_REPORT_H

#include "harness/case.h"

typedef enum case_verdict {
    CASE_PASSED,
    CASE_SKIPPED,
    CASE_FAILED,
    CASE_VERDICT_COUNT
} case_verdict;

typedef struct case_result {
    case_verdict verdict;
    unsigned checks;
    char reason[512]; /* why it was skipped */
} case_result;

/* Runs a case from its device's start to its end. */
case_result run_case(const test_case *entry);

/* Sets the number of checks that the case has made, and returns what it was. */
unsigned exchange_checks(unsigned count);

/* The failures since the last call. It also forgets this thread's note. */
unsigned take_failures(void);

/* Between the two calls this thread's failures are only counted, for testing the harness. */
void hush_failures(void);
unsigned take_hushed_failures(void);

/* Drops the handles that fixtures keep, when their device goes. */
void forget_fixtures(void);

#endif
