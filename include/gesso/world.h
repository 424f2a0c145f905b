/*
 * Objects with their prototypes, as a level or a save holds them. Part of gesso::scene. Calls
 * belong to the registry's thread, and need no device and no renderer.
 */
#ifndef GESSO_WORLD_H
#define GESSO_WORLD_H

#include <gesso/prototypes.h>

GESSO_HANDLE(gesso_world);

typedef void gesso_notice_function(const char *message, void *user);

typedef struct gesso_world_options {
    /*
     * Hears of each key that is kept although its type has no such field. By default these are
     * reported as FILE errors, and the load still succeeds.
     */
    gesso_notice_function *notice;
    void *user;
    bool strict; /* refuses the file for such a key */
} gesso_world_options;

/* With no objects and no prototypes. */
GESSO_API gesso_world gesso_world_create(void);

/*
 * A new world with all of a file's objects, or else none. `options` can be NULL. Errors: FILE, with
 * the place, and those of gesso_object_create.
 */
GESSO_API gesso_world gesso_world_load(const char *path, const gesso_world_options *options);

/*
 * Replaces the file once the new one is whole and on the disk. Errors: FILE if it cannot be
 * written, or could not be loaded again, as with a number that is not finite. The old file is then
 * untouched.
 */
GESSO_API bool gesso_world_save(gesso_world world, const char *path);

/* Destroys its objects too. Errors: STATE during its own update. */
GESSO_API void gesso_world_destroy(gesso_world world);

/* Its own set, to load into and to reload. */
GESSO_API gesso_prototypes gesso_world_prototypes(gesso_world world);

/* Adds an object, which gesso_object_destroy removes. Errors: those of gesso_prototypes_spawn. */
GESSO_API gesso_object gesso_world_spawn(gesso_world world, const char *prototype_id);

/* Adds a clone. Errors: ARGUMENT unless its prototype is this world's; gesso_object_clone's. */
GESSO_API gesso_object gesso_world_clone(gesso_world world, gesso_object object);

/* Fills `objects` with up to `capacity`, the oldest first, and returns how many there are. */
GESSO_API size_t gesso_world_objects(gesso_world world, gesso_object *objects, size_t capacity);

/* Updates each object. They can spawn and destroy; one that is new waits for the next call. */
GESSO_API void gesso_world_update(gesso_world world, float seconds);

/* Subscribes each object that it now has and that can draw. */
GESSO_API bool gesso_world_subscribe(gesso_world world, gesso_renderer renderer);

#endif
