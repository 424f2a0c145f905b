/* How much each name in a stage's text stands for, as far as limit_values.c needs to know. */
#ifndef GSO_SHADERC_BULK_H
#define GSO_SHADERC_BULK_H

#include "shaderc/front/tokens.h"

typedef struct gso_bulk {
    uint64_t elements;
    uint64_t numbers;
    uint32_t members; /* with those of the structs inside */
    uint32_t depth;   /* 0 for a scalar, a vector or a matrix */

    struct gso_bulk *element; /* of an array */
    uint32_t length;
    gso_token *unchecked; /* the '[' of a length that glslang might find to be larger */

    gso_table fields;         /* of a struct */
    struct gso_bulk **inside; /* those of its fields, in order */
    size_t inside_count, guarded_count;
    bool is_bare_block; /* it has no instance name, so its fields are global */
} gso_bulk;

typedef enum gso_symbol_kind {
    GSO_SYMBOL_VARIABLE,
    GSO_SYMBOL_CONSTANT,
    GSO_SYMBOL_FUNCTION,
    GSO_SYMBOL_TYPE
} gso_symbol_kind;

typedef struct gso_symbol {
    const char *name;
    gso_symbol_kind kind;
    gso_bulk *bulk;
    const char *value;         /* of an integer constant, if it is known */
    struct gso_symbol *hidden; /* of the same name, in an outer scope */
    struct gso_symbol *older;
    bool is_plain_default; /* it is a specialisation constant, whose default is one literal */
} gso_symbol;

typedef struct gso_scopes {
    gso_job *job;
    gso_token *end;
    gso_table symbols;
    gso_symbol *newest;
    struct gso_guard *guards;
    size_t guard_count;
} gso_scopes;

/* The brackets after a declared name come first, and then those after its type. */
typedef struct gso_dimensions {
    gso_token *next, *of_type;
    uint64_t most_elements; /* that the initialiser can have */
} gso_dimensions;

/* It starts with GLSL's own types. */
gso_scopes gso_scopes_of(gso_job *job, gso_tokens tokens);
/* The token after a bracket's partner, or after any other token. */
gso_token *gso_after(const gso_scopes *scopes, gso_token *token);

gso_symbol *gso_find_symbol(const gso_scopes *scopes, const gso_token *token);
gso_symbol *gso_add_symbol(gso_scopes *scopes, const char *name, gso_symbol_kind kind,
                           gso_bulk *bulk);
void gso_leave_scope(gso_scopes *scopes, const gso_symbol *newest_outside);
/* NULL if the token names no type that a value can have. */
gso_bulk *gso_type_named(const gso_scopes *scopes, const gso_token *token);
/* False unless the tokens are plain arithmetic on integer constants. */
bool gso_fold(const gso_scopes *scopes, const gso_token *at, const gso_token *end, int32_t *value);

void gso_limit_type_depth(const gso_scopes *scopes, const gso_token *token, uint32_t depth);
/* `value` is the start of the initialiser, which gives the lengths if it is a list; or NULL. */
gso_bulk *gso_with_dimensions(gso_scopes *scopes, gso_bulk *type, gso_dimensions rest,
                              gso_token *value);
/*
 * glslang folds `mat2[1][2](pair)` as if it made one matrix of another, and the rest is garbage.
 * This refuses that in the bracket of a constructor, or at any depth in the braces of an
 * initialiser.
 */
void gso_check_list(const gso_scopes *scopes, const gso_bulk *type, gso_token *list);
void gso_add_field(gso_scopes *scopes, gso_bulk *record, const gso_token *name, gso_bulk *type);

/*
 * A length can be any constant expression, which only glslang can fold. So those in a guarded type
 * are rewritten, once all is read, to fail there if they are more than was counted here.
 */
void gso_guard_lengths(gso_scopes *scopes, gso_bulk *type);
void gso_write_guards(const gso_scopes *scopes);

#endif
