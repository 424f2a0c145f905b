/* Keys, the mouse and the other events of gesso::window. */
#include "programs.h"
#include "puppeteer.h"
#include "screen.h"

#include <gesso/error.h>
#include <gesso/window.h>

DEMO_SUITE(screen_events);

static void start_focused(const char *backend) {
    screen_focus(puppet_start(backend));
    await_answer("describe 0", INFO_FOCUSED, true);
}

EACH_BACKEND(screen_events, keys_beside_a_callback) {
    start_focused(backend);
    tell("callback 0");
    xdotool(WORDS("keydown", "w"));
    reply key = await_answer("key 0 87", KEY_PRESSED, true);
    cr_expect(key.number[KEY_HELD] && !key.number[KEY_RELEASED] && key.number[KEY_CALLBACKS] == 1);
    tell("poll");
    key = tell("key 0 %d", 'W');
    cr_expect(key.number[KEY_HELD] && !key.number[KEY_PRESSED]);
    cr_expect(!tell("key 0 %d", 'S').number[KEY_HELD]);

    xdotool(WORDS("keyup", "w"));
    cr_expect(await_answer("key 0 87", KEY_HELD, false).number[KEY_RELEASED]);

    /* A tap between two polls is not lost. */
    xdotool(WORDS("key", "Escape"));
    key = await_answer("key 0 256", KEY_PRESSED, true);
    cr_expect(!key.number[KEY_HELD] && key.number[KEY_RELEASED]);

    tell("key 0 %d", GESSO_KEY_COUNT - 1);
    expect_error("ARGUMENT", "key 0 349");
    expect_error("ARGUMENT", "key 0 31");
    expect_error("ARGUMENT", "key 0 119"); /* 'w' */
    puppet_stop();
}

EACH_BACKEND(screen_events, time_moves_only_at_a_poll) {
    puppet_start(backend);
    long before = tell("milliseconds 0").number[0];
    xdotool(WORDS("sleep", "0.1"));
    cr_expect(tell("milliseconds 0").number[0] == before);
    tell("poll");
    long after = tell("milliseconds 0").number[0];
    cr_expect(before >= 0 && after >= before + 99 && after < 60000, "%ld, then %ld", before, after);
    puppet_stop();
}

EACH_BACKEND(screen_events, mouse) {
    xdotool(WORDS("mousemove", "600", "400"));
    start_focused(backend);
    cr_expect(!tell("mouse 0").number[MOUSE_INSIDE]);

    xdotool(WORDS("mousemove", "50", "80"));
    reply mouse = await_answer("mouse 0", MOUSE_X, 50 - LEFT);
    cr_expect(mouse.number[MOUSE_Y] == 80 - TOP && mouse.number[MOUSE_INSIDE]);
    cr_expect(mouse.number[MOUSE_MOTION_X] == 0, "arriving is no motion");

    xdotool(WORDS("mousemove", "75", "73"));
    mouse = await_answer("mouse 0", MOUSE_MOTION_X, 25);
    cr_expect(mouse.number[MOUSE_MOTION_Y] == -7);

    xdotool(WORDS("mousedown", "3"));
    mouse = await_answer("mouse 0", MOUSE_PRESSED, GESSO_MOUSE_RIGHT);
    xdotool(WORDS("mouseup", "3"));
    cr_expect(mouse.number[MOUSE_HELD] == GESSO_MOUSE_RIGHT && mouse.number[MOUSE_MOTION_X] == 0);
    mouse = await_answer("mouse 0", MOUSE_RELEASED, GESSO_MOUSE_RIGHT);
    cr_expect(mouse.number[MOUSE_HELD] == 0 && mouse.number[MOUSE_PRESSED] == 0);

    xdotool(WORDS("click", "4"));
    await_answer("mouse 0", MOUSE_WHEEL, 1);
    xdotool(WORDS("click", "5"));
    await_answer("mouse 0", MOUSE_WHEEL, -1);
    await_answer("mouse 0", MOUSE_WHEEL, 0);

    xdotool(WORDS("mousemove", "600", "400"));
    await_answer("mouse 0", MOUSE_INSIDE, false);
    puppet_stop();
}

EACH_BACKEND(screen_events, redrawing_and_waiting) {
    unsigned long window = puppet_start(backend);
    reply info = tell("describe 0");
    cr_expect(info.number[INFO_REDRAW] && info.number[INFO_PERCENT] >= 100 &&
              !info.number[INFO_CLOSING]);
    await_answer("describe 0", INFO_REDRAW, false);

    /* With a redraw requested it does not sleep for this hour. */
    tell("redraw 0");
    tell("wait 3600000");
    cr_expect(tell("describe 0").number[INFO_REDRAW]);
    await_answer("describe 0", INFO_REDRAW, false);

    tell("picture 0 0");
    tell("frame");
    screen_await(LEFT, TOP, PUPPET_MARK);
    await_answer("describe 0", INFO_REDRAW, false);
    screen_cover_briefly(LEFT, TOP, WIDTH, HEIGHT);
    await_answer("describe 0", INFO_REDRAW, true);

    tell("wait 10");
    expect_error("ARGUMENT", "wait -1");
    cr_expect(expect_error("THREAD", "wait-for-thread").number[0] == GESSO_ERROR_THREAD);

    screen_ask_to_close(window);
    await_answer("describe 0", INFO_CLOSING, true);
    puppet_stop();
}

/* Wine takes its scale from the registry, so this is for X11 alone. */
Test(screen_events, high_dpi) {
    skip_without_native_backend();
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (!backend_is_chosen(BACKENDS[i]) || backend_is_windows(BACKENDS[i])) {
            continue;
        }
        screen_set_resources("Xft.dpi: 192\n");
        puppet_launch(BACKENDS[i]);
        tell("start 1");
        screen_set_resources("");
        for (int scaled = 0; scaled < 2; scaled++) {
            tell("open %d 0 0 100 50 0 %d", scaled, scaled);
            reply info = tell("describe %d", scaled);
            cr_expect(info.number[INFO_PERCENT] == 200);
            cr_expect(info.number[INFO_WIDTH] == (scaled ? 200 : 100));
            cr_expect(info.number[INFO_TEXTURE_HEIGHT] == (scaled ? 100 : 50));
        }
        puppet_stop();
    }
}
