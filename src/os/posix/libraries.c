/* Finding shared libraries, and loading those that a user names. */
#include "os/os.h"

#include "images.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char gso_library_suffix[] = ".so";

void *gso_library_load(const char *path, char *reason, size_t reason_size) {
    char *whole = realpath(path, NULL);
    struct stat status;
    void *library = NULL;
    const char *fault = NULL;
    if (!whole || stat(whole, &status) != 0) {
        fault = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        fault = "it is not a file";
    } else if (gso_library_is_cut_short(whole, (uint64_t)status.st_size)) {
        fault = "the file is cut short";
    } else {
        library = gso_library_open(whole);
        fault = library ? "" : dlerror();
    }
    snprintf(reason, reason_size, "%s", fault);
    free(whole);
    return library;
}

char *gso_program_folder(void) {
    char *path = gso_program_path();
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash) {
        slash[slash == path] = '\0';
    }
    return path;
}
