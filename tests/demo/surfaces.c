/* What is drawn to a surface is what the screen shows. */
#include "programs.h"
#include "puppeteer.h"
#include "screen.h"

#include <gesso/format.h>

DEMO_SUITE(screen_surfaces);

enum { SCRIBBLE = 0x102030 };

static void expect_pixel(int x, int y, uint32_t color) {
    uint32_t found = screen_await(x, y, color);
    cr_assert(colors_match(found, color), "the screen at %d, %d is %06X, not %06X", x, y, found,
              color);
}

/* Checks the mark, the corners, and the four pixels round the middle, against readback too. */
static void expect_picture(int window, int width, int height) {
    int left = window ? SECOND_LEFT : LEFT;
    const struct {
        int x, y;
        uint32_t color;
    } places[] = {
        {width / 2 - 1, height / 2 - 1, PUPPET_QUARTERS[0]},
        {width / 2, height / 2 - 1, PUPPET_QUARTERS[1]},
        {width / 2 - 1, height / 2, PUPPET_QUARTERS[2]},
        {width / 2, height / 2, PUPPET_QUARTERS[3]},
        {0, 0, PUPPET_MARK},
        {3, 3, PUPPET_MARK},
        {4, 4, PUPPET_QUARTERS[0]},
        {width - 1, 0, PUPPET_QUARTERS[1]},
        {0, height - 1, PUPPET_QUARTERS[2]},
        {width - 1, height - 1, PUPPET_QUARTERS[3]},
    };
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        int x = places[i].x;
        int y = places[i].y;
        expect_pixel(left + x, TOP + y, places[i].color);
        uint32_t stored = (uint32_t)tell("read %d %d %d", window, x, y).number[0];
        uint32_t shown = screen_pixel(left + x, TOP + y);
        cr_assert(shown == stored, "%06X at %d, %d is shown as %06X", stored, x, y, shown);
    }
}

static void show_color(int window, uint32_t color) {
    tell("fill %d %u", window, color);
    tell("frame");
    expect_pixel((window ? SECOND_LEFT : LEFT) + 1, TOP + 1, color);
}

/* It first shows something else, so that an old frame cannot pass for the new one. */
static void show_picture(int window, int passes, int width, int height) {
    show_color(window, 0x404040);
    tell("picture %d %d", window, passes);
    tell("frame");
    expect_picture(window, width, height);
}

EACH_BACKEND(screen_surfaces, upright_with_bytes_unchanged) {
    puppet_start(backend);
    puppet_open(1, GESSO_FORMAT_RGBA8);
    for (int window = 0; window < 2; window++) {
        for (int passes = 0; passes <= 2; passes++) {
            show_picture(window, passes, WIDTH, HEIGHT);
        }
    }
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, resize_on_every_frame) {
    puppet_start(backend);
    for (int frame = 1; frame <= 16; frame++) {
        int width = 20 + frame * 74 % 220;
        int height = 20 + frame * 46 % 160;
        tell("resize-window 0 %d %d", width, height);
        reply info = await_answer("describe 0", INFO_WIDTH, width);
        cr_assert(info.number[INFO_HEIGHT] == height && info.number[INFO_RESIZED] &&
                  info.number[INFO_REDRAW]);
        cr_assert(info.number[INFO_TEXTURE_WIDTH] == width &&
                  info.number[INFO_TEXTURE_HEIGHT] == height);
        tell("picture 0 %d", frame % 2);
        tell("frame");
        /* Most frames are left in flight. */
        if (frame % 4 == 0) {
            expect_picture(0, width, height);
        }
    }
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, size_zero_and_back) {
    puppet_start(backend);
    show_color(0, 0x204080);
    tell("resize-surface 0 0 0");
    for (int frame = 0; frame < 6; frame++) {
        tell("picture 0 0");
        tell("frame");
    }
    cr_expect(colors_match((uint32_t)tell("read 0 0 0").number[0], PUPPET_MARK));
    cr_expect(colors_match(screen_pixel(LEFT, TOP), 0x204080), "it was shown at size 0");
    tell("resize-surface 0 %d %d", WIDTH, HEIGHT);
    show_picture(0, 0, WIDTH, HEIGHT);
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, minimise_and_restore) {
    unsigned long window = puppet_start(backend);
    show_color(0, 0x204080);
    tell("minimise 0 1");
    screen_minimise(window, true);
    reply info = await_answer("describe 0", INFO_WIDTH, 0);
    cr_expect(info.number[INFO_HEIGHT] == 0 && !info.number[INFO_REDRAW]);
    for (int frame = 0; frame < 6; frame++) {
        tell("picture 0 0");
        tell("frame");
    }
    screen_minimise(window, false);
    tell("minimise 0 0");
    cr_expect(await_answer("describe 0", INFO_WIDTH, WIDTH).number[INFO_REDRAW]);
    show_picture(0, 0, WIDTH, HEIGHT);
    puppet_stop();
}

