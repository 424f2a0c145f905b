/* Where output goes. */
#ifndef SHELL_DESTINATION_H
#define SHELL_DESTINATION_H

#include <stdbool.h>
#include <stdio.h>

/* Returns 0, an errno, or ECANCELED for a failure that has been reported. */
typedef int destination_writer(FILE *file, void *user);

/* Lets `write` fill the file at `path`. If that fails, which is reported, it is as it was. */
bool destination_write(const char *path, destination_writer *write, void *user);

/*
 * The name, to be freed, of the plain file that `path` leads to or would make. NULL for what must
 * be written in place and never replaced, such as a pipe or a device.
 */
char *destination_to_replace(const char *path);

bool destination_is_terminal(FILE *stream);

#endif
