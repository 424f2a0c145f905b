/*
 * GLSL evaluates arguments from left to right, but glslang reads one that names a variable only
 * after it has evaluated them all: in f(i, i++) it passes the new i. So where a later argument may
 * write that variable, the earlier one is written as (true ? i : i), which is a value.
 */
#include "shaderc/front/frontend.h"
#include "shaderc/front/shader_limits.h"

/* Each global that a function writes has a bit. Past this many they share, which costs a copy. */
enum { GLOBAL_BITS = 64 };

typedef struct overload {
    size_t count;
    bool is_output[GSO_MAX_PARAMETERS];
    struct overload *next;
} overload;

/* What any overload of one name may do. */
typedef struct function {
    overload *overloads;
    bool writes_arguments;
    uint64_t writes; /* the bits of globals */
} function;

/* For one token. The three indices are of the nearest such token after it, or else the count. */
typedef struct note {
    size_t same_name;
    size_t write;  /* an assignment, or a call that can write an argument */
    size_t writer; /* a call that can write the global that this token names */
    bool declares_function;
    bool starts_value;
    const gso_token *ends_value; /* the first token of the argument that ends before this one */
} note;

typedef struct orderer {
    gso_job *job;
    gso_tokens tokens;
    gso_table functions;
    gso_table globals; /* that can be written: each has its bit plus one, or 0 until it needs one */
    uint32_t written_globals;
    gso_table structs;
    gso_table textures; /* the names of textures and images, which cannot be values */
    note *notes;
} orderer;

static const char assignments[] = "= += -= *= /= %= &= |= ^= <<= >>= ++ --";

static note *note_of(const orderer *run, const gso_token *token) {
    return &run->notes[token - run->tokens.items];
}

static const gso_token *end_of_item(const gso_token *at, const gso_token *close) {
    while (at < close && !gso_token_is(at, ",")) {
        at += at->extent + 1;
    }
    return GSO_MIN(at, close);
}

static size_t count_items(const gso_token *open) {
    size_t count = 0;
    for (const gso_token *at = open; at < open + open->extent; count++) {
        at = end_of_item(at + 1, open + open->extent);
    }
    return count;
}

static const function *called_at(const orderer *run, const gso_token *token) {
    bool is_call =
        *token->text && gso_token_is(token + 1, "(") && !note_of(run, token)->declares_function;
    return is_call ? gso_table_get(&run->functions, token->text) : NULL;
}

/* ---- Declarations ---- */

static bool is_texture_type(const orderer *run, const char *name) {
    const char *stem = name + (*name == 'u' || (*name == 'i' && name[1] != 'm'));
    return (gso_starts_with(stem, "sampler") || gso_starts_with(stem, "image") ||
            gso_starts_with(stem, "texture")) &&
           !gso_table_get(&run->structs, name);
}

static gso_token *after_lengths(gso_token *word) {
    gso_token *next = word + 1;
    while (gso_token_is(next, "[")) {
        next += next->extent + 1;
    }
    return next;
}

static void declare_textures(orderer *run, gso_token *name) {
    while (gso_is_name(name)) {
        gso_table_set(run->job, &run->textures, name->text, name);
        gso_token *next = after_lengths(name);
        if (next->role != GSO_TOKEN_GLOBAL || !gso_token_is(next, ",")) {
            return;
        }
        name = next + 1;
    }
}

static void find_textures(orderer *run) {
    for (gso_token *at = run->tokens.items; at < run->tokens.items + run->tokens.count; at++) {
        if (gso_token_is(at, "struct")) {
            gso_table_set(run->job, &run->structs, at[1].text, at);
        } else if (is_texture_type(run, at->text)) {
            declare_textures(run, after_lengths(at));
        }
    }
}

/* Whether the variable that starts here is assigned to, or is passed to what might assign to it. */
static bool may_be_written(const gso_token *name) {
    const gso_token *next = name + 1;
    while (gso_is_listed(". [", next->text)) {
        next += GSO_MAX(next->extent, 1);
        next += *next->text != '\0';
    }
    return gso_is_listed(assignments, next->text) || gso_is_listed(", )", next->text) ||
           gso_is_listed("++ --", name[-1].text);
}

static uint64_t globals_written_in(orderer *run, const gso_token *body) {
    uint64_t writes = 0;
    for (const gso_token *at = body + 1; at < body + body->extent; at++) {
        const function *called = called_at(run, at);
        uint32_t *bit = gso_table_get(&run->globals, at->text);
        if (called) {
            writes |= called->writes;
        } else if (bit && !gso_token_is(at - 1, ".") && may_be_written(at)) {
            *bit = *bit ? *bit : 1 + run->written_globals++ % GLOBAL_BITS;
            writes |= (uint64_t)1 << (*bit - 1);
        }
    }
    return writes;
}

