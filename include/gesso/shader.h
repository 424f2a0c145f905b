/**
 * @file
 * Shaders, as the gesso-shaderc command compiles them.
 *
 * One shader holds all the stages of one source file. docs/shaders.md describes the language, and
 * shaderc.h compiles it while the program runs.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_SHADER_H
#define GESSO_SHADER_H

#include <gesso/base.h>

/**
 * Makes a shader from compiled code.
 *
 * For a file lit.glsl, `compiled` is the `lit_shader` of the generated header, or the same bytes
 * read from a file. The shader's name is its label in errors.
 *
 * Errors:
 * - GESSO_ERROR_SHADER if the bytes are damaged, are from another version of the compiler, or have
 *   no code for this backend.
 * - GESSO_ERROR_UNSUPPORTED if it needs a feature that gesso_caps or gesso_format_query rules out.
 * - GESSO_ERROR_LIMIT if its work group, shared memory, storage slots or outputs go past
 *   gesso_caps.
 *
 * Threads: any.
 */
GESSO_API gesso_shader gesso_shader_create(gesso_bytes compiled);

/**
 * Gives a shader new code, which all its pipelines use from the next pass on.
 *
 * The code must still fit the program. Compared with the code that the shader was created from or
 * last redefined with, it has the same per-draw data, outputs and work group size, uses no new
 * slot, and declares no block, texture, storage or vertex input differently. After a failure the
 * old code stays.
 *
 * Pipelines keep their specialisation constants, whose values must fit those that the code still
 * has.
 *
 * Errors: those of gesso_shader_create, those of gesso_pipeline_create for a constant, and these:
 * - GESSO_ERROR_MISMATCH if the code does not fit.
 * - GESSO_ERROR_STATE if a pass is open.
 */
GESSO_API bool gesso_shader_replace(gesso_shader shader, gesso_bytes compiled);

/**
 * Works as gesso_shader_replace does, but the code can change the shader's layout.
 *
 * That is its blocks, per-draw data, textures, storage, vertex inputs and work group size. Data
 * that is laid out as before may then be misread, so ask gesso_shader_reflect before the next pass.
 *
 * Errors: those of gesso_shader_replace. GESSO_ERROR_MISMATCH then means one of these:
 * - The code has other fragment outputs, or only one of the two is a compute shader.
 * - The layout changes, and a bundle has been recorded with the old one.
 */
GESSO_API bool gesso_shader_redefine(gesso_shader shader, gesso_bytes compiled);

/**
 * Destroys a shader. Pipelines that were made from it keep working.
 *
 * Threads: any.
 */
GESSO_API void gesso_shader_destroy(gesso_shader shader);

#endif
