#include "census.h"

enum { MAX_OPERATIONS = 256 };

static struct uses { uint32_t constant, variable; } uses[MAX_OPERATIONS];
static uint32_t on_halves, fragment_stores, fragment_atomics;

static bool count_use(expression *visited, const void *context) {
    const program *whole = context;
    if (visited->operation && !is_constant(visited)) {
        on_halves += visited->operands[0]->type->scalar == HALF;
    }
    if (whole->stage == FRAGMENT && visited->kind != CALL && is_written(visited, 0) &&
        root_of(visited->operands[0])->storage == WORK) {
        *(visited->kind == OPERATION ? &fragment_atomics : &fragment_stores) += 1;
    }
    for (uint32_t i = 0; visited->operation && i < operation_count(); i++) {
        if (visited->operation == operation_at(i)) {
            bool folded = is_constant(visited) && !visited->operation->macro;
            uses[i].constant += folded;
            uses[i].variable += !folded;
            break;
        }
    }
    return false;
}

void count_operations(const program *subject) {
    visit_program(subject, count_use, subject);
}

bool report_census(void) {
    bool complete = true;
    printf("%-18s %-44s %8s %8s\n", "operation", "signature", "constant", "variable");
    for (uint32_t i = 0; i < operation_count(); i++) {
        printf("%-18s %-44s %8u %8u%s\n", operation_at(i)->name, operation_at(i)->signature,
               uses[i].constant, uses[i].variable, uses[i].variable ? "" : " FAIL");
        complete &= uses[i].variable > 0;
    }
    printf("%u operations on 16-bit floats; in fragment shaders, %u stores and %u atomics\n",
           on_halves, fragment_stores, fragment_atomics);
    return complete && on_halves && fragment_stores && fragment_atomics;
}
