/* Windows on Wayland, under the compositor of scripts/with-wayland. */
#include "programs.h"
#include "puppeteer.h"
#include "screen.h"

#include <gesso/surface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wayland-client.h>

DEMO_SUITE(wayland);

#define EACH_LINUX_BACKEND(name) \
    static void wayland_##name(const char *backend); \
    BACKEND_TEST(wayland, name, gl) \
    BACKEND_TEST(wayland, name, gles) \
    BACKEND_TEST(wayland, name, vulkan) \
    static void wayland_##name(const char *backend)

enum { SCREEN_WIDTH = 900, SCREEN_HEIGHT = 600 };

static uint8_t screen[SCREEN_HEIGHT][SCREEN_WIDTH][3];

static bool steer(const char *command) {
    return program_run(&(launch){.arguments = WORDS("swaymsg", command)}).status == 0;
}

static void photograph(void) {
    outcome run = program_run(&(launch){.arguments = WORDS("grim", "-t", "ppm", "screen.ppm")});
    FILE *file = fopen("screen.ppm", "rb");
    cr_assert(run.status == 0 && file, "%s", run.err);
    cr_assert(fseek(file, -(long)sizeof screen, SEEK_END) == 0);
    cr_assert(fread(screen, sizeof screen, 1, file) == 1);
    fclose(file);
}

static uint32_t pixel_at(int x, int y) {
    return (uint32_t)(screen[y][x][0] << 16 | screen[y][x][1] << 8 | screen[y][x][2]);
}

/* The corners and the four pixels round the middle. Stretching would blur those. */
static bool shows_picture(int width, int height) {
    photograph();
    bool same = colors_match(pixel_at(3, 3), PUPPET_MARK) &&
                colors_match(pixel_at(4, 4), PUPPET_QUARTERS[0]) &&
                !colors_match(pixel_at(width, height), PUPPET_QUARTERS[3]);
    for (int i = 0; i < 4; i++) {
        int x = width / 2 - 1 + i % 2;
        int y = height / 2 - 1 + i / 2;
        uint32_t stored = (uint32_t)tell("read 0 %d %d", x, y).number[0];
        same = same && colors_match(stored, PUPPET_QUARTERS[i]) && pixel_at(x, y) == stored &&
               (i == 0 || pixel_at(i % 2 * (width - 1), i / 2 * (height - 1)) == stored);
    }
    return same;
}

static void draw_frame(void) {
    tell("poll");
    tell("picture 0 0");
    tell("frame");
}

/* A window appears only with its first frame, and learns its scale only after that. */
static void expect_picture(int width, int height) {
    bool shown = false;
    for (int tries = 0; tries < 50 && !shown; tries++, screen_pause()) {
        draw_frame();
        shown = steer("[title=\"puppet 0\"] move absolute position 0 0") &&
                tell("describe 0").number[INFO_WIDTH] == width && shows_picture(width, height);
    }
    reply info = tell("describe 0");
    cr_assert(shown, "the window is %ld by %ld, and shows %06X in its middle",
              info.number[INFO_WIDTH], info.number[INFO_HEIGHT], pixel_at(width / 2, height / 2));
}

static void open_first_window(int frames_in_flight) {
    cr_assert(steer("output * scale 1"));
    tell("start 1 %d", frames_in_flight);
    tell("open 0 0 0 %d %d 0 1", WIDTH, HEIGHT);
    expect_picture(WIDTH, HEIGHT);
}

static void start(const char *backend) {
    puppet_launch(backend);
    open_first_window(0);
}

EACH_LINUX_BACKEND(shows_every_pixel_at_any_size_and_scale) {
    start(backend);
    tell("resize-window 0 200 60");
    expect_picture(200, 60);
    cr_assert(steer("output * scale 1.5"));
    expect_picture(300, 90);
    cr_expect(tell("describe 0").number[INFO_PERCENT] == 150);
    tell("vsync 0 0");
    cr_assert(steer("output * scale 2"));
    expect_picture(400, 120);
    puppet_stop();
}

/* The compositor's screen has 8 bits, so it rounds what it gets. */
EACH_LINUX_BACKEND(changes_to_10_bits_and_back) {
    enum { MAUVE = 0x9966CC };
    start(backend);
    tell("color-mode 0 %d", GESSO_COLOR_MODE_10_BIT);
    for (int tries = 0; tries < 50 && pixel_at(9, 9) != MAUVE; tries++, screen_pause()) {
        tell("fill 0 %d", MAUVE);
        tell("frame");
        cr_assert(steer("[title=\"puppet 0\"] move absolute position 0 0"));
        photograph();
    }
    cr_expect(pixel_at(9, 9) == MAUVE, "it shows %06X", pixel_at(9, 9));
    tell("color-mode 0 %d", GESSO_COLOR_MODE_8_BIT);
    expect_picture(WIDTH, HEIGHT);
    puppet_stop();
}

/* Of the protocol wlr-virtual-pointer, only the request that makes a pointer. */
static const struct wl_interface POINTER = {.name = "zwlr_virtual_pointer_v1", .version = 1};
static const struct wl_interface *CREATION_TYPES[] = {NULL, &POINTER};
static const struct wl_message CREATION = {"create_virtual_pointer", "?on", CREATION_TYPES};
static const struct wl_interface POINTERS = {.name = "zwlr_virtual_pointer_manager_v1",
                                             .version = 1,
                                             .method_count = 1,
                                             .methods = &CREATION};

static void create_pointer(void *created, struct wl_registry *registry, uint32_t name,
                           const char *interface, uint32_t version) {
    (void)version;
    if (strcmp(interface, POINTERS.name) == 0) {
        struct wl_proxy *manager = wl_registry_bind(registry, name, &POINTERS, 1);
        *(bool *)created = wl_proxy_marshal_constructor(manager, 0, &POINTER, NULL, NULL) != NULL;
    }
}

