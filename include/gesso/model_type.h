/*
 * The built-in class "model": a shape or a model file, placed in a level. Part of gesso::scene.
 * It needs a device only to draw, in a pass with depth. Once its objects have drawn, destroy them
 * before gesso_shutdown. Calls belong to the registry's thread.
 */
#ifndef GESSO_MODEL_TYPE_H
#define GESSO_MODEL_TYPE_H

#include <gesso/box.h>
#include <gesso/fields.h>
#include <gesso/registry.h>

/* What gesso_prototype_of gives for such an object. */
typedef struct gesso_model_prototype {
    const char *model; /* builtin:cube, builtin:sphere or builtin:plane, each 1 across, or a file */
    gesso_scale scale;
    gesso_color color;
    struct gesso_model_source *source;
} gesso_model_prototype;

typedef struct gesso_model_state {
    float position[3];
    gesso_rotation rotation;
} gesso_model_state;

/* How a program gives the class model files. Prototypes that name one file share one `load`. */
typedef struct gesso_model_loader {
    /* Sets `*bounds` in the model's own space, or fills `fault` and returns NULL. */
    void *(*load)(const char *path, gesso_box *bounds, gesso_fault *fault, void *user);
    /* `slice->continues` is true only if this was also the last to draw. */
    void (*draw)(void *model, const gesso_slice *slice, const float transform[16],
                 gesso_color color, void *user);
    void (*unload)(void *model, void *user);
    void *user;
} gesso_model_loader;

/*
 * Serves the files that are loaded from now on. With NULL, the default, a prototype that names a
 * file is refused. Errors: ARGUMENT unless it has all three functions.
 */
GESSO_API bool gesso_set_model_loader(const gesso_model_loader *loader);

/* A box round an object, in the world. False, with no error, for one of another type. */
GESSO_API bool gesso_object_model_bounds(gesso_object object, gesso_box *bounds);

#endif
