#include "probe.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

stage stage_create(gesso_bytes shader) {
    return (stage){
        .target = gesso_texture_create(&(gesso_texture_desc){
            .width = STAGE_SIZE, .height = STAGE_SIZE, .usage = GESSO_TEXTURE_TARGET}),
        .pipeline =
            gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(shader)}),
    };
}

gesso_pass stage_begin(const stage *on, gesso_load load) {
    const gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = on->target, .load = load}});
    gesso_pipeline_activate(pass, on->pipeline);
    return pass;
}

uint32_t count_white_pixels(gesso_texture texture, uint32_t level) {
    const size_t side = gesso_texture_describe(texture).width >> level;
    uint32_t *pixels = allocate(side * side, sizeof *pixels);
    uint32_t white = 0;
    gesso_texture_read(texture,
                       &(gesso_read_desc){.region.level = level,
                                          .output = {pixels, side * side * sizeof *pixels}});
    for (size_t i = 0; i < side * side; i++) {
        white += pixels[i] == UINT32_MAX;
    }
    free(pixels);
    return white;
}

gesso_texture create_white_texture(gesso_format format, uint32_t size, uint32_t mips) {
    const gesso_texture texture =
        gesso_texture_create(&(gesso_texture_desc){.format = format,
                                                   .width = size,
                                                   .height = size,
                                                   .mips = mips,
                                                   .texels = GESSO_TEXELS_SET_ONLY});
    const gesso_texels texels = gesso_texture_lock(texture);
    memset(texels.data, 0xff, texels.size);
    gesso_texture_finalize(texture);
    return texture;
}

gesso_mesh create_quad(void) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = dot_layout, .vertices = GESSO_BYTES(corners), .indices = GESSO_BYTES(indices)});
}
