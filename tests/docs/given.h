/* The names that the manual's code takes as given. A function's body can declare them anew. */
#ifndef DOCS_GIVEN_H
#define DOCS_GIVEN_H

#include "lit.glsl.h"
#include "shell/sample.h"

#include <gesso/canvas.h>
#include <gesso/gesso.h>
#include <gesso/image.h>
#include <gesso/scene.h>
#include <stdio.h>
#include <string.h>

extern gesso_pass pass;
extern gesso_pass_desc desc;
extern gesso_mesh mesh;
extern gesso_pipeline pipeline;
extern gesso_texture target, z, ids, atlas;
extern gesso_window window;
extern gesso_canvas *canvas;
extern gesso_renderer renderer;

extern lit_vertex vertices[3];
extern lit_camera camera;
extern lit_draw data;
extern struct thing {
    gesso_texture texture;
    lit_draw draw;
} things[];

extern uint32_t indices[3], texels[256 * 256];
extern uint32_t count, visible, id, x, y, sky;
extern float seconds, view_projection[16];
extern const char *folder;
extern FILE *file;

gesso_render_function draw_sky;
gesso_sink write_rows;
void start(sample_context *context);
void draw(const sample_context *context, const sample_view *view);

#endif
