/* The EGL context, as native_gl.h gives it. */
#include "harness/harness.h"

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
