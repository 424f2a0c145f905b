/* Surfaces on X11 windows, checked against what the server shows. These need a display. */
#include "gl_support.h"

#include <X11/Xlib-xcb.h>
#include <X11/Xutil.h>
#include <string.h>
#include <time.h>

extern GladGLContext gso_gl;

static Display *display;

static void start_on_display(void) {
    skip_without_display();
    /* It stays open for the later cases, as each one's device ends only after the case. */
    display = display ? display : XOpenDisplay(NULL);
    note("DISPLAY must name an X server; try xvfb-run");
    REQUIRE(display);
    note("on the display");
    start_device((gesso_desc){.display = {GESSO_DISPLAY_X11, display}});
}

/* No window manager has a say in it, so it is shown as soon as the server has been told. */
static Window open_window(int x, int depth) {
    XVisualInfo visual;
    Window root = DefaultRootWindow(display);
    REQUIRE(XMatchVisualInfo(display, DefaultScreen(display), depth, TrueColor, &visual));
    XSetWindowAttributes attributes = {
        .override_redirect = True,
        .colormap = XCreateColormap(display, root, visual.visual, AllocNone),
    };
    Window window =
        XCreateWindow(display, root, x, 0, SIDE, SIDE, 0, depth, InputOutput, visual.visual,
                      CWOverrideRedirect | CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    return window;
}

static gesso_surface make_surface(Window window, gesso_format format) {
    return gesso_surface_create(
        &(gesso_surface_desc){.window = window, .width = SIDE, .height = SIDE, .format = format});
}

static void close_window(gesso_surface surface, Window window) {
    gesso_surface_destroy(surface);
    XDestroyWindow(display, window);
}

/* Paints the top left quarter of the width and eighth of the height. The rest is NOTHING. */
static void draw_corner(gesso_surface surface, rgba color) {
    gesso_pass pass = begin_clearing(gesso_surface_texture(surface));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(0, 0, 4, 2), color);
    gesso_scissor_set(pass, AREA(0, 0, 1, 1)); /* which must not clip what is shown */
    draw_area(pass, AREA(0, 0, 4, 2), color);
    gesso_pass_end(pass);
}

static picture screenshot(Window window, int32_t width, int32_t height) {
    picture shot = blank_picture(width, height, NOTHING);
    XImage *image =
        XGetImage(display, window, 0, 0, (unsigned)width, (unsigned)height, AllPlanes, ZPixmap);
    REQUIRE(image);
    for (int32_t i = 0; i < width * height; i++) {
        rgba argb = (rgba)XGetPixel(image, i % width, i / width);
        shot.pixels[i] = argb << 8 | (image->depth == 32 ? argb >> 24 : 0xFF);
    }
    XDestroyImage(image);
    return shot;
}

/* Drivers show a frame in their own time, so this gives one a few seconds to arrive. */
static void expect_corner(Window window, int32_t width, int32_t height, rgba color) {
    picture expected = blank_picture(width, height, BLACK);
    paint(expected, AREA(0, 0, width / 4, height / 8), color);
    size_t size = (size_t)width * (size_t)height * sizeof(rgba);
    picture shot = screenshot(window, width, height);
    for (int tries = 0; tries < 100 && memcmp(shot.pixels, expected.pixels, size) != 0; tries++) {
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
        shot = screenshot(window, width, height);
    }
    EXPECT_PICTURE(shot, expected);
}

CASE_WITHOUT_DEVICE(gl_windows, show_the_stored_bytes_upright_and_opaque) {
    const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB};
    start_on_display();
    for (int depth = 24; depth <= 32; depth += 8) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            note("%s at depth %d", gesso_format_describe(formats[i])->name, depth);
            Window window = open_window(0, depth);
            gesso_surface surface = make_surface(window, formats[i]);
            draw_corner(surface, RGBA(128, 64, 3, 255));
            rgba stored = pixel_at(read_picture(gesso_surface_texture(surface)), 0, 0);
            EXPECT_NEAR(stored >> 24, i == 0 ? 128 : 188, 1);
            gesso_frame_end();
            expect_corner(window, SIDE, SIDE, stored);
            close_window(surface, window);
        }
    }
}

CASE_WITHOUT_DEVICE(gl_windows, the_first_frame_after_a_resize_is_right) {
    const uint32_t sizes[][2] = {{16, 16}, {64, 32}, {8, 48}, {96, 96}, {16, 8}};
    start_on_display();
    Window window = open_window(0, 24);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i][0];
        uint32_t height = sizes[i][1];
        note("%u by %u", width, height);
        XResizeWindow(display, window, width, height);
        gesso_surface_resize(surface, width, height);
        gesso_surface_set_vsync(surface, i % 2 == 0);
        draw_corner(surface, GREEN);
        gesso_frame_end();
        expect_corner(window, (int32_t)width, (int32_t)height, GREEN);
    }
    close_window(surface, window);
}

