/*
 * Running the programs that lie beside the launcher, each named without its folder or ".exe".
 * CMake picks posix/ or win32/.
 */
#ifndef LAUNCHER_PROGRAMS_H
#define LAUNCHER_PROGRAMS_H

#include <stdbool.h>

enum { PROBE_SECONDS = 20, REMARK_BYTES = 8192 };

typedef enum verdict {
    PROBE_WORKS,
    PROBE_ABSENT,
    PROBE_REFUSED,
    PROBE_CRASHED,
    PROBE_HUNG,
} verdict;

typedef struct probe {
    verdict verdict;
    char cause[64];             /* of a crash */
    char remarks[REMARK_BYTES]; /* what it wrote, or why it could not be started */
} probe;

/*
 * Runs `NAME --probe`, or `NAME --probe --hardware-only`, with no input, for PROBE_SECONDS at most.
 * `result` starts zeroed.
 */
void program_probe(const char *name, bool hardware_only, probe *result);

/*
 * Runs it with the launcher's own arguments, which main gives, and ends the launcher with its
 * status. It returns only if it cannot, with the reason.
 */
const char *program_take_over(const char *name, char **arguments);

#endif
