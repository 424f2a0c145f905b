#include "own_path.h"

#include <stdlib.h>

bool find_own_path(char path[PATH_MAX]) {
    return realpath("/proc/self/exe", path) != NULL;
}
