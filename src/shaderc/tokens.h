/* The words of a preprocessed stage. They tell what SPIR-V does not: where things are declared. */
#ifndef GSO_SHADERC_TOKENS_H
#define GSO_SHADERC_TOKENS_H

#include "source.h"

typedef enum gso_token_role {
    GSO_TOKEN_GLOBAL,    /* outside all braces and brackets */
    GSO_TOKEN_NESTED,    /* inside some */
    GSO_TOKEN_QUALIFIER, /* the name of a qualifier in layout(...) */
    GSO_TOKEN_EXTENSION  /* the name in an #extension */
} gso_token_role;

typedef struct gso_token {
    const char *text;
    gso_token_role role;
    gso_place place;
    uint32_t main_line; /* the line of the main file that it comes from or was included at */
    bool after_binding; /* its declaration has a binding */
} gso_token;

typedef struct gso_tokens {
    gso_token *items;
    size_t count;
    gso_token start; /* stands for the stage's pragma */
} gso_tokens;

gso_tokens gso_tokenise(gso_job *job, const gso_source *source, gso_stage stage, const char *text);

/* Where a global name first appears, or failing that the start of the stage. */
const gso_token *gso_find_declaration(const gso_tokens *tokens, const char *name);

#endif
