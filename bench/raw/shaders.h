/* The baseline's shaders as its API takes them: SPIR-V, DXBC or GLSL text. */
#ifndef BENCH_RAW_SHADERS_H
#define BENCH_RAW_SHADERS_H

#include "scene.h"

#include <gesso/base.h>

extern const gesso_bytes raw_vertex_shader;
extern const gesso_bytes raw_fragment_shaders[SHADING_COUNT];

#endif
