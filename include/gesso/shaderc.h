/**
 * @file
 * Compiling shaders while the program runs. Link `gesso::shaderc` beside a backend.
 *
 * It takes the language of the gesso-shaderc command (see docs/shaders.md) and gives the same code,
 * but no C header. reload.h builds on it.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_SHADERC_H
#define GESSO_SHADERC_H

#include <gesso/shader.h>

/** What to compile. It needs a `path`, a `source` or both. */
typedef struct gesso_compile_desc {
    /**
     * The file to read, in UTF-8. With `source` it is not read, and may be NULL. It then only names
     * the shader and its diagnostics, and gives the folder in which includes are looked for.
     */
    const char *path;
    /** The shader's text, ending in a zero byte. NULL reads it from `path`. */
    const char *source;
    /**
     * The name in a `#pragma gesso variant` line. NULL means the shader with no variant's macros.
     */
    const char *variant;
    /**
     * More macros, each "NAME" or "NAME=VALUE", in an array that ends with NULL. NULL means none.
     */
    const char *const *defines;
    /**
     * "gl", "gles", "vulkan", "d3d11" or "webgpu". NULL means the one that the program is linked
     * with.
     */
    const char *backend;
    /**
     * For d3d11, the path of Microsoft's d3dcompiler_47.dll, which makes the result hold DXBC. With
     * NULL, it holds HLSL for Direct3D to compile. Outside Windows, the DLL needs `wine` in PATH,
     * and gesso-dxbc-server.exe beside it.
     */
    const char *d3dcompiler;
    /**
     * A file that holds the vertex stage, such as "sky.vert". `path` or `source` is then the
     * fragment stage. NULL means that they hold every stage.
     */
    const char *vertex_path;
    /** More folders for `#include` to look in, in an array that ends with NULL. NULL means none. */
    const char *const *include_folders;
    /**
     * For webgpu, the program tint, which makes the WGSL. NULL means the one that the environment
     * variable `GESSO_TINT` names, or else `tint` in PATH.
     */
    const char *tint;
} gesso_compile_desc;

/** One error in a shader's source. */
typedef struct gesso_diagnostic {
    /** The shader's path, an included file, or "source" if there is no path. */
    const char *file;
    /** Counted from 1. It is 0 if the file cannot be read. */
    uint32_t line;
    /** What is wrong, without the file and line. */
    const char *message;
} gesso_diagnostic;

/** The result of gesso_compile. All that it points to lasts until gesso_compilation_free. */
typedef struct gesso_compilation {
    /**
     * The compiled shader, for gesso_shader_create or gesso_shader_replace. It is empty if there
     * are errors.
     */
    gesso_bytes blob;
    /** The errors of every stage and variant, with at most one for each line. */
    const gesso_diagnostic *diagnostics;
    /** At most 50. 0 means that the shader compiled. */
    size_t diagnostic_count;
    /**
     * The path of each file that was read, or could not be. The result depends on no other file.
     */
    const char *const *files;
    /** The length of `files`. */
    size_t file_count;
} gesso_compilation;

/**
 * Compiles a shader, and returns a result to give to gesso_compilation_free.
 *
 * Faults in the shader's text or files are returned as diagnostics, and are not reported as errors.
 * It returns NULL only for the errors below.
 *
 * Errors:
 * - GESSO_ERROR_ARGUMENT if there is neither a path nor a source, or the backend is unknown.
 * - GESSO_ERROR_MEMORY if memory runs out.
 *
 * Threads: any, with or without a device.
 */
GESSO_API gesso_compilation *gesso_compile(const gesso_compile_desc *desc);

/**
 * Frees a result, and all that it points to. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_compilation_free(gesso_compilation *result);

/**
 * Compiles a shader and creates it, as gesso_compile and then gesso_shader_create do.
 *
 * Errors: those of both calls, and GESSO_ERROR_SHADER with the file, line and message of the first
 * diagnostic.
 */
GESSO_API gesso_shader gesso_shader_compile(const gesso_compile_desc *desc);

#endif
