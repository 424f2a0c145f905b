/**
 * @file
 * The built-in class "model", which places a shape or a model file in a level.
 *
 * It needs a device only to draw, and then a pass with depth. Once its objects have drawn, destroy
 * them before gesso_shutdown.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_MODEL_TYPE_H
#define GESSO_MODEL_TYPE_H

#include <gesso/box.h>
#include <gesso/fields.h>
#include <gesso/registry.h>

/** What gesso_prototype_of gives for an object of the class "model". */
typedef struct gesso_model_prototype {
    /**
     * The path of a file, or one of "builtin:cube", "builtin:sphere" and "builtin:plane", which are
     * 1 unit across and centred. The default is the cube.
     */
    const char *model;
    /** Each factor is above 0. The default is 1. */
    gesso_scale scale;
    /** The default is white. An alpha below 1 blends, in the order of the objects. */
    gesso_color color;
    /** Gesso's own record of what was loaded. */
    struct gesso_model_source *source;
} gesso_model_prototype;

/** What gesso_object_state gives for an object of the class "model". The program can change it. */
typedef struct gesso_model_state {
    float position[3];       /**< In the world. The default is the origin. */
    gesso_rotation rotation; /**< The default is no rotation. */
} gesso_model_state;

/**
 * The functions with which the class loads and draws model files.
 *
 * The program supplies them, so that `gesso::scene` does not need `gesso::asset`.
 * samples/level/gltf.c joins the two.
 */
typedef struct gesso_model_loader {
    /**
     * Loads a file, once for all the prototypes that name it. It returns any pointer that stands
     * for the model, and sets `*bounds` in the model's own space. On failure it fills `fault` and
     * returns NULL.
     */
    void *(*load)(const char *path, gesso_box *bounds, gesso_fault *fault, void *user);
    /**
     * Draws one object. `transform` is the matrix from the model to the world, column after column.
     * `slice->continues` is true only if the same file was also the last thing drawn.
     */
    void (*draw)(void *model, const gesso_slice *slice, const float transform[16],
                 gesso_color color, void *user);
    /** Frees a model when the last prototype that names its file is gone. */
    void (*unload)(void *model, void *user);
    /** Is passed to all three functions. */
    void *user;
} gesso_model_loader;

/**
 * Sets the loader for the model files that prototypes name from now on. It is copied.
 *
 * With NULL, which is the default, a prototype that names a file is refused.
 *
 * Errors: GESSO_ERROR_ARGUMENT unless it has all three functions.
 */
GESSO_API bool gesso_set_model_loader(const gesso_model_loader *loader);

/**
 * Writes a box around an object, in the world's space, to `bounds`.
 *
 * For an object of any other type than the built-in one, it returns false and reports no error.
 */
GESSO_API bool gesso_object_model_bounds(gesso_object object, gesso_box *bounds);

#endif
