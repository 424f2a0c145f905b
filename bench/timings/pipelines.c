#include "pipelines.h"

#include "objects.glsl.h"
#include "probe.h"
#include "stopwatch.h"
#include "support.h"
#include "varied.glsl.h"

enum { SHADERS = 10, FACTORS = 10 };

/* Every one of these blends puts white on a target that is clear. */
static gesso_pipeline create_pipeline(gesso_shader shader, uint32_t state) {
    const gesso_blend_equation blend = {
        .target = (gesso_blend_factor)(GESSO_FACTOR_ZERO + state % FACTORS),
        .op = state < FACTORS ? GESSO_OP_ADD : GESSO_OP_SUBTRACT,
    };
    return gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = shader, .color[0].blend.color = blend});
}

static gesso_mesh create_triangle(void) {
    static const objects_vertex corners[] = {
        {.position = {0, 0}}, {.position = {1.5F, 0}}, {.position = {0, 1.5F}}};
    return gesso_mesh_create(
        &(gesso_mesh_desc){.layout = objects_layout, .vertices = GESSO_BYTES(corners)});
}

void draw_with_pipelines(uint32_t count) {
    const gesso_bytes compiled[SHADERS] = {objects_shader,          varied_shader,
                                           objects_shader_swapped,  varied_shader_swapped,
                                           objects_shader_reversed, varied_shader_reversed,
                                           objects_shader_rotated,  varied_shader_rotated,
                                           objects_shader_detailed, varied_shader_detailed};
    const float pixel = 2.0F / STAGE_SIZE;
    const objects_view view = {.matrix = {[0] = pixel, [5] = pixel, [12] = -1, [13] = -1, [15] = 1},
                               .color = {1, 1, 1, 1}};
    objects_draw data = {.matrix = {[0] = 1, [5] = 1, [15] = 1}, .color = {1, 1, 1, 1}};
    gesso_shader shaders[SHADERS] = {0};
    const stage on = stage_create(objects_shader);
    const gesso_mesh triangle = create_triangle();
    const gesso_texture white = create_white_texture(GESSO_FORMAT_RGBA8, 8, 1);
    const gesso_pass pass = stage_begin(&on, GESSO_LOAD_CLEAR);
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(view));
    gesso_texture_activate(pass, OBJECTS_ALBEDO, white, GESSO_DEFAULT_SAMPLER);
    for (uint32_t i = 0; i < count; i++) {
        if (i < SHADERS) {
            shaders[i] = gesso_shader_create(compiled[i]);
        }
        data.matrix[12] = (float)i;
        gesso_pipeline_activate(pass, create_pipeline(shaders[i % SHADERS], i / SHADERS));
        gesso_draw(pass, triangle, GESSO_BYTES(data));
    }
    gesso_pass_end(pass);
    if (count_white_pixels(on.target, 0) != count && !gpu_is_idle()) {
        fail("start: the picture is wrong");
    }
}
