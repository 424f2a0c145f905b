/*
 * Microsoft's HLSL compiler, d3dcompiler_47.dll. CMake picks win32/, which calls it, or posix/,
 * which asks the program in server/ to call it under Wine.
 */
#ifndef GSO_SHADERC_DXBC_H
#define GSO_SHADERC_DXBC_H

#include <gesso/base.h>

/* For one thread at a time. */
typedef struct gso_dxbc_compiler gso_dxbc_compiler;

/* One line that says why a call failed. */
typedef struct gso_problem {
    char text[400];
} gso_problem;

/*
 * `library` is the DLL's path. `server` is that of gesso-dxbc-server.exe, or NULL for the one
 * beside the DLL. Both strings must outlast the compiler. Returns NULL if it fails.
 */
gso_dxbc_compiler *gso_dxbc_open(const char *library, const char *server, gso_problem *problem);

/*
 * Compiles the function `main`. `dxbc` lasts until the next call. If the HLSL is refused, `problem`
 * is the compiler's first error, such as "(3,5-9): error X3004: undeclared identifier 'x'".
 */
bool gso_dxbc_compile(gso_dxbc_compiler *compiler, const char *hlsl, const char *profile,
                      gesso_bytes *dxbc, gso_problem *problem);

void gso_dxbc_close(gso_dxbc_compiler *compiler);

#endif
