#ifndef SHELL_DESTINATION_H
#define SHELL_DESTINATION_H

/*
 * The name, to be freed, of the plain file that `path` leads to or would make. NULL for what must
 * be written in place and never replaced, such as a pipe or a device.
 */
char *destination_to_replace(const char *path);

#endif
