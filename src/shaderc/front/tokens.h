/* The tokens of GLSL text. They tell what SPIR-V does not: where things are declared. */
#ifndef GSO_SHADERC_TOKENS_H
#define GSO_SHADERC_TOKENS_H

#include "shaderc/front/source.h"

#include <string.h>

typedef enum gso_token_role {
    GSO_TOKEN_NESTED,   /* inside braces or brackets */
    GSO_TOKEN_GLOBAL,   /* outside them all */
    GSO_TOKEN_QUALIFIER /* the name of a qualifier in layout(...) */
} gso_token_role;

typedef struct gso_token {
    const char *text;
    gso_place place;
    uint32_t main_line; /* the line of the main file that it comes from or was included at */
    uint32_t extent;    /* of an opening bracket: how many tokens on its partner is */
    gso_token_role role;
    bool after_binding;  /* its declaration has a binding */
    bool after_location; /* or a location */
    bool after_id;       /* or a constant_id */
    bool spent;          /* it names a macro inside that macro, and so is never expanded */
} gso_token;

typedef struct gso_tokens {
    gso_token *items;
    size_t count;
} gso_tokens;

static inline bool gso_token_is(const gso_token *token, const char *text) {
    return token->text[0] == text[0] && strcmp(token->text, text) == 0;
}

bool gso_is_name(const gso_token *token);
void gso_add_token(gso_job *job, gso_tokens *tokens, gso_token token);

/* The length of the token that `text` starts with, which is not a space or its end. */
size_t gso_token_length(const char *text);
/* Skips spaces and continuations, and counts the lines of those. */
const char *gso_skip_space(const char *text, uint32_t *line);
/* Adds the tokens up to the end of the line, which is returned. They are copies of `next`. */
const char *gso_tokenise_line(gso_job *job, const char *text, gso_token *next, gso_tokens *tokens);

/* evaluate.c: false unless it is all integers and operators. gso_limit_syntax has passed it. */
bool gso_evaluate(gso_tokens expression, int32_t *value);

/* What is kept of a stage's tokens. */
typedef struct gso_outline {
    gso_token start;       /* stands for the stage's pragma */
    gso_token *group_size; /* the first local_size qualifier, or NULL */
    gso_table globals;     /* the first token of each name; all are in one array, in order */
} gso_outline;

void gso_assign_roles(gso_tokens tokens);
gso_outline gso_outline_of(gso_job *job, gso_tokens tokens, gso_place start);
/* Where a global name first appears, or failing that the start of the stage. */
const gso_token *gso_find_declaration(const gso_outline *outline, const char *name);

#endif