/* The compositor has no mouse of its own. This one lasts as long as the connection. */
static struct wl_display *plug_in_mouse(void) {
    static const struct wl_registry_listener LISTENER = {.global = create_pointer};
    static bool created;
    struct wl_display *display = wl_display_connect(NULL);
    cr_assert(display != NULL);
    wl_registry_add_listener(wl_display_get_registry(display), &LISTENER, &created);
    cr_assert(wl_display_roundtrip(display) >= 0 && created && wl_display_roundtrip(display) >= 0);
    return display;
}

/* The compositor counts in units, and Gesso in pixels. */
static reply move_mouse(const char *command, long x, long y) {
    reply mouse = {0};
    for (int tries = 0; tries < 50 && mouse.number[MOUSE_X] != x; tries++, screen_pause()) {
        cr_assert(steer(command));
        tell("poll");
        mouse = tell("mouse 0");
    }
    cr_expect(mouse.number[MOUSE_X] == x && mouse.number[MOUSE_Y] == y,
              "the mouse is at (%ld, %ld)", mouse.number[MOUSE_X], mouse.number[MOUSE_Y]);
    return mouse;
}

EACH_LINUX_BACKEND(the_mouse_counts_in_pixels_at_any_scale) {
    struct wl_display *display = plug_in_mouse();
    start(backend);
    cr_assert(steer("seat - cursor set 1 1")); /* GLFW gives no position for entering a window */
    move_mouse("seat - cursor set 10 20", 10, 20);
    cr_assert(steer("output * scale 1.5"));
    expect_picture(WIDTH * 3 / 2, HEIGHT * 3 / 2);
    move_mouse("seat - cursor set 20 30", 30, 45);
    reply mouse = move_mouse("seat - cursor set 40 10", 60, 15);
    cr_expect(mouse.number[MOUSE_MOTION_X] == 30 && mouse.number[MOUSE_MOTION_Y] == -30);
    puppet_stop();
    wl_display_disconnect(display);
}

enum { FRAMES = 30 };

static long time_frames(void (*draw)(void)) {
    draw();
    long before = tell("milliseconds 0").number[0];
    for (int frame = 0; frame <= FRAMES; frame++) {
        draw();
    }
    return tell("milliseconds 0").number[0] - before;
}

/* A driver's own vsync would wait here for ever. */
EACH_LINUX_BACKEND(a_window_out_of_sight_neither_stalls_nor_runs_flat_out) {
    start(backend);
    cr_assert(steer("[title=\"puppet 0\"] move to workspace 2"));
    cr_expect(time_frames(draw_frame) >= 16L * FRAMES);
    tell("vsync 0 0");
    cr_expect(time_frames(draw_frame) >= 16L * FRAMES);
    cr_assert(steer("[title=\"puppet 0\"] move to workspace 1"));
    expect_picture(WIDTH, HEIGHT);
    puppet_stop();
}

/* libdecor 0.1.1 itself breaks the protocol when a window is hidden. */
EACH_LINUX_BACKEND(a_window_can_be_hidden_at_any_point_of_a_frame) {
    puppet_launch(backend);
    tell("shun-libdecor");
    open_first_window(0);
    tell("picture 0 0");
    tell("hide 0 1");
    tell("frame");
    cr_expect(time_frames(draw_frame) >= 16L * FRAMES);
    tell("hide 0 0");
    tell("wait 60000");
    cr_expect(tell("describe 0").number[INFO_REDRAW]);
    expect_picture(WIDTH, HEIGHT);

    /* The picture comes back with no drawing. */
    tell("hide 0 1");
    tell("frame");
    tell("hide 0 0");
    tell("frame");
    PATIENTLY {
        if (steer("[title=\"puppet 0\"] move absolute position 0 0") &&
            shows_picture(WIDTH, HEIGHT)) {
            break;
        }
    }
    cr_expect(shows_picture(WIDTH, HEIGHT));
    puppet_stop();
}

/*
 * The first frame that is out of sight waits its 100 ms in vain. With two in flight it would wait
 * only for the frame before, which was shown. A busy machine can spoil a try.
 */
EACH_LINUX_BACKEND(one_frame_in_flight_waits_until_it_is_shown) {
    puppet_launch(backend);
    open_first_window(1);
    long lasted = 0;
    for (int tries = 0; tries < 5 && lasted < 100; tries++) {
        cr_assert(steer("[title=\"puppet 0\"] move to workspace 1"));
        expect_picture(WIDTH, HEIGHT);
        cr_assert(steer("[title=\"puppet 0\"] move to workspace 2"));
        tell("picture 0 0");
        tell("poll");
        long before = tell("milliseconds 0").number[0];
        tell("frame");
        tell("poll");
        lasted = tell("milliseconds 0").number[0] - before;
    }
    cr_expect(lasted >= 100, "it lasted %ld ms", lasted);
    puppet_stop();
}

static void draw_both(void) {
    tell("picture 1 0");
    draw_frame();
}

/* The compositor shows 60 frames a second, but may start the count late. */
EACH_LINUX_BACKEND(a_window_without_vsync_leaves_anothers_alone) {
    start(backend);
    tell("open 1 0 0 %d %d 0 1", WIDTH, HEIGHT);
    tell("vsync 0 0");
    draw_both();
    cr_expect(time_frames(draw_both) >= 12L * FRAMES);
    puppet_stop();
}

EACH_LINUX_BACKEND(the_demo_recovers_in_its_windows) {
    outcome run = program_run(&(launch){
        .backend = backend,
        .arguments = WORDS("picking", "--size", "64x64", "--frames", "2", "--lose-device", "1")});
    cr_expect(run.status == 0, "%s", run.err);
}
