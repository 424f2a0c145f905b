/*
 * The program's folder of prototype files, and how saves name the files in it. Such a name is an
 * ordinary path with the mark "/./" where the folder ends, as in "../game/data/./kinds/a.json". So
 * it means the same to a reader that knows no folder, and the format's version need not change.
 */
#ifndef GSO_SCENE_FOLDER_H
#define GSO_SCENE_FOLDER_H

#include <stdbool.h>

/* It is absolute and ends in '/', or else is NULL. */
const char *gso_prototype_folder(void);

/* As gso_path_towards, with the mark if the folder has `file` and does not have `save`. */
char *gso_prototype_file_name(const char *save, const char *file);

/* What follows the last mark in a name. NULL if it has none, or if that could leave a folder. */
const char *gso_marked_part(const char *name);

/*
 * Each sets `*path` to a plain file in the folder, for gesso_free, or to NULL if there is none.
 * False means no memory. The first takes a marked part. The second takes any name, and finds the
 * longest end of it that fits.
 */
bool gso_folder_find(const char *part, char **path);
bool gso_folder_guess(const char *name, char **path);

#endif
