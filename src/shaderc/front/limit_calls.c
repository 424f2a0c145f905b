/*
 * glslang compares every call with every other, and starts again for each prototype that a chain of
 * calls goes through.
 */
#include "shaderc/front/shader_limits.h"

/* All that have one name. */
typedef struct overloads {
    uint32_t declarations;
    uint32_t caller; /* the last, by its number */
    uint32_t calls;  /* from that caller */
} overloads;

typedef struct scan {
    gso_job *job;
    gso_table names;
    uint32_t functions, prototypes, pairs;
} scan;

static void read_declaration(scan *run, const gso_token *name, bool has_body) {
    overloads *named = gso_table_get(&run->names, name->text);
    if (!named) {
        named = GSO_NEW(run->job, overloads, 1);
        gso_table_set(run->job, &run->names, name->text, named);
    }
    named->declarations++;
    if (has_body && ++run->functions > GSO_MAX_FUNCTIONS) {
        gso_job_fail(run->job, name->place, "a stage can have at most %d functions",
                     GSO_MAX_FUNCTIONS);
    }
    if (!has_body && ++run->prototypes > GSO_MAX_PROTOTYPES) {
        gso_job_fail(
            run->job, name->place,
            "a stage can have at most %d prototypes; define functions before their callers",
            GSO_MAX_PROTOTYPES);
    }
}

static void read_call(scan *run, const gso_token *name) {
    overloads *named = gso_table_get(&run->names, name->text);
    if (!named) {
        return;
    }
    named->calls = named->caller == run->functions ? named->calls + 1 : 1;
    named->caller = run->functions;
    if (named->calls <= named->declarations && ++run->pairs > GSO_MAX_CALL_PAIRS) {
        gso_job_fail(run->job, name->place,
                     "a stage can have at most %d pairs of a function and one that it calls",
                     GSO_MAX_CALL_PAIRS);
    }
}

void gso_limit_calls(gso_job *job, gso_tokens tokens) {
    scan run = {.job = job};
    for (size_t i = 1; i < tokens.count; i++) {
        const gso_token *name = &tokens.items[i];
        if (!gso_is_name(name) || !gso_token_is(name + 1, "(") || gso_token_is(name, "layout")) {
            continue;
        }
        if (name->role == GSO_TOKEN_GLOBAL &&
            (gso_is_name(name - 1) || gso_token_is(name - 1, "]"))) {
            size_t next = GSO_MIN(i + name[1].extent + 2, tokens.count);
            read_declaration(&run, name, gso_token_is(&tokens.items[next], "{"));
        } else {
            read_call(&run, name);
        }
    }
}
