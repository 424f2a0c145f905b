/* Loading opengl32.dll, and finding functions in it and in the driver behind it. */
#include "wgl_internal.h"

#include "common/base/imports.h"

#define IMPORT(name) \
    { "wgl" #name, &gso_wgl.name }

gso_wgl_functions gso_wgl;

static void *library;

bool gso_wgl_load(void) {
    static const gso_import imports[] = {IMPORT(CreateContext),
                                         IMPORT(DeleteContext),
                                         IMPORT(GetCurrentContext),
                                         IMPORT(GetCurrentDC),
                                         IMPORT(GetProcAddress),
                                         IMPORT(MakeCurrent),
                                         {0}};
    library = gso_import_library("opengl32.dll", imports, GESSO_ERROR_NO_DEVICE);
    return library != NULL;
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
