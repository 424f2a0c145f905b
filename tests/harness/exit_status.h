/* How a runner ends. A sanitiser exits with 1, so failed cases have a status of their own. */
#ifndef HARNESS_EXIT_STATUS_H
#define HARNESS_EXIT_STATUS_H

enum { EXIT_USAGE = 2, EXIT_CASES_FAILED = 3, EXIT_ALL_SKIPPED = 77 };

#endif
