#include "shell/destination.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *destination_to_replace(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return strdup(path);
    }
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
}
