/* Reads the signatures that operations.h describes. */
#include "generator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char kind_letters[SCALAR_COUNT] = "fiub";

/* What each letter of a signature stands for: a scalar, or a size. */
typedef struct meanings {
    uint32_t of[128];
    const type *any;
} meanings;

static uint32_t kind_of_letter(char letter) {
    return (uint32_t)((const char *)memchr(kind_letters, letter, SCALAR_COUNT) - kind_letters);
}

static void roll_meanings(const operation *subject, meanings *letters) {
    for (uint32_t i = 0; i < SCALAR_COUNT; i++) {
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
    if (*pattern == 'T' && strchr(subject->kinds, kind_letters[result->scalar])) {
        letters->of['T'] = result->scalar;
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
    pattern += strspn(pattern, ">&");
    if (*pattern == '-' || *pattern == 'A') {
        return *pattern == 'A' ? letters->any : NULL;
    }
    uint32_t size = letters->of[(int)pattern[1]];
    return isalpha((unsigned char)pattern[2])
               ? matrix_of(size, letters->of[(int)pattern[2]])
               : vector_of((scalar)letters->of[(int)pattern[0]], size);
}

bool choose_overload(const operation *subject, const type *result, overload *chosen) {
    meanings letters = {0};
    roll_meanings(subject, &letters);
    if (result) {
        steer(subject, result, &letters);
    }
    letters.of['s'] = one_in(3) ? 1 : letters.of['n'];
    *chosen = (overload){subject, type_of_pattern(subject->signature, &letters), {NULL}, 0};
    if ((result && chosen->result != result) ||
        (subject->fragment_only && scope.program->stage != FRAGMENT)) {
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
