/* The demo in real windows. */
#include "inputs.h"
#include "programs.h"
#include "screen.h"

#include <stdio.h>

DEMO_SUITE(screen_demo);

/* The colour behind `image` and `picking`. */
enum { BACKDROP = 0x161929 };

enum { LEFT = 40, TOP = 60 };

static unsigned long find_window(const char *name, const char *backend) {
    char title[64];
    snprintf(title, sizeof title, "Gesso: %s (%s)", name, backend);
    return screen_find(title);
}

/* Wine places a new window itself, at a time of its own, so this insists until it is drawn. */
static void settle(unsigned long window, int x, int width, int height, uint32_t backdrop) {
    bool settled = false;
    PATIENTLY {
        settled = turn > 0 && colors_match(screen_pixel(x, TOP), backdrop) &&
                  colors_match(screen_pixel(x + width - 1, TOP + height - 1), backdrop) &&
                  !colors_match(screen_pixel(x - 1, TOP), backdrop);
        if (settled) {
            break;
        }
        screen_place(window, x, TOP, width, height);
    }
    cr_assert(settled, "the window is not drawn where it was put");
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
    settle(window, LEFT, 300, 100, BACKDROP);
    expect_quarter(LEFT + 80, TOP + 5, 0);
    expect_quarter(LEFT + 220, TOP + 95, 3);
    cr_expect(colors_match(screen_pixel(LEFT + 70, TOP + 5), BACKDROP));

    screen_place(window, LEFT, TOP, 150, 300);
    expect_quarter(LEFT + 145, TOP + 105, 1);
    expect_quarter(LEFT + 5, TOP + 195, 2);
    cr_expect(colors_match(screen_pixel(LEFT + 5, TOP + 205), BACKDROP));

    screen_focus(window);
    xdotool(WORDS("key", "Escape"));
    expect_clean_exit(demo);
}

EACH_BACKEND(screen_demo, picking_follows_the_pointer) {
    enum { EMPTY_INSPECTOR = 0x24293C, INSPECTOR_X = 400 + 80, INSPECTOR_Y = TOP + 110 };
    xdotool(WORDS("mousemove", "630", "470"));
    pid_t demo = program_start(&(launch){
        .backend = backend, .arguments = WORDS("picking", "--size", "320x240", "--debug")});
    unsigned long inspector = find_window("inspector", backend);
    settle(inspector, 400, 160, 240, EMPTY_INSPECTOR);
    settle(find_window("picking", backend), LEFT, 320, 240, BACKDROP);
    cr_assert(
        colors_match(screen_await(INSPECTOR_X, INSPECTOR_Y, EMPTY_INSPECTOR), EMPTY_INSPECTOR));

    /* The object in the middle is pink, and its neighbours are not. */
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
