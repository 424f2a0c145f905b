/* What every step of loading shares: its errors and its memory. */
#include "asset/model/loader.h"

#include <stdarg.h>
#include <stdio.h>

enum { BLOCK_OVERHEAD = 48 }; /* so that a great many small blocks count too */

void gso_loader_at(gso_loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(loader->place, sizeof loader->place, format, arguments);
    va_end(arguments);
}

void gso_loader_report(gso_loader *loader, gesso_error_code code, const char *format, ...) {
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gesso_report(code, loader->call, "%s: %s%s%s", loader->options.name, loader->place,
                 loader->place[0] ? ": " : "", cause);
}

bool gso_loader_try_reserve(gso_loader *loader, uint64_t size) {
    size_t left = atomic_load(&loader->memory_left);
    while (size <= left) {
        if (atomic_compare_exchange_weak(&loader->memory_left, &left, left - (size_t)size)) {
            return true;
        }
    }
    return false;
}

void gso_loader_report_limit(gso_loader *loader) {
    gso_loader_report(loader, GESSO_ERROR_LIMIT,
                      "the model needs more memory than the limit of %llu bytes (max_memory)",
                      (unsigned long long)loader->options.max_memory);
}

bool gso_loader_reserve(gso_loader *loader, uint64_t size) {
    if (!gso_loader_try_reserve(loader, size)) {
        gso_loader_report_limit(loader);
        return false;
    }
    return true;
}

static void *add_array(gso_loader *loader, gso_blocks *blocks, uint64_t count, size_t size) {
    bool overflows = count > (UINT64_MAX - BLOCK_OVERHEAD) / size;
    if (overflows || !gso_loader_try_reserve(loader, count * size + BLOCK_OVERHEAD)) {
        gso_loader_report_limit(loader);
        return NULL;
    }
    void *array = gso_blocks_add(blocks, (size_t)count * size);
    if (!array) {
        gso_loader_report(loader, GESSO_ERROR_MEMORY, "out of memory");
    }
    return array;
}

void *gso_scratch_array(gso_loader *loader, uint64_t count, size_t size) {
    return add_array(loader, &loader->scratch, count, size);
}

void *gso_kept_array(gso_loader *loader, uint64_t count, size_t size) {
    return add_array(loader, &loader->store->structure, count, size);
}

void *gso_bulk_array(gso_loader *loader, uint64_t count, size_t size) {
    return add_array(loader, &loader->store->bulk, count, size);
}

const char *gso_kept_name(gso_loader *loader, char *name) {
    if (!name) {
        return "";
    }
    cgltf_decode_string(name);
    return gso_kept_text(loader, name);
}
