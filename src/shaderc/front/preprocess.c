#include "shaderc/front/preprocess.h"

#include "shaderc/front/macros.h"
#include "shaderc/front/shader_limits.h"

static const gso_macro predefined[] = {{"__LINE__", "0"}, /* macros.c gives it its value */
                                       {"__FILE__", "0"},
                                       {"VULKAN", "100"},
                                       {"GL_core_profile", "1"},
                                       {"GL_FRAGMENT_PRECISION_HIGH", "1"}};

/* An #if that is open. */
typedef struct conditional {
    gso_place place;
    bool active; /* its lines are being kept */
    bool done;   /* no later branch can be */
    bool has_else;
} conditional;

typedef struct preprocessor {
    gso_job *job;
    gso_source *source;
    gso_macros macros;
    gso_stage_text result;
    size_t result_bytes;
    gso_tokens waiting; /* since the last directive; a macro's arguments can span lines */
    conditional conditionals[GSO_MAX_NESTING];
    size_t depth;

    const char *included[GSO_MAX_INCLUDES]; /* the text of each file so far */
    size_t include_count;
    size_t included_bytes;
    uint32_t include_depth;
} preprocessor;

typedef struct directive {
    const char *name;
    const char *text; /* after the name */
    gso_tokens tokens;
    gso_place place;
    gso_token *next; /* where the file is, which is on the directive's last line */
} directive;

static void read_file(preprocessor *run, const char *text, gso_token next);

static bool is_active(const preprocessor *run) {
    return run->depth == 0 || run->conditionals[run->depth - 1].active;
}

static void expand_waiting(preprocessor *run) {
    gso_tokens *tokens = &run->result.tokens;
    size_t at = tokens->count;
    gso_expand(&run->macros, run->waiting, tokens);
    run->waiting = (gso_tokens){0};
    for (; at < tokens->count; at++) {
        gso_token *token = &tokens->items[at];
        run->result_bytes += strlen(token->text);
        if (at == GSO_MAX_TOKENS || run->result_bytes > GSO_MAX_STAGE_BYTES) {
            gso_job_fail(run->job, token->place,
                         "a stage can have at most %d tokens, of %d bytes in all, once its macros "
                         "are expanded",
                         GSO_MAX_TOKENS, GSO_MAX_STAGE_BYTES);
        }
        if (token->text[0] == '#') {
            gso_job_fail(run->job, token->place,
                         "'#' can only start a line, and '##' only join two tokens in a macro");
        }
        token->main_line = token->main_line ? token->main_line : token->place.line;
    }
}

/* Conditions */

static const char *macro_name(const preprocessor *run, const directive *line, bool alone) {
    if (line->tokens.count == 0 || !gso_is_name(line->tokens.items) ||
        (alone && line->tokens.count > 1)) {
        gso_job_fail(run->job, line->place, "#%s needs the name of one macro", line->name);
    }
    return line->tokens.items->text;
}

static int32_t evaluate(preprocessor *run, const directive *line, gso_tokens expression) {
    for (size_t i = 0; i < expression.count; i++) {
        gso_token *token = &expression.items[i];
        token->text = gso_is_name(token) ? "0" : token->text;
    }
    gso_limit_syntax(run->job, expression);
    int32_t value = 0;
    if (!gso_evaluate(expression, &value)) {
        gso_job_fail(run->job, line->place,
                     "#%s needs an expression of integers, with no division by zero", line->name);
    }
    return value;
}

static bool is_true(preprocessor *run, const directive *line) {
    if (gso_is_listed("ifdef ifndef", line->name)) {
        return gso_is_defined(&run->macros, macro_name(run, line, true)) ==
               (strcmp(line->name, "ifdef") == 0);
    }
    gso_tokens expression = {0};
    run->macros.in_condition = true;
    gso_expand(&run->macros, line->tokens, &expression);
    run->macros.in_condition = false;
    return evaluate(run, line, expression) != 0;
}

static void obey_if(preprocessor *run, const directive *line) {
    if (run->depth == GSO_MAX_NESTING) {
        gso_job_fail(run->job, line->place, "#if can nest at most %d deep", GSO_MAX_NESTING);
    }
    bool reached = is_active(run);
    bool active = reached && is_true(run, line);
    run->conditionals[run->depth++] = (conditional){line->place, active, active || !reached, false};
}

static conditional *open_conditional(preprocessor *run, const directive *line) {
    if (run->depth == 0) {
        gso_job_fail(run->job, line->place, "this #%s has no #if", line->name);
    }
    if (line->tokens.count > 0 && strcmp(line->name, "elif") != 0) {
        gso_job_fail(run->job, line->place, "nothing can follow #%s on its line", line->name);
    }
    return &run->conditionals[run->depth - 1];
}