/* Returns the declaration's last token. What a prototype will write is not known yet. */
static gso_token *declare_function(orderer *run, gso_token *name) {
    function *declared = gso_table_get(&run->functions, name->text);
    if (!declared) {
        declared = GSO_NEW(run->job, function, 1);
        gso_table_set(run->job, &run->functions, name->text, declared);
    }
    note_of(run, name)->declares_function = true;
    overload *added = GSO_NEW(run->job, overload, 1);
    *added = (overload){.count = 1, .next = declared->overloads};
    declared->overloads = added;
    gso_token *close = name + 1 + name[1].extent;
    for (const gso_token *at = name + 2; at < close; at += at->extent + 1) {
        added->count += gso_token_is(at, ",");
        if (gso_is_listed("out inout", at->text) && added->count <= GSO_MAX_PARAMETERS) {
            declared->writes_arguments = added->is_output[added->count - 1] = true;
        }
    }
    bool has_body = *close->text && gso_token_is(close + 1, "{");
    declared->writes |= has_body ? globals_written_in(run, close + 1) : UINT64_MAX;
    return has_body ? close + 1 + close[1].extent : close;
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
            at = global && !has_value ? declare_function(run, at) : at;
        } else if (gso_is_name(at) && !read_only && !gso_table_get(&run->globals, at->text)) {
            gso_table_set(run->job, &run->globals, at->text, GSO_NEW(run->job, uint32_t, 1));
        }
    }
}

/* ---- Calls ---- */

static bool writes_what_it_names(const gso_token *token, const function *called) {
    static const char builtins[] = "modf frexp uaddCarry usubBorrow umulExtended imulExtended";
    return gso_is_listed(assignments, token->text) || gso_is_listed(builtins, token->text) ||
           gso_starts_with(token->text, "atomic") || (called && called->writes_arguments);
}

static void look_ahead(orderer *run) {
    size_t count = run->tokens.count;
    gso_table nearest = {0};
    size_t write = count;
    size_t writers[GLOBAL_BITS];
    for (size_t bit = 0; bit < GLOBAL_BITS; bit++) {
        writers[bit] = count;
    }
    for (size_t i = count; i-- > 0;) {
        gso_token *token = &run->tokens.items[i];
        const gso_token *same = gso_table_get(&nearest, token->text);
        const uint32_t *global = gso_table_get(&run->globals, token->text);
        run->notes[i].same_name = same ? (size_t)(same - run->tokens.items) : count;
        run->notes[i].write = write;
        run->notes[i].writer = global && *global ? writers[*global - 1] : count;

        const function *called = called_at(run, token);
        gso_table_set(run->job, &nearest, token->text, token);
        write = writes_what_it_names(token, called) ? i : write;
        for (size_t bit = 0; called && bit < GLOBAL_BITS; bit++) {
            writers[bit] = called->writes >> bit & 1 ? i : writers[bit];
        }
    }
}

/* The variable of an argument such as `(lights[i + 1]).color`, or NULL if it is a value already. */
static const gso_token *variable_of(const gso_token *first, const gso_token *end) {
    while (first < end && gso_is_listed("( +", first->text)) {
        first++;
    }
    for (const gso_token *at = first; at < end; at += at->extent + 1) {
        if (!gso_is_name(at) && !gso_is_listed(". [ )", at->text)) {
            return NULL;
        }
    }
    return first < end && gso_is_name(first) ? first : NULL;
}

/* Types are not known here, so only their number tells overloads apart. */
static bool may_be_output(const function *called, size_t count, size_t index) {
    for (const overload *each = called->overloads; each; each = each->next) {
        if (each->count == count && each->is_output[index]) {
            return true;
        }
    }
    return false;
}

static void mark_arguments(orderer *run, const function *called, const gso_token *open) {
    const gso_token *close = open + open->extent;
    size_t last = (size_t)(close - run->tokens.items);
    size_t count = count_items(open);
    const gso_token *first = open + 1;
    for (size_t index = 0; index + 1 < GSO_MIN(count, GSO_MAX_PARAMETERS); index++) {
        const gso_token *end = end_of_item(first, close);
        const gso_token *variable = variable_of(first, end);
        const note *own = variable ? note_of(run, variable) : NULL;
        bool changes = own && (own->writer < last ||
                               (note_of(run, end)->write < last && own->same_name < last));
        if (changes && !gso_table_get(&run->textures, variable->text) &&
            !may_be_output(called, count, index)) {
            note_of(run, first)->starts_value = true;
            note_of(run, end)->ends_value = first;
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
    find_textures(&run);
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
