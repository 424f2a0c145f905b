#include "shaderc/front/macros.h"

#include "shaderc/front/shader_limits.h"

enum { NO_PARAMETER = -1 };

typedef struct macro {
    bool has_parameters;
    gso_tokens parameters;
    gso_tokens body;
    int *parameter_at; /* for each token of the body */
    bool busy;         /* its replacement is being read */
} macro;

/* A list of tokens that is being read. */
typedef struct frame {
    gso_tokens rest;
    macro *owner; /* NULL for the input itself */
} frame;

typedef struct expansion {
    gso_macros *macros;
    frame *frames;
    size_t count;
    size_t capacity;
} expansion;

typedef struct argument {
    gso_tokens written, expanded;
    bool is_expanded;
} argument;

/* Defining */

static int find_parameter(const macro *definition, const gso_token *token) {
    for (size_t i = 0; i < definition->parameters.count; i++) {
        if (gso_token_is(&definition->parameters.items[i], token->text)) {
            return (int)i;
        }
    }
    return NO_PARAMETER;
}

/* Returns the index of the first token of the body. */
static size_t read_parameters(gso_job *job, macro *definition, gso_tokens line) {
    const gso_token *name = line.items;
    if (line.count > 2 && gso_token_is(&line.items[2], ")")) {
        return 3;
    }
    for (size_t at = 2; at + 1 < line.count; at += 2) {
        const gso_token *parameter = &line.items[at];
        if (!gso_is_name(parameter) || find_parameter(definition, parameter) != NO_PARAMETER ||
            !gso_is_listed(", )", parameter[1].text)) {
            break;
        }
        if (definition->parameters.count == GSO_MAX_MACRO_PARAMETERS) {
            gso_job_fail(job, name->place, "a macro can have at most %d parameters",
                         GSO_MAX_MACRO_PARAMETERS);
        }
        gso_add_token(job, &definition->parameters, *parameter);
        if (gso_token_is(parameter + 1, ")")) {
            return at + 2;
        }
    }
    gso_job_fail(job, name->place,
                 "the parameters of '%s' must be different names, with commas between", name->text);
}

static bool same_tokens(gso_tokens a, gso_tokens b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        same = gso_token_is(&a.items[i], b.items[i].text);
    }
    return same;
}

void gso_define(gso_macros *macros, gso_tokens line, bool has_parameters) {
    gso_job *job = macros->job;
    const gso_token *name = line.items;
    macro *definition = GSO_NEW(job, macro, 1);
    size_t first = has_parameters ? read_parameters(job, definition, line) : 1;
    gso_tokens body = {line.items + first, line.count - first};
    definition->has_parameters = has_parameters;
    definition->body = body;
    definition->parameter_at = GSO_NEW(job, int, body.count);
    for (size_t i = 0; i < body.count; i++) {
        definition->parameter_at[i] = find_parameter(definition, &body.items[i]);
    }
    const macro *old = gso_table_get(&macros->definitions, name->text);
    if (old && (old->has_parameters != has_parameters || !same_tokens(old->body, body) ||
                !same_tokens(old->parameters, definition->parameters))) {
        gso_job_fail(job, name->place, "the macro '%s' is already defined as something else",
                     name->text);
    }
    gso_table_set(job, &macros->definitions, name->text, definition);
}

void gso_undefine(gso_macros *macros, const char *name) {
    gso_table_set(macros->job, &macros->definitions, name, NULL);
}

bool gso_is_defined(const gso_macros *macros, const char *name) {
    return gso_table_get(&macros->definitions, name) != NULL;
}

/* Reading */

static macro *macro_named(const gso_macros *macros, const gso_token *token) {
    return token->spent || !gso_is_name(token) ? NULL
                                               : gso_table_get(&macros->definitions, token->text);
}

static void push(expansion *run, gso_tokens tokens, macro *owner) {
    if (run->count == run->capacity) {
        (void)GSO_APPEND(run->macros->job, run->frames, run->capacity);
    }
    run->frames[run->count++] = (frame){tokens, owner};
    if (owner) {
        owner->busy = true;
    }
}

/* NULL at the end. */
static const gso_token *peek(expansion *run) {
    for (; run->count > 0; run->count--) {
        frame *top = &run->frames[run->count - 1];
        if (top->rest.count > 0) {
            return top->rest.items;
        }
        if (top->owner) {
            top->owner->busy = false;
        }
    }
    return NULL;
}

/* Takes the token that `peek` found. */
static gso_token take(expansion *run) {
    gso_tokens *rest = &run->frames[run->count - 1].rest;
    gso_token token = *rest->items++;
    rest->count--;
    const macro *definition = macro_named(run->macros, &token);
    token.spent |= definition && definition->busy;
    return token;
}

static bool accept(expansion *run, const char *text) {
    const gso_token *next = peek(run);
    return next && gso_token_is(next, text) && take(run).text;
}

/* Replacing */

/* A long token counts as several, since it takes longer to look up and to paste. */
static void count_copy(gso_macros *macros, const gso_token *token, const gso_token *call) {
    macros->copied += 1 + strlen(token->text) / 64;
    if (macros->copied > GSO_MAX_MACRO_TOKENS) {
        gso_job_fail(macros->job, call->place,
                     "macros can copy at most %d tokens in a stage, and here they copy more",
                     GSO_MAX_MACRO_TOKENS);
    }
}

