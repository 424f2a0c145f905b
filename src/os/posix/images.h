/* What POSIX leaves open about programs and libraries. CMake picks elf.c or mach_o.c. */
#ifndef GSO_OS_IMAGES_H
#define GSO_OS_IMAGES_H

#include <stdbool.h>
#include <stdint.h>

/* Whether loading this library, of `size` bytes, would crash because its end is missing. */
bool gso_library_is_cut_short(const char *path, uint64_t size);

/* The whole path of the running program, to be freed. NULL if that is not known. */
char *gso_program_path(void);

#endif
