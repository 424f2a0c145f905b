/* The window of color_modes.c on X11, and true 10-bit colour on a screen of depth 30. */
#include "color_modes.h"
#include "os/os.h"

#include <X11/Xutil.h>
#include <string.h>

static Display *x11;
static Window window;

/* The display stays open for later cases, since each device ends only after its case. */
gesso_surface_desc start_with_window(void) {
    skip_without_display();
    x11 = x11 ? x11 : XOpenDisplay(NULL);
    REQUIRE(x11);
    start_device((gesso_desc){.display = {GESSO_DISPLAY_X11, x11}});
    if (window) {
        XDestroyWindow(x11, window);
    }
    /* Each backend has a place of its own, as their runners can share a screen. */
    int place = (int)strlen(gesso_backend());
    window = XCreateWindow(x11, DefaultRootWindow(x11), 2 * SIDE * place, 12 * SIDE, SIDE, SIDE, 0,
                           CopyFromParent, InputOutput, CopyFromParent, CWOverrideRedirect,
                           &(XSetWindowAttributes){.override_redirect = True});
    XMapRaised(x11, window);
    return (gesso_surface_desc){.window = window, .width = SIDE, .height = SIDE};
}

/* Drivers show a frame in their own time. `wanted` has the screen's own bits. */
static void await_pixels(const uint32_t wanted[SIDE * SIDE]) {
    const uint64_t deadline = gso_clock_ns() + UINT64_C(5000000000);
    const unsigned long planes = (1UL << DefaultDepth(x11, DefaultScreen(x11))) - 1;
    uint32_t seen[SIDE * SIDE];
    gesso_finish();
    do {
        gso_thread_sleep(GSO_NAP_NS);
        XImage *image = XGetImage(x11, window, 0, 0, SIDE, SIDE, planes, ZPixmap);
        REQUIRE(image);
        for (int i = 0; i < SIDE * SIDE; i++) {
            seen[i] = (uint32_t)XGetPixel(image, i % SIDE, i / SIDE);
        }
        XDestroyImage(image);
    } while (memcmp(seen, wanted, sizeof seen) != 0 && gso_clock_ns() < deadline);
    EXPECT_BYTES(seen, wanted, sizeof seen);
}

void expect_shown(gesso_surface surface, rgba color) {
    (void)surface;
    uint32_t wanted[SIDE * SIDE];
    if (DefaultDepth(x11, DefaultScreen(x11)) != 24) {
        SKIP("the screen's depth is not 24");
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        wanted[i] = color >> 8;
    }
    await_pixels(wanted);
}

/* Each channel takes 256 of the 1,024 values, so four rounds show them all. */
static void expect_every_value(gesso_surface surface) {
    uint32_t texels[SIDE * SIDE];
    uint32_t wanted[SIDE * SIDE];
    for (uint32_t round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            uint32_t red = 4 * i + round;
            uint32_t green = 1023 - red;
            uint32_t blue = 7 * red % 1024;
            texels[i] = red | green << 10 | blue << 20;
            wanted[i] = blue | green << 10 | red << 20;
        }
        gesso_texture_write(gesso_surface_texture(surface),
                            &(gesso_write_desc){.data = GESSO_BYTES(texels)});
        gesso_frame_end();
        await_pixels(wanted);
    }
}

CASE_WITHOUT_DEVICE(color_modes, a_deep_screen_shows_every_value_also_after_a_recovery) {
    gesso_surface_desc desc = start_with_window();
    if (DefaultDepth(x11, DefaultScreen(x11)) != 30) {
        SKIP("the screen's depth is not 30");
    }
    desc.color_mode = GESSO_COLOR_MODE_10_BIT;
    gesso_surface surface = gesso_surface_create(&desc);
    expect_every_value(surface);
    gesso_lose_device();
    EXPECT(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_EQ(gesso_surface_color_mode(surface), GESSO_COLOR_MODE_10_BIT);
    expect_every_value(surface);
}
