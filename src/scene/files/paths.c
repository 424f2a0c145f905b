#include "scene/files/paths.h"

#include "os/files.h"
#include "scene/values.h"

#include <gesso/error.h>
#include <gesso/memory.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char UP[] = "../";

char *gesso_path_from(const char *file, const char *path) {
    if (!path) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is null");
        return NULL;
    }
    const char *slash = file ? strrchr(file, '/') : NULL;
    size_t folder = slash ? (size_t)(slash - file) + 1 : 0;
    size_t size = strlen(path) + 1;
    char *joined = gesso_reallocate(NULL, folder + size);
    if (!joined) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
        return NULL;
    }
    char *tail = memcpy(joined + folder, path, size);
    for (char *each = strchr(tail, '\\'); each; each = strchr(each, '\\')) {
        *each = '/';
    }
    if (!folder || gso_path_root(tail)) {
        return memmove(joined, tail, size);
    }
    return memcpy(joined, file, folder);
}

void gesso_path_free(char *path) {
    gesso_free(path);
}

char *gso_full_path(const char *path) {
    char *resolved = gso_path_resolve(path);
    char *copy = resolved ? gso_text_copy(resolved) : NULL;
    int cause = resolved ? ENOMEM : errno;
    free(resolved);
    errno = cause;
    return copy;
}

char *gso_path_towards(const char *file, const char *target) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == target[i]; i++) {
        shared = file[i] == '/' ? i + 1 : shared;
    }
    if (shared < gso_path_root(target)) {
        return gso_text_copy(target);
    }
    size_t climb = 0;
    for (const char *each = file + shared; *each; each++) {
        climb += *each == '/' ? strlen(UP) : 0;
    }
    size_t size = strlen(target + shared) + 1;
    char *path = gesso_reallocate(NULL, climb + size);
    if (!path) {
        return NULL;
    }
    for (size_t i = 0; i < climb; i++) {
        path[i] = UP[i % strlen(UP)];
    }
    memcpy(path + climb, target + shared, size);
    return path;
}
