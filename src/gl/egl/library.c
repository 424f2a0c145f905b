/* Loading libEGL. */
#include "egl_internal.h"

#include "common/base/imports.h"

#define IMPORT(name) \
    { "egl" #name, &gso_egl.name }

gso_egl_functions gso_egl;

bool gso_egl_load(void) {
    static const gso_import imports[] = {
        IMPORT(GetProcAddress),
        IMPORT(BindAPI),
        IMPORT(ChooseConfig),
        IMPORT(CreateContext),
        IMPORT(CreateWindowSurface),
        IMPORT(DestroyContext),
        IMPORT(DestroySurface),
        IMPORT(GetConfigAttrib),
        IMPORT(GetCurrentSurface),
        IMPORT(GetError),
        IMPORT(GetPlatformDisplay),
        IMPORT(Initialize),
        IMPORT(MakeCurrent),
        IMPORT(QueryContext),
        IMPORT(QueryString),
        IMPORT(SwapBuffers),
        IMPORT(SwapInterval),
        IMPORT(Terminate),
        IMPORT(GetCurrentContext),
        IMPORT(GetCurrentDisplay),
        IMPORT(QueryAPI),
        {0},
    };
    return gso_import_library("libEGL.so.1", imports, GESSO_ERROR_NO_DEVICE);
}

bool gso_egl_has_extension(EGLDisplay display, const char *name) {
    return gso_gl_list_has(gso_egl.QueryString(display, EGL_EXTENSIONS), name);
}

gso_function *gso_gl_function(const char *name) {
    return gso_egl.GetProcAddress(name);
}
