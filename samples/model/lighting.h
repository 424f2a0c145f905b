/* How the viewer draws its model: under an environment, and under the lights of its file. */
#ifndef MODEL_LIGHTING_H
#define MODEL_LIGHTING_H

#include "shell/sample.h"

#include <gesso/model_renderer.h>

/* With no `environment_path` it uses the built-in studio. */
void lighting_start(const gesso_model_data *data, const char *environment_path);

/* The instance must fill a sphere of radius 1 round the origin. */
void lighting_draw(const sample_view *view, const gesso_model_instance *instance);

void lighting_stop(void);

#endif