CASE_WITHOUT_DEVICE(gl_windows, each_window_shows_its_own_surface) {
    start_on_display();
    Window left = open_window(0, 24);
    Window right = open_window(2 * SIDE, 32);
    gesso_surface first = make_surface(left, GESSO_FORMAT_RGBA8);
    gesso_surface second = make_surface(right, GESSO_FORMAT_RGBA8);
    draw_corner(first, RED);
    draw_corner(second, BLUE);
    gesso_frame_end();
    expect_corner(left, SIDE, SIDE, RED);
    expect_corner(right, SIDE, SIDE, BLUE);

    close_window(second, right);
    draw_corner(first, YELLOW);
    gesso_frame_end();
    expect_corner(left, SIDE, SIDE, YELLOW);
    close_window(first, left);
}

CASE_WITHOUT_DEVICE(gl_windows, the_display_can_be_of_xcb) {
    start_on_display();
    start_device((gesso_desc){.display = {GESSO_DISPLAY_XCB, XGetXCBConnection(display)},
                              .frames_in_flight = 1});
    Window window = open_window(0, 24);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    draw_corner(surface, CYAN);
    gesso_frame_end();
    expect_corner(window, SIDE, SIDE, CYAN);
    close_window(surface, window);
}

static struct {
    GladGLContext real;
    Window window;
    rgba color; /* that the window must have been sent by then */
    int count;
} finishes;

static void GLAD_API_PTR finish(void) {
    finishes.real.Finish();
    finishes.count++;
    expect_corner(finishes.window, SIDE, SIDE, finishes.color);
}

/* Counting starts with the copy to the window, since a driver's quirk can add a wait before it. */
static void GLAD_API_PTR blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0,
                              GLint to_x1, GLint to_y1, GLbitfield mask, GLenum filter) {
    finishes.real.BlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
    gso_gl.Finish = finish;
}

static int count_finishes(gesso_surface surface, rgba color) {
    draw_corner(surface, color);
    finishes.real = gso_gl;
    finishes.color = color;
    finishes.count = 0;
    gso_gl.BlitFramebuffer = blit;
    EXPECT(gesso_frame_end());
    gso_gl = finishes.real;
    return finishes.count;
}

CASE_WITHOUT_DEVICE(gl_windows, only_one_frame_in_flight_with_vsync_waits_after_the_swap) {
    start_on_display();
    for (uint32_t frames = 1; frames <= 2; frames++) {
        start_device(
            (gesso_desc){.display = {GESSO_DISPLAY_X11, display}, .frames_in_flight = frames});
        note("%u in flight", frames);
        finishes.window = open_window(0, 24);
        gesso_surface surface = make_surface(finishes.window, GESSO_FORMAT_RGBA8);
        EXPECT_EQ(count_finishes(surface, RED), frames == 1);
        EXPECT_EQ(count_finishes(surface, GREEN), frames == 1);
        gesso_surface_set_vsync(surface, false);
        EXPECT_EQ(count_finishes(surface, BLUE), 0);
        close_window(surface, finishes.window);
    }
}

CASE_WITHOUT_DEVICE(gl_windows, a_picture_for_a_hidden_window_is_shown_once_it_can_be) {
    start_on_display();
    Window window = open_window(0, 24);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    XUnmapWindow(display, window);
    draw_corner(surface, GREEN);
    EXPECT(gesso_frame_end() && !gesso_surface_is_behind(surface));
    XMapWindow(display, window);
    gesso_frame_end();
    expect_corner(window, SIDE, SIDE, GREEN);
    close_window(surface, window);
}

/* Xlib's default error handler is in place, so an X error would end the runner. */
CASE_WITHOUT_DEVICE(gl_windows, a_bad_window_is_an_error) {
    start_on_display();
    Window dead = open_window(0, 24);
    XDestroyWindow(display, dead);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "exist", make_surface(dead, GESSO_FORMAT_RGBA8).id);

    Window input_only = XCreateWindow(display, DefaultRootWindow(display), 0, 0, SIDE, SIDE, 0, 0,
                                      InputOnly, CopyFromParent, 0, NULL);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "depth", make_surface(input_only, GESSO_FORMAT_RGBA8).id);
    XDestroyWindow(display, input_only);
    XSync(display, False);
}

CASE_WITHOUT_DEVICE(gl_windows, a_window_that_dies_is_an_error) {
    start_on_display();
    Window window = open_window(0, 24);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    draw_corner(surface, RED);
    gesso_frame_end();

    XDestroyWindow(display, window);
    draw_corner(surface, GREEN);
    EXPECT_ERROR(GESSO_ERROR_DISPLAY, "exist", gesso_frame_end());
    EXPECT_PIXEL(read_picture(gesso_surface_texture(surface)), 0, 0, GREEN);
    gesso_surface_destroy(surface);
    gesso_shutdown();
    XSync(display, False);
}
