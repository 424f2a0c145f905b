#include "shaderc/front/bulk.h"

#include "shaderc/front/shader_limits.h"

/* Makes glslang fail with a message that can be told from any other. */
#define GUARD_INDEX "7654321"

typedef struct gso_guard {
    gso_token *bracket;
    const char *text; /* in its place */
} gso_guard;

gso_token *gso_after(const gso_scopes *scopes, gso_token *token) {
    return GSO_MIN(token + token->extent + 1, scopes->end);
}

gso_symbol *gso_find_symbol(const gso_scopes *scopes, const gso_token *token) {
    return gso_is_name(token) ? gso_table_get(&scopes->symbols, token->text) : NULL;
}

gso_symbol *gso_add_symbol(gso_scopes *scopes, const char *name, gso_symbol_kind kind,
                           gso_bulk *bulk) {
    gso_symbol *made = GSO_NEW(scopes->job, gso_symbol, 1);
    *made = (gso_symbol){.name = name,
                         .kind = kind,
                         .bulk = bulk,
                         .hidden = gso_table_get(&scopes->symbols, name),
                         .older = scopes->newest};
    gso_table_set(scopes->job, &scopes->symbols, name, made);
    return scopes->newest = made;
}

void gso_leave_scope(gso_scopes *scopes, const gso_symbol *newest_outside) {
    for (; scopes->newest != newest_outside; scopes->newest = scopes->newest->older) {
        gso_table_set(scopes->job, &scopes->symbols, scopes->newest->name, scopes->newest->hidden);
    }
}

static void add_type(gso_scopes *scopes, const char *name, uint64_t columns, uint64_t rows) {
    gso_bulk *type = GSO_NEW(scopes->job, gso_bulk, 1);
    *type = (gso_bulk){.elements = columns, .numbers = columns * rows};
    gso_add_symbol(scopes, name, GSO_SYMBOL_TYPE, type);
}

static void add_matrices(gso_scopes *scopes, const char *stem, uint32_t rows) {
    add_type(scopes, gso_job_format(scopes->job, "%s%u", stem, rows), rows, rows);
    for (uint32_t columns = 2; columns <= 4; columns++) {
        add_type(scopes, gso_job_format(scopes->job, "%s%ux%u", stem, columns, rows), columns,
                 rows);
    }
}

