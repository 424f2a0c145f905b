#include "images.h"

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>

/* This loader checks each segment against the file's size, and gives an error of its own. */
bool gso_library_is_cut_short(const char *path, uint64_t size) {
    (void)path;
    (void)size;
    return false;
}

char *gso_program_path(void) {
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}
