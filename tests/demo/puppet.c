#include "puppet.h"

#include "os/os.h"
#include "puppet.glsl.h"

#include <gesso/gesso.h>
#include <gesso/window.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOWS = 2 };

/* The first number of a command is a window, where it needs one. */
static long given[PUPPET_MAX_NUMBERS];
static char answer[PUPPET_LINE_BYTES];
static gesso_error_code first_error;

static gesso_window windows[WINDOWS];
static gesso_pipeline flat, copy;
static long key_callbacks;

static void note_error(const gesso_error *error, void *user) {
    (void)user;
    fprintf(stderr, "%s: %s\n", error->call, error->message);
    first_error = first_error ? first_error : error->code;
}

static void say(const long *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(answer);
        snprintf(answer + used, sizeof answer - used, " %ld", numbers[i]);
    }
}

#define SAY(...) say((long[]){__VA_ARGS__}, sizeof((long[]){__VA_ARGS__}) / sizeof(long))

static gesso_window window(void) {
    return windows[given[0]];
}

static gesso_surface surface(void) {
    return gesso_window_surface(window());
}

/* whether it has a display, frames in flight */
static void start_device(void) {
    gesso_desc desc = {.ignore_leaks = true, .debug = true, .frames_in_flight = (uint32_t)given[1]};
    if ((given[0] && !gesso_display_open(&desc.display)) || !gesso_init(&desc)) {
        return;
    }
    gesso_pipeline_desc culling = {.shader = gesso_shader_create(puppet_shader),
                                   .cull = GESSO_CULL_BACK};
    flat = gesso_pipeline_create(&culling);
    culling.shader = gesso_shader_create(puppet_shader_copy);
    copy = gesso_pipeline_create(&culling);
}

static void open_display(void) {
    gesso_display display;
    gesso_display_open(&display);
}

/* window, x, y, width, height, format, whether to follow the monitor's scale */
static void open_window(void) {
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
    windows[given[0]] = gesso_window_create(&(gesso_window_desc){
        .title = given[0] ? "puppet 1" : "puppet 0",
        .width = (uint32_t)given[3],
        .height = (uint32_t)given[4],
        .exact_pixels = !given[6],
        .format = (gesso_format)given[5],
    });
    if (window().id) {
        glfwSetWindowPos(gesso_window_glfw(window()), (int)given[1], (int)given[2]);
    }
}

static void store_color(float field[4], uint32_t rgb, gesso_texture target) {
    bool srgb = gesso_format_describe(gesso_texture_describe(target).format)->srgb;
    for (int i = 0; i < 3; i++) {
        float value = (float)(rgb >> (16 - 8 * i) & 255) / 255;
        float linear = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
        field[i] = srgb ? linear : value;
    }
    field[3] = 1;
}

static void draw_triangle(gesso_pass pass, const puppet_draw *triangle) {
    gesso_draw_with(pass,
                    &(gesso_draw_desc){.count = GESSO_SET(3), .data = GESSO_BYTES(*triangle)});
}

static void draw_quarters(gesso_texture target, gesso_texture depth) {
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .depth.texture = depth});
    gesso_pipeline_activate(pass, flat);
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? 2 : -2;
        float y = i < 2 ? 2 : -2;
        puppet_draw front = {0};
        front.corners[x * y > 0 ? 1 : 2][0] = x;
        front.corners[x * y > 0 ? 2 : 1][1] = y;
        store_color(front.color, PUPPET_QUARTERS[i], target);
        store_color(front.mark, PUPPET_MARK, target);
        draw_triangle(pass, &front);
    }
    /* Clockwise, so it must be culled. */
    draw_triangle(pass,
                  &(puppet_draw){.color = {1, 1, 1, 1}, .corners = {{-1, -1}, {-1, 3}, {3, -1}}});
    gesso_pass_end(pass);
}

