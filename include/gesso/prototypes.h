/*
 * What objects of one kind share, read from JSON files. Part of gesso::scene. Calls belong to the
 * registry's thread, and need no device and no renderer. docs/scene-files.md has the formats.
 */
#ifndef GESSO_PROTOTYPES_H
#define GESSO_PROTOTYPES_H

#include <gesso/fields.h>
#include <gesso/registry.h>

enum {
    GESSO_SCENE_FILE_VERSION = 1,
    GESSO_MAX_SCENE_FILE_BYTES = 1 << 30,
    GESSO_MAX_PROTOTYPE_FILES = 1024, /* in one set */
    GESSO_MAX_SCENE_NESTING = 32      /* of lists and objects, in the value of an unknown key */
};

/* The prototypes of any number of files, each under an id of its own. */
GESSO_HANDLE(gesso_prototypes);

/* An empty set. Errors: MEMORY. */
GESSO_API gesso_prototypes gesso_prototypes_create(void);

/* A prototype lasts until its last object goes. Errors: USAGE for a world's own set. */
GESSO_API void gesso_prototypes_destroy(gesso_prototypes set);

/*
 * Adds a file's prototypes, each with the type that now serves its class. For a file that the set
 * already has, it reloads. Errors: FILE, with the place, after which the set is as it was.
 */
GESSO_API bool gesso_prototypes_load(gesso_prototypes set, const char *path);

/*
 * Reads every file again, and live objects see the new values. A prototype that has objects keeps
 * its type. Errors: FILE for a bad file, and for one that drops or changes the class of a prototype
 * that has objects; every old value then stays.
 */
GESSO_API bool gesso_prototypes_reload(gesso_prototypes set);

/* Fills `ids` with up to `capacity`, in the files' order, and returns how many there are. */
GESSO_API size_t gesso_prototypes_ids(gesso_prototypes set, const char **ids, size_t capacity);

/*
 * What gesso_prototype_of gives its objects, and optionally its type. Ids, strings, lists and maps,
 * and a prototype with no objects, last until the next reload. Errors: ARGUMENT, with the nearest
 * id.
 */
GESSO_API const void *gesso_prototypes_find(gesso_prototypes set, const char *id,
                                            const gesso_type **type);

/* An object that belongs to no world. Errors: as above, and those of gesso_object_create. */
GESSO_API gesso_object gesso_prototypes_spawn(gesso_prototypes set, const char *id);

/* NULL if its prototype is not from a file. */
GESSO_API const char *gesso_object_prototype_id(gesso_object object);

#endif
