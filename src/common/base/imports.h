/* Functions of libraries that are loaded at run time, so that a program starts without them. */
#ifndef GSO_IMPORTS_H
#define GSO_IMPORTS_H

#include <gesso/error.h>

/* A function to look up, and the function pointer that receives it. */
typedef struct gso_import {
    const char *name;
    void *pointer;
} gso_import;

/*
 * Returns the library, or fails with `code`. It stays loaded, as drivers leave hooks and threads
 * that point into it. The list ends with an empty entry.
 */
void *gso_import_library(const char *file, const gso_import *imports, gesso_error_code code);

#endif