static void draw_copy(gesso_texture target, gesso_texture source) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target});
    gesso_pipeline_activate(pass, copy);
    gesso_texture_activate(pass, PUPPET_SOURCE, source, GESSO_DEFAULT_SAMPLER);
    draw_triangle(pass, &(puppet_draw){.corners = {{-1, -1}, {3, -1}, {-1, 3}}});
    gesso_pass_end(pass);
}

/* window, offscreen passes */
static void draw_picture(void) {
    gesso_texture shown = gesso_surface_texture(surface());
    gesso_texture_info info = gesso_texture_describe(shown);
    gesso_texture source = {0};
    for (long passes_left = given[1]; passes_left >= 0; passes_left--) {
        gesso_texture target = shown;
        if (passes_left > 0) {
            target = gesso_texture_create(&(gesso_texture_desc){.format = info.format,
                                                                .width = info.width,
                                                                .height = info.height,
                                                                .usage = GESSO_TEXTURE_TARGET});
        }
        if (source.id) {
            draw_copy(target, source);
        } else {
            draw_quarters(target, gesso_surface_depth(surface()));
        }
        gesso_texture_destroy(source);
        source = target;
    }
}

/* window, colour */
static void fill(void) {
    gesso_texture target = gesso_surface_texture(surface());
    float color[4];
    store_color(color, (uint32_t)given[1], target);
    gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target, .clear = {color[0], color[1], color[2], 1}},
    }));
}

static void end_frame(void) {
    gesso_frame_end();
}

