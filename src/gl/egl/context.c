/* EGL contexts. They have no config and no surface, so that any window can be added later. */
#include "egl_internal.h"

gso_egl_driver gso_egl_device;

typedef struct attribute {
    EGLint name, value;
} attribute;

static EGLContext create_context(EGLDisplay display, bool debug, bool robust) {
    /* Drivers older than EGL 1.5's wording take only the extension's names for OpenGL ES. */
    const bool es = gso_gl_dialect.es;
    attribute attributes[7] = {
        {EGL_CONTEXT_MAJOR_VERSION, gso_gl_dialect.major},
        {EGL_CONTEXT_MINOR_VERSION, gso_gl_dialect.minor},
        {EGL_CONTEXT_OPENGL_DEBUG, debug},
    };
    attribute *next = &attributes[3];
    if (!es) {
        *next++ = (attribute){EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
    }
    if (robust) {
        *next++ = (attribute){
            es ? EGL_CONTEXT_OPENGL_ROBUST_ACCESS_EXT : EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE};
        *next++ = (attribute){es ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                 : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                              EGL_LOSE_CONTEXT_ON_RESET};
    }
    next->name = EGL_NONE;
    return gso_egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                 (const EGLint *)attributes);
}

static bool bind_api(void) {
    return gso_egl.BindAPI(gso_gl_dialect.es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

static const char *start_context(gso_egl_driver *driver, bool debug) {
    EGLDisplay display = driver->display;
    if (!gso_egl_has_extension(display, "EGL_KHR_no_config_context") ||
        !gso_egl_has_extension(display, "EGL_KHR_surfaceless_context")) {
        return "lacks EGL_KHR_no_config_context or EGL_KHR_surfaceless_context";
    }
    if (!bind_api()) {
        return gso_gl_dialect.es ? "lacks OpenGL ES" : "lacks desktop OpenGL";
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
        return "makes no context of the version that Gesso needs";
    }
    if (!gso_egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, driver->context)) {
        return "cannot make its context current";
    }
    return NULL;
}

const char *gso_egl_start(gso_egl_driver *driver, bool debug) {
    const char *failure = gso_egl_open_display(driver);
    failure = failure ? failure : start_context(driver, debug);
    if (failure) {
        gso_egl_stop(driver);
    }
    return failure;
}

/* Another context that is current is the program's, and stays so. */
void gso_egl_stop(gso_egl_driver *driver) {
    if (driver->context) {
        if (gso_egl.GetCurrentContext() == driver->context) {
            gso_egl.MakeCurrent(driver->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        gso_egl.DestroyContext(driver->display, driver->context);
    }
    driver->context = EGL_NO_CONTEXT;
    gso_egl_close_display(driver);
}

bool gso_egl_make_current(EGLSurface surface) {
    return gso_egl.MakeCurrent(gso_egl_device.display, surface, surface, gso_egl_device.context);
}

bool gso_egl_report_loss(EGLint error) {
    if (error == EGL_CONTEXT_LOST) {
        gso_report(GESSO_ERROR_DEVICE_LOST, "EGL has lost the OpenGL context");
    }
    return error == EGL_CONTEXT_LOST;
}

bool gso_gl_resume_context(void) {
    gso_egl_look_for_guest(&gso_egl_device);
    if (bind_api() && gso_egl_make_current(EGL_NO_SURFACE)) {
        return true;
    }
    EGLint error = gso_egl.GetError();
    return !gso_egl_report_loss(error) &&
           gso_fail(GESSO_ERROR_DRIVER, "EGL cannot make the context current (error 0x%04X)",
                    (unsigned)error);
}

void *gso_gl_native_display(void) {
    return gso_egl_device.display;
}

void *gso_gl_native_context(void) {
    return gso_egl_device.context;
}
