/* Reads the signatures that operations.h describes. */
#include "generator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char kind_letters[HALF] = "fiub";

/* What each letter of a signature stands for: a scalar, or a size. */
typedef struct meanings {
    uint32_t of[128];
    const type *any;
} meanings;

static uint32_t kind_of_letter(char letter) {
    return (uint32_t)((const char *)memchr(kind_letters, letter, sizeof kind_letters) -
                      kind_letters);
}

static void roll_meanings(const operation *subject, meanings *letters) {
    for (uint32_t i = 0; i < sizeof kind_letters; i++) {
        letters->of[(int)kind_letters[i]] = i;
        letters->of['1' + i] = 1 + i;
    }
    if (subject->kinds) {
        letters->of['T'] = kind_of_letter(subject->kinds[below((uint32_t)strlen(subject->kinds))]);
    }
    letters->of['U'] = one_in(2) ? INT : UINT;
    letters->of['n'] = between(1, 4);
    letters->of['c'] = between(2, 4);
    letters->of['r'] = between(2, 4);
    letters->of['k'] = between(2, 4);
    if (strchr(subject->signature, 'A')) {
        letters->any = random_type(8);
    }
}

/* Gives the letters of the result's pattern the meanings that `result` has, where they can. */
static void steer(const operation *subject, const type *result, meanings *letters) {
    const char *pattern = subject->signature;
    if (result->form > MATRIX || *pattern == '-') {
        return;
    }
    if (*pattern == 'T' && strchr(subject->kinds, kind_letters[widened(result->scalar)])) {
        letters->of['T'] = widened(result->scalar);
    }
    if (result->form == MATRIX && pattern[2] != ' ') {
        letters->of[(int)pattern[1]] = result->count;
        letters->of[(int)pattern[2]] = result->parts[0]->cells;
    } else if (result->form != MATRIX && isalpha((unsigned char)pattern[1]) &&
               (result->form == VECTOR || pattern[1] == 'n')) {
        letters->of[(int)pattern[1]] = result->cells;
    }
}

static const type *type_of_pattern(const char *pattern, const meanings *letters) {
    pattern += strspn(pattern, ">&=");
    if (*pattern == '-' || *pattern == 'A') {
        return *pattern == 'A' ? letters->any : NULL;
    }
    uint32_t size = letters->of[(int)pattern[1]];
    scalar kind = (scalar)letters->of[(int)pattern[0]];
    return isalpha((unsigned char)pattern[2]) ? matrix_of(kind, size, letters->of[(int)pattern[2]])
                                              : vector_of(kind, size);
}

/* The functions whose error in 16 bits is only that of rounding, which in_halves allows for. */
static bool takes_halves(const operation *subject) {
    static const char names[] =
        " abs sign min max clamp mix step fma floor ceil trunc round roundEven fract modf isinf"
        " isnan sinh cosh tanh asinh acosh dot cross outerProduct transpose matrixCompMult lessThan"
        " lessThanEqual greaterThan greaterThanEqual equal notEqual ";
    char word[32];
    snprintf(word, sizeof word, " %s ", subject->name);
    return is_operator(subject) || strstr(names, word);
}

static void maybe_use_halves(const operation *subject, const type *result, meanings *letters) {
    bool settled = result && widened(result->scalar) == FLOAT;
    if (scope.halves && takes_halves(subject) && (settled ? result->scalar == HALF : one_in(2))) {
        letters->of['f'] = HALF;
        letters->of['T'] = letters->of['T'] == FLOAT ? HALF : letters->of['T'];
    }
}

const operation *pick_macro(void) {
    return operation_at(between(built_in_count(), operation_count() - 1));
}

const operation *pick_operation(void) {
    return scope.program->features && one_in(12) ? pick_macro()
                                                 : operation_at(below(built_in_count()));
}

static bool is_available(const operation *subject) {
    const program *whole = scope.program;
    if (subject->needs & ~whole->features) {
        return false;
    }
    if (subject->threads == QUAD) {
        return whole->stage == FRAGMENT && (scope.quads_agree || !whole->features);
    }
    return subject->threads == ITS_OWN || whole->stage == COMPUTE;
}

bool choose_overload(const operation *subject, const type *result, overload *chosen) {
    meanings letters = {0};
    roll_meanings(subject, &letters);
    if (result) {
        steer(subject, result, &letters);
    }
    maybe_use_halves(subject, result, &letters);
    letters.of['s'] = one_in(3) ? 1 : letters.of['n'];
    *chosen = (overload){subject, type_of_pattern(subject->signature, &letters), {NULL}, 0};
    if ((result && chosen->result != result) || !is_available(subject)) {
        return false;
    }
    for (; operand_pattern(subject, chosen->count); chosen->count++) {
        chosen->operands[chosen->count] =
            type_of_pattern(operand_pattern(subject, chosen->count), &letters);
    }
    return true;
}

bool operand_range(const operation *subject, uint32_t index, double *low, double *high) {
    const char *pattern = operand_pattern(subject, index);
    pattern += strcspn(pattern, ": ");
    if (*pattern != ':') {
        return false;
    }
    *low = strtod(pattern + 1, NULL);
    *high = strtod(strstr(pattern, "..") + 2, NULL);
    return true;
}
