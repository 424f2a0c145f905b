/* The least that draws: a mesh, a pipeline and a pass. */
#include "shell/sample.h"

#include "triangle.glsl.h"

static gesso_mesh mesh;
static gesso_pipeline pipeline;

static void start(sample_context *context) {
    (void)context;
    const triangle_vertex vertices[] = {
        {.position = {0, 0.9F}, .tint = {1, 0.02F, 0.05F}},
        {.position = {-0.78F, -0.45F}, .tint = {0.02F, 0.9F, 0.1F}},
        {.position = {0.78F, -0.45F}, .tint = {0.02F, 0.08F, 1}},
    };
    mesh = gesso_mesh_create(&(gesso_mesh_desc){
        .layout = triangle_layout,
        .vertices = GESSO_BYTES(vertices),
    });
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(triangle_shader),
    });
}

static void draw(const sample_context *context, const sample_view *view) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .clear = {0.008F, 0.01F, 0.022F, 1}},
    });
    triangle_draw data = {
        .angle = context->time / 2,
        .aspect = (float)view->width / (float)view->height,
    };
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw(pass, mesh, GESSO_BYTES(data));
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(triangle, .summary = "a mesh, a pipeline and a pass", .start = start, .draw = draw);
