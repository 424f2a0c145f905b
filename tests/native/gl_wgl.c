/* The WGL context, and surfaces on Win32 windows, checked against what the screen shows. */
#include "harness/harness.h"

#include <gesso/native_gl.h>
#include <string.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/glext.h>

#define ON_WINDOWS .display.kind = GESSO_DISPLAY_WIN32

/* Calls an OpenGL or WGL function, given its type. */
#define CALL(type, name) ((type *)gesso_gl_get_device().get_function(name))

typedef void *WINAPI get_handle(void);
typedef int WINAPI get_interval(void);
typedef BOOL WINAPI make_current(HDC, HGLRC);
typedef void WINAPI get_integer(GLenum, GLint *);

static void take_messages(void) {
    MSG message;
    while (PeekMessageW(&message, NULL, 0, 0, PM_REMOVE)) {
        DispatchMessageW(&message);
    }
}

static HWND open_window(int x) {
    static const WNDCLASSW plain = {.lpfnWndProc = DefWindowProcW, .lpszClassName = L"plain"};
    RegisterClassW(&plain);
    HWND window = CreateWindowExW(WS_EX_TOPMOST, plain.lpszClassName, L"", WS_POPUP, x, 0, SIDE,
                                  SIDE, NULL, NULL, NULL, NULL);
    REQUIRE(window);
    /* Wine gives an active window to the window manager, and waits two seconds if there is none. */
    ShowWindow(window, SW_SHOWNOACTIVATE);
    take_messages();
    return window;
}

static gesso_surface make_surface(HWND window, gesso_format format) {
    return gesso_surface_create(&(gesso_surface_desc){
        .window = (uintptr_t)window, .width = SIDE, .height = SIDE, .format = format});
}

static void close_window(gesso_surface surface, HWND window) {
    gesso_surface_destroy(surface);
    DestroyWindow(window);
}

/* Paints the top left quarter of the width and eighth of the height. */
static void draw_corner(gesso_surface surface, rgba color) {
    gesso_pass pass = begin_clearing(gesso_surface_texture(surface));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(0, 0, 4, 2), color);
    gesso_pass_end(pass);
}

static picture screenshot(HWND window) {
    RECT area;
    GetWindowRect(window, &area);
    picture shot = blank_picture(area.right - area.left, area.bottom - area.top, NOTHING);
    BITMAPINFO layout = {.bmiHeader = {.biSize = sizeof layout.bmiHeader,
                                       .biWidth = shot.width,
                                       .biHeight = -shot.height,
                                       .biPlanes = 1,
                                       .biBitCount = 32}};
    void *pixels = NULL;
    HDC screen = GetDC(NULL);
    HDC copy = CreateCompatibleDC(screen);
    HBITMAP bitmap = CreateDIBSection(copy, &layout, DIB_RGB_COLORS, &pixels, NULL, 0);
    SelectObject(copy, bitmap);
    REQUIRE(BitBlt(copy, 0, 0, shot.width, shot.height, screen, area.left, area.top, SRCCOPY));
    GdiFlush();
    for (int32_t i = 0; i < shot.width * shot.height; i++) {
        shot.pixels[i] = ((const rgba *)pixels)[i] << 8 | 0xFF;
    }
    DeleteDC(copy);
    DeleteObject(bitmap);
    ReleaseDC(NULL, screen);
    return shot;
}

/* Drivers show a frame in their own time, so this gives one a few seconds to arrive. */
static void expect_corner(HWND window, rgba color) {
    picture shot = screenshot(window);
    picture expected = blank_picture(shot.width, shot.height, BLACK);
    paint(expected, AREA(0, 0, shot.width / 4, shot.height / 8), color);
    size_t size = (size_t)shot.width * (size_t)shot.height * sizeof(rgba);
    for (int tries = 0; tries < 100 && memcmp(shot.pixels, expected.pixels, size) != 0; tries++) {
        Sleep(50);
        shot = screenshot(window);
    }
    EXPECT_PICTURE(shot, expected);
}

CASE(wgl, the_context_is_current_and_of_the_kind_asked_for) {
    gesso_gl_device device = gesso_gl_get_device();
    get_handle *current_context = CALL(get_handle, "wglGetCurrentContext");
    EXPECT(device.context && current_context() == device.context);
    EXPECT(device.display && CALL(get_handle, "wglGetCurrentDC")() == device.display);
    HWND hidden = WindowFromDC(device.display);
    EXPECT(hidden && !IsWindowVisible(hidden));
    EXPECT(!device.get_function("glNoSuchFunction"));

    GLint flags = 0;
    GLint profile = 0;
    CALL(get_integer, "glGetIntegerv")(GL_CONTEXT_FLAGS, &flags);
    CALL(get_integer, "glGetIntegerv")(GL_CONTEXT_PROFILE_MASK, &profile);
    EXPECT(flags & GL_CONTEXT_FLAG_DEBUG_BIT);
    EXPECT(flags & GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT);
    EXPECT_EQ(profile, GL_CONTEXT_CORE_PROFILE_BIT);

    gesso_shutdown();
    EXPECT(!current_context() && !IsWindow(hidden));
}

CASE(wgl, reset_takes_the_context_back) {
    REQUIRE(CALL(make_current, "wglMakeCurrent")(NULL, NULL));
    EXPECT(gesso_gl_reset_state());
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}

