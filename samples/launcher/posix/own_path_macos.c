#include "own_path.h"

#include <mach-o/dyld.h>
#include <stdlib.h>

bool find_own_path(char path[PATH_MAX]) {
    char started_as[PATH_MAX];
    uint32_t size = sizeof started_as;
    return _NSGetExecutablePath(started_as, &size) == 0 && realpath(started_as, path);
}
