/* Works out integer expressions: the conditions of #if, and the lengths of arrays. */
#include "shaderc/front/tokens.h"

#include <stdlib.h>

typedef struct reader {
    const gso_token *at, *end;
    bool failed;
    int ignoring; /* inside operands whose value does not matter, and so can divide by zero */
} reader;

/* From the loosest to the tightest. */
static const char *const precedences[] = {"||",    "&&",        "|",     "^",   "&",
                                          "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static int32_t read_choice(reader *in);

static bool accept(reader *in, const char *text) {
    bool found = in->at < in->end && gso_token_is(in->at, text);
    in->at += found;
    return found;
}

static int32_t read_number(reader *in) {
    if (in->at == in->end) {
        in->failed = true;
        return 0;
    }
    const char *text = in->at++->text;
    char *rest = NULL;
    unsigned long long value = strtoull(text, &rest, 0);
    in->failed |= rest == text || value > UINT32_MAX || (*rest && !gso_is_listed("u U", rest));
    return (int32_t)value;
}

static int32_t read_operand(reader *in) {
    if (accept(in, "(")) {
        int32_t value = read_choice(in);
        in->failed |= !accept(in, ")");
        return value;
    }
    if (accept(in, "+")) {
        return read_operand(in);
    }
    if (accept(in, "-")) {
        return (int32_t) - (int64_t)read_operand(in);
    }
    if (accept(in, "~")) {
        return ~read_operand(in);
    }
    return accept(in, "!") ? !read_operand(in) : read_number(in);
}

static int64_t compare_or_shift(const char *symbol, int64_t left, int64_t right) {
    if (symbol[1] == symbol[0]) {
        return symbol[0] == '<' ? (int64_t)((uint64_t)left << (right & 31)) : left >> (right & 31);
    }
    return left == right ? symbol[1] == '=' : (left < right) == (symbol[0] == '<');
}

static int64_t apply(reader *in, const char *symbol, int64_t left, int64_t right) {
    switch (symbol[0]) {
    case '|':
        return symbol[1] ? left || right : left | right;
    case '&':
        return symbol[1] ? left && right : left & right;
    case '^':
        return left ^ right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    case '/':
    case '%':
        if (right == 0) {
            in->failed |= !in->ignoring;
            return 0;
        }
        return symbol[0] == '/' ? left / right : left % right;
    default:
        return compare_or_shift(symbol, left, right);
    }
}

static int32_t read_binary(reader *in, size_t level) {
    if (level == GSO_COUNT_OF(precedences)) {
        return read_operand(in);
    }
    int32_t left = read_binary(in, level + 1);
    while (in->at < in->end && gso_is_listed(precedences[level], in->at->text)) {
        bool settled = gso_token_is(in->at, left ? "||" : "&&");
        const char *symbol = in->at++->text;
        in->ignoring += settled;
        int32_t right = read_binary(in, level + 1);
        in->ignoring -= settled;
        left = (int32_t)apply(in, symbol, left, right);
    }
    return left;
}

static int32_t read_choice(reader *in) {
    int32_t condition = read_binary(in, 0);
    if (!accept(in, "?")) {
        return condition;
    }
    int32_t if_true = read_choice(in);
    in->failed |= !accept(in, ":");
    int32_t if_false = read_choice(in);
    return condition ? if_true : if_false;
}

bool gso_evaluate(gso_tokens expression, int32_t *value) {
    if (expression.count == 0) {
        return false;
    }
    reader in = {.at = expression.items, .end = expression.items + expression.count};
    *value = read_choice(&in);
    return !in.failed && in.at == in.end;
}
