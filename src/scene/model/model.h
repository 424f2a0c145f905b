/* The parts of the built-in class "model". */
#ifndef GSO_SCENE_MODEL_H
#define GSO_SCENE_MODEL_H

#include "scene/index.h"

#include <gesso/model_type.h>

typedef enum gso_shape { GSO_CUBE, GSO_SPHERE, GSO_PLANE, GSO_SHAPE_COUNT } gso_shape;

/* A built-in shape, or a file that has been loaded. */
typedef struct gesso_model_source {
    gesso_box bounds;
    gso_shape shape;

    void *model; /* NULL for a shape */
    char *path;
    gesso_model_loader loader;
    size_t holds;
    gso_index_entry by_path;
} gso_model_source;

/* What `file` means by `name`; or else it fills `fault`, and gives NULL. */
gso_model_source *gso_model_source_hold(const char *name, const char *file, gesso_fault *fault);
void gso_model_source_release(gso_model_source *source);

/* With a position and a normal. */
gesso_mesh gso_shape_create(gso_shape shape);

/*
 * Does nothing, but a call makes the linker take the class. A program that never loads prototypes
 * then carries neither it nor its shader.
 */
void gso_model_type_link(void);

#endif
