/* A page loads no shared libraries. Its folder is the root of its files. */
#include "os/os.h"

#include <string.h>

const char gso_library_suffix[] = ".so";

void *gso_library_load(const char *path, char *reason, size_t reason_size) {
    (void)path;
    snprintf(reason, reason_size, "a program in a browser cannot load plug-ins");
    return NULL;
}

char *gso_program_folder(void) {
    return strdup("/");
}
