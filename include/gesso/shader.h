/* Shaders, as gesso-shaderc compiles them. */
#ifndef GESSO_SHADER_H
#define GESSO_SHADER_H

#include <gesso/base.h>

/*
 * `compiled` is the NAME_shader of a generated header, or the same bytes read from a file. The
 * shader's name is its label. Errors: SHADER, UNSUPPORTED, LIMIT.
 */
GESSO_API gesso_shader gesso_shader_create(gesso_bytes compiled);

/*
 * Gives the shader other code, which it and all its pipelines use from the next pass on. The code
 * must fit what the shader was created from: the same per-draw data, outputs and group size, no
 * block, texture, storage or vertex input that is declared differently, and no new slot. A failure
 * changes nothing. Errors: those of gesso_shader_create, MISMATCH, STATE if a pass is open.
 */
GESSO_API bool gesso_shader_replace(gesso_shader shader, gesso_bytes compiled);

/* Pipelines made from the shader keep working. */
GESSO_API void gesso_shader_destroy(gesso_shader shader);

#endif
