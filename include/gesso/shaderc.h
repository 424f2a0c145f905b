/*
 * The shader compiler at run time: link gesso::shaderc beside a backend. It takes the language of
 * gesso-shaderc and gives the same code, but no C header. <gesso/reload.h> builds on it.
 */
#ifndef GESSO_SHADERC_H
#define GESSO_SHADERC_H

#include <gesso/shader.h>

typedef struct gesso_compile_desc {
    /*
     * The file to read, in UTF-8. With `source` it is not read, and is optional: it then names the
     * shader and its diagnostics, and its folder is where includes are looked for.
     */
    const char *path;
    const char *source;
    const char *variant; /* the name in a #pragma gesso variant; default: the one with no macros */
    /* More macros, each "NAME" or "NAME=VALUE", up to a NULL. */
    const char *const *defines;
    /* "gl", "gles", "vulkan" or "d3d11". By default it is the one that the program links. */
    const char *backend;
    /*
     * For d3d11, the path of Microsoft's d3dcompiler_47.dll, which makes the blob hold DXBC.
     * Without it, the blob holds HLSL for Direct3D to compile. Outside Windows, the DLL needs
     * `wine` in PATH and gesso-dxbc-server.exe beside it.
     */
    const char *d3dcompiler;
} gesso_compile_desc;

typedef struct gesso_diagnostic {
    const char *file; /* the path, "source" if there is none, or an included file */
    uint32_t line;    /* from 1; 0 if the file cannot be read */
    const char *message;
} gesso_diagnostic;

typedef struct gesso_compilation {
    gesso_bytes blob; /* for gesso_shader_create or gesso_shader_replace; empty if it failed */
    /* If it failed: the errors of the first stage that has any, at most 16. */
    const gesso_diagnostic *diagnostics;
    size_t diagnostic_count;
    /* Each file that was read or could not be, which is all that the result depends on. */
    const char *const *files;
    size_t file_count;
} gesso_compilation;

/*
 * Compiles a shader. Faults in its text or its files are returned as diagnostics, and are not
 * reported. NULL on these errors: ARGUMENT, MEMORY. Any thread, with or without a device.
 */
GESSO_API gesso_compilation *gesso_compile(const gesso_compile_desc *desc);

/* Frees it and all that it points to. NULL is ignored. Any thread. */
GESSO_API void gesso_compilation_free(gesso_compilation *result);

/*
 * gesso_compile and then gesso_shader_create, on the device thread, with the errors of both. More
 * errors: SHADER, with the first diagnostic's file, line and message.
 */
GESSO_API gesso_shader gesso_shader_compile(const gesso_compile_desc *desc);

#endif
