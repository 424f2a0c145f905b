/* GLSL to SPIR-V, by shaderc. */
#ifndef GSO_SHADERC_FRONTEND_H
#define GSO_SHADERC_FRONTEND_H

#include "shaderc/front/preprocess.h"

/* The same tokens, with arguments in GLSL's order of evaluation. This follows gso_limit_syntax. */
gso_tokens gso_order_arguments(gso_job *job, gso_tokens tokens);

/* Removes what would be refused, if main never reaches it. This follows gso_limit_syntax. */
void gso_drop_unused_refusals(gso_job *job, gso_stage_text *text);

/* Removes the `const` from what is made of specialisation constants. It follows the limits. */
void gso_loosen_constants(gso_job *job, gso_tokens tokens);

/* Unoptimised SPIR-V 1.0 or 1.3, with names and lines. It is empty if errors were noted. */
gesso_bytes gso_compile_glsl(gso_job *job, const gso_source *source, const gso_stage_text *text);

#endif