/* window, x, y */
static void read_pixel(void) {
    uint8_t pixel[4] = {0};
    gesso_texture_read(
        gesso_surface_texture(surface()),
        &(gesso_read_desc){
            .region = {.x = (uint32_t)given[1], .y = (uint32_t)given[2], .width = 1, .height = 1},
            .output = GESSO_OUTPUT(pixel),
        });
    SAY(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

/* Keeps the surface's texture, or with a second number uses the one that it kept. */
static void keep_texture(void) {
    static gesso_texture kept;
    if (given[1]) {
        gesso_texture_describe(kept);
    } else {
        kept = gesso_surface_texture(surface());
    }
}

static void destroy_texture(void) {
    gesso_texture_destroy(gesso_surface_texture(surface()));
}

static void create_bare_surface(void) {
    gesso_surface_create(&(gesso_surface_desc){.width = 8, .height = 8});
}

static void resize_surface(void) {
    gesso_surface_resize(surface(), (uint32_t)given[1], (uint32_t)given[2]);
}

static void resize_window(void) {
    glfwSetWindowSize(gesso_window_glfw(window()), (int)given[1], (int)given[2]);
}

static void minimise(void) {
    (given[1] ? glfwIconifyWindow : glfwRestoreWindow)(gesso_window_glfw(window()));
}

static void hide(void) {
    (given[1] ? glfwHideWindow : glfwShowWindow)(gesso_window_glfw(window()));
}

/* GLFW_WAYLAND_LIBDECOR and its value for that, which the header of GLFW 3.3 lacks. */
static void shun_libdecor(void) {
    glfwInitHint(0x00053001, 0x00038002);
}

static void set_vsync(void) {
    gesso_surface_set_vsync(surface(), given[1]);
}

static void set_color_mode(void) {
    gesso_surface_set_color_mode(surface(), (gesso_color_mode)given[1]);
}

static void close_window(void) {
    gesso_window_destroy(window());
}

static void request_redraw(void) {
    gesso_window_request_redraw(window());
}

static void poll_events(void) {
    gesso_events_poll();
}

/* milliseconds */
static void wait_events(void) {
    gesso_events_wait((double)given[0] / 1000);
}

static void meddle(void *code) {
    gesso_events_poll();
    *(gesso_error_code *)code = gesso_last_error().code;
    gesso_events_wake();
}

/* Waits for another thread to wake it, and answers with the error of that thread's own poll. */
static void wait_for_thread(void) {
    gesso_error_code code = GESSO_OK;
    gso_thread thread = {.run = meddle, .argument = &code};
    if (gso_thread_start(&thread)) {
        gesso_events_wait(INFINITY);
        gso_thread_join(&thread);
    }
    SAY(code);
}

static void describe(void) {
    gesso_window_info info = gesso_window_describe(window());
    gesso_texture_info texture = gesso_texture_describe(gesso_surface_texture(surface()));
    SAY((long)info.width, (long)info.height, lroundf(100 * info.scale), info.focused, info.closing,
        info.resized, info.needs_redraw, (long)texture.width, (long)texture.height);
}

static void describe_clock(void) {
    SAY(lround(1000 * gesso_window_describe(window()).seconds));
}

/* As Dear ImGui's does, it calls whatever callback it replaced. */
static GLFWkeyfun replaced_callback;

static void count_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    *(long *)glfwGetWindowUserPointer(glfw) += action == GLFW_PRESS;
    if (replaced_callback) {
        replaced_callback(glfw, key, scancode, action, modifiers);
    }
}

static void set_callback(void) {
    glfwSetWindowUserPointer(gesso_window_glfw(window()), &key_callbacks);
    replaced_callback = glfwSetKeyCallback(gesso_window_glfw(window()), count_key);
}

static void describe_key(void) {
    int key = (int)given[1];
    SAY(gesso_key_held(window(), key), gesso_key_pressed(window(), key),
        gesso_key_released(window(), key), key_callbacks);
}

static void describe_mouse(void) {
    gesso_mouse mouse = gesso_window_mouse(window());
    SAY((long)mouse.x, (long)mouse.y, (long)mouse.motion_x, (long)mouse.motion_y,
        (long)mouse.wheel_y, (long)mouse.held, (long)mouse.pressed, (long)mouse.released,
        mouse.inside);
}

static const struct {
    const char *verb;
    void (*run)(void);
} COMMANDS[] = {
    {"start", start_device},
    {"shutdown", gesso_shutdown},
    {"open-display", open_display},
    {"close-display", gesso_display_close},
    {"open", open_window},
    {"close", close_window},
    {"picture", draw_picture},
    {"fill", fill},
    {"frame", end_frame},
    {"read", read_pixel},
    {"keep-texture", keep_texture},
    {"destroy-texture", destroy_texture},
    {"bare-surface", create_bare_surface},
    {"resize-surface", resize_surface},
    {"resize-window", resize_window},
    {"minimise", minimise},
    {"hide", hide},
    {"shun-libdecor", shun_libdecor},
    {"vsync", set_vsync},
    {"color-mode", set_color_mode},
    {"redraw", request_redraw},
    {"poll", poll_events},
    {"wait", wait_events},
    {"wait-for-thread", wait_for_thread},
    {"describe", describe},
    {"milliseconds", describe_clock},
    {"callback", set_callback},
    {"key", describe_key},
    {"mouse", describe_mouse},
};

static bool obey(char *line) {
    size_t length = strcspn(line, " \n");
    char *rest = line + length;
    for (int i = 0; i < PUPPET_MAX_NUMBERS; i++) {
        given[i] = strtol(rest, &rest, 0);
    }
    line[length] = '\0';
    for (size_t i = 0; i < sizeof COMMANDS / sizeof COMMANDS[0]; i++) {
        if (strcmp(line, COMMANDS[i].verb) == 0) {
            COMMANDS[i].run();
            return true;
        }
    }
    return false;
}

int main(void) {
    gesso_set_error_handler(note_error, NULL);
    char line[PUPPET_LINE_BYTES];
    while (fgets(line, sizeof line, stdin)) {
        if (!obey(line)) {
            fprintf(stderr, "there is no command '%s'\n", line);
            return EXIT_FAILURE;
        }
        printf("%s%s\n", gesso_error_name(first_error), answer);
        fflush(stdout);
        first_error = GESSO_OK;
        answer[0] = '\0';
    }
    gesso_shutdown();
    gesso_display_close();
    return first_error ? EXIT_FAILURE : EXIT_SUCCESS;
}
