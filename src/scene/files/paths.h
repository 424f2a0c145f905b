#ifndef GSO_SCENE_PATHS_H
#define GSO_SCENE_PATHS_H

/*
 * How `file` should name `target`, to be freed: the opposite of gesso_path_from. Both come from
 * gso_path_resolve. It is absolute only from one drive to another. NULL without memory.
 */
char *gso_path_towards(const char *file, const char *target);

#endif
