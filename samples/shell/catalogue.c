#include "shell/catalogue.h"

#include <string.h>

enum { MAX_SAMPLES = 256 };

const sample *catalogue_at(size_t index) {
    const gesso_type *types[MAX_SAMPLES];
    size_t count = gesso_types("sample", types, MAX_SAMPLES);
    return index < count && index < MAX_SAMPLES ? types[index]->methods : NULL;
}

const sample *catalogue_find(const char *name) {
    const sample *each = catalogue_at(0);
    for (size_t next = 1; each && strcmp(each->name, name) != 0; next++) {
        each = catalogue_at(next);
    }
    return each;
}
