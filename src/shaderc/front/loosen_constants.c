/*
 * glslang works out a `const` that is made from a specialisation constant where it is first used,
 * which later uses may not pass through, and it refuses most arithmetic on floats there. So such a
 * declaration becomes that of a plain variable.
 */
#include "shaderc/front/frontend.h"

typedef struct declarator_list {
    gso_token *first, *end;
} declarator_list;

/* What follows a `const`, up to the end of its statement or parameter list. */
static declarator_list list_after(gso_token *word) {
    gso_token *end = word + 1;
    while (*end->text && !gso_is_listed("; ) } const", end->text)) {
        end += end->extent + 1;
    }
    return (declarator_list){word + 1, end};
}

static bool is_made_from(const gso_table *names, declarator_list list) {
    bool in_value = false;
    for (const gso_token *at = list.first; at < list.end; at++) {
        in_value |= gso_token_is(at, "=") && at[-1].role != GSO_TOKEN_QUALIFIER;
        if (in_value && !gso_token_is(at - 1, ".") && gso_table_get(names, at->text)) {
            return true;
        }
    }
    return false;
}

static void add_names(gso_job *job, gso_table *names, declarator_list list) {
    const char *name = "";
    for (gso_token *at = list.first; at < list.end; at += at->extent + 1) {
        name = gso_is_name(at) ? at->text : name;
        if (gso_token_is(at, "=")) {
            gso_table_set(job, names, name, at);
        }
    }
}

/* glslang crashes on such a label. The length of an array can be a specialisation constant too. */
static void check_label(gso_job *job, const gso_table *names, const gso_token *word) {
    int colons_left = 1;
    for (const gso_token *at = word + 1; *at->text && colons_left > 0; at++) {
        colons_left += gso_token_is(at, "?") - gso_token_is(at, ":");
        colons_left = gso_is_listed("; case", at->text) ? 0 : colons_left;
        if (gso_token_is(at - 1, ".") ? gso_token_is(at, "length")
                                      : gso_table_get(names, at->text) != NULL) {
            gso_job_fail(job, at->place,
                         "a case label cannot depend on a specialisation constant, as '%s' may; "
                         "use an if",
                         at->text);
        }
    }
}

void gso_loosen_constants(gso_job *job, gso_tokens tokens) {
    gso_table names = {0}; /* of the specialisation constants, and the globals made from them */
    bool any = false;
    for (gso_token *at = tokens.items; at < tokens.items + tokens.count; at++) {
        if (at->role == GSO_TOKEN_QUALIFIER && gso_token_is(at, "constant_id")) {
            while (*at->text && !(at->role == GSO_TOKEN_GLOBAL && gso_is_listed("= ;", at->text))) {
                at++;
            }
            gso_table_set(job, &names, at[-1].text, at);
            any = true;
        } else if (any && gso_token_is(at, "case")) {
            check_label(job, &names, at);
        } else if (any && gso_token_is(at, "const") && is_made_from(&names, list_after(at))) {
            at->text = " ";
            if (at->role == GSO_TOKEN_GLOBAL) {
                add_names(job, &names, list_after(at));
            }
        }
    }
}
