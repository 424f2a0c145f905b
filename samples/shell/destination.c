#include "shell/destination.h"

#include "os/os.h"

#include <gesso/error.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int write_in_place(const char *path, destination_writer *write, void *user) {
    FILE *file = gso_file_open(path, "wb");
    if (!file) {
        return errno;
    }
    int error = write(file, user);
    /* A full disk may show only at the last bytes, and not every fclose tells of its own flush. */
    if (fflush(file) != 0 && !error) {
        error = errno ? errno : EIO;
    }
    if (fclose(file) != 0 && !error) {
        error = errno;
    }
    return error;
}

/* Writes a file beside `path`, and moves it there once it is whole. */
static int write_and_replace(const char *path, destination_writer *write, void *user) {
    /* A rename would replace even a file that is read-only. */
    FILE *existing = gso_file_open(path, "r+b");
    if (existing) {
        fclose(existing);
    } else if (errno != ENOENT) {
        return errno;
    }

    size_t size = strlen(path) + sizeof ".12345678.part";
    char *partial = malloc(size);
    if (!partial) {
        return ENOMEM;
    }
    snprintf(partial, size, "%s.%08" PRIx32 ".part", path, (uint32_t)gso_clock_ns());
    int error = write_in_place(partial, write, user);
    if (!error && !gso_file_rename(partial, path)) {
        error = errno;
    }
    if (error) {
        gso_file_remove(partial);
    }
    free(partial);
    return error;
}

bool destination_write(const char *path, destination_writer *write, void *user) {
    char *plain_file = destination_to_replace(path);
    int error =
        plain_file ? write_and_replace(plain_file, write, user) : write_in_place(path, write, user);
    free(plain_file);
    if (error && error != ECANCELED) {
        gesso_report(GESSO_ERROR_FILE, "", "cannot write '%s': %s", path, strerror(error));
    }
    return !error;
}
