/* A textured, spinning cube in a window. With --out FILE.png it saves one picture instead. */
#include "cube.glsl.h"

#include <gesso/gesso.h>
#include <gesso/image.h>
#include <gesso/window.h>
#include <stdio.h>
#include <string.h>

/* Four corners for each face, as {position, uv}. */
static const cube_vertex vertices[] = {
    {{-1, -1, +1}, {0, 1}}, {{+1, -1, +1}, {1, 1}}, {{+1, +1, +1}, {1, 0}}, {{-1, +1, +1}, {0, 0}},
    {{+1, -1, -1}, {0, 1}}, {{-1, -1, -1}, {1, 1}}, {{-1, +1, -1}, {1, 0}}, {{+1, +1, -1}, {0, 0}},
    {{+1, -1, +1}, {0, 1}}, {{+1, -1, -1}, {1, 1}}, {{+1, +1, -1}, {1, 0}}, {{+1, +1, +1}, {0, 0}},
    {{-1, -1, -1}, {0, 1}}, {{-1, -1, +1}, {1, 1}}, {{-1, +1, +1}, {1, 0}}, {{-1, +1, -1}, {0, 0}},
    {{-1, +1, +1}, {0, 1}}, {{+1, +1, +1}, {1, 1}}, {{+1, +1, -1}, {1, 0}}, {{-1, +1, -1}, {0, 0}},
    {{-1, -1, -1}, {0, 1}}, {{+1, -1, -1}, {1, 1}}, {{+1, -1, +1}, {1, 0}}, {{-1, -1, +1}, {0, 0}}};
static const uint16_t indices[][6] = {{0, 1, 2, 0, 2, 3},       {4, 5, 6, 4, 6, 7},
                                      {8, 9, 10, 8, 10, 11},    {12, 13, 14, 12, 14, 15},
                                      {16, 17, 18, 16, 18, 19}, {20, 21, 22, 20, 22, 23}};

static gesso_mesh cube;
static gesso_texture checks;
static gesso_pipeline pipeline;

static void create(void) {
    static uint32_t texels[256][256]; /* 0xAABBGGRR */
    for (int y = 0; y < 256; y++) {
        for (int x = 0; x < 256; x++) {
            texels[y][x] = (x / 64 + y / 64) % 2 ? 0xFF2060F0 : 0xFFE0F0F8;
        }
    }
    checks = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = 256,
        .height = 256,
        .data = GESSO_BYTES(texels),
    });
    cube = gesso_mesh_create(&(gesso_mesh_desc){
        .layout = cube_layout, .vertices = GESSO_BYTES(vertices), .indices = GESSO_BYTES(indices)});
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(cube_shader),
        .depth = {.test = GESSO_LESS, .write = true},
    });
}

static bool draw_frame(gesso_texture color, gesso_texture depth, double seconds) {
    gesso_texture_info size = gesso_texture_describe(color);
    cube_draw data = {.angle = (float)seconds, .aspect = (float)size.width / (float)size.height};
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = color, .clear = {0.01F, 0.02F, 0.05F, 1}},
        .depth = {.texture = depth, .store = GESSO_STORE_DISCARD},
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, CUBE_PAINT, checks, GESSO_DEFAULT_SAMPLER);
    gesso_draw(pass, cube, GESSO_BYTES(data));
    return gesso_pass_end(pass) && gesso_frame_end();
}

static bool save_picture(const char *path) {
    gesso_texture_desc desc = {.width = 800, .height = 600, .usage = GESSO_TEXTURE_TARGET};
    desc.format = GESSO_FORMAT_RGBA8_SRGB;
    gesso_texture color = gesso_texture_create(&desc);
    desc.format = GESSO_FORMAT_DEPTH32F;
    gesso_texture depth = gesso_texture_create(&desc);
    return draw_frame(color, depth, 0.6) && gesso_texture_save(color, path);
}

static bool run_in_window(void) {
    gesso_window window = gesso_window_create(&(gesso_window_desc){.title = "Hello"});
    bool ok = window.id != 0;
    while (ok && gesso_events_poll() && !gesso_window_describe(window).closing) {
        gesso_surface surface = gesso_window_surface(window);
        ok = draw_frame(gesso_surface_texture(surface), gesso_surface_depth(surface),
                        gesso_window_describe(window).seconds);
    }
    return ok;
}

int main(int argc, char **argv) {
    const char *out = argc == 3 && strcmp(argv[1], "--out") == 0 ? argv[2] : NULL;
    if (argc > 1 && !out) {
        fprintf(stderr, "Usage: %s [--out FILE.png]\n", argv[0]);
        return 2;
    }
    gesso_desc desc = {.ignore_leaks = true}; /* gesso_shutdown destroys all that is left */
    bool ok = (out || gesso_display_open(&desc.display)) && gesso_init(&desc);
    if (ok) {
        create();
        ok = out ? save_picture(out) : run_in_window();
    }
    gesso_shutdown();
    gesso_display_close();
    return ok ? 0 : 1; /* Gesso has said what went wrong */
}
