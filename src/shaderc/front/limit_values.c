/*
 * glslang folds, compares and copies an array or a struct one element at a time, before there is
 * any SPIR-V to measure. So this follows declarations far enough to know how much each name stands
 * for. Text that it misreads is text that glslang refuses.
 */
#include "shaderc/front/bulk.h"
#include "shaderc/front/shader_limits.h"

typedef struct scan {
    gso_job *job;
    gso_scopes *scopes;
    /* In all the arrays and structs that are used whole. */
    uint64_t copied_elements, copied_numbers;
} scan;

static gso_token *read_range(scan *run, gso_token *at, const gso_token *end, gso_bulk *record);

static void read_inside(scan *run, gso_token *opener) {
    read_range(run, opener + 1, opener + opener->extent, NULL);
}

static gso_token *skip_dimensions(scan *run, gso_token *at) {
    for (uint32_t count = 1; gso_token_is(at, "["); count++, at = gso_after(run->scopes, at)) {
        gso_limit_type_depth(run->scopes, at, count);
        read_inside(run, at);
    }
    return at;
}

/* Uses */

static void use_whole(scan *run, const gso_token *name, gso_bulk *type) {
    if (type->depth == 0) {
        return;
    }
    if (type->elements > GSO_MAX_ELEMENTS) {
        gso_job_fail(run->job, name->place,
                     "'%s' is used whole, with %llu elements; a value can have at most %d",
                     name->text, (unsigned long long)type->elements, GSO_MAX_ELEMENTS);
    }
    run->copied_elements += type->elements;
    run->copied_numbers += type->numbers;
    if (run->copied_numbers > GSO_MAX_COPIED_NUMBERS) {
        gso_job_fail(run->job, name->place,
                     "with '%s', whole arrays and structs come to more than %d numbers in this "
                     "stage; a constant counts wherever a variable indexes it",
                     name->text, GSO_MAX_COPIED_NUMBERS);
    }
    gso_guard_lengths(run->scopes, type);
}

/* A `const` need not be a constant, so only one whose value is known will do. */
static bool is_constant_index(const scan *run, const gso_token *bracket) {
    for (const gso_token *at = bracket + 1; at < bracket + bracket->extent; at++) {
        const gso_symbol *named = gso_find_symbol(run->scopes, at);
        if (gso_is_name(at) && (!named || (!named->value && named->kind != GSO_SYMBOL_TYPE))) {
            return false;
        }
    }
    return true;
}

/* Reads a name with its indices and members. Returns the token after them. */
static gso_token *read_use(scan *run, gso_token *name, const gso_symbol *named) {
    gso_bulk *type = named->bulk;
    gso_token *at = name + 1;
    while (named->kind != GSO_SYMBOL_FUNCTION) {
        gso_bulk *field = gso_token_is(at, ".") ? gso_table_get(&type->fields, at[1].text) : NULL;
        if (field) {
            type = field;
            at += 2;
        } else if (type->element && gso_token_is(at, ".")) {
            return at; /* its length() */
        } else if (type->element && gso_token_is(at, "[") &&
                   (named->kind != GSO_SYMBOL_CONSTANT || is_constant_index(run, at))) {
            read_inside(run, at);
            type = type->element;
            at = gso_after(run->scopes, at);
        } else {
            break;
        }
    }
    use_whole(run, name, type);
    return at;
}

/* Declarations */

/* Reads what a keyword or a function's name governs, as a scope: up to a ';' or through a block. */
static gso_token *read_scope(scan *run, gso_token *start, const gso_token *end) {
    gso_token *at = start;
    while (at < end && !gso_is_listed("; {", at->text)) {
        at = gso_after(run->scopes, at);
    }
    at = at < end ? gso_after(run->scopes, at) : at;
    const gso_symbol *newest = run->scopes->newest;
    at = read_range(run, start, at, NULL);
    gso_leave_scope(run->scopes, newest);
    return at;
}

static void declare_function(scan *run, const gso_token *name, gso_bulk *result) {
    /* A call could mean any of the overloads, so it stands for the largest, and guards them all. */
    const gso_symbol *other = gso_find_symbol(run->scopes, name);
    gso_guard_lengths(run->scopes, result);
    if (!other || other->kind != GSO_SYMBOL_FUNCTION || other->bulk->elements < result->elements ||
        other->bulk->depth == 0) {
        gso_add_symbol(run->scopes, name->text, GSO_SYMBOL_FUNCTION, result);
    }
}

typedef struct declaration {
    gso_bulk *type;
    gso_token *type_dimensions;
    bool is_constant;
    gso_bulk *record; /* that its names are fields of, or NULL */
} declaration;

