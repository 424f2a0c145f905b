/* What the WGL files share. opengl32.dll is loaded at run time, so it is not needed to start. */
#ifndef GSO_WGL_INTERNAL_H
#define GSO_WGL_INTERNAL_H

#include "context.h"

#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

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
