/* A renderer's shaders as its API takes them: SPIR-V, DXBC or GLSL text. CMake defines these. */
#ifndef BENCH_RAW_SHADERS_H
#define BENCH_RAW_SHADERS_H

#include "scene.h"

#include <gesso/base.h>

/* The fragment stage of SHADING_DEPTH is empty, and is left out where the API allows. */
typedef struct raw_shaders {
    gesso_bytes vertex, fragment;
} raw_shaders;

extern const raw_shaders single_shaders[SHADING_COUNT];  /* for one draw an object */
extern const raw_shaders batched_shaders[SHADING_COUNT]; /* which take a batch_row an instance */

/* A material's textures come first. */
enum { SHADOW_BINDING = MATERIAL_TEXTURES, MATERIAL_BINDING = SHADOW_BINDING + SHADOW_MAPS };

#endif
