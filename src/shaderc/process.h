/* Runs another program, with no shell. CMake picks posix/ or win32/. */
#ifndef GSO_SHADERC_PROCESS_H
#define GSO_SHADERC_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

/*
 * `arguments` ends with NULL. `streams` become its input, output and errors. Returns NULL if it ran
 * and succeeded, and otherwise what went wrong.
 */
const char *gso_run_process(const char *const *arguments, FILE *const streams[3]);

#endif
