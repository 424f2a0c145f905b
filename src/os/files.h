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
 * Opens a file beside `path` that is to take its place. A link is followed, permissions carry
 * over, and a read-only file is refused. A pipe or a device is opened itself.
 */
bool gso_new_file_open(gso_new_file *file, const char *path);

/* Puts the file on the disk, and then under its name. If it fails, the old file is as it was. */
bool gso_new_file_commit(gso_new_file *file);

/* Closes and removes it. errno is kept. */
void gso_new_file_abandon(gso_new_file *file);

/*
 * The absolute form of a path, to be freed, with '/' between its parts and no "." or "..". Only its
 * folder need exist.
 */
char *gso_path_resolve(const char *path);

/* The length of the "/", "C:/" or "//server/share/" that starts a path; 0 if it is relative. */
size_t gso_path_root(const char *path);

/* The rest is what each system gives files.c. */

/* Whether something other than a plain file is there. */
bool gso_file_is_special(const char *path);
/* Makes a file that is not there yet, with the permissions of `like` if that is. */
FILE *gso_file_create(const char *path, const char *like);
bool gso_file_sync(FILE *file);
/* Renames a file, and waits until its folder is on the disk. */
bool gso_file_replace(const char *from, const char *to);

#endif
