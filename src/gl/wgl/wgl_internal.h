/* What the WGL files share. opengl32.dll is loaded at run time, so it is not needed to start. */
#ifndef GSO_WGL_INTERNAL_H
#define GSO_WGL_INTERNAL_H

#include "context.h"

#include <windows.h>

#include <glad/gl.h>

/* From the specifications of WGL's extensions, for which the Windows SDK has no header. */
enum {
    WGL_CONTEXT_MAJOR_VERSION_ARB = 0x2091,
    WGL_CONTEXT_MINOR_VERSION_ARB = 0x2092,
    WGL_CONTEXT_FLAGS_ARB = 0x2094,
    WGL_CONTEXT_DEBUG_BIT_ARB = 0x1,
    WGL_CONTEXT_ROBUST_ACCESS_BIT_ARB = 0x4,
    WGL_CONTEXT_PROFILE_MASK_ARB = 0x9126,
    WGL_CONTEXT_CORE_PROFILE_BIT_ARB = 0x1,
    WGL_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB = 0x8256,
    WGL_LOSE_CONTEXT_ON_RESET_ARB = 0x8252,
};

typedef HGLRC(WINAPI *PFNWGLCREATECONTEXTATTRIBSARBPROC)(HDC, HGLRC, const int *);
typedef const char *(WINAPI *PFNWGLGETEXTENSIONSSTRINGARBPROC)(HDC);
typedef BOOL(WINAPI *PFNWGLSWAPINTERVALEXTPROC)(int);

/* ---- library.c ---- */

typedef struct gso_wgl_functions {
    HGLRC(WINAPI *CreateContext)(HDC);
    BOOL(WINAPI *DeleteContext)(HGLRC);
    HGLRC(WINAPI *GetCurrentContext)(void);
    HDC(WINAPI *GetCurrentDC)(void);
    PROC(WINAPI *GetProcAddress)(LPCSTR);
    BOOL(WINAPI *MakeCurrent)(HDC, HGLRC);
} gso_wgl_functions;

extern gso_wgl_functions gso_wgl;

bool gso_wgl_load(void);
/* Of the current context. */
bool gso_wgl_has_extension(const char *name);

/* ---- context.c ---- */

/* A context draws only to windows of its own pixel format, so every window is given this one. */
typedef struct gso_wgl_format {
    int index;
    PIXELFORMATDESCRIPTOR description;
} gso_wgl_format;

const gso_wgl_format *gso_wgl_pixel_format(void);
/* With NULL, the context draws to its hidden window. */
bool gso_wgl_make_current(HDC canvas);
/* Of the window that the context draws to. */
void gso_wgl_set_swap_interval(int interval);

#endif
