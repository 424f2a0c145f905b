#ifndef GSO_SCENE_PATHS_H
#define GSO_SCENE_PATHS_H

/* As gso_path_resolve, in memory for gesso_free. */
char *gso_full_path(const char *path);

/*
 * How `file` should name `target`, to be freed: the opposite of gesso_path_from. Both come from
 * gso_full_path. It is absolute only from one drive to another. NULL without memory.
 */
char *gso_path_towards(const char *file, const char *target);

#endif
