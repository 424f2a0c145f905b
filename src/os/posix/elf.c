#include "images.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The loader maps segments without looking, and dies of SIGBUS in a file that is half copied. */
bool gso_library_is_cut_short(const char *path, uint64_t size) {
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

char *gso_program_path(void) {
    return realpath("/proc/self/exe", NULL);
}
