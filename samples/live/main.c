/*
 * Hot reload: gesso-live-API [FILE.glsl] shows a shader, and shows it anew whenever it is saved.
 * The file is live.glsl, or another that has the same per-draw data.
 */
#include "live.glsl.h"

#include <gesso/gesso.h>
#include <gesso/reload.h>
#include <gesso/window.h>
#include <stdio.h>
#include <stdlib.h>

static bool draw(gesso_window window, gesso_pipeline pipeline) {
    gesso_window_info info = gesso_window_describe(window);
    gesso_mouse mouse = gesso_window_mouse(window);
    if (info.width == 0 || info.height == 0) {
        return gesso_events_wait(0.1);
    }
    live_draw data = {.size = {(float)info.width, (float)info.height},
                      .mouse = {mouse.x, mouse.y},
                      .time = (float)info.seconds};
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = gesso_surface_texture(gesso_window_surface(window))});
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(3), .data = GESSO_BYTES(data)});
    gesso_pass_end(pass);
    return gesso_frame_end();
}

static bool run(const char *path) {
    gesso_window window = gesso_window_create(&(gesso_window_desc){.title = path});
    gesso_shader shader = gesso_shader_create(live_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_reloader *reloader = gesso_reloader_create();
    bool working = window.id && pipeline.id &&
                   gesso_reloader_watch(reloader, shader, &(gesso_compile_desc){.path = path});

    while (working && gesso_events_poll() && !gesso_window_describe(window).closing &&
           !gesso_key_pressed(window, GESSO_KEY_ESCAPE)) {
        if (gesso_reloader_update(reloader) > 0) {
            printf("Showing %s; edit it and save.\n", path);
            fflush(stdout);
        }
        working = draw(window, pipeline);
    }
    gesso_reloader_destroy(reloader);
    gesso_pipeline_destroy(pipeline);
    gesso_shader_destroy(shader);
    gesso_window_destroy(window);
    return working;
}

int main(int count, char **arguments) {
    if (count > 2 || (count == 2 && arguments[1][0] == '-')) {
        fprintf(stderr, "Usage: %s [FILE.glsl]\n", arguments[0]);
        return 2;
    }
    gesso_desc desc = {0};
    bool worked = gesso_display_open(&desc.display) && gesso_init(&desc) &&
                  run(count == 2 ? arguments[1] : LIVE_FILE);
    gesso_shutdown();
    gesso_display_close();
    return worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
