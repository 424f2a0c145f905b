/*
 * The preprocessor. glslang has one, but nothing can stop it, and forty lines of macros would keep
 * it busy for days. So it is given text with no macro left.
 */
#ifndef GSO_SHADERC_PREPROCESS_H
#define GSO_SHADERC_PREPROCESS_H

#include "shaderc/front/tokens.h"

typedef struct gso_stage_text {
    gso_stage stage;
    gso_tokens tokens;                             /* one more, which is empty, follows the last */
    bool all_invariant;                            /* #pragma STDGL invariant(all) */
    bool asks_for_subgroups, asks_for_sized_types; /* by an #extension */
} gso_stage_text;

gso_stage_text gso_preprocess(gso_job *job, gso_source *source, const gso_macro_set *variant,
                              gso_stage stage);

#endif
