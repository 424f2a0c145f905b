/*
 * A window that prints all that happens to it, for pages.mjs. It is blue with one red pixel at the
 * top left, and recovers from a lost device. The arguments are words that change how it behaves.
 */
#include <gesso/gesso.h>
#include <gesso/window.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static char **words;

static bool is_asked(const char *word) {
    for (char **each = words; *each; each++) {
        if (strcmp(*each, word) == 0) {
            return true;
        }
    }
    return false;
}

static void print_character(GLFWwindow *window, unsigned character) {
    (void)window;
    printf("character %u\n", character);
}

static void print_events(gesso_window window) {
    gesso_window_info info = gesso_window_describe(window);
    if (info.needs_redraw) {
        printf("size %u %u scale %g\n", info.width, info.height, info.scale);
    }
    for (int key = ' '; key < GESSO_KEY_COUNT; key = key == 'a' - 1 ? 'z' + 1 : key + 1) {
        if (gesso_key_pressed(window, key)) {
            printf("key %d down\n", key);
        }
        if (gesso_key_released(window, key)) {
            printf("key %d up\n", key);
        }
    }
    gesso_mouse mouse = gesso_window_mouse(window);
    if (mouse.pressed) {
        printf("pressed %u at %g %g\n", mouse.pressed, mouse.x, mouse.y);
    }
    if (mouse.released) {
        printf("released %u at %g %g\n", mouse.released, mouse.x, mouse.y);
    }
    if (mouse.wheel_x != 0 || mouse.wheel_y != 0) {
        printf("wheel %.1f %.1f\n", mouse.wheel_x, mouse.wheel_y);
    }
}

static bool draw(gesso_window window) {
    static const uint8_t red[4] = {255, 0, 0, 255};
    gesso_texture color = gesso_surface_texture(gesso_window_surface(window));
    gesso_pass_desc clear = {.color[0] = {.texture = color, .clear = {0, 0, 1, 1}}};
    gesso_pass_end(gesso_pass_begin(&clear));
    gesso_texture_write(
        color, &(gesso_write_desc){.region = {.width = 1, .height = 1}, .data = GESSO_BYTES(red)});
    return gesso_frame_end();
}

static bool run(gesso_window window) {
    glfwSetCharCallback(gesso_window_glfw(window), print_character);
    while (is_asked("wait") ? gesso_events_wait(INFINITY) : gesso_events_poll()) {
        print_events(window);
        if (gesso_key_pressed(window, GESSO_KEY_ESCAPE)) {
            return true;
        }
        if (is_asked("count")) {
            puts("frame");
        }
        if (!draw(window)) {
            if (!gesso_is_lost() || !gesso_recover(NULL, NULL)) {
                return false;
            }
            puts("recovered");
        }
    }
    return false;
}

static bool print_file(const char *path) {
    char line[64] = "";
    FILE *file = fopen(path, "r");
    printf("%s: %s", path, file && fgets(line, sizeof line, file) ? line : "missing\n");
    return !file || fclose(file) == 0;
}

int main(int count, char **arguments) {
    words = arguments + 1;
    if (count == 3 && is_asked("read")) {
        return !print_file(arguments[2]);
    }
    if (is_asked("sleep")) {
        puts("sleeping");
        return nanosleep(&(struct timespec){.tv_sec = 3600}, NULL);
    }
    gesso_desc desc = {.ignore_leaks = true};
    if (!gesso_display_open(&desc.display) || !gesso_init(&desc)) {
        return 1;
    }
    if (is_asked("bad-texture")) {
        return !gesso_texture_create(&(gesso_texture_desc){.label = "<b>moon</b>", .height = 1}).id;
    }
    if (is_asked("bad-canvas")) {
        return !gesso_surface_create(&(gesso_surface_desc){.window = (uintptr_t) "#(nothing"}).id;
    }
    gesso_window window = gesso_window_create(&(gesso_window_desc){
        .title = "Größe",
        .width = 120,
        .height = 80,
        .fixed_size = is_asked("fixed"),
        .no_vsync = is_asked("no-vsync"),
    });
    bool ran = window.id && run(window);
    gesso_shutdown();
    gesso_display_close();
    return !ran;
}
