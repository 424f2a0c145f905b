#include "common/memory.h"

#include "common/error.h"

#include <stdlib.h>

enum { SMALLEST_ARRAY = 1024 };

static void *report_if_null(void *memory, size_t size) {
    if (!memory) {
        gso_report(GESSO_ERROR_MEMORY, "out of host memory for %zu bytes", size);
    }
    return memory;
}

void *gso_allocate(size_t size) {
    return report_if_null(size <= PTRDIFF_MAX ? calloc(1, size ? size : 1) : NULL, size);
}

void gso_free(void *memory) {
    free(memory);
}

bool gso_array_grow(gso_array *array, size_t extra) {
    if (extra > PTRDIFF_MAX / 2 - array->size) {
        return report_if_null(NULL, extra);
    }
    size_t capacity = GSO_MAX(array->capacity, SMALLEST_ARRAY);
    while (capacity < array->size + extra) {
        capacity *= 2;
    }
    uint8_t *data = report_if_null(realloc(array->data, capacity), capacity);
    if (!data) {
        return false;
    }
    array->data = data;
    array->capacity = capacity;
    return true;
}

void gso_array_free(gso_array *array) {
    free(array->data);
    *array = (gso_array){0};
}