static argument *read_arguments(expansion *run, const macro *definition, const gso_token *call) {
    gso_job *job = run->macros->job;
    size_t wanted = definition->parameters.count;
    argument *arguments = GSO_NEW(job, argument, GSO_MAX(wanted, 1));
    size_t at = 0;
    for (int depth = 0; peek(run) && at < GSO_MAX(wanted, 1);) {
        gso_token token = take(run);
        count_copy(run->macros, &token, call);
        depth += gso_token_is(&token, "(") - gso_token_is(&token, ")");
        if (depth < 0 && at + (wanted || arguments->written.count) == wanted) {
            return arguments;
        }
        if (depth < 0) {
            break;
        }
        if (depth == 0 && gso_token_is(&token, ",")) {
            at++;
        } else {
            gso_add_token(job, &arguments[at].written, token);
        }
    }
    gso_job_fail(job, call->place, "the macro '%s' needs %zu argument%s and a closing bracket",
                 call->text, wanted, wanted == 1 ? "" : "s");
}

static gso_tokens expand_argument(gso_macros *macros, argument *given, const gso_token *call) {
    if (!given->is_expanded) {
        if (++macros->depth > GSO_MAX_NESTING) {
            gso_job_fail(macros->job, call->place, "macros can nest at most %d deep in arguments",
                         GSO_MAX_NESTING);
        }
        gso_expand(macros, given->written, &given->expanded);
        macros->depth--;
        given->is_expanded = true;
    }
    return given->expanded;
}

static void paste(gso_macros *macros, gso_token *left, const gso_token *right,
                  const gso_token *call) {
    const char *text = gso_job_format(macros->job, "%s%s", left->text, right->text);
    if (strlen(text) > GSO_MAX_TOKEN_BYTES) {
        gso_job_fail(macros->job, call->place, "a name or a number can have at most %d characters",
                     GSO_MAX_TOKEN_BYTES);
    }
    if (text[gso_token_length(text)]) {
        gso_job_fail(macros->job, call->place, "## cannot join '%s' and '%s' into one token",
                     left->text, right->text);
    }
    left->text = text;
    left->spent = false;
    count_copy(macros, left, call);
}

static bool is_paste(const macro *definition, size_t at) {
    return at < definition->body.count && gso_token_is(&definition->body.items[at], "##");
}

static gso_tokens substitute(gso_macros *macros, const macro *definition, argument *arguments,
                             const gso_token *call) {
    gso_tokens result = {0};
    size_t run_start = 0; /* where the result of this run of ## began */
    for (size_t at = 0; at < definition->body.count; at++) {
        gso_token own = *call;
        own.text = definition->body.items[at].text;
        count_copy(macros, &own, call);
        if (is_paste(definition, at) && at > 0 && at + 1 < definition->body.count) {
            continue;
        }
        bool joined = at > 1 && is_paste(definition, at - 1);
        run_start = joined ? run_start : result.count;
        gso_tokens piece = {&own, 1};
        if (arguments && definition->parameter_at[at] != NO_PARAMETER) {
            argument *given = &arguments[definition->parameter_at[at]];
            bool as_written = joined || is_paste(definition, at + 1);
            piece = as_written ? given->written : expand_argument(macros, given, call);
        }
        for (size_t i = 0; i < piece.count; i++) {
            if (piece.items != &own) {
                count_copy(macros, &piece.items[i], call);
            }
            if (i == 0 && result.count > run_start) {
                paste(macros, &result.items[result.count - 1], piece.items, call);
            } else {
                gso_add_token(macros->job, &result, piece.items[i]);
            }
        }
    }
    return result;
}

static const char *read_defined(expansion *run, gso_place place) {
    bool bracketed = accept(run, "(");
    gso_token name = peek(run) ? take(run) : (gso_token){.text = ""};
    if (!gso_is_name(&name) || (bracketed && !accept(run, ")"))) {
        gso_job_fail(run->macros->job, place, "write 'defined NAME' or 'defined(NAME)'");
    }
    return gso_is_defined(run->macros, name.text) ? "1" : "0";
}

void gso_expand(gso_macros *macros, gso_tokens input, gso_tokens *output) {
    expansion run = {.macros = macros};
    push(&run, input, NULL);
    while (peek(&run)) {
        gso_token token = take(&run);
        macro *definition = macro_named(macros, &token);
        if (gso_token_is(&token, "__LINE__")) {
            token.text = gso_job_format(macros->job, "%u", token.place.line);
        } else if (macros->in_condition && gso_token_is(&token, "defined")) {
            token.text = read_defined(&run, token.place);
        } else if (definition && (!definition->has_parameters || accept(&run, "("))) {
            argument *arguments =
                definition->has_parameters ? read_arguments(&run, definition, &token) : NULL;
            push(&run, substitute(macros, definition, arguments, &token), definition);
            continue;
        }
        gso_add_token(macros->job, output, token);
    }
}
