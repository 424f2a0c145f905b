/*
 * glslang copies each argument, and Microsoft's compiler copies it again, element by element and
 * into registers of its own, of which a thread has 4096. So a function that is passed a long array
 * is specialised to name the array itself, wherever the program could not tell.
 */
#include "shaderc/lower/lower.h"

/* Each specialisation copies a function and walks all the code, so their number is bounded. */
enum { MOST_SPECIALISATIONS = 256 };

static bool goes_to(const gso_instruction *use, SpvId variable) {
    return (use->op == SpvOpLoad || use->op == SpvOpStore || use->op == SpvOpAccessChain) &&
           use->operands[0] == variable;
}

typedef struct search {
    const gso_module *module;
    SpvId variable;
    bool *entered; /* by function */
    bool read, written;
} search;

/* Looks at what runs after `first`, and before `last` or the end of the function. */
static void follow(search *found, const gso_instruction *first, const gso_instruction *last) {
    for (const gso_instruction *at = first->next; at != last && at->op != SpvOpFunctionEnd;
         at = at->next) {
        if (at->op == SpvOpFunctionCall && !found->entered[at->operands[0]]) {
            found->entered[at->operands[0]] = true;
            follow(found, gso_definition(found->module, at->operands[0]), NULL);
        } else if ((at->op == SpvOpLoad || at->op == SpvOpStore) &&
                   gso_origin(found->module, at->operands[0])->id == found->variable) {
            *(at->op == SpvOpLoad ? &found->read : &found->written) = true;
        }
    }
}

static search uses_between(const gso_module *module, SpvId variable, const gso_instruction *first,
                           const gso_instruction *last) {
    search found = {module, variable, GSO_NEW(module->job, bool, module->id_count), false, false};
    follow(&found, first, last);
    return found;
}

/* The local or global variable that a load or a store takes whole, or 0. */
static SpvId whole_variable(const gso_module *module, const gso_instruction *access) {
    if (access->op != SpvOpLoad && access->op != SpvOpStore) {
        return 0;
    }
    const gso_instruction *variable = gso_definition(module, access->operands[0]);
    return gso_is_variable(variable, SpvStorageClassFunction) ||
                   gso_is_variable(variable, SpvStorageClassPrivate)
               ? variable->id
               : 0;
}

/* The store that hands an `out` or `inout` argument back, or NULL. */
static gso_instruction *find_copy_out(gso_instruction *call, SpvId copy) {
    for (gso_instruction *at = call; at->op != SpvOpFunctionEnd; at = at->next) {
        for (gso_instruction *user = at; goes_to(at, copy); user = user->next) {
            if (user->op == SpvOpStore) {
                return user;
            }
        }
    }
    return NULL;
}

static void stand_in(gso_module *module, SpvId variable, SpvId copy) {
    GSO_EACH(use, module->code) {
        if (goes_to(use, copy)) {
            use->operands[0] = variable;
        }
    }
    if (gso_is_variable(gso_definition(module, variable), SpvStorageClassFunction)) {
        gso_make_private(module, variable);
    }
}

/* glslang's copy is set once before the call, and is read after it only to be handed back. */
static void drop_copy(gso_module *module, gso_instruction *call, SpvId copy) {
    gso_instruction *in = call;
    while (!goes_to(in, copy)) {
        in = in->previous;
    }
    gso_instruction *given = gso_definition(module, in->operands[1]);
    gso_instruction *out = find_copy_out(call, copy);
    bool changed = out || uses_between(module, copy, in, call->next).written;
    if (!changed && gso_is_constant(module, given->id)) {
        gso_move_to_start(module); /* where hlsl_tables.c takes it for a table */
        gso_move_before(in, module->cursor == in ? in->next : module->cursor);
        return;
    }
    SpvId variable = whole_variable(module, out ? out : given);
    bool loaded = variable && goes_to(given, variable);
    search others = uses_between(module, variable, loaded ? given : in, out ? out : call->next);
    if (!variable || others.written || (changed && (!out || others.read))) {
        return;
    }
    if (loaded) {
        gso_remove(given);
        gso_remove(in);
    }
    if (out) {
        gso_remove(gso_definition(module, out->operands[1]));
        gso_remove(out);
    }
    stand_in(module, variable, copy);
}

static bool points_to_long_array(const gso_module *module, SpvId id) {
    return gso_type_of(module, id)->op == SpvOpTypePointer &&
           gso_is_long_array(module, gso_pointee(module, id));
}

/* Returns whether it found one to do. That can remove functions, so the caller starts again. */
static bool pass_one_by_name(gso_module *module) {
    bool waiting = false; /* for its own parameter, which it may pass on, to become a name */
    GSO_EACH(call, module->code) {
        waiting = call->op != SpvOpFunction &&
                  (waiting ||
                   (call->op == SpvOpFunctionParameter && points_to_long_array(module, call->id)));
        for (uint32_t i = 1; call->op == SpvOpFunctionCall && !waiting && i < call->count; i++) {
            const gso_instruction *argument = gso_definition(module, call->operands[i]);
            SpvId id = argument->id;
            /* A `const` parameter is passed by value. */
            if (gso_is_constant(module, id) && gso_is_long_array(module, gso_type_of(module, id))) {
                gso_stop_passing(module, id);
                return true;
            }
            if (gso_is_variable(argument, SpvStorageClassFunction) &&
                points_to_long_array(module, id)) {
                gso_stop_passing(module, id);
                gso_make_private(module, id);
                drop_copy(module, call, id);
                return true;
            }
        }
    }
    return false;
}

void gso_lower_hlsl_arguments(gso_module *module) {
    for (int done = 0; done < MOST_SPECIALISATIONS && pass_one_by_name(module);) {
        done++;
    }
}
