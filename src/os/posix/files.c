#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? strndup(path, (size_t)(slash - path) + 1) : strdup(".");
}

char *gso_path_resolve(const char *path) {
    char *whole = realpath(path, NULL);
    if (whole || errno != ENOENT || !path[0]) {
        return whole;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char *folder = folder_of(path);
    char *real = folder ? realpath(folder, NULL) : NULL;
    size_t size = real ? strlen(real) + strlen(name) + 2 : 0;
    whole = real ? malloc(size) : NULL;
    if (whole) {
        snprintf(whole, size, "%s/%s", real[1] ? real : "", name);
    }
    free(real);
    free(folder);
    return whole;
}

size_t gso_path_root(const char *path) {
    return path[0] == '/';
}

bool gso_file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

FILE *gso_file_create(const char *path, const char *like) {
    struct stat status;
    bool replacing = stat(like, &status) == 0;
    mode_t mode = replacing ? status.st_mode & 0777 : 0666;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return NULL;
    }
    if (replacing) {
        fchmod(descriptor, mode); /* past the umask, where the file system has permissions */
    }
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        unlink(path);
    }
    return file;
}

/* EINVAL is from a file system that has nothing to wait for. */
bool gso_file_sync(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

bool gso_file_replace(const char *from, const char *to) {
    if (rename(from, to) != 0) {
        return false;
    }
    /* The new file is in place. If its folder cannot be synced, a power cut leaves one or other. */
    char *folder = folder_of(to);
    int descriptor = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
    return true;
}