CASE_WITHOUT_DEVICE(wgl, the_program_asks_laptops_for_their_faster_gpu) {
    const char *const names[] = {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const DWORD *value =
            (const DWORD *)(uintptr_t)GetProcAddress(GetModuleHandleW(NULL), names[i]);
        EXPECT(value && *value == 1);
    }
}

CASE_WITHOUT_DEVICE(wgl, an_x11_display_is_refused) {
    int connection = 0;
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "Win32 X11",
                   gesso_init(&(gesso_desc){.display = {GESSO_DISPLAY_X11, &connection}}));
}

/* The second surface finds the pixel format that the first gave the window. */
CASE_WITH(wgl, a_window_shows_the_stored_bytes_upright, ON_WINDOWS) {
    const gesso_format formats[] = {GESSO_FORMAT_RGBA8, GESSO_FORMAT_RGBA8_SRGB};
    HWND window = open_window(0);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        note("%s", gesso_format_describe(formats[i])->name);
        gesso_surface surface = make_surface(window, formats[i]);
        draw_corner(surface, RGBA(128, 64, 3, 255));
        rgba stored = pixel_at(read_picture(gesso_surface_texture(surface)), 0, 0);
        EXPECT_NEAR(stored >> 24, i == 0 ? 128 : 188, 1);
        gesso_frame_end();
        expect_corner(window, stored);
        gesso_surface_destroy(surface);
    }
    DestroyWindow(window);
}

CASE_WITH(wgl, the_first_frame_after_a_resize_is_right, ON_WINDOWS) {
    const uint32_t sizes[][2] = {{16, 16}, {64, 32}, {8, 48}, {96, 96}, {16, 8}};
    HWND window = open_window(0);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        note("%u by %u", sizes[i][0], sizes[i][1]);
        MoveWindow(window, 0, 0, (int)sizes[i][0], (int)sizes[i][1], FALSE);
        take_messages();
        gesso_surface_resize(surface, sizes[i][0], sizes[i][1]);
        draw_corner(surface, GREEN);
        gesso_frame_end();
        expect_corner(window, GREEN);
    }
    close_window(surface, window);
}

CASE_WITH(wgl, each_window_shows_its_own_surface, ON_WINDOWS) {
    HWND left = open_window(0);
    HWND right = open_window(2 * SIDE);
    gesso_surface first = make_surface(left, GESSO_FORMAT_RGBA8);
    gesso_surface second = make_surface(right, GESSO_FORMAT_RGBA8);
    draw_corner(first, RED);
    draw_corner(second, BLUE);
    gesso_frame_end();
    expect_corner(left, RED);
    expect_corner(right, BLUE);

    close_window(second, right);
    draw_corner(first, YELLOW);
    gesso_frame_end();
    expect_corner(left, YELLOW);
    close_window(first, left);
}

CASE_WITH(wgl, vsync_is_the_swap_interval, ON_WINDOWS) {
    HWND window = open_window(0);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    for (int frame = 0; frame < 3; frame++) {
        gesso_surface_set_vsync(surface, frame % 2 == 1);
        draw_corner(surface, RED);
        gesso_frame_end();
        EXPECT_EQ(CALL(get_interval, "wglGetSwapIntervalEXT")(), frame % 2);
    }
    close_window(surface, window);
}

CASE_WITH(wgl, a_window_of_another_pixel_format_is_refused, ON_WINDOWS) {
    HWND window = open_window(0);
    HDC canvas = GetDC(window);
    int ours = GetPixelFormat(gesso_gl_get_device().display);
    PIXELFORMATDESCRIPTOR description;
    int other = ours == 1 ? 2 : 1;
    DescribePixelFormat(canvas, other, sizeof description, &description);
    REQUIRE(SetPixelFormat(canvas, other, &description));
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "pixel format",
                   make_surface(window, GESSO_FORMAT_RGBA8).id);
    ReleaseDC(window, canvas);
    DestroyWindow(window);
}

CASE_WITH(wgl, a_window_that_dies_is_an_error, ON_WINDOWS) {
    HWND window = open_window(0);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    draw_corner(surface, RED);
    gesso_frame_end();

    DestroyWindow(window);
    draw_corner(surface, GREEN);
    EXPECT_ERROR(GESSO_ERROR_DISPLAY, "exist", gesso_frame_end());
    EXPECT_PIXEL(read_picture(gesso_surface_texture(surface)), 0, 0, GREEN);
    gesso_surface_destroy(surface);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "exist", make_surface(window, GESSO_FORMAT_RGBA8).id);
}

CASE_WITH(wgl, has_only_the_8_bit_mode, ON_WINDOWS) {
    HWND window = open_window(0);
    gesso_surface surface = make_surface(window, GESSO_FORMAT_RGBA8);
    gesso_surface_features features = gesso_surface_query(surface);
    for (int mode = 0; mode < GESSO_COLOR_MODE_COUNT; mode++) {
        EXPECT_EQ(features.modes[mode], mode == GESSO_COLOR_MODE_8_BIT);
    }
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "10-bit",
                   gesso_surface_set_color_mode(surface, GESSO_COLOR_MODE_10_BIT));
    close_window(surface, window);
}
