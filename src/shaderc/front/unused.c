/*
 * A file that many shaders include can declare what Gesso refuses. That is no error in a shader
 * that never reaches it, so such declarations are removed, with those that name them. Names are not
 * told apart by scope, which can only keep too much.
 */
#include "shaderc/front/frontend.h"
#include "shaderc/reflect/shader.h"

/* A function, or a global statement. */
typedef struct declaration {
    gso_token *first, *end;
    bool reached;
    struct declaration *next_waiting;
} declaration;

/* The declarations of one name. */
typedef struct declarers {
    declaration *declaration;
    struct declarers *next;
} declarers;

typedef struct sweep {
    gso_job *job;
    gso_stage stage;
    gso_table names;   /* of declarers; a name that has been followed has none left */
    gso_table dropped; /* names */
    declaration *waiting;
} sweep;

typedef void name_visitor(sweep *run, declaration *owner, gso_token *name);

static bool is_body(const declaration *owner, const gso_token *token) {
    return token > owner->first && gso_token_is(token, "{") && gso_token_is(token - 1, ")");
}

static declaration *declaration_at(gso_job *job, gso_token *first) {
    declaration *found = GSO_NEW(job, declaration, 1);
    found->first = found->end = first;
    for (bool ended = false; !ended && *found->end->text; found->end += found->end->extent + 1) {
        ended = gso_token_is(found->end, ";") || is_body(found, found->end);
    }
    return found;
}

static bool is_declared(const gso_token *token) {
    return gso_is_name(token) && gso_is_listed("; , = [ ( {", token[1].text) &&
           !gso_is_listed("layout in out uniform buffer", token->text);
}

/* Visits the members of blocks and structs too. Returns how many names there were. */
static size_t visit_declared(sweep *run, declaration *owner, name_visitor *visit) {
    size_t count = 0;
    bool in_value = false;
    for (gso_token *at = owner->first; at < owner->end; at++) {
        in_value = gso_token_is(at, "=") || (in_value && !gso_token_is(at, ","));
        if (!in_value && is_declared(at)) {
            visit(run, owner, at);
            count++;
        }
        if (in_value || !gso_token_is(at, "{") || is_body(owner, at)) {
            at += at->extent;
        }
    }
    return count;
}

/* The initialiser of a variable runs, whether or not anything reads it. */
static bool runs_code(const declaration *owner) {
    for (const gso_token *at = owner->first; at < owner->end; at += at->extent + 1) {
        if (gso_is_listed("const =", at->text)) {
            return gso_token_is(at, "=");
        }
    }
    return false;
}

static void file_name(sweep *run, declaration *owner, gso_token *name) {
    declarers *added = GSO_NEW(run->job, declarers, 1);
    *added = (declarers){owner, gso_table_get(&run->names, name->text)};
    gso_table_set(run->job, &run->names, name->text, added);
}

static void reach(sweep *run, declaration *reached) {
    if (!reached->reached) {
        reached->reached = true;
        reached->next_waiting = run->waiting;
        run->waiting = reached;
    }
}

static void follow_name(sweep *run, const char *name) {
    const declarers *first = gso_table_get(&run->names, name);
    for (const declarers *at = first; at; at = at->next) {
        reach(run, at->declaration);
    }
    if (first) {
        gso_table_set(run->job, &run->names, name, NULL);
    }
}

static bool is_mention(const declaration *owner, const gso_token *token) {
    return gso_is_name(token) && token->role != GSO_TOKEN_QUALIFIER &&
           !(token > owner->first && gso_token_is(token - 1, "."));
}

static void follow_all(sweep *run) {
    while (run->waiting) {
        const declaration *owner = run->waiting;
        run->waiting = owner->next_waiting;
        for (const gso_token *at = owner->first; at < owner->end; at++) {
            if (is_mention(owner, at)) {
                follow_name(run, at->text);
            }
        }
    }
}

static void drop_name(sweep *run, declaration *owner, gso_token *name) {
    gso_table_set(run->job, &run->dropped, name->text, owner);
}

static bool would_fail(const sweep *run, const declaration *owner) {
    for (const gso_token *at = owner->first; at < owner->end; at++) {
        if (gso_is_refused(run->job, run->stage, at) ||
            (is_mention(owner, at) && gso_table_get(&run->dropped, at->text))) {
            return true;
        }
    }
    return false;
}

void gso_drop_unused_refusals(gso_job *job, gso_stage_text *text) {
    gso_token *first = text->tokens.items;
    const declaration whole = {.first = first, .end = first + text->tokens.count};
    sweep run = {.job = job, .stage = text->stage};
    if (!would_fail(&run, &whole)) {
        return;
    }
    declaration **all = NULL;
    size_t count = 0;
    for (gso_token *at = first; at < whole.end; at = all[count - 1]->end) {
        declaration *found = *GSO_APPEND(job, all, count) = declaration_at(job, at);
        if (visit_declared(&run, found, file_name) == 0 || runs_code(found)) {
            reach(&run, found);
        }
    }
    follow_name(&run, "main");
    follow_all(&run);

    gso_token *kept = first;
    for (size_t i = 0; i < count; i++) {
        size_t size = (size_t)(all[i]->end - all[i]->first);
        if (!all[i]->reached && would_fail(&run, all[i])) {
            visit_declared(&run, all[i], drop_name);
        } else {
            kept = (gso_token *)memmove(kept, all[i]->first, size * sizeof *kept) + size;
        }
    }
    *kept = *whole.end;
    text->tokens.count = (size_t)(kept - first);
}
