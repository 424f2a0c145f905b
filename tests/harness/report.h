/* What passes between the parts of the runner. Cases have no need of it. */
#ifndef HARNESS_REPORT_H
#define HARNESS_REPORT_H

#include "harness/case.h"

/* Runs a case from its device's start to its end, and returns whether it passed. */
bool run_case(const test_case *entry);

/* The failures since the last call. It also forgets this thread's note. */
unsigned take_failures(void);

/* Between the two calls this thread's failures are only counted, for testing the harness. */
void hush_failures(void);
unsigned take_hushed_failures(void);

/* Drops the handles that fixtures keep, when their device goes. */
void forget_fixtures(void);

#endif
