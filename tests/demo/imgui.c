/* The Dear ImGui sample. tests/imgui has the cases of its renderer. */
#include "png_file.h"
#include "programs.h"
#include "screen.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

DEMO_SUITE(imgui);
DEMO_SUITE(screen_imgui);

/* Colours of Dear ImGui's dark style, and of the sample. */
enum { TITLE = 0x294A7A, CHECK_MARK = 0x4296FA, BACKDROP = 0x161929 };
enum { CHECKS = 0xFFC857, RINGS = 0x48BFB4 };

static uint32_t color_at(const raster *image, uint32_t x, uint32_t y) {
    const uint16_t *pixel = image->values + 4 * ((size_t)y * image->width + x);
    return (uint32_t)(pixel[0] / STEP << 16 | pixel[1] / STEP << 8 | pixel[2] / STEP);
}

static void skip_without_sample(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gesso-imgui-%s", program_folder(false), native_backend());
    if (access(path, F_OK) != 0) {
        cr_skip_test("the sample is not built: it needs scripts/setup imgui");
    }
}

Test(imgui, the_picture_agrees_across_backends) {
    skip_without_sample();
    raster first = {0};
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (!backend_is_chosen(BACKENDS[i])) {
            continue;
        }
        outcome run = program_run(&(launch){.program = "gesso-imgui",
                                            .backend = BACKENDS[i],
                                            .arguments = WORDS("--out", "é.png")});
        cr_assert(run.status == 0 && !run.err[0], "it ended with %d: %s", run.status, run.err);
        raster picture = raster_read("é.png");
        remove("é.png");
        cr_expect(colors_match(color_at(&picture, 200, 20), TITLE), "on %s", BACKENDS[i]);
        cr_expect(colors_match(color_at(&picture, 24, 404), CHECKS), "on %s", BACKENDS[i]);
        cr_expect(!first.values || raster_agreement(&first, &picture, 3) >= 0.99, "on %s",
                  BACKENDS[i]);
        free(first.values);
        first = picture;
    }
    free(first.values);
}

static void expect_pixel(int x, int y, uint32_t color) {
    uint32_t found = screen_await(x, y, color);
    cr_assert(colors_match(found, color), "pixel %d, %d is %06X, not %06X", x, y, found, color);
}

EACH_BACKEND(screen_imgui, follows_the_mouse_and_the_keyboard) {
    skip_without_sample();
    char title[64];
    snprintf(title, sizeof title, "Gesso: imgui (%s)", backend);
    screen_set_resources("");
    pid_t sample = program_start(&(launch){.program = "gesso-imgui", .backend = backend});
    unsigned long window = screen_find(title);
    /* Wine places a new window itself, at a time of its own. */
    PATIENTLY {
        if (turn > 0 && colors_match(screen_pixel(0, 0), BACKDROP) &&
            colors_match(screen_pixel(24, 404), CHECKS)) {
            break;
        }
        screen_place(window, 0, 0, 400, 600);
    }
    screen_focus(window);
    cr_assert(!colors_match(screen_pixel(28, 182), CHECK_MARK));
    xdotool(WORDS("mousemove", "30", "178", "sleep", "0.1", "click", "1"));
    expect_pixel(28, 182, CHECK_MARK);

    /* The filter leaves one texture, which takes the place of the first. */
    xdotool(WORDS("mousemove", "100", "387", "sleep", "0.1", "click", "1", "sleep", "0.1", "type",
                  "rings"));
    expect_pixel(38, 418, RINGS);

    screen_ask_to_close(window);
    outcome run = program_finish(sample);
    cr_expect(run.status == 0 && !run.err[0], "it ended with %d: %s", run.status, run.err);
}
