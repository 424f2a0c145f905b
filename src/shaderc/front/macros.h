/* The macros of one stage, and their expansion. */
#ifndef GSO_SHADERC_MACROS_H
#define GSO_SHADERC_MACROS_H

#include "shaderc/front/tokens.h"

typedef struct gso_macros {
    gso_job *job;
    gso_table definitions;
    size_t copied;     /* tokens, by every expansion so far */
    uint32_t depth;    /* of arguments that are being expanded */
    bool in_condition; /* where `defined` is an operator */
} gso_macros;

/* `line` is what follows #define. It has parameters if a bracket touches the name. */
void gso_define(gso_macros *macros, gso_tokens line, bool has_parameters);
void gso_undefine(gso_macros *macros, const char *name);
bool gso_is_defined(const gso_macros *macros, const char *name);

/* Adds `input` to `output`, with every macro replaced. */
void gso_expand(gso_macros *macros, gso_tokens input, gso_tokens *output);

#endif
