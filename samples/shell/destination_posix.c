#include "shell/destination.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *destination_to_replace(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return strdup(path);
    }
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, NULL) : NULL;
}

bool destination_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}
