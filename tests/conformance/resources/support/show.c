#include "show.h"

#include "show.glsl.h"
#include "show_storage.glsl.h"

static void aim(gesso_pass pass, gesso_rect area, gesso_bytes shader) {
    gesso_viewport_set(
        pass,
        (gesso_viewport){.x = area.x, .y = area.y, .width = area.width, .height = area.height});
    gesso_pipeline_activate(pass, kept_pipeline(shader));
}

void show_texture(gesso_pass pass, gesso_rect area, gesso_texture texture) {
    bool array = gesso_texture_describe(texture).kind == GESSO_TEXTURE_ARRAY;
    show_draw draw = {0};
    aim(pass, area, array ? show_shader_array : show_shader);
    gesso_texture_activate(pass, SHOW_SOURCE, texture, GESSO_DEFAULT_SAMPLER);
    draw_cover(pass, GESSO_BYTES(draw));
}

void show_face(gesso_pass pass, gesso_rect area, gesso_texture cube, uint32_t face) {
    point middle = cube_direction(face, 0.5F, 0.5F);
    show_draw draw = {.direction = {middle.x, middle.y, middle.z}};
    aim(pass, area, show_shader_cube);
    gesso_texture_activate(pass, SHOW_SOURCE, cube, GESSO_DEFAULT_SAMPLER);
    draw_cover(pass, GESSO_BYTES(draw));
}

void show_storage(gesso_pass pass, gesso_rect area, gesso_buffer_range vertex,
                  gesso_buffer_range fragment) {
    aim(pass, area, show_storage_shader);
    gesso_storage_activate(pass, SHOW_STORAGE_BASE, vertex);
    gesso_storage_activate(pass, SHOW_STORAGE_TINT, fragment);
    draw_cover(pass, GESSO_NO_BYTES);
}

bool write_color(gesso_texture texture, rgba color) {
    gesso_texture_info info = gesso_texture_describe(texture);
    size_t size = gesso_format_size(GESSO_FORMAT_RGBA8, info.width, info.height, 1);
    uint8_t *bytes = scratch(size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(color >> (24 - 8 * (i % 4)));
    }
    return gesso_texture_write(texture, &(gesso_write_desc){.data = {bytes, size}});
}
