/* The SDL sample, which is for X11. */
#include "programs.h"
#include "screen.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

DEMO_SUITE(screen_sdl);

enum { LEFT = 40, TOP = 60, BACKDROP = 0x161929, MIDDLE = 0x9F9CA6 };

/* Whether a program needs, or holds, a symbol or a library with `word` in its name. */
static bool mentions(const char *program, const char *backend, const char *word) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s-%s", program_folder(false), program, backend);
    outcome run = program_run(
        &(launch){.arguments = WORDS("sh", "-c", "{ nm \"$0\"; ldd \"$0\"; } | grep -ci \"$1\"",
                                     path, word)});
    return run.status == 0;
}

static void expect_pixel(int x, int y, uint32_t color) {
    uint32_t found = screen_await(LEFT + x, TOP + y, color);
    cr_expect(colors_match(found, color), "pixel %d, %d is %06X, not %06X", x, y, found, color);
}

/* Its tip reaches 0.9 of half the shorter side, and is red. `x` and `y` say where it points. */
static void expect_triangle(int width, int height, int x, int y) {
    int reach = (width < height ? width : height) / 2;
    expect_pixel(width / 2 - x * reach * 6 / 10, height / 2 - y * reach * 6 / 10, BACKDROP);
    expect_pixel(width / 2, height / 2, MIDDLE);
    expect_pixel(width / 2 + x * reach * 95 / 100, height / 2 + y * reach * 95 / 100, BACKDROP);
    expect_pixel(0, 0, BACKDROP);
    expect_pixel(width - 1, height - 1, BACKDROP);
    uint32_t tip = 0;
    PATIENTLY {
        tip = screen_pixel(LEFT + width / 2 + x * reach * 8 / 10,
                           TOP + height / 2 + y * reach * 8 / 10);
        if (tip >> 16 > 240) {
            break;
        }
    }
    cr_expect(tip >> 16 > 240 && (tip >> 8 & 255) < 80 && (tip & 255) < 90, "its tip is %06X", tip);
}

static void drive_sample(const char *backend) {
    char title[64];
    snprintf(title, sizeof title, "Gesso: sdl (%s)", backend);
    pid_t sample = program_start(&(launch){.program = "gesso-sdl", .backend = backend});
    unsigned long window = screen_find(title);
    screen_place(window, LEFT, TOP, 701, 401);
    expect_triangle(701, 401, 0, -1);
    screen_place(window, LEFT, TOP, 201, 451);
    expect_triangle(201, 451, 0, -1);

    screen_focus(window);
    xdotool(WORDS("key", "Left", "Left", "Left", "Left", "Left", "Left"));
    expect_triangle(201, 451, -1, 0);
    xdotool(WORDS("key", "Escape"));
    outcome run = program_finish(sample);
    cr_expect(run.status == 0 && !run.err[0], "it ended with %d: %s", run.status, run.err);
}

Test(screen_sdl, draws_without_glfw) {
    skip_without_native_backend();
    for (int i = 0; i < BACKEND_COUNT; i++) {
        const char *backend = BACKENDS[i];
        if (backend_is_chosen(backend) && !backend_is_windows(backend)) {
            cr_expect(mentions("gesso-demo", backend, "glfw") &&
                      mentions("gesso-sdl", backend, "SDL2"));
            cr_expect(!mentions("gesso-sdl", backend, "glfw"), "on %s it links GLFW", backend);
            drive_sample(backend);
        }
    }
}
