/**
 * @file
 * Prototypes, which hold what objects of one kind share, read from JSON files.
 *
 * Each prototype has a string as its id, a class, and the values of the fields that its type
 * declares (see fields.h). docs/scene-files.md has the formats. No call here needs a device.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_PROTOTYPES_H
#define GESSO_PROTOTYPES_H

#include <gesso/fields.h>
#include <gesso/registry.h>

/** The version and the limits of prototype files, levels and saves. */
enum {
    /** The "version" that is written. A newer file is refused. */
    GESSO_SCENE_FILE_VERSION = 1,
    /** The most bytes in one file: 1 GiB. */
    GESSO_MAX_SCENE_FILE_BYTES = 1 << 30,
    /** The most files in one set. */
    GESSO_MAX_PROTOTYPE_FILES = 1024,
    /** How deep lists and objects can nest in the value of an unknown key. */
    GESSO_MAX_SCENE_NESTING = 32
};

/** Names a set of prototypes, from any number of files. No two of them have the same id. */
GESSO_HANDLE(gesso_prototypes);

/** Makes an empty set. */
GESSO_API gesso_prototypes gesso_prototypes_create(void);

/**
 * Destroys a set. A prototype that has objects lasts until the last of them is destroyed.
 *
 * Errors: GESSO_ERROR_USAGE for a set from gesso_world_prototypes, which goes with its world.
 */
GESSO_API void gesso_prototypes_destroy(gesso_prototypes set);

/**
 * Adds the prototypes of a file to a set. Each gets the type that now serves its class.
 *
 * If the set already has that file, this works as gesso_prototypes_reload does.
 *
 * Errors: GESSO_ERROR_FILE if the file cannot be read, or has a fault, whose place the message
 * gives. The set is then as it was.
 */
GESSO_API bool gesso_prototypes_load(gesso_prototypes set, const char *path);

/**
 * Reads every file of a set again. Objects that exist see the new values.
 *
 * A prototype that has objects keeps its type.
 *
 * Errors: GESSO_ERROR_FILE if a file is at fault, or if it drops or changes the class of a
 * prototype that has objects. Every old value then stays.
 */
GESSO_API bool gesso_prototypes_reload(gesso_prototypes set);

/**
 * Lists the ids of a set's prototypes, and returns how many there are.
 *
 * It writes up to `capacity` of them, in the files' order, and `ids` may be NULL. They last until
 * the next reload.
 */
GESSO_API size_t gesso_prototypes_ids(gesso_prototypes set, const char **ids, size_t capacity);

/**
 * Returns the prototype with an id, as gesso_prototype_of gives it to its objects, or NULL.
 *
 * Unless `type` is NULL, it receives the prototype's type. The prototype's strings, lists and maps
 * last until the next reload, and so does the prototype itself if it has no objects.
 *
 * Errors: GESSO_ERROR_ARGUMENT for an unknown id. The message suggests the nearest one.
 */
GESSO_API const void *gesso_prototypes_find(gesso_prototypes set, const char *id,
                                            const gesso_type **type);

/**
 * Makes an object of the prototype with an id. The object belongs to no world.
 *
 * Errors: those of gesso_prototypes_find and gesso_object_create_with.
 */
GESSO_API gesso_object gesso_prototypes_spawn(gesso_prototypes set, const char *id);

/** Returns the id of an object's prototype, or NULL with no error if that is not from a file. */
GESSO_API const char *gesso_object_prototype_id(gesso_object object);

#endif
