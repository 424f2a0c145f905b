/* What the samples that show a gesso_world share. */
#ifndef SHELL_STAGE_H
#define SHELL_STAGE_H

#include "shell/sample.h"

#include <gesso/scene.h>

/* The path of something beside the program, to be given to gesso_path_free. */
char *beside_program(const char *name);

/*
 * As gesso_world_create and gesso_world_load, with notices on standard error. Their saves find the
 * prototypes in "data" beside the program, wherever that is by then.
 */
gesso_world stage_create(void);
gesso_world stage_load(const char *path);

/* Calls `visit` with each object. */
void stage_visit(gesso_world world, void (*visit)(gesso_object object, void *user), void *user);

/* Points the camera so that the objects fill the picture. */
void stage_frame(gesso_world world, sample_context *context);

/* Steps the world. The R key reloads its prototypes, and a bad file does not end the run. */
void stage_update(gesso_world world, const sample_context *context);

void stage_draw(gesso_renderer renderer, const sample_view *view, gesso_color background);

#endif
