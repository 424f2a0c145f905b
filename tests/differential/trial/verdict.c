#include "verdict.h"

#include "model/evaluate.h"
#include "model/layout.h"

#include <stdarg.h>
#include <string.h>

bool fail(verdict *result, outcome how, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    result->outcome = how;
    vsnprintf(result->detail, sizeof result->detail, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_by_death(verdict *result, child *silent, const char *name) {
    bool hung = ran_out_of_time();
    kill_child(silent);
    return fail(result, hung ? HUNG : DIED, "the %s %s", name, hung ? "hung" : "crashed");
}

/* Messages differ in their lines, and in the numbers of names. */
static bool differ_only_in_numbers(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    for (;; a++, b++) {
        a += strspn(a, digits);
        b += strspn(b, digits);
        if (*a != *b || !*a) {
            return *a == *b;
        }
    }
}

bool are_alike(const verdict *a, const verdict *b) {
    return a->outcome == b->outcome &&
           (a->outcome >= NOT_WRITTEN || differ_only_in_numbers(a->detail, b->detail));
}

static bool check_cell(cell wanted, uint32_t word, const char *name, verdict *result) {
    outcome how =
        word == word_of(nearest_cell(wanted.kind, CLEAR_VALUE)) ? NOT_WRITTEN : MISMATCHED;
    if (wanted.kind == FLOAT) {
        double got = float_of_word(word);
        return (got >= lowest(wanted.real) && got <= highest(wanted.real)) ||
               fail(result, how, "%s: wanted %.9g give or take %.3g, got %.9g (0x%08x)", name,
                    wanted.real.value, slack(wanted.real), got, word);
    }
    cell got = wanted.kind == BOOL ? bool_cell(word != 0) : integer_cell(wanted.kind, word);
    return got.bits == wanted.bits ||
           fail(result, how, "%s: wanted %lld (0x%08x), got %lld (0x%08x)", name,
                (long long)integer_in(wanted), wanted.bits, (long long)integer_in(got), word);
}

/* Adds the way to a cell to `name`. */
static void name_cell(const type *whole, uint32_t index, char *name, size_t capacity) {
    while (whole->form != SCALAR) {
        uint32_t part = 0;
        while (index >= part_of(whole, part)->cells) {
            index -= part_of(whole, part++)->cells;
        }
        size_t used = strlen(name);
        snprintf(name + used, capacity - used, whole->form == STRUCT ? ".member%u" : "[%u]", part);
        whole = part_of(whole, part);
    }
}

static bool check_variable(const program *subject, const variable *checked, const block_data *got,
                           verdict *result) {
    uint32_t offsets[MAX_CELLS] = {0};
    find_offsets(subject, checked, offsets);
    for (uint32_t i = 0; i < checked->type->cells; i++) {
        char name[128];
        uint32_t word = 0;
        snprintf(name, sizeof name, "%s", checked->name);
        name_cell(checked->type, i, name, sizeof name);
        if (offsets[i] + sizeof word > got->size) {
            return fail(result, REPORTED, "the results end before %s", name);
        }
        memcpy(&word, got->bytes + offsets[i], sizeof word);
        if (!checked->cells[i].unset && !check_cell(checked->cells[i], word, name, result)) {
            return false;
        }
    }
    return true;
}

void check_results(const program *subject, const run_results results[RUNS], verdict *result) {
    for (uint32_t run = 0; run < RUNS; run++) {
        evaluate_run(subject, run);
        for (uint32_t i = 0; i < subject->global_count; i++) {
            const variable *checked = subject->globals[i];
            bool in_work = checked->storage == WORK;
            const block_data *got = in_work ? &results[run].work : &results[run].targets;
            if ((in_work || checked->storage == OUTPUT) &&
                !check_variable(subject, checked, got, result)) {
                result->run = run;
                return;
            }
        }
    }
}
