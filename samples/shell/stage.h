/* What the samples that show a gesso_world share. */
#ifndef SHELL_STAGE_H
#define SHELL_STAGE_H

#include "shell/sample.h"

#include <gesso/scene.h>

/* The path of something beside the program, to be given to gesso_path_free. */
char *beside_program(const char *name);

/* As gesso_world_load, with notices on standard error. */
gesso_world stage_load(const char *path);

/* Calls `visit` with each object. */
void stage_visit(gesso_world world, void (*visit)(gesso_object object, void *user), void *user);

/* Makes `all` hold `part` too. */
void stage_include(gesso_bounds *all, gesso_bounds part);
extern const gesso_bounds NO_BOUNDS;

/* A small box at the object's "position", whatever its class. NO_BOUNDS if it has none. */
gesso_bounds stage_bounds_near(gesso_object object);

/* Points the camera so that the box fills the picture. */
void stage_frame(sample_context *context, gesso_bounds bounds);

/* Steps the world. The R key reloads its prototypes, and a bad file does not end the run. */
void stage_update(gesso_world world, const sample_context *context);

void stage_draw(gesso_renderer renderer, const sample_view *view, gesso_color background);

#endif
