/* glslang recurses once for each level of its syntax tree, where a chain is as deep as it is long.
 */
#include "shaderc/front/shader_limits.h"

/* A bracket that is open, or the text outside them all. */
typedef struct level {
    gso_token *opener;
    bool is_list; /* its commas part items, and are no operators */
    bool is_block;
    uint32_t operators, branches; /* when it opened */
    uint32_t most_operators;      /* after any of its items */
    uint32_t commas, cases;
} level;

typedef struct scan {
    gso_job *job;
    gso_tokens tokens;
    level levels[GSO_MAX_NESTING + 1];
    level *top;
    uint32_t operators, branches;
    gso_table numbers;
} scan;

static void count(const scan *run, const gso_token *token, uint32_t *counter, uint32_t limit,
                  const char *what, const char *unit) {
    if (++*counter > limit) {
        gso_job_fail(run->job, token->place, "%s at most %u %s", what, limit, unit);
    }
}

static bool comes_next(const scan *run, const gso_token *token, const char *text) {
    return token + 1 < run->tokens.items + run->tokens.count && gso_token_is(token + 1, text);
}

static bool opens_list(const scan *run, const gso_token *opener, const gso_token *before) {
    if (gso_token_is(opener, "{")) {
        return gso_token_is(before, "=") || run->top->is_list;
    }
    bool keyword = gso_is_listed("return if else for while do switch case", before->text);
    return gso_token_is(opener, "(") &&
           (gso_token_is(before, "]") || (gso_is_name(before) && !keyword));
}

static void open_bracket(scan *run, gso_token *opener) {
    const gso_token *before = opener > run->tokens.items ? opener - 1 : opener;
    if (run->top == &run->levels[GSO_MAX_NESTING]) {
        gso_job_fail(run->job, opener->place, "brackets and braces can nest at most %d deep",
                     GSO_MAX_NESTING);
    }
    bool is_list = opens_list(run, opener, before);
    /* glslang crashes on one inside another. */
    if (is_list && gso_token_is(opener, "{") && comes_next(run, opener, "}")) {
        gso_job_fail(run->job, opener->place, "an initialiser cannot be empty");
    }
    bool is_block = !is_list && gso_token_is(opener, "{");
    run->operators = is_block ? 0 : run->operators;
    /* Until its partner is found, it reaches to the end. */
    opener->extent = (uint32_t)(run->tokens.items + run->tokens.count - opener);
    *++run->top = (level){opener, is_list, is_block, run->operators, run->branches, 0, 0, 0};
}

static void end_item(scan *run) {
    run->top->most_operators = GSO_MAX(run->top->most_operators, run->operators);
    run->operators = run->top->operators;
}

static void end_statement(scan *run, const gso_token *last) {
    run->operators = run->top->operators;
    if (!comes_next(run, last, "else")) {
        run->branches = run->top->branches;
    }
}

static void close_bracket(scan *run, const gso_token *closer) {
    if (run->top == run->levels) {
        return;
    }
    const level *closed = run->top--;
    closed->opener->extent = (uint32_t)(closer - closed->opener);
    run->operators = GSO_MAX(run->operators, closed->most_operators);
    run->branches = closed->branches;
    if (closed->is_block) {
        end_statement(run, closer);
    }
}

static bool is_operator(const gso_token *token) {
    return gso_token_is(token, ".") || strchr("+-*/%&|^<>=!~?,[", token->text[0]);
}

static bool is_number(const gso_token *token) {
    return !gso_is_name(token) && gso_is_word_character(token->text[token->text[0] == '.']);
}

static void read_token(scan *run, gso_token *token) {
    level *top = run->top;
    if (gso_token_is(token, ",") && top->is_list) {
        if (++top->commas == GSO_MAX_LIST_ITEMS + (uint32_t)comes_next(run, token, "}")) {
            gso_job_fail(run->job, token->place, "a list can have at most %d items",
                         GSO_MAX_LIST_ITEMS);
        }
        end_item(run);
        run->branches = top->branches;
        return;
    }
    if (is_operator(token)) {
        count(run, token, &run->operators, GSO_MAX_OPERATORS, "an expression can have",
              "operators");
    }
    if (gso_is_listed("? if for while do switch", token->text)) {
        count(run, token, &run->branches, GSO_MAX_BRANCH_DEPTH,
              "branches and loops, with each 'else if' and '?', can nest", "deep");
    } else if (gso_token_is(token, "case")) {
        count(run, token, &top->cases, GSO_MAX_CASES, "a switch can have", "cases");
    } else if (strchr("([{", token->text[0])) {
        open_bracket(run, token);
    } else if (strchr(")]}", token->text[0])) {
        close_bracket(run, token);
    } else if (gso_token_is(token, ";")) {
        end_statement(run, token);
    } else if (is_number(token)) {
        gso_table_set(run->job, &run->numbers, token->text, token);
        if (run->numbers.count > GSO_MAX_DIFFERENT_NUMBERS) {
            gso_job_fail(run->job, token->place,
                         "a stage can have at most %d different numbers; put tables in a buffer",
                         GSO_MAX_DIFFERENT_NUMBERS);
        }
    }
}

void gso_limit_syntax(gso_job *job, gso_tokens tokens) {
    scan run = {.job = job, .tokens = tokens};
    run.top = run.levels;
    for (size_t i = 0; i < tokens.count; i++) {
        read_token(&run, &tokens.items[i]);
    }
}