/* The window is hidden behind the program's back, and then with its knowledge. */
EACH_BACKEND(screen_surfaces, frames_that_nobody_sees_do_not_run_flat_out) {
    enum { FRAMES = 12 };
    unsigned long window = puppet_start(backend);
    tell("vsync 0 0");
    tell("minimise 0 1");
    screen_minimise(window, true);
    await_answer("describe 0", INFO_WIDTH, 0);
    for (int known = 0; known <= 1; known++) {
        tell("poll");
        long before = tell("milliseconds 0").number[0];
        tell("resize-surface 0 %d %d", known ? 0 : WIDTH, HEIGHT);
        for (int frame = 0; frame <= FRAMES; frame++) {
            tell("%s 0", known ? "describe" : "fill");
            tell("frame");
        }
        tell("poll");
        cr_expect(tell("milliseconds 0").number[0] - before >= 16L * FRAMES, "known: %d", known);
    }
    puppet_stop();
}

/* No events are taken, so the swap chain goes out of date: between frames, and during one. */
EACH_BACKEND(screen_surfaces, window_changes_unseen) {
    unsigned long window = puppet_start(backend);
    show_picture(0, 0, WIDTH, HEIGHT);
    for (int frame = 0; frame < 8; frame++) {
        if (frame % 2) {
            screen_place(window, LEFT, TOP, 30 + 10 * frame, 150);
        }
        tell("picture 0 0");
        if (frame % 2 == 0) {
            tell("resize-window 0 %d 40", 200 + frame);
        }
        tell("frame");
    }
    screen_place(window, LEFT, TOP, 180, 100);
    await_answer("describe 0", INFO_WIDTH, 180);
    show_picture(0, 0, 180, 100);

    /* It changes and changes back, so the surface is never told. */
    tell("resize-window 0 60 50");
    tell("picture 0 0");
    tell("frame");
    tell("resize-window 0 180 100");
    show_picture(0, 0, 180, 100);
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, only_the_drawn_window_is_presented) {
    unsigned long windows[2] = {puppet_start(backend), puppet_open(1, 0)};
    tell("fill 0 0xC02020");
    tell("fill 1 0x20C020");
    tell("frame");
    expect_pixel(LEFT, TOP, 0xC02020);
    expect_pixel(SECOND_LEFT, TOP, 0x20C020);

    /* Presenting a window would wipe out the scribble. */
    for (int drawn = 0; drawn < 2; drawn++) {
        screen_deface(windows[!drawn], SCRIBBLE);
        for (uint32_t frame = 1; frame <= 4; frame++) {
            show_color(drawn, 0x303000 * frame);
        }
        cr_expect(screen_pixel(drawn ? LEFT : SECOND_LEFT, TOP) == SCRIBBLE);
    }
    tell("picture 0 0");
    tell("close 0");
    show_picture(1, 1, WIDTH, HEIGHT);
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, vsync_switches) {
    puppet_start(backend);
    for (int turn = 0; turn < 4; turn++) {
        tell("vsync 0 %d", turn % 2);
        show_picture(0, 0, WIDTH, HEIGHT);
    }
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, misuse_is_named_and_changes_nothing) {
    puppet_start(backend);
    expect_error("LIMIT", "resize-surface 0 1000000 8");
    expect_error("LIMIT", "open 1 0 0 1000000 8");
    expect_error("ARGUMENT", "open 1 0 0 8 8 1");
    expect_error("ARGUMENT", "bare-surface");
    expect_error("USAGE", "destroy-texture 0");
    expect_error("HANDLE", "describe 1");
    expect_error("STATE", "close-display");
    show_picture(0, 0, WIDTH, HEIGHT);

    tell("keep-texture 0");
    tell("keep-texture 0 1");
    tell("resize-surface 0 8 8");
    expect_error("HANDLE", "keep-texture 0 1");
    tell("keep-texture 0");
    tell("close 0");
    expect_error("HANDLE", "keep-texture 0 1");
    expect_error("HANDLE", "close 0");
    puppet_stop();
}

EACH_BACKEND(screen_surfaces, calls_out_of_order) {
    puppet_launch(backend);
    expect_error("STATE", "poll");
    tell("close-display");
    tell("open-display");
    expect_error("STATE", "open 0");
    tell("start 0");
    expect_error("DISPLAY", "open 0 0 0 8 8");
    tell("shutdown");

    /* A window may outlive the device, and everything can start again. */
    for (int turn = 0; turn < 2; turn++) {
        tell("start 1");
        puppet_open(0, 0);
        show_picture(0, 0, WIDTH, HEIGHT);
        tell("shutdown");
        tell("poll");
        tell("close-display");
    }
    puppet_stop();
}