static void obey_else(preprocessor *run, const directive *line) {
    conditional *open = open_conditional(run, line);
    if (open->has_else) {
        gso_job_fail(run->job, line->place, "this #%s comes after an #else", line->name);
    }
    open->has_else = strcmp(line->name, "else") == 0;
    open->active = !open->done && (open->has_else || is_true(run, line));
    open->done |= open->active;
}

static void obey_endif(preprocessor *run, const directive *line) {
    open_conditional(run, line);
    run->depth--;
}

/* Other directives */

static const char *changeable_name(const preprocessor *run, const directive *line, bool alone) {
    const char *name = macro_name(run, line, alone);
    if (gso_starts_with(name, "GL_") ||
        gso_is_listed("defined __LINE__ __FILE__ __VERSION__", name)) {
        gso_job_fail(run->job, line->place, "the name '%s' is reserved", name);
    }
    return name;
}

static void obey_define(preprocessor *run, const directive *line) {
    const char *name = changeable_name(run, line, false);
    gso_define(&run->macros, line->tokens, strstr(line->text, name)[strlen(name)] == '(');
}

static void obey_undef(preprocessor *run, const directive *line) {
    gso_undefine(&run->macros, changeable_name(run, line, true));
}

static bool was_included(const preprocessor *run, const char *text) {
    /* By content, since one file can go by many paths. */
    for (size_t i = 0; i < run->include_count; i++) {
        if (run->included[i] == text || strcmp(run->included[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static gso_include included_name(const preprocessor *run, const directive *line) {
    uint32_t lines = 0;
    const char *open = gso_skip_space(line->text, &lines);
    if (*open == '"' || *open == '<') {
        const char *close = open + 1 + strcspn(open + 1, *open == '"' ? "\"\n" : ">\n");
        if (*close && *close != '\n' && *gso_skip_space(close + 1, &lines) == '\n') {
            const char *name = gso_job_copy(run->job, open + 1, (size_t)(close - open - 1));
            return (gso_include){name, .angled = *open == '<'};
        }
    }
    gso_job_fail(run->job, line->place, "write '#include \"FILE\"', with nothing after it");
}

static void obey_include(preprocessor *run, const directive *line) {
    gso_include include = included_name(run, line);
    if (run->include_depth == GSO_MAX_INCLUDE_DEPTH) {
        gso_job_fail(run->job, line->place,
                     "includes nest more than %d deep: '%s' is part of a cycle",
                     GSO_MAX_INCLUDE_DEPTH, include.name);
    }
    gso_file file = gso_source_include(run->job, run->source, line->place, include);
    const char *text = file.once && was_included(run, file.text) ? "" : file.text;
    run->included_bytes += strlen(text);
    if (run->include_count == GSO_MAX_INCLUDES || run->included_bytes > GSO_MAX_STAGE_BYTES) {
        gso_job_fail(run->job, line->place, "a stage can include at most %d files and %d bytes",
                     GSO_MAX_INCLUDES, GSO_MAX_STAGE_BYTES);
    }
    run->included[run->include_count++] = text;

    uint32_t main_line = run->include_depth ? line->next->main_line : line->place.line;
    run->include_depth++;
    read_file(run, text, (gso_token){.place = {file.path, 1}, .main_line = main_line});
    run->include_depth--;
}

/* A file's name or number can follow the line. Errors go on naming the real file. */
static void obey_line(preprocessor *run, const directive *line) {
    gso_tokens number = {0};
    gso_expand(&run->macros, line->tokens, &number);
    if (number.count > 1) {
        const gso_token *last = &number.items[number.count - 1];
        bool after_operand = gso_is_word_character(last[-1].text[0]) || gso_token_is(last - 1, ")");
        number.count -= after_operand && !gso_token_is(last, ")");
    }
    int32_t value = evaluate(run, line, number);
    if (value < 0) {
        gso_job_fail(run->job, line->place, "a line's number cannot be negative");
    }
    line->next->place.line = (uint32_t)value - 1;
}

static void obey_extension(preprocessor *run, const directive *line) {
    const gso_token *words = line->tokens.items;
    if (line->tokens.count != 3 || !gso_token_is(&words[1], ":") ||
        !gso_is_listed("require enable warn disable", words[2].text)) {
        gso_job_fail(run->job, line->place,
                     "write '#extension NAME : require', or enable, warn or disable");
    }
    /* As GLSL has it, an extension that is only enabled may be missing. */
    if (gso_token_is(&words[2], "require")) {
        gso_check_extension(run->job, words);
    }
    if (!gso_token_is(&words[2], "disable")) {
        run->result.asks_for_subgroups |= gso_is_listed(gso_subgroup_extensions, words->text);
        run->result.asks_for_sized_types |= gso_gives_sized_types(words);
    }
}

/* The others that glslang knows would change the SPIR-V in ways that no backend expects. */
static void obey_pragma(preprocessor *run, const directive *line) {
    const gso_token *words = line->tokens.items;
    run->result.all_invariant |= line->tokens.count == 5 && gso_token_is(&words[0], "STDGL") &&
                                 gso_token_is(&words[1], "invariant") &&
                                 gso_token_is(&words[3], "all");
}

static void obey_error(preprocessor *run, const directive *line) {
    gso_job_fail(run->job, line->place, "#error%.*s", (int)strcspn(line->text, "\n"), line->text);
}

static const struct {
    const char *names;
    void (*obey)(preprocessor *run, const directive *line);
    bool when_inactive;
} directives[] = {
    {"if ifdef ifndef", obey_if, true}, {"elif else", obey_else, true},
    {"endif", obey_endif, true},        {"define", obey_define, false},
    {"undef", obey_undef, false},       {"include", obey_include, false},
    {"line", obey_line, false},         {"extension", obey_extension, false},
    {"pragma", obey_pragma, false},     {"error", obey_error, false},
};

/* `text` follows the '#'. Returns the end of its line. */
static const char *read_directive(preprocessor *run, const char *text, gso_token *next) {
    expand_waiting(run);
    directive line = {.place = next->place, .next = next};
    text = gso_skip_space(text, &next->place.line);
    line.name = gso_job_copy(run->job, text, gso_word_length(text));
    line.text = text + strlen(line.name);
    const char *end = gso_tokenise_line(run->job, line.text, next, &line.tokens);
    for (size_t i = 0; i < GSO_COUNT_OF(directives); i++) {
        if (gso_is_listed(directives[i].names, line.name) &&
            (directives[i].when_inactive || is_active(run))) {
            directives[i].obey(run, &line);
            return end;
        }
    }
    if (is_active(run) && (*line.name || line.tokens.count > 0)) {
        gso_job_fail(run->job, line.place, "'#%s' is not a directive", line.name);
    }
    return end;
}

static const char *skip_line(const char *text, uint32_t *line) {
    while (*text && *text != '\n') {
        text = gso_skip_space(text + (*text != ' '), line);
    }
    return text;
}

static void read_file(preprocessor *run, const char *text, gso_token next) {
    for (; *text; text += *text == '\n', next.place.line++) {
        text = gso_skip_space(text, &next.place.line);
        if (*text == '#') {
            text = read_directive(run, text + 1, &next);
        } else if (is_active(run)) {
            text = gso_tokenise_line(run->job, text, &next, &run->waiting);
        } else {
            text = skip_line(text, &next.place.line);
        }
    }
    expand_waiting(run);
}

static void predefine(preprocessor *run, gso_place place, const char *name, const char *value) {
    gso_tokens line = {0};
    gso_token next = {.place = place};
    gso_tokenise_line(run->job, gso_job_format(run->job, "%s %s", name, value), &next, &line);
    gso_define(&run->macros, line, false);
}

static void predefine_all(preprocessor *run, const gso_macro_set *variant) {
    static const char *const stages[GSO_STAGE_COUNT] = {[GSO_STAGE_VERTEX] = "GL_VERTEX_SHADER",
                                                        [GSO_STAGE_FRAGMENT] = "GL_FRAGMENT_SHADER",
                                                        [GSO_STAGE_COMPUTE] = "GL_COMPUTE_SHADER"};
    predefine(run, variant->place, stages[run->result.stage], "1");
    uint32_t version = gso_stage_file(run->source, run->result.stage)->version;
    predefine(run, variant->place, "__VERSION__", gso_job_format(run->job, "%u", version));
    for (size_t i = 0; i < GSO_COUNT_OF(predefined); i++) {
        predefine(run, variant->place, predefined[i].name, predefined[i].value);
    }
    for (const char *const *extension = gso_extensions; *extension; extension++) {
        predefine(run, variant->place, *extension, "1");
    }
    for (size_t i = 0; i < variant->macro_count; i++) {
        predefine(run, variant->place, variant->macros[i].name, variant->macros[i].value);
    }
}

gso_stage_text gso_preprocess(gso_job *job, gso_source *source, const gso_macro_set *variant,
                              gso_stage stage) {
    preprocessor run = {.job = job, .source = source, .macros.job = job, .result.stage = stage};
    predefine_all(&run, variant);
    gso_token first = {.place = {gso_stage_file(source, stage)->path, 1}};
    read_file(&run, gso_source_stage_text(job, source, stage), first);
    if (run.depth > 0) {
        gso_job_fail(job, run.conditionals[run.depth - 1].place, "this #if has no #endif");
    }
    gso_add_token(job, &run.result.tokens, (gso_token){.text = ""});
    run.result.tokens.count--;
    gso_assign_roles(run.result.tokens);
    return run.result;
}
