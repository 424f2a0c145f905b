#include "arena.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct allocation {
    struct allocation *previous;
    max_align_t memory[];
} allocation;

static allocation *latest;

void *allocate(size_t size) {
    allocation *made = calloc(1, sizeof *made + size);
    if (!made) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    made->previous = latest;
    latest = made;
    return made->memory;
}

void free_everything(void) {
    while (latest) {
        allocation *previous = latest->previous;
        free(latest);
        latest = previous;
    }
}
