/* Loading libEGL. */
#include "egl_internal.h"

#include <string.h>

#define IMPORT(name) \
    { "egl" #name, &gso_egl.name }

gso_egl_functions gso_egl;

bool gso_egl_load_library(const char *file, const gso_egl_import *imports, size_t count,
                          gesso_error_code code) {
    void *library = gso_library_open(file);
    if (!library) {
        return gso_fail(code, "OpenGL needs %s, which cannot be loaded; is it installed?", file);
    }
    for (size_t i = 0; i < count; i++) {
        gso_function *function = gso_library_function(library, imports[i].name);
        if (!function) {
            return gso_fail(code, "%s is too old: it lacks %s", file, imports[i].name);
        }
        memcpy(imports[i].pointer, &function, sizeof function);
    }
    return true;
}

bool gso_egl_load(void) {
    static const gso_egl_import imports[] = {
        IMPORT(GetProcAddress),      IMPORT(BindAPI),
        IMPORT(ChooseConfig),        IMPORT(CreateContext),
        IMPORT(CreateWindowSurface), IMPORT(DestroyContext),
        IMPORT(DestroySurface),      IMPORT(GetConfigAttrib),
        IMPORT(GetCurrentSurface),   IMPORT(GetError),
        IMPORT(GetPlatformDisplay),  IMPORT(Initialize),
        IMPORT(MakeCurrent),         IMPORT(QueryString),
        IMPORT(SwapBuffers),         IMPORT(SwapInterval),
        IMPORT(Terminate),
    };
    return gso_egl_load_library("libEGL.so.1", imports, GSO_COUNT_OF(imports),
                                GESSO_ERROR_NO_DEVICE);
}

bool gso_egl_has_extension(EGLDisplay display, const char *name) {
    return gso_gl_list_has(gso_egl.QueryString(display, EGL_EXTENSIONS), name);
}

gso_function *gso_gl_function(const char *name) {
    return gso_egl.GetProcAddress(name);
}
