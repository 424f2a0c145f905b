/* The demo in real windows. */
#include "inputs.h"
#include "programs.h"
#include "screen.h"

#include <stdio.h>

DEMO_SUITE(screen_demo);

/* The colour behind `image` and `picking`. */
enum { BACKDROP = 0x161929 };

static unsigned long find_window(const char *name, const char *backend) {
    char title[64];
    snprintf(title, sizeof title, "Gesso: %s (%s)", name, backend);
    return screen_find(title);
}

static void expect_clean_exit(pid_t demo) {
    outcome run = program_finish(demo);
    cr_expect(run.status == 0 && !run.err[0], "it ended with %d: %s", run.status, run.err);
}

static void expect_quarter(int x, int y, int quarter) {
    const uint8_t *rgb = JPEG_QUARTERS[quarter];
    uint32_t color = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    uint32_t found = screen_await(x, y, color);
    cr_expect(colors_match(found, color), "the screen at %d, %d is %06X, not %06X", x, y, found,
              color);
}

EACH_BACKEND(screen_demo, image_is_fitted_again_after_a_resize) {
    make_jpeg("in.jpg", 1, 'I');
    pid_t demo = program_start(&(launch){
        .backend = backend, .arguments = WORDS("image", "in.jpg", "--size", "300x100", "--debug")});
    unsigned long window = find_window("image", backend);
    screen_place(window, 40, 60, 300, 100);
    expect_quarter(40 + 80, 60 + 5, 0);
    expect_quarter(40 + 220, 60 + 95, 3);
    cr_expect(colors_match(screen_pixel(40 + 70, 60 + 5), BACKDROP));

    screen_place(window, 40, 60, 150, 300);
    expect_quarter(40 + 145, 60 + 105, 1);
    expect_quarter(40 + 5, 60 + 195, 2);
    cr_expect(colors_match(screen_pixel(40 + 5, 60 + 205), BACKDROP));

    screen_focus(window);
    xdotool(WORDS("key", "Escape"));
    expect_clean_exit(demo);
}

EACH_BACKEND(screen_demo, picking_follows_the_pointer) {
    enum { EMPTY_INSPECTOR = 0x24293C, INSPECTOR_X = 400 + 80, INSPECTOR_Y = 60 + 110 };
    xdotool(WORDS("mousemove", "630", "470"));
    pid_t demo = program_start(&(launch){
        .backend = backend, .arguments = WORDS("picking", "--size", "320x240", "--debug")});
    unsigned long inspector = find_window("inspector", backend);
    screen_place(inspector, 400, 60, 160, 240);
    screen_place(find_window("picking", backend), 40, 60, 320, 240);
    cr_assert(
        colors_match(screen_await(INSPECTOR_X, INSPECTOR_Y, EMPTY_INSPECTOR), EMPTY_INSPECTOR));

    /* The object in the middle is the one pink one near there. */
    xdotool(WORDS("mousemove", "200", "180"));
    uint32_t shown = EMPTY_INSPECTOR;
    PATIENTLY {
        shown = screen_pixel(INSPECTOR_X, INSPECTOR_Y);
        if (!colors_match(shown, EMPTY_INSPECTOR)) {
            break;
        }
    }
    uint32_t red = shown >> 16;
    uint32_t green = shown >> 8 & 255;
    uint32_t blue = shown & 255;
    cr_expect(red > blue && blue > green, "the inspector shows %06X", shown);

    screen_ask_to_close(inspector);
    expect_clean_exit(demo);
}

EACH_BACKEND(screen_demo, frames_run_out) {
    outcome run = demo_succeeds(
        backend, WORDS("deferred", "--size", "64x48", "--frames", "3", "--debug", "--stats"));
    cr_expect(statistic(&run, "draws") > 1000);
    demo_succeeds(backend, WORDS("picking", "--size", "64x48", "--frames", "3", "--debug"));
}
