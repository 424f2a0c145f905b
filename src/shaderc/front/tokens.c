#include "shaderc/front/shader_limits.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool gso_is_name(const gso_token *token) {
    return gso_is_word_character(token->text[0]) && !is_digit(token->text[0]);
}

void gso_add_token(gso_job *job, gso_tokens *tokens, gso_token token) {
    *GSO_APPEND(job, tokens->items, tokens->count) = token;
}

/* Any letters are taken along, for glslang to judge. */
static size_t number_length(const char *text) {
    size_t size = gso_word_length(text);
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        return size;
    }
    if (text[size] == '.') {
        size += 1 + gso_word_length(text + size + 1);
    }
    if (strchr("eE", text[size - 1]) && (text[size] == '+' || text[size] == '-')) {
        size += 1 + gso_word_length(text + size + 1);
    }
    return size;
}

static size_t symbol_length(const char *text) {
    if (text[1] == text[0] && strchr("<>", text[0])) {
        return text[2] == '=' ? 3 : 2;
    }
    bool doubled = text[1] == text[0] && strchr("+-&|^#", text[0]);
    return doubled || (text[1] == '=' && strchr("+-*/%&|^<>=!", text[0])) ? 2 : 1;
}

size_t gso_token_length(const char *text) {
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        return number_length(text);
    }
    if (text[0] == '"') {
        size_t size = 1 + strcspn(text + 1, "\"\n");
        return size + (text[size] == '"');
    }
    return gso_is_word_character(text[0]) ? gso_word_length(text) : symbol_length(text);
}

const char *gso_skip_space(const char *text, uint32_t *line) {
    text += strspn(text, " \t\f\v");
    while (text[0] == '\\' && text[1] == '\n') {
        ++*line;
        text += 2 + strspn(text + 2, " \t\f\v");
    }
    return text;
}

const char *gso_tokenise_line(gso_job *job, const char *text, gso_token *next, gso_tokens *tokens) {
    for (;;) {
        text = gso_skip_space(text, &next->place.line);
        if (!*text || *text == '\n') {
            return text;
        }
        size_t size = gso_token_length(text);
        if (size > GSO_MAX_TOKEN_BYTES) {
            gso_job_fail(job, next->place, "a name or a number can have at most %d characters",
                         GSO_MAX_TOKEN_BYTES);
        }
        next->text = gso_job_copy(job, text, size);
        gso_add_token(job, tokens, *next);
        text += size;
    }
}

void gso_assign_roles(gso_tokens tokens) {
    int depth = 0;  /* of braces and brackets */
    int layout = 0; /* the depth inside the layout(...) that is open, or 0 */
    bool after_binding = false;
    bool after_location = false;
    bool after_id = false;
    for (gso_token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        token->role = depth == 0 ? GSO_TOKEN_GLOBAL : GSO_TOKEN_NESTED;
        if (layout && layout == depth && strchr("(,", token[-1].text[0])) {
            token->role = GSO_TOKEN_QUALIFIER;
            after_binding |= gso_token_is(token, "binding");
            after_location |= gso_token_is(token, "location");
            after_id |= gso_token_is(token, "constant_id");
        }
        token->after_binding = after_binding;
        token->after_location = after_location;
        token->after_id = after_id;
        if (gso_token_is(token, "layout")) {
            layout = depth + 1;
        } else if (strchr("({[", token->text[0])) {
            depth++;
        } else if (strchr(")}]", token->text[0])) {
            layout = layout == depth ? 0 : layout;
            depth--;
        } else if (depth == 0 && gso_token_is(token, ";")) {
            after_binding = after_location = after_id = false;
        }
    }
}

/* A member in a global's initialiser is none. */
static bool is_global_name(gso_tokens tokens, size_t index) {
    const gso_token *token = &tokens.items[index];
    return token->role == GSO_TOKEN_GLOBAL && gso_is_name(token) &&
           !(index > 0 && gso_token_is(token - 1, "."));
}

gso_outline gso_outline_of(gso_job *job, gso_tokens tokens, gso_place start) {
    gso_outline outline = {.start = {.text = "", .place = start, .main_line = start.line}};
    size_t count = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        count += is_global_name(tokens, i);
    }
    gso_token *kept = GSO_NEW(job, gso_token, count + 1);
    for (size_t i = 0; i < tokens.count; i++) {
        const gso_token *token = &tokens.items[i];
        if (is_global_name(tokens, i) && !gso_table_get(&outline.globals, token->text)) {
            gso_table_set(job, &outline.globals, token->text, kept);
        } else if (!outline.group_size && token->role == GSO_TOKEN_QUALIFIER &&
                   gso_starts_with(token->text, "local_size_")) {
            outline.group_size = kept;
        } else {
            continue;
        }
        *kept = *token;
        kept++->text = gso_job_copy(job, token->text, strlen(token->text));
    }
    return outline;
}

const gso_token *gso_find_declaration(const gso_outline *outline, const char *name) {
    const gso_token *token = gso_table_get(&outline->globals, name);
    return token ? token : &outline->start;
}
