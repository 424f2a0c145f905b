#include "tokens.h"

#include <stdlib.h>
#include <string.h>

typedef struct scanner {
    gso_job *job;
    const gso_source *source;
    gso_tokens tokens;
    gso_token next; /* all but the text and role of the next token */
    int depth;      /* of braces and brackets */
    int layout;     /* the depth inside the layout(...) that is open, or 0 */
    char previous;  /* the last character that was no space */
} scanner;

static const char *add_token(scanner *scan, const char *at, gso_token_role role) {
    size_t size = gso_word_length(at);
    gso_token *token = GSO_APPEND(scan->job, scan->tokens.items, scan->tokens.count);
    *token = scan->next;
    token->text = gso_job_copy(scan->job, at, size);
    token->role = role;
    return at + size;
}

static const char *scan_directive(scanner *scan, const char *at) {
    if (gso_starts_with(at, "#extension ")) {
        add_token(scan, at + strlen("#extension "), GSO_TOKEN_EXTENSION);
    } else if (gso_starts_with(at, "#line ")) {
        char *name = NULL;
        scan->next.place.line = (uint32_t)strtoul(at + strlen("#line "), &name, 10) - 1;
        const char *path = gso_source_path(scan->source, name + strspn(name, " \""));
        if (path) {
            scan->next.place.file = path;
        }
    }
    return at + strcspn(at, "\n");
}

static const char *scan_word(scanner *scan, const char *at) {
    gso_token_role role = scan->depth == 0 ? GSO_TOKEN_GLOBAL : GSO_TOKEN_NESTED;
    if (scan->layout && scan->layout == scan->depth && strchr("(,", scan->previous)) {
        role = GSO_TOKEN_QUALIFIER;
    }
    const char *end = add_token(scan, at, role);
    const char *word = scan->tokens.items[scan->tokens.count - 1].text;
    if (strcmp(word, "layout") == 0) {
        scan->layout = scan->depth + 1;
    }
    scan->next.after_binding |= role == GSO_TOKEN_QUALIFIER && strcmp(word, "binding") == 0;
    scan->previous = end[-1];
    return end;
}

static void scan_symbol(scanner *scan, char symbol) {
    if (symbol == '\n') {
        scan->next.place.line++;
        if (scan->next.place.file == scan->source->files[0].path) {
            scan->next.main_line = scan->next.place.line;
        }
    } else if (strchr("({[", symbol)) {
        scan->depth++;
    } else if (strchr(")}]", symbol)) {
        scan->layout = scan->layout == scan->depth ? 0 : scan->layout;
        scan->depth--;
    } else if (symbol == ';' && scan->depth == 0) {
        scan->next.after_binding = false;
    }
    if (!strchr(" \t\n", symbol)) {
        scan->previous = symbol;
    }
}

gso_tokens gso_tokenise(gso_job *job, const gso_source *source, gso_stage stage, const char *text) {
    const char *path = source->files[0].path;
    uint32_t line = source->stage_lines[stage];
    scanner scan = {.job = job,
                    .source = source,
                    .tokens.start = {.text = "", .place = {path, line}, .main_line = line},
                    .next = {.place = {path, 1}, .main_line = 1}};
    while (*text) {
        if (*text == '#') {
            text = scan_directive(&scan, text);
        } else if (gso_word_length(text) > 0) {
            text = scan_word(&scan, text);
        } else {
            scan_symbol(&scan, *text++);
        }
    }
    return scan.tokens;
}

const gso_token *gso_find_declaration(const gso_tokens *tokens, const char *name) {
    for (size_t i = 0; i < tokens->count; i++) {
        const gso_token *token = &tokens->items[i];
        if (token->role == GSO_TOKEN_GLOBAL && strcmp(token->text, name) == 0) {
            return token;
        }
    }
    return &tokens->start;
}
