#include "scene/files/folder.h"

#include "os/files.h"
#include "os/os.h"
#include "scene/files/paths.h"

#include <gesso/error.h>
#include <gesso/memory.h>
#include <gesso/world.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* It bounds the work that a name from a file can cause. */
enum { DEEPEST_GUESS = 32 };

static const char MARK[] = "/./";
static const char SEPARATORS[] = "/\\";

/* From malloc, because it outlasts devices and their hooks for memory. */
static char *folder;

/* NULL if it is a folder. */
static const char *fault_of_folder(const char *path) {
    errno = 0;
    if (gso_is_plain_file(path)) {
        return "it is a file";
    }
    return errno ? strerror(errno) : NULL;
}

/* The resolved path, with a '/' at its end. NULL, with errno set, if it fails. */
static char *resolve_folder(const char *path) {
    char *real = gso_path_resolve(path);
    size_t length = real ? strlen(real) : 0;
    char *closed = real ? malloc(length + 2) : NULL;
    if (closed) {
        snprintf(closed, length + 2, "%s%s", real, real[length - 1] == '/' ? "" : "/");
    }
    free(real);
    return closed;
}

bool gesso_set_prototype_folder(const char *path) {
    const char *fault = path ? fault_of_folder(path) : NULL;
    char *resolved = path && !fault ? resolve_folder(path) : NULL;
    if (path && !resolved) {
        return gesso_report(GESSO_ERROR_FILE, __func__, "cannot use the folder '%s': %s", path,
                            fault ? fault : strerror(errno));
    }
    free(folder);
    folder = resolved;
    return true;
}

const char *gso_prototype_folder(void) {
    return folder;
}

static char *join(const char *between, const char *part) {
    size_t size = strlen(folder) + strlen(between) + strlen(part) + 1;
    char *path = gesso_reallocate(NULL, size);
    if (path) {
        snprintf(path, size, "%s%s%s", folder, between, part);
    }
    return path;
}

/*
 * Whether the first name of a path leads down from a folder on every system. Windows drops the dots
 * and spaces that end a name, and takes a colon for a drive or a stream.
 */
static bool leads_down(const char *path) {
    size_t length = strcspn(path, SEPARATORS);
    return strspn(path, ". ") < length && !memchr(path, ':', length);
}

/* Given an end of `name`, the one that is a name longer. NULL if that would not lead down. */
static const char *longer_end(const char *name, const char *end) {
    if (end == name) {
        return NULL;
    }
    do {
        end--;
    } while (end > name && !strchr(SEPARATORS, end[-1]));
    return leads_down(end) ? end : NULL;
}

static const char *last_name(const char *name) {
    return longer_end(name, name + strlen(name));
}

const char *gso_marked_part(const char *name) {
    const char *part = NULL;
    for (const char *end = last_name(name); end; end = longer_end(name, end)) {
        part = end;
    }
    size_t length = strlen(MARK);
    bool marked =
        part && (size_t)(part - name) >= length && strncmp(part - length, MARK, length) == 0;
    return marked ? part : NULL;
}

bool gso_folder_find(const char *part, char **path) {
    *path = folder ? join("", part) : NULL;
    if (!*path) {
        return !folder;
    }
    for (char *each = strchr(*path + strlen(folder), '\\'); each; each = strchr(each, '\\')) {
        *each = '/';
    }
    if (!gso_is_plain_file(*path)) {
        gesso_free(*path);
        *path = NULL;
    }
    return true;
}

bool gso_folder_guess(const char *name, char **path) {
    const char *ends[DEEPEST_GUESS];
    size_t count = 0;
    for (const char *end = last_name(name); end && count < DEEPEST_GUESS;
         end = longer_end(name, end)) {
        ends[count++] = end;
    }
    bool sound = true;
    for (*path = NULL; sound && !*path && count > 0;) {
        sound = gso_folder_find(ends[--count], path);
    }
    return sound;
}

static bool is_inside(const char *resolved) {
    return strncmp(resolved, folder, strlen(folder)) == 0;
}

/*
 * Sets `*part` to the end of a resolved path by which the folder has that file, or to NULL. Some
 * packages install links, so that the file itself is elsewhere. False means no memory.
 */
static bool find_part(const char *file, const char **part) {
    *part = is_inside(file) ? file + strlen(folder) : NULL;
    for (const char *end = last_name(file); end && !*part; end = longer_end(file, end)) {
        char *path = join("", end);
        if (!path) {
            return false;
        }
        char *real = gso_real_path(path);
        *part = real && strcmp(real, file) == 0 ? end : NULL;
        free(real);
        gesso_free(path);
    }
    return true;
}

char *gso_prototype_file_name(const char *save, const char *file) {
    const char *part = NULL;
    if (folder && !is_inside(save) && !find_part(file, &part)) {
        return NULL;
    }
    if (!part) {
        return gso_path_towards(save, file);
    }
    char *marked = join("./", part);
    char *name = marked ? gso_path_towards(save, marked) : NULL;
    gesso_free(marked);
    return name;
}
