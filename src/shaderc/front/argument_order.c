/*
 * GLSL evaluates arguments from left to right, but glslang reads one that names a variable only
 * after it has evaluated them all: in f(i, i++) it passes the new i. So where a later argument may
 * write that variable, the earlier one is written as (true ? i : i), which is a value.
 */
#include "shaderc/front/frontend.h"
#include "shaderc/front/shader_limits.h"

/* All the overloads of one name. */
typedef struct function {
    bool writes_arguments;
    bool needs_variable[GSO_MAX_PARAMETERS]; /* an output or a texture, which cannot be a value */
} function;

/* For one token. The three indices are of the nearest such token after it, or else the count. */
typedef struct note {
    size_t same_name, call, write;
    bool starts_value;
    const gso_token *ends_value; /* the first token of the argument that ends before this one */
} note;

typedef struct orderer {
    gso_job *job;
    gso_tokens tokens;
    gso_table functions;
    gso_table writable; /* the names that a function could write without being passed them */
    note *notes;
} orderer;

static const gso_token *end_of_item(const gso_token *at, const gso_token *close) {
    while (at < close && !gso_token_is(at, ",")) {
        at += at->extent + 1;
    }
    return GSO_MIN(at, close);
}

static bool is_opaque_type(const gso_token *token) {
    const char *name = token->text + (strchr("iu", token->text[0]) != NULL);
    bool opaque = gso_starts_with(name, "sampler") || gso_starts_with(name, "image") ||
                  gso_starts_with(token->text, "image") || gso_starts_with(name, "texture");
    return opaque && gso_is_name(token + 1);
}

static void declare_function(orderer *run, const gso_token *name) {
    function *declared = gso_table_get(&run->functions, name->text);
    if (!declared) {
        declared = GSO_NEW(run->job, function, 1);
        gso_table_set(run->job, &run->functions, name->text, declared);
    }
    size_t index = 0;
    for (const gso_token *at = name + 2; at < name + 1 + name[1].extent; at += at->extent + 1) {
        bool output = gso_is_listed("out inout", at->text);
        declared->writes_arguments |= output;
        index += gso_token_is(at, ",");
        if (index < GSO_MAX_PARAMETERS) {
            declared->needs_variable[index] |= output || is_opaque_type(at);
        }
    }
}

static void read_declarations(orderer *run) {
    bool read_only = false;
    bool has_value = false;
    for (gso_token *at = run->tokens.items; at + 1 < run->tokens.items + run->tokens.count; at++) {
        bool global = at->role == GSO_TOKEN_GLOBAL;
        if (gso_token_is(at, ";") && global) {
            read_only = has_value = false;
        } else if (gso_is_listed("uniform const in readonly", at->text) && global) {
            read_only = true;
        } else if (gso_token_is(at, "struct") && gso_token_is(at + 2, "{")) {
            at += 2 + at[2].extent;
        } else if (gso_token_is(at, "=") && global) {
            has_value = true;
        } else if (gso_is_name(at) && gso_token_is(at + 1, "(") && !gso_token_is(at, "layout")) {
            if (global && !has_value) {
                declare_function(run, at);
                at += 1 + at[1].extent;
                at += *at->text && gso_token_is(at + 1, "{") ? 1 + at[1].extent : 0;
            }
        } else if (gso_is_name(at) && !read_only) {
            gso_table_set(run->job, &run->writable, at->text, at);
        }
    }
}

static const function *called_at(const orderer *run, const gso_token *token) {
    bool is_call = token->role != GSO_TOKEN_GLOBAL && *token->text && gso_token_is(token + 1, "(");
    return is_call ? gso_table_get(&run->functions, token->text) : NULL;
}

static bool writes_what_it_names(const orderer *run, const gso_token *token) {
    static const char writers[] = "= += -= *= /= %= &= |= ^= <<= >>= ++ -- modf frexp uaddCarry "
                                  "usubBorrow umulExtended imulExtended";
    const function *called = called_at(run, token);
    return gso_is_listed(writers, token->text) || gso_starts_with(token->text, "atomic") ||
           (called && called->writes_arguments);
}

static void look_ahead(orderer *run) {
    gso_table nearest = {0};
    size_t count = run->tokens.count;
    note next = {.call = count, .write = count};
    for (size_t i = count; i-- > 0;) {
        gso_token *token = &run->tokens.items[i];
        const gso_token *same = gso_table_get(&nearest, token->text);
        next.same_name = same ? (size_t)(same - run->tokens.items) : count;
        run->notes[i] = next;
        gso_table_set(run->job, &nearest, token->text, token);
        next.call = called_at(run, token) ? i : next.call;
        next.write = writes_what_it_names(run, token) ? i : next.write;
    }
}

/* The variable of an argument such as `(lights[i + 1]).color`, or NULL if it is a value already. */
static const gso_token *variable_of(const gso_token *first, const gso_token *end) {
    while (first < end && gso_token_is(first, "(")) {
        first++;
    }
    for (const gso_token *at = first; at < end; at += at->extent + 1) {
        if (!gso_is_name(at) && !gso_is_listed(". [ )", at->text)) {
            return NULL;
        }
    }
    return first < end && gso_is_name(first) ? first : NULL;
}

static void mark_arguments(orderer *run, const function *called, const gso_token *open) {
    const gso_token *items = run->tokens.items;
    const gso_token *close = open + open->extent;
    size_t last = (size_t)(close - items);
    const gso_token *first = open + 1;
    for (size_t index = 0; first < close && index < GSO_MAX_PARAMETERS; index++) {
        const gso_token *end = end_of_item(first, close);
        const gso_token *variable = called->needs_variable[index] ? NULL : variable_of(first, end);
        note *later = &run->notes[end - items];
        if (variable && ((later->write < last && run->notes[variable - items].same_name < last) ||
                         (later->call < last && gso_table_get(&run->writable, variable->text)))) {
            run->notes[first - items].starts_value = true;
            later->ends_value = first;
        }
        first = end + 1;
    }
}

static void add_words(gso_job *job, gso_tokens *out, gso_token like, const char *words) {
    like.text = words;
    gso_add_token(job, out, like);
}

/* The arm that is never taken needs only the type, so its indices are 0. */
static void add_other_arm(gso_job *job, gso_tokens *out, const gso_token *first,
                          const gso_token *end) {
    add_words(job, out, *end, ":");
    for (const gso_token *at = first; at < end; at++) {
        bool is_index = gso_token_is(at, "[");
        add_words(job, out, *end, is_index ? "[0]" : at->text);
        at += is_index ? at->extent : 0;
    }
    add_words(job, out, *end, ")");
}

gso_tokens gso_order_arguments(gso_job *job, gso_tokens tokens) {
    orderer run = {.job = job, .tokens = tokens, .notes = GSO_NEW(job, note, tokens.count + 1)};
    read_declarations(&run);
    look_ahead(&run);
    gso_tokens out = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        const gso_token *token = &tokens.items[i];
        const function *called = called_at(&run, token);
        if (called) {
            mark_arguments(&run, called, token + 1);
        }
        if (run.notes[i].ends_value) {
            add_other_arm(job, &out, run.notes[i].ends_value, token);
        }
        if (run.notes[i].starts_value) {
            add_words(job, &out, *token, "(true ?");
        }
        gso_add_token(job, &out, *token);
    }
    /* As in `tokens`, an empty one follows the last. */
    gso_add_token(job, &out, tokens.items[tokens.count]);
    out.count--;
    return out;
}
