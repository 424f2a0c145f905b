/* Files that are replaced whole or not at all, and absolute paths. Failures set errno. */
#ifndef GSO_OS_FILES_H
#define GSO_OS_FILES_H

#include <stdbool.h>
#include <stdio.h>

typedef struct gso_new_file {
    FILE *stream;
    char *path;
    char *partial; /* where `stream` leads until the commit; NULL for a pipe or a device */
    bool unsynced; /* set it once the file is open, and the commit does not wait for the disk */
} gso_new_file;

/*
 * Opens a file beside `path` that is to take its place. A symbolic link is followed, permissions
 * carry over, and a read-only file is refused. A pipe or a device is opened itself. Other hard
 * links keep the old contents, since writing in place could leave half a file.
 */
bool gso_new_file_open(gso_new_file *file, const char *path);

/* Puts the file on the disk, and then under its name. If it fails, the old file is as it was. */
bool gso_new_file_commit(gso_new_file *file);

/* Closes and removes it. errno is kept. */
void gso_new_file_abandon(gso_new_file *file);

/* As strerror, but with words for a file that is in use. */
const char *gso_file_fault(int error);

/*
 * The absolute form of a path, to be freed, with '/' between its parts and no "." or "..". Only its
 * folder need exist. On POSIX, a link is followed even to a file that does not.
 */
char *gso_path_resolve(const char *path);

/* The length of the "/", "C:/" or "//server/share/" that starts a path; 0 if it is relative. */
size_t gso_path_root(const char *path);

/* The rest is what each system gives files.c. */

/* Whether something other than a plain file is there. */
bool gso_file_is_special(const char *path);
/* Whether the process could write to the path. A rename would replace even a read-only file. */
bool gso_file_may_replace(const char *path);
/* Makes a file that is not there yet, to take the place of `like`, which need not be either. */
FILE *gso_file_create(const char *path, const char *like);
bool gso_file_sync(FILE *file);
/* Puts a file in the place of another, or under a new name, and waits for the disk. */
bool gso_file_replace(const char *from, const char *to);

#endif
