#include "os/files.h"

#include "os/os.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_TO_TRY = 16 };

/* Its name owes nothing to the final one, which may already be as long as a name can be. */
static bool open_partial(gso_new_file *file) {
    int folder = (int)(strrchr(file->path, '/') - file->path);
    size_t size = (size_t)folder + sizeof "/gesso-12345678.part";
    char *name = malloc(size);
    for (uint32_t tried = 0; name && tried < NAMES_TO_TRY; tried++) {
        snprintf(name, size, "%.*s/gesso-%08" PRIx32 ".part", folder, file->path,
                 (uint32_t)gso_clock_ns() + tried);
        file->stream = gso_file_create(name, file->path);
        if (file->stream) {
            file->partial = name;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    free(name);
    return false;
}

bool gso_new_file_open(gso_new_file *file, const char *path) {
    *file = (gso_new_file){0};
    if (gso_file_is_special(path)) {
        file->stream = gso_file_open(path, "wb");
        return file->stream != NULL;
    }
    file->path = gso_path_resolve(path);
    if (file->path && gso_file_may_replace(path) && open_partial(file)) {
        return true;
    }
    gso_new_file_abandon(file);
    return false;
}

static bool flush_and_close(gso_new_file *file) {
    if (fflush(file->stream) != 0 || ferror(file->stream)) {
        errno = errno ? errno : EIO;
        return false;
    }
    if (file->partial && !file->unsynced && !gso_file_sync(file->stream)) {
        return false;
    }
    FILE *stream = file->stream;
    file->stream = NULL;
    return fclose(stream) == 0;
}

static bool put_in_place(const gso_new_file *file) {
    return file->unsynced ? gso_file_rename(file->partial, file->path)
                          : gso_file_replace(file->partial, file->path);
}

bool gso_new_file_commit(gso_new_file *file) {
    bool done = flush_and_close(file) && (!file->partial || put_in_place(file));
    if (done) {
        free(file->partial);
        file->partial = NULL;
    }
    gso_new_file_abandon(file);
    return done;
}

void gso_new_file_abandon(gso_new_file *file) {
    int cause = errno;
    if (file->stream) {
        fclose(file->stream);
    }
    if (file->partial) {
        gso_file_remove(file->partial);
    }
    free(file->partial);
    free(file->path);
    *file = (gso_new_file){0};
    errno = cause;
}

const char *gso_file_fault(int error) {
    return error == EBUSY ? "another program is using it" : strerror(error);
}
