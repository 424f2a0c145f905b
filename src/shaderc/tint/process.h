/* Runs another program on files. CMake picks posix/ or win32/. */
#ifndef GSO_SHADERC_PROCESS_H
#define GSO_SHADERC_PROCESS_H

#include <stdio.h>

enum { GSO_INPUT, GSO_OUTPUT, GSO_ERRORS, GSO_STREAM_COUNT };
enum { GSO_NOT_STARTED = -1 };

/* A file with no name, which goes when it is closed. NULL, with errno set, if there is no room. */
FILE *gso_scratch_file(void);

/*
 * Runs `program`, which is looked for in PATH if it names no folder, with these standard streams.
 * `options` ends with NULL, and none has a space. Returns 0 if the program succeeds, and
 * GSO_NOT_STARTED with errno set if it cannot be run.
 */
int gso_run_program(const char *program, const char *const *options,
                    FILE *const streams[GSO_STREAM_COUNT]);

#endif
