/* The two ways to run a sample on a device that is ready. Each stops at the first error. */
#ifndef SHELL_RUN_H
#define SHELL_RUN_H

#include "shell/options.h"

void run_in_windows(const options *chosen);
void run_to_file(const options *chosen);

static inline bool run_failed(void) {
    return gesso_last_error().code != GESSO_OK;
}

#endif
