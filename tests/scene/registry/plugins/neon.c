/* A type that makes a shader and a pipeline on its program's device, and draws. */
#include "neon.glsl.h"

#include <gesso/scene.h>

static gesso_shader shader;
static gesso_pipeline pipeline;

static bool start(void) {
    shader = gesso_shader_create(neon_shader);
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    return pipeline.id != 0;
}

static void stop(void) {
    gesso_pipeline_destroy(pipeline);
    gesso_shader_destroy(shader);
}

static void draw(void *state, const gesso_slice *slice) {
    gesso_pipeline_activate(slice->pass, pipeline);
    gesso_draw_with(slice->pass,
                    &(gesso_draw_desc){.count = GESSO_SET(3), .data = {state, sizeof(neon_draw)}});
}

GESSO_REGISTER_TYPE(.class_name = "sign", .group = "neon", .name = "neon sign",
                    .state_size = sizeof(neon_draw), .start = start, .stop = stop, .draw = draw);
