/* The OpenGL and Vulkan demos for Windows, under Wine, against the native ones. */
#include "png_file.h"
#include "programs.h"
#include "screen.h"

#include <stdio.h>
#include <stdlib.h>

DEMO_SUITE(windows_builds);
DEMO_SUITE(screen_windows_builds);

enum { TOLERANCE = 3, BACKDROP = 0x161929 };

static void require_both_builds(const char *backend) {
    if (!backend_is_chosen(backend) || !backend_is_chosen("d3d11")) {
        cr_skip_test("GESSO_DEMO_BACKENDS leaves it, or Windows, out");
    }
}

static void expect_clean_exit(const outcome *run) {
    cr_assert(run->status == 0 && !run->err[0], "it ended with %d: %s", run->status, run->err);
}

static raster draw_crowd(const char *backend, bool for_windows) {
    outcome run = program_run(
        &(launch){.backend = backend,
                  .for_windows = for_windows,
                  .arguments = WORDS("crowd", "--size", "480x270", "--stats", "--out", "out.png")});
    expect_clean_exit(&run);
    cr_expect(statistic(&run, "draws") >= 20000 && statistic(&run, "api_draws") <= 50, "%s",
              run.out);
    raster picture = raster_read("out.png");
    remove("out.png");
    return picture;
}

static void compare_crowds(const char *backend) {
    require_both_builds(backend);
    raster native = draw_crowd(backend, false);
    raster windows = draw_crowd(backend, true);
    double share = raster_agreement(&native, &windows, TOLERANCE);
    cr_expect(share >= 0.99, "they agree on %.2f%% of pixels", 100 * share);
    free(native.values);
    free(windows.values);
}

/* The middle of the turning triangle is always the mean of its corners' colours. */
static void watch_window(const char *backend) {
    enum { MIDDLE = 0x9F9CA6 };
    require_both_builds(backend);
    char title[64];
    snprintf(title, sizeof title, "Gesso: triangle (%s)", backend);
    pid_t demo = program_start(&(launch){.backend = backend,
                                         .for_windows = true,
                                         .arguments = WORDS("triangle", "--size", "64x64")});
    unsigned long window = screen_find(title);
    /* Wine places a new window itself, at a time of its own. */
    bool shown = false;
    PATIENTLY {
        screen_place(window, 40, 60, 401, 301);
        shown = colors_match(screen_pixel(40, 60), BACKDROP) &&
                colors_match(screen_pixel(440, 360), BACKDROP) &&
                colors_match(screen_pixel(240, 210), MIDDLE);
        if (shown) {
            break;
        }
    }
    cr_expect(shown, "its middle is %06X", screen_pixel(240, 210));
    screen_ask_to_close(window);
    outcome run = program_finish(demo);
    expect_clean_exit(&run);
}

Test(windows_builds, crowd_agrees_on_gl) {
    compare_crowds("gl");
}

Test(windows_builds, crowd_agrees_on_vulkan) {
    compare_crowds("vulkan");
}

Test(screen_windows_builds, a_resized_window_is_drawn_on_gl) {
    watch_window("gl");
}

Test(screen_windows_builds, a_resized_window_is_drawn_on_vulkan) {
    watch_window("vulkan");
}
