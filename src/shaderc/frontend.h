/* GLSL to SPIR-V, by shaderc. */
#ifndef GSO_SHADERC_FRONTEND_H
#define GSO_SHADERC_FRONTEND_H

#include "source.h"

/* What one stage of one variant is made from. */
typedef struct gso_frontend_input {
    gso_source *source;
    const gso_macro_set *variant;
    gso_stage stage;
} gso_frontend_input;

const char *gso_preprocess(gso_job *job, const gso_frontend_input *input);

/* Unoptimised SPIR-V 1.0, with names and lines. */
gesso_bytes gso_compile_glsl(gso_job *job, const gso_frontend_input *input);

#endif
