/* The EGL context, as native_gl.h gives it. */
#include "harness/harness.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <X11/Xlib.h>
#include <gesso/native_gl.h>

CASE(gl_native, the_context_is_current) {
    gesso_gl_device device = gesso_gl_get_device();
    REQUIRE(device.display && device.context);
    void *(*current_display)(void) = (void *(*)(void))device.get_function("eglGetCurrentDisplay");
    void *(*current_context)(void) = (void *(*)(void))device.get_function("eglGetCurrentContext");
    EXPECT(current_display() == device.display);
    EXPECT(current_context() == device.context);
    gesso_shutdown();
    EXPECT(current_context() == NULL);
}

CASE(gl_native, reset_takes_the_context_back) {
    typedef unsigned make_current(void *display, void *draw, void *read, void *context);
    gesso_gl_device device = gesso_gl_get_device();
    make_current *release = (make_current *)device.get_function("eglMakeCurrent");
    REQUIRE(release(device.display, NULL, NULL, NULL));

    EXPECT(gesso_gl_reset_state());
    EXPECT_FILLED(read_picture(solid_texture(GREEN)), GREEN);
}

/* The program's own context, on the device or connection that Gesso takes too. */
typedef struct own_context {
    gesso_gl_function *(*find)(const char *name);
    EGLenum platform;
    void *native;
    EGLDisplay display;
    EGLContext context;
} own_context;

#define EGL(type, name) ((PFNEGL##type##PROC)own->find("egl" name))

static void create_own_context(own_context *own, const EGLAttrib *attributes) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    own->display =
        EGL(GETPLATFORMDISPLAY, "GetPlatformDisplay")(own->platform, own->native, attributes);
    REQUIRE(EGL(INITIALIZE, "Initialize")(own->display, NULL, NULL));
    own->context = EGL(CREATECONTEXT, "CreateContext")(own->display, EGL_NO_CONFIG_KHR,
                                                       EGL_NO_CONTEXT, version);
}

static bool use_own_context(const own_context *own, EGLContext context) {
    return EGL(MAKECURRENT, "MakeCurrent")(own->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void destroy_own_context(const own_context *own) {
    use_own_context(own, EGL_NO_CONTEXT);
    EXPECT(EGL(DESTROYCONTEXT, "DestroyContext")(own->display, own->context));
    EGL(TERMINATE, "Terminate")(own->display);
}

static own_context find_device(void) {
    own_context *own = &(own_context){.find = gesso_gl_get_device().get_function};
    EGLAttrib device = 0;
    REQUIRE(EGL(QUERYDISPLAYATTRIBEXT, "QueryDisplayAttribEXT")(gesso_gl_get_device().display,
                                                                EGL_DEVICE_EXT, &device));
    own->platform = EGL_PLATFORM_DEVICE_EXT;
    own->native = (EGLDeviceEXT)device;
    return *own;
}

static void expect_to_outlive_device(own_context own, const EGLAttrib *attributes) {
    create_own_context(&own, attributes);
    gesso_shutdown();
    EXPECT(use_own_context(&own, own.context));
    destroy_own_context(&own);
}

/* Each round ends by terminating the display, so that the next finds none that Gesso has kept. */
CASE_WITHOUT_DEVICE(gl_native, a_context_that_the_program_makes_meanwhile_outlives_the_device) {
    const EGLAttrib *const lists[] = {NULL, (EGLAttrib[]){EGL_NONE}, (EGLAttrib[]){EGL_NONE}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        note("list %zu", i);
        start_device((gesso_desc){0});
        expect_to_outlive_device(find_device(), lists[i]);
    }
}

CASE_WITHOUT_DEVICE(gl_native, a_context_on_the_same_x11_connection_outlives_the_device) {
    skip_without_display();
    Display *x11 = XOpenDisplay(NULL);
    REQUIRE(x11);
    const EGLAttrib screen[] = {EGL_PLATFORM_X11_SCREEN_KHR, DefaultScreen(x11), EGL_NONE};
    const EGLAttrib *const lists[] = {NULL, screen, screen + 2};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        note("list %zu", i);
        start_device((gesso_desc){.display = {GESSO_DISPLAY_X11, x11}});
        expect_to_outlive_device((own_context){.find = gesso_gl_get_device().get_function,
                                               .platform = EGL_PLATFORM_X11_KHR,
                                               .native = x11},
                                 lists[i]);
    }
    XCloseDisplay(x11);
}

/* Naming the screen twice gives Gesso's own display, as an empty list does on Wayland. */
static own_context join_display(Display *x11) {
    const EGLAttrib name = EGL_PLATFORM_X11_SCREEN_KHR;
    const EGLAttrib twice[] = {name, DefaultScreen(x11), name, DefaultScreen(x11), EGL_NONE};
    start_device((gesso_desc){.display = {GESSO_DISPLAY_X11, x11}});
    gesso_gl_device device = gesso_gl_get_device();
    own_context own = {
        .find = device.get_function, .platform = EGL_PLATFORM_X11_KHR, .native = x11};
    create_own_context(&own, twice);
    if (own.display != device.display) {
        destroy_own_context(&own);
        SKIP("a driver that does not count a display's users");
    }
    REQUIRE(use_own_context(&own, own.context) && gesso_gl_reset_state());
    return own;
}

CASE_WITHOUT_DEVICE(gl_native, its_own_display_is_left_while_the_program_has_a_context_there) {
    skip_without_display();
    Display *x11 = XOpenDisplay(NULL);
    REQUIRE(x11);
    own_context joined = join_display(x11);
    const own_context *own = &joined;
    gesso_shutdown();
    EXPECT(use_own_context(own, own->context));
    destroy_own_context(own);

    joined = join_display(x11);
    EXPECT(EGL(DESTROYCONTEXT, "DestroyContext")(own->display, own->context));
    gesso_shutdown();
    EXPECT(EGL(QUERYSTRING, "QueryString")(own->display, EGL_VERSION) == NULL);
    XCloseDisplay(x11);
}

CASE(gl_native, an_earlier_context_outlives_probes_and_devices) {
    const EGLAttrib *const lists[] = {NULL, (EGLAttrib[]){EGL_NONE}};
    own_context found = find_device();
    own_context *own = &found;
    gesso_shutdown();
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        note("list %zu", i);
        create_own_context(own, lists[i]);
        REQUIRE(use_own_context(own, own->context));
        EXPECT(gesso_probe(NULL) && gesso_adapters(NULL, 0) > 0);
        EXPECT(EGL(GETCURRENTCONTEXT, "GetCurrentContext")() == own->context);
        EXPECT(gesso_init(NULL));
        gesso_shutdown();
        EXPECT(use_own_context(own, own->context));
        destroy_own_context(own);
    }
}
