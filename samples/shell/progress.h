/* A progress bar on stderr, shown only if that is a terminal. */
#ifndef SHELL_PROGRESS_H
#define SHELL_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

void progress_show(uint64_t done, uint64_t total);

/* Ends the bar's line, if there is a bar. */
void progress_end(void);

/* CMake picks this for the system. */
bool stderr_is_terminal(void);

#endif