/* Reads one name, with its dimensions and value. Returns the token after them. */
static gso_token *read_declarator(scan *run, declaration line, gso_token *name,
                                  const gso_token *end) {
    gso_token *at = skip_dimensions(run, name + 1);
    gso_token *value = gso_token_is(at, "=") ? at + 1 : NULL;
    while (value && at < end && !gso_is_listed(", ;", at->text)) {
        at = gso_after(run->scopes, at);
    }
    gso_dimensions all = {name + 1, line.type_dimensions, 0};
    int32_t number = 0;
    bool known = value && line.is_constant && gso_fold(run->scopes, value, at, &number) &&
                 gso_is_listed("int uint", line.type_dimensions[-1].text);
    if (value) {
        uint64_t before = run->copied_elements;
        at = read_range(run, value, at, NULL);
        all.most_elements = GSO_MAX(run->copied_elements - before, (uint64_t)(at - value));
    }
    gso_bulk *type = gso_with_dimensions(run->scopes, line.type, all, value);
    if (value && gso_token_is(value, "{")) {
        gso_check_list(run->scopes, type, value);
    }
    if (line.record) {
        gso_add_field(run->scopes, line.record, name, type);
        return at;
    }
    gso_symbol_kind kind = value && line.is_constant ? GSO_SYMBOL_CONSTANT : GSO_SYMBOL_VARIABLE;
    gso_symbol *made = gso_add_symbol(run->scopes, name->text, kind, type);
    made->is_plain_default = known && name->after_id && at == value + 1 && !gso_is_name(value);
    made->value = known ? gso_job_format(run->job, "%u", (uint32_t)number) : NULL;
    return at;
}

static bool is_declarator(scan *run, const gso_token *name) {
    return gso_is_name(name) && !gso_type_named(run->scopes, name) && !gso_is_name(name + 1);
}

/* `at` follows the type. It may turn out to be a constructor. Returns where to read on. */
static gso_token *read_declaration(scan *run, declaration line, gso_token *at,
                                   const gso_token *end) {
    line.type_dimensions = at;
    at = skip_dimensions(run, at);
    gso_dimensions of_type = {line.type_dimensions, NULL, 0};
    if (gso_token_is(at, "(") && at > line.type_dimensions) {
        gso_check_list(run->scopes, gso_with_dimensions(run->scopes, line.type, of_type, NULL), at);
    }
    if (!gso_is_name(at)) {
        return at;
    }
    if (gso_token_is(at + 1, "(")) {
        declare_function(run, at, gso_with_dimensions(run->scopes, line.type, of_type, NULL));
        return read_scope(run, at + 1, end);
    }
    at = read_declarator(run, line, at, end);
    while (at < end && gso_token_is(at, ",") && is_declarator(run, at + 1)) {
        at = read_declarator(run, line, at + 1, end);
    }
    return at;
}

/* `start` is the word "struct", or the name of a block. */
static gso_token *read_record(scan *run, declaration line, gso_token *start, const gso_token *end) {
    bool is_struct = gso_token_is(start, "struct");
    gso_token *body = start + 1 + gso_is_name(start + 1);
    if (!gso_token_is(body, "{")) {
        return body;
    }
    /* glslang would crash as it looked for the values. */
    if (line.is_constant && !is_struct) {
        gso_job_fail(run->job, start->place, "a block cannot be const; a buffer can be readonly");
    }
    line.type = GSO_NEW(run->job, gso_bulk, 1);
    line.type->is_bare_block = !is_struct && gso_token_is(gso_after(run->scopes, body), ";");
    read_range(run, body + 1, body + body->extent, line.type);
    if (is_struct && body > start + 1) {
        gso_add_symbol(run->scopes, start[1].text, GSO_SYMBOL_TYPE, line.type);
    }
    return read_declaration(run, line, gso_after(run->scopes, body), end);
}

static gso_token *read_word(scan *run, declaration line, gso_token *word, const gso_token *end) {
    if (gso_is_listed("if else for while do switch", word->text)) {
        return read_scope(run, word + 1, end);
    }
    if (gso_token_is(word, "struct") || gso_token_is(word + 1, "{")) {
        return read_record(run, line, word, end);
    }
    line.type = gso_type_named(run->scopes, word);
    if (line.type) {
        return read_declaration(run, line, word + 1, end);
    }
    const gso_symbol *named = gso_find_symbol(run->scopes, word);
    return named ? read_use(run, word, named) : word + 1;
}

/* Declarations in the range are fields of `record`, unless that is NULL. Returns where it stops. */
static gso_token *read_range(scan *run, gso_token *at, const gso_token *end, gso_bulk *record) {
    declaration line = {.record = record};
    while (at < end) {
        line.is_constant =
            gso_token_is(at, "const") ||
            (line.is_constant && (gso_is_name(at) || gso_token_is(at - 1, "layout")));
        if (at->extent) {
            const gso_symbol *newest = run->scopes->newest;
            read_inside(run, at);
            gso_leave_scope(run->scopes, gso_token_is(at, "{") ? newest : run->scopes->newest);
            at = gso_after(run->scopes, at);
        } else if (gso_is_name(at) && at->role != GSO_TOKEN_QUALIFIER) {
            at = read_word(run, line, at, end);
        } else {
            at += gso_token_is(at, ".") && gso_is_name(at + 1) ? 2 : 1;
        }
    }
    return at;
}

void gso_limit_values(gso_job *job, gso_tokens tokens) {
    gso_scopes scopes = gso_scopes_of(job, tokens);
    scan run = {.job = job, .scopes = &scopes};
    read_range(&run, tokens.items, scopes.end, NULL);
    gso_write_guards(&scopes);
}
