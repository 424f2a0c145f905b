#include "context.h"

#include "support.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string.h>

gl_functions raw_gl;

static EGLDisplay display;
static EGLContext context;
static EGLContext gesso_context;
static EGLSurface gesso_egl_surface;

static void create_context(void) {
    /* A shipped program turns the driver's error checks off where it can. */
    const char *extensions = eglQueryString(display, EGL_EXTENSIONS);
    const bool unchecked = strstr(extensions, "EGL_KHR_create_context_no_error") != NULL;
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {unchecked ? EGL_CONTEXT_OPENGL_NO_ERROR_KHR : EGL_NONE, EGL_TRUE},
        {EGL_NONE},
    };
    context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (const EGLint *)attributes);
    if (context == EGL_NO_CONTEXT) {
        fail("the raw baseline needs OpenGL 4.5: EGL error 0x%x", (unsigned)eglGetError());
    }
#define LOAD(type, name) raw_gl.name = (type)eglGetProcAddress("gl" #name);
    RAW_GL_FUNCTIONS(LOAD)
#undef LOAD
}

static void make_current(EGLSurface surface, EGLContext next) {
    if (!eglMakeCurrent(display, surface, surface, next)) {
        fail("eglMakeCurrent failed with error 0x%x", (unsigned)eglGetError());
    }
}

void context_enter(void) {
    display = eglGetCurrentDisplay();
    gesso_context = eglGetCurrentContext();
    gesso_egl_surface = eglGetCurrentSurface(EGL_DRAW);
    if (display == EGL_NO_DISPLAY) {
        fail("Gesso's EGL context is not current");
    }
    if (context == EGL_NO_CONTEXT) {
        create_context();
    }
    make_current(EGL_NO_SURFACE, context);
}

void context_leave(void) {
    make_current(gesso_egl_surface, gesso_context);
}

void context_destroy(void) {
    eglDestroyContext(display, context);
    context = EGL_NO_CONTEXT;
}
