/* POSIX cannot say which file a program came from. CMake picks own_path_linux.c or _macos.c. */
#ifndef LAUNCHER_OWN_PATH_H
#define LAUNCHER_OWN_PATH_H

#include <limits.h>
#include <stdbool.h>

/* Gives the launcher's whole path, with links followed. */
bool find_own_path(char path[PATH_MAX]);

#endif
