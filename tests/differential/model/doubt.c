#include "doubt.h"

#include <setjmp.h>

static jmp_buf escape;
static rules current;

bool without_doubt(rules in_force, void (*work)(void)) {
    current = in_force;
    if (setjmp(escape) != 0) {
        return false;
    }
    work();
    return true;
}

void doubt_unless(bool certain) {
    if (!certain) {
        longjmp(escape, 1);
    }
}

void rely_on(rules needed) {
    doubt_unless(current >= needed);
}
