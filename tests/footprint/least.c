/* The least that a program can do with Gesso: it draws a triangle, and reads a pixel of it. */
#include "least.glsl.h"

#include <gesso/gesso.h>

#include <stdlib.h>

int main(void) {
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    uint32_t pixel = 0;
    gesso_init(&(gesso_desc){.ignore_leaks = true});
    const gesso_texture target = gesso_texture_create(
        &(gesso_texture_desc){.width = 1, .height = 1, .usage = GESSO_TEXTURE_TARGET});
    const gesso_mesh triangle = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = least_layout, .vertices = GESSO_BYTES(corners)});
    const gesso_pipeline pipeline =
        gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(least_shader)});

    const gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target});
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw(pass, triangle, GESSO_NO_BYTES);
    gesso_pass_end(pass);
    gesso_frame_end();

    gesso_texture_read(target, &(gesso_read_desc){.output = GESSO_OUTPUT(pixel)});
    gesso_shutdown();
    return pixel == UINT32_MAX ? EXIT_SUCCESS : EXIT_FAILURE;
}
