/*
 * CMake includes this in each of Gesso's C files for Microsoft's C library, which lacks
 * max_align_t. Clang adds one, but with half the alignment that malloc gives and vector types need.
 */
#ifndef GSO_MAX_ALIGN_H
#define GSO_MAX_ALIGN_H

#include <stddef.h>

typedef struct gso_max_align {
    _Alignas(2 * sizeof(void *)) char first;
} gso_max_align;

#define max_align_t gso_max_align

#endif
