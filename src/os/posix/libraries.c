/* Finding shared libraries, and loading those that a user names. */
#include "os/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char gso_library_suffix[] = ".so";

/* The loader maps segments without looking, and dies of SIGBUS in a file that is half copied. */
static bool is_cut_short(const char *path, uint64_t size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    bool cut = false;
    if (fread(&header, sizeof header, 1, file) == 1 &&
        memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_phentsize == sizeof segment &&
        fseek(file, (long)header.e_phoff, SEEK_SET) == 0) {
        for (int i = 0; i < header.e_phnum && !cut; i++) {
            cut = fread(&segment, sizeof segment, 1, file) != 1 ||
                  (segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > size);
        }
    }
    fclose(file);
    return cut;
}

void *gso_library_load(const char *path, char *reason, size_t reason_size) {
    char *whole = realpath(path, NULL);
    struct stat status;
    void *library = NULL;
    const char *fault = NULL;
    if (!whole || stat(whole, &status) != 0) {
        fault = strerror(errno);
    } else if (!S_ISREG(status.st_mode)) {
        fault = "it is not a file";
    } else if (is_cut_short(whole, (uint64_t)status.st_size)) {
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
    char *path = realpath("/proc/self/exe", NULL);
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash) {
        slash[slash == path] = '\0';
    }
    return path;
}
