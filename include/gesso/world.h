/**
 * @file
 * Worlds: objects with their prototypes, as a level or a saved game holds them.
 *
 * docs/scene-files.md has the format of the files. No call here needs a device.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_WORLD_H
#define GESSO_WORLD_H

#include <gesso/prototypes.h>

/** Names a list of objects, together with the set of prototypes that they come from. */
GESSO_HANDLE(gesso_world);

/** Receives a warning from gesso_world_load. The message lasts until the function returns. */
typedef void gesso_notice_function(const char *message, void *user);

/**
 * What to do when a file gives an object a key that its type has no field for.
 *
 * Such a key is normally kept, and written to the next save. One that looks like a misspelling of a
 * field that the object does not give is always refused.
 */
typedef struct gesso_world_options {
    /**
     * Is told of each such key that is kept, once for each type, up to 32 times. With NULL they are
     * reported as GESSO_ERROR_FILE, and the load still succeeds.
     *
     * It is also told when a missing prototype file is replaced by one in the folder from
     * gesso_set_prototype_folder. That is never reported as an error.
     */
    gesso_notice_function *notice;
    /** Is passed to `notice`. */
    void *user;
    /** Refuses the file for any such key that is not in gesso_schema.retired. */
    bool strict;
} gesso_world_options;

/**
 * Says where the program's prototype files are, so that saves outlast a move or an upgrade.
 *
 * A save then marks which part of a prototype file's path lies inside this folder, and a load looks
 * for that part in whichever folder is then set. An older save whose path leads nowhere is matched
 * by the end of that path. Call it once, before any load or save.
 *
 * A relative `path` starts from the working directory as it is now. With NULL, which is the
 * default, a save opens only while its prototype files stay where they were, as seen from it.
 *
 * Errors: GESSO_ERROR_FILE if there is no such folder. The old one then stays.
 */
GESSO_API bool gesso_set_prototype_folder(const char *path);

/** Makes a world with no objects and no prototypes. */
GESSO_API gesso_world gesso_world_create(void);

/**
 * Makes a world from a level or a save, and the prototype files that it names.
 *
 * It gives all of the file's objects, or else a zero handle. `options` may be NULL.
 *
 * Errors: those of gesso_object_create_with, and GESSO_ERROR_FILE if a file cannot be read, or has
 * a fault, whose place the message gives.
 */
GESSO_API gesso_world gesso_world_load(const char *path, const gesso_world_options *options);

/**
 * Writes the state of every object to a file that gesso_world_load can read.
 *
 * A file that is at `path` is replaced only once the new one is whole and on the disk. On Windows,
 * the call waits about 2 seconds for another program to let go of it.
 *
 * Errors: GESSO_ERROR_FILE if it cannot be written, or could not be loaded again, as with a number
 * that is not finite. The old file is then untouched.
 */
GESSO_API bool gesso_world_save(gesso_world world, const char *path);

/**
 * Destroys a world, with its objects and its set of prototypes.
 *
 * Errors: GESSO_ERROR_STATE during the world's own gesso_world_update.
 */
GESSO_API void gesso_world_destroy(gesso_world world);

/** Returns the world's own set of prototypes, to load more files into or to reload. */
GESSO_API gesso_prototypes gesso_world_prototypes(gesso_world world);

/**
 * Makes an object of one of the world's prototypes, and adds it. gesso_object_destroy removes it.
 *
 * Errors: those of gesso_prototypes_spawn.
 */
GESSO_API gesso_object gesso_world_spawn(gesso_world world, const char *prototype_id);

/**
 * Makes a clone of an object, and adds it to the world.
 *
 * Errors: GESSO_ERROR_ARGUMENT unless the object's prototype is one of this world's, and those of
 * gesso_object_clone.
 */
GESSO_API gesso_object gesso_world_clone(gesso_world world, gesso_object object);

/**
 * Lists a world's objects, and returns how many there are.
 *
 * It writes up to `capacity` of them, the oldest first, and `objects` may be NULL.
 */
GESSO_API size_t gesso_world_objects(gesso_world world, gesso_object *objects, size_t capacity);

/**
 * Calls gesso_object_update on each object, the oldest first.
 *
 * They can spawn and destroy objects meanwhile. A new one is first updated by the next call.
 */
GESSO_API void gesso_world_update(gesso_world world, float seconds);

/**
 * Subscribes to a renderer each object that the world now has and whose type can draw.
 *
 * Objects that are added later are not subscribed. Call it again for those.
 */
GESSO_API bool gesso_world_subscribe(gesso_world world, gesso_renderer renderer);

#endif