gso_scopes gso_scopes_of(gso_job *job, gso_tokens tokens) {
    static const char *const scalars[] = {"void", "float", "int", "uint", "bool", "float16_t"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec", "f16vec"};
    gso_scopes scopes = {.job = job, .end = tokens.items + tokens.count};
    for (size_t i = 0; i < GSO_COUNT_OF(scalars); i++) {
        add_type(&scopes, scalars[i], 1, 1);
    }
    for (uint32_t rows = 2; rows <= 4; rows++) {
        for (size_t i = 0; i < GSO_COUNT_OF(vectors); i++) {
            add_type(&scopes, gso_job_format(job, "%s%u", vectors[i], rows), 1, rows);
        }
        add_matrices(&scopes, "mat", rows);
        add_matrices(&scopes, "f16mat", rows);
    }
    return scopes;
}

gso_bulk *gso_type_named(const gso_scopes *scopes, const gso_token *token) {
    const gso_symbol *named = gso_find_symbol(scopes, token);
    return named && named->kind == GSO_SYMBOL_TYPE ? named->bulk : NULL;
}

bool gso_fold(const gso_scopes *scopes, const gso_token *at, const gso_token *end, int32_t *value) {
    struct gso_allocation *mark = scopes->job->memory;
    gso_tokens numbers = {0};
    for (; at < end; at++) {
        const gso_symbol *named = gso_find_symbol(scopes, at);
        if (!gso_is_listed("int uint", at->text)) {
            gso_add_token(scopes->job, &numbers,
                          (gso_token){.text = named && named->value ? named->value : at->text});
        }
    }
    bool known = gso_evaluate(numbers, value);
    gso_job_rewind(scopes->job, mark, NULL);
    return known;
}

/* The list of items that an initialiser is, or NULL. */
static gso_token *list_in(gso_scopes *scopes, gso_token *at) {
    if (at && gso_type_named(scopes, at)) {
        for (at++; gso_token_is(at, "[");) {
            at = gso_after(scopes, at);
        }
        return gso_token_is(at, "(") && gso_is_listed(", ; ) }", gso_after(scopes, at)->text)
                   ? at
                   : NULL;
    }
    return at && gso_token_is(at, "{") ? at : NULL;
}

static uint32_t count_items(const gso_scopes *scopes, gso_token *list) {
    uint32_t count = 1;
    for (gso_token *at = list + 1; at < list + list->extent; at = gso_after(scopes, at)) {
        count += gso_token_is(at, ",") && !gso_token_is(at + 1, "}");
    }
    return count;
}

void gso_limit_type_depth(const gso_scopes *scopes, const gso_token *token, uint32_t depth) {
    if (depth > GSO_MAX_TYPE_DEPTH) {
        gso_job_fail(scopes->job, token->place,
                     "a type can nest at most %d deep, with each struct and array dimension",
                     GSO_MAX_TYPE_DEPTH);
    }
}

/* `length` is what the initialiser gives, or 0 for what the brackets do. */
static gso_bulk *array_of(gso_scopes *scopes, gso_bulk *element, gso_token *bracket,
                          int32_t length) {
    gso_bulk *array = GSO_NEW(scopes->job, gso_bulk, 1);
    if (length == 0) {
        bool known =
            gso_fold(scopes, bracket + 1, bracket + bracket->extent, &length) && length > 0;
        length = known ? length : GSO_MAX_UNKNOWN_LENGTH;
        /* glslang takes no two guarded lengths with a specialisation constant to be the same. */
        const gso_symbol *named = gso_find_symbol(scopes, bracket + 1);
        bool literal = known && bracket->extent == 2 &&
                       (!gso_is_name(bracket + 1) || (named && named->is_plain_default));
        array->unchecked = literal ? NULL : bracket;
    }
    array->element = element;
    array->length = (uint32_t)length;
    array->elements = GSO_MIN(array->length * element->elements, UINT32_MAX);
    array->numbers = GSO_MIN(array->length * element->numbers, UINT32_MAX);
    array->members = element->members;
    array->depth = element->depth + 1;
    gso_limit_type_depth(scopes, bracket, array->depth);
    return array;
}

gso_bulk *gso_with_dimensions(gso_scopes *scopes, gso_bulk *type, gso_dimensions rest,
                              gso_token *value) {
    if (!gso_token_is(rest.next, "[") && rest.of_type) {
        rest.next = rest.of_type;
        rest.of_type = NULL;
    }
    gso_token *bracket = rest.next;
    if (!gso_token_is(bracket, "[")) {
        return type;
    }
    gso_token *list = list_in(scopes, value);
    uint64_t length = list ? count_items(scopes, list) : 0;
    gso_dimensions inner = {gso_after(scopes, bracket), rest.of_type,
                            rest.most_elements / GSO_MAX(length, 1)};
    gso_bulk *element = gso_with_dimensions(scopes, type, inner, list ? list + 1 : NULL);
    if (!list && bracket->extent == 1) {
        length = GSO_MAX(rest.most_elements / GSO_MAX(element->elements, 1), 1);
    }
    return array_of(scopes, element, bracket, (int32_t)length);
}

void gso_check_list(const gso_scopes *scopes, const gso_bulk *type, gso_token *list) {
    const gso_bulk *leaf = type;
    while (leaf->element) {
        leaf = leaf->element;
    }
    if (leaf->depth == 0 && leaf->elements > 1 && type->depth > 1 &&
        count_items(scopes, list) == 1) {
        gso_job_fail(scopes->job, list->place,
                     "an array that holds just one array of matrices cannot be given as a list; "
                     "leave out the outer dimension");
    }
    size_t index = 0;
    for (gso_token *at = list + 1; at < list + list->extent; at = gso_after(scopes, at)) {
        index += gso_token_is(at, ",");
        const gso_bulk *item = index < type->inside_count ? type->inside[index] : type->element;
        if (item && gso_token_is(at, "{")) {
            gso_check_list(scopes, item, at);
        }
    }
}

void gso_add_field(gso_scopes *scopes, gso_bulk *record, const gso_token *name, gso_bulk *type) {
    if (record->is_bare_block) {
        gso_add_symbol(scopes, name->text, GSO_SYMBOL_VARIABLE, type);
    }
    gso_table_set(scopes->job, &record->fields, name->text, type);
    *GSO_APPEND(scopes->job, record->inside, record->inside_count) = type;
    record->elements = GSO_MIN(record->elements + type->elements, UINT32_MAX);
    record->numbers = GSO_MIN(record->numbers + type->numbers, UINT32_MAX);
    record->members += 1 + type->members;
    record->depth = GSO_MAX(record->depth, type->depth + 1);
    gso_limit_type_depth(scopes, name, record->depth);
    if (record->members > GSO_MAX_MEMBERS) {
        gso_job_fail(
            scopes->job, name->place,
            "a struct or block can have at most %d members, with those of the structs in it",
            GSO_MAX_MEMBERS);
    }
}

void gso_guard_lengths(gso_scopes *scopes, gso_bulk *type) {
    gso_token *bracket = type->unchecked;
    if (bracket && bracket + bracket->extent < scopes->end) {
        gso_text text = gso_text_new(scopes->job);
        gso_text_print(&text, "[ ivec2(0)[(");
        for (uint32_t i = 1; i < bracket->extent; i++) {
            gso_text_print(&text, "%s ", bracket[i].text);
        }
        gso_text_print(&text, ") > %u ? " GUARD_INDEX " : 0] + (", type->length);
        *GSO_APPEND(scopes->job, scopes->guards, scopes->guard_count) =
            (gso_guard){bracket, text.data};
    }
    type->unchecked = NULL;
    if (type->element) {
        gso_guard_lengths(scopes, type->element);
    }
    while (type->guarded_count < type->inside_count) {
        gso_guard_lengths(scopes, type->inside[type->guarded_count++]);
    }
}

void gso_write_guards(const gso_scopes *scopes) {
    for (size_t i = 0; i < scopes->guard_count; i++) {
        gso_token *bracket = scopes->guards[i].bracket;
        bracket->text = scopes->guards[i].text;
        bracket[bracket->extent].text = ") ]";
    }
}

const char *gso_explain_guard(gso_job *job, const char *message) {
    if (!strstr(message, "out of range '" GUARD_INDEX "'")) {
        return NULL;
    }
    return gso_job_format(job,
                          "an array that is used whole can have at most %d elements, unless its "
                          "length is plain arithmetic on integers",
                          GSO_MAX_UNKNOWN_LENGTH);
}
