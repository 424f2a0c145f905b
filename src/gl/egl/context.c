/* EGL contexts. They have no config and no surface, so that any window can be added later. */
#include "egl_internal.h"

gso_egl_driver gso_egl_device;

typedef struct attribute {
    EGLint name, value;
} attribute;

static EGLContext create_context(EGLDisplay display, bool debug, bool robust) {
    const attribute attributes[] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_OPENGL_DEBUG, debug},
        {EGL_CONTEXT_OPENGL_ROBUST_ACCESS, robust},
        {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
         robust ? EGL_LOSE_CONTEXT_ON_RESET : EGL_NO_RESET_NOTIFICATION},
        {EGL_NONE, 0},
    };
    return gso_egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                 (const EGLint *)attributes);
}

static const char *start_context(gso_egl_driver *driver, bool debug) {
    EGLDisplay display = driver->display;
    if (!gso_egl_has_extension(display, "EGL_KHR_no_config_context") ||
        !gso_egl_has_extension(display, "EGL_KHR_surfaceless_context")) {
        return "the driver lacks EGL_KHR_no_config_context or EGL_KHR_surfaceless_context";
    }
    if (!gso_egl.BindAPI(EGL_OPENGL_API)) {
        return "the driver has no desktop OpenGL";
    }
    /*
     * Robust access keeps a bad index in a plain buffer from crashing the program. It rules out a
     * context without error checks, which would be a little faster.
     */
    if (!gso_gl_is_disabled("GL_KHR_robustness")) {
        driver->context = create_context(display, debug, true);
    }
    if (!driver->context) {
        driver->context = create_context(display, debug, false);
    }
    if (!driver->context) {
        return "the driver has no OpenGL 4.3 core profile";
    }
    if (!gso_egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, driver->context)) {
        return "the driver cannot make its context current";
    }
    return NULL;
}

const char *gso_egl_start(gso_egl_driver *driver, bool debug) {
    EGLDisplay display = gso_egl.GetPlatformDisplay(driver->platform, driver->native, NULL);
    if (!display || !gso_egl.Initialize(display, NULL, NULL)) {
        return "EGL found no driver that starts";
    }
    driver->display = display;
    const char *failure = start_context(driver, debug);
    if (failure) {
        gso_egl_stop(driver);
    }
    return failure;
}

void gso_egl_stop(gso_egl_driver *driver) {
    if (driver->context) {
        gso_egl.MakeCurrent(driver->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        gso_egl.DestroyContext(driver->display, driver->context);
    }
    if (driver->display) {
        gso_egl.Terminate(driver->display);
    }
    driver->context = EGL_NO_CONTEXT;
    driver->display = EGL_NO_DISPLAY;
}

bool gso_egl_make_current(EGLSurface surface) {
    return gso_egl.MakeCurrent(gso_egl_device.display, surface, surface, gso_egl_device.context);
}

bool gso_gl_resume_context(void) {
    if (!gso_egl.BindAPI(EGL_OPENGL_API) || !gso_egl_make_current(EGL_NO_SURFACE)) {
        return gso_fail(GESSO_ERROR_DRIVER, "EGL cannot make the context current (error 0x%04X)",
                        (unsigned)gso_egl.GetError());
    }
    return true;
}

void *gso_gl_native_display(void) {
    return gso_egl_device.display;
}

void *gso_gl_native_context(void) {
    return gso_egl_device.context;
}
