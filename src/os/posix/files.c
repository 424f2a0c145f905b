#include "os/files.h"

#include "os/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? strndup(path, (size_t)(slash - path) + 1) : strdup(".");
}

/* The path of `name` in the folder of `path`, with that folder's links followed. */
static char *beside(const char *path, const char *name) {
    char *folder = folder_of(path);
    char *real = folder ? realpath(folder, NULL) : NULL;
    size_t size = real ? strlen(real) + strlen(name) + 2 : 0;
    char *whole = real ? malloc(size) : NULL;
    if (whole) {
        snprintf(whole, size, "%s/%s", real[1] ? real : "", name);
    }
    free(real);
    free(folder);
    return whole;
}

/* Where a file would be made. realpath does not say where a dangling link leads. */
static char *resolve_missing(const char *path) {
    char *step = strdup(path);
    for (int links = 0; step && links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(step, target, sizeof target - 1) < 0) {
            const char *slash = strrchr(step, '/');
            char *whole = beside(step, slash ? slash + 1 : step);
            free(step);
            return whole;
        }
        char *next = target[0] == '/' ? strdup(target) : beside(step, target);
        free(step);
        step = next;
    }
    errno = step ? ELOOP : errno;
    free(step);
    return NULL;
}

char *gso_path_resolve(const char *path) {
    char *whole = realpath(path, NULL);
    return whole || errno != ENOENT || !path[0] ? whole : resolve_missing(path);
}

size_t gso_path_root(const char *path) {
    return path[0] == '/';
}

bool gso_file_is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

/* The system follows the links here, so it can refuse one that a stranger left in /tmp. */
bool gso_file_may_replace(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    return descriptor >= 0 ? close(descriptor) == 0 : errno == ENOENT;
}

/*
 * Copies the group, permissions and owner, as far as the process may, and returns whether the owner
 * was kept. That goes last, because a file that has been given away can no longer be changed.
 */
static bool take_after(int descriptor, const struct stat *old) {
    mode_t mode = old->st_mode & 0777;
    if (fchown(descriptor, (uid_t)-1, old->st_gid) != 0) {
        /* The group that it has instead gets no more than everybody had. */
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;
    }
    fchmod(descriptor, mode);
    return fchown(descriptor, old->st_uid, (gid_t)-1) == 0;
}

FILE *gso_file_create(const char *path, const char *like) {
    struct stat old;
    bool replacing = stat(like, &old) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666);
    if (descriptor < 0) {
        return NULL;
    }
    if (replacing) {
        take_after(descriptor, &old);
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

bool gso_names_in(const char *folder, const char *suffix, gso_name_visitor *visit, void *user) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    bool going = true;
    for (struct dirent *entry = readdir(listing); entry && going; entry = readdir(listing)) {
        const char *end = strrchr(entry->d_name, '.');
        going = !end || strcmp(end, suffix) != 0 || visit(entry->d_name, user);
    }
    closedir(listing);
    return going;
}

bool gso_file_describe(const char *path, gso_file_facts *facts) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *facts = (gso_file_facts){(uint64_t)status.st_size, status.st_mtime};
    return S_ISREG(status.st_mode);
}

void gso_file_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}
