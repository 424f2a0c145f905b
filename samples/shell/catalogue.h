/* The samples that have registered themselves. */
#ifndef SHELL_CATALOGUE_H
#define SHELL_CATALOGUE_H

#include "shell/sample.h"

/* In the order of their names; NULL past the last. */
const sample *catalogue_at(size_t index);

/* NULL if there is none. */
const sample *catalogue_find(const char *name);

#endif
