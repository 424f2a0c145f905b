/* Loading opengl32.dll, and finding functions in it and in the driver behind it. */
#include "wgl_internal.h"

#include <string.h>

#define IMPORT(name) import("wgl" #name, &gso_wgl.name)

gso_wgl_functions gso_wgl;

/* It stays loaded, as drivers leave hooks and threads that point into it. */
static void *library;

static bool import(const char *name, void *pointer) {
    gso_function *function = gso_library_function(library, name);
    memcpy(pointer, &function, sizeof function);
    return function || gso_fail(GESSO_ERROR_NO_DEVICE, "opengl32.dll lacks %s", name);
}

bool gso_wgl_load(void) {
    library = library ? library : gso_library_open("opengl32.dll");
    if (!library) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "OpenGL needs opengl32.dll, which cannot be loaded");
    }
    return IMPORT(CreateContext) && IMPORT(DeleteContext) && IMPORT(GetCurrentDC) &&
           IMPORT(GetProcAddress) && IMPORT(MakeCurrent);
}

/* The driver has what came after OpenGL 1.1, and the library has the rest. */
gso_function *gso_gl_function(const char *name) {
    gso_function *function = (gso_function *)gso_wgl.GetProcAddress(name);
    /* Some drivers answer a name that they lack with -1, 1, 2 or 3. */
    bool found = (intptr_t)function < -1 || (intptr_t)function > 3;
    return found ? function : gso_library_function(library, name);
}

bool gso_wgl_has_extension(const char *name) {
    PFNWGLGETEXTENSIONSSTRINGARBPROC list =
        (PFNWGLGETEXTENSIONSSTRINGARBPROC)gso_gl_function("wglGetExtensionsStringARB");
    return list && gso_gl_list_has(list(gso_wgl.GetCurrentDC()), name);
}
