/* A renderer's shaders as its API takes them: SPIR-V, DXBC or GLSL text. CMake defines these. */
#ifndef BENCH_RAW_SHADERS_H
#define BENCH_RAW_SHADERS_H

#include "scene.h"

#include <gesso/base.h>

typedef struct raw_shaders {
    gesso_bytes vertex;
    gesso_bytes fragments[SHADING_COUNT];
} raw_shaders;

extern const raw_shaders single_shaders;  /* for one draw an object */
extern const raw_shaders batched_shaders; /* which take a batch_row an instance */

#endif
