/* Shaders, as gesso-shaderc compiles them. */
#ifndef GESSO_SHADER_H
#define GESSO_SHADER_H

#include <gesso/base.h>

/*
 * `compiled` is the NAME_shader of a generated header, or the same bytes read from a file. The
 * shader's name is its label. Errors: SHADER, UNSUPPORTED, LIMIT.
 */
GESSO_API gesso_shader gesso_shader_create(gesso_bytes compiled);

/* Pipelines made from the shader keep working. */
GESSO_API void gesso_shader_destroy(gesso_shader shader);

#endif
