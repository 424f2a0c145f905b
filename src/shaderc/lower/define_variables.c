#include "shaderc/lower/define.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

/* glslang marks the end of a function that has no return there in one of two ways. */
static void return_zero(gso_module *module) {
    SpvId result = 0;
    GSO_EACH(at, module->code) {
        result = at->op == SpvOpFunction ? at->type : result;
        module->cursor = at;
        if (at->op == SpvOpUndef) {
            gso_replace(module, gso_zero(module, at->type));
        } else if (at->op == SpvOpUnreachable &&
                   gso_definition(module, result)->op == SpvOpTypeVoid) {
            at->op = SpvOpReturn;
        } else if (at->op == SpvOpUnreachable) {
            GSO_EMIT(module, SpvOpReturnValue, 0, gso_zero(module, result));
            gso_remove(at);
        }
    }
}

/*
 * Finds the locals that may be read before they are set. A block is `passed` while the code in hand
 * can be reached only through it, which ends at the first block with a way in from further up.
 */
typedef struct block {
    uint32_t position; /* from 1 */
    uint32_t earliest_way_in;
    bool passed;
    struct block *previous_passed;
} block;

typedef struct search {
    gso_module *module;
    block *blocks; /* by label */
    block *current;
    const block **set_in; /* by variable */
    bool *unset;          /* by variable */
} search;

static void enter_block(search *state, block *entered) {
    block *last = state->current;
    entered->position = last ? last->position + 1 : 1;
    for (; last && entered->earliest_way_in && last->position > entered->earliest_way_in;
         last = last->previous_passed) {
        last->passed = false;
    }
    entered->passed = true;
    entered->previous_passed = last;
    state->current = entered;
}

static void follow_operand(search *state, gso_instruction *use, uint32_t operand) {
    const gso_instruction *used = gso_definition(state->module, use->operands[operand]);
    bool branches = use->op >= SpvOpBranch && use->op <= SpvOpSwitch;
    if (used->op == SpvOpLabel && branches && !state->blocks[used->id].earliest_way_in) {
        state->blocks[used->id].earliest_way_in = state->current->position;
    }
    const block *set_in = state->set_in[used->id];
    if (!gso_is_variable(used, SpvStorageClassFunction) || (set_in && set_in->passed)) {
        return;
    }
    if (use->op == SpvOpFunctionCall && !state->unset[used->id]) {
        /* glslang makes a variable for each argument. Only that of an `out` one is untouched. */
        SpvId zero = gso_zero(state->module, gso_pointee(state->module, used->id)->id);
        gso_insert(state->module, use, SpvOpStore, 0, GSO_WORDS(used->id, zero));
    }
    if (use->op == SpvOpStore || use->op == SpvOpFunctionCall) {
        state->set_in[used->id] = state->current;
    } else {
        state->unset[used->id] = true;
    }
}

static const bool *find_unset(gso_module *module) {
    gso_job *job = module->job;
    size_t ids = module->id_count;
    search state = {module, GSO_NEW(job, block, ids), NULL, GSO_NEW(job, const block *, ids),
                    GSO_NEW(job, bool, ids)};
    GSO_EACH(at, module->code) {
        if (at->op == SpvOpLabel) {
            enter_block(&state, &state.blocks[at->id]);
        }
        for (uint32_t i = 0; i < at->count && state.current; i++) {
            if (!gso_is_literal(at->op, i)) {
                follow_operand(&state, at, i);
            }
        }
    }
    return state.unset;
}

/* By a store, since SPIRV-Cross would move an initialiser into the loop that uses the variable. */
static void zero_locals(gso_module *module) {
    const bool *unset = find_unset(module);
    GSO_EACH(local, module->code) {
        if (local->op == SpvOpFunction) {
            gso_move_to_start_of(module, local);
        }
        if (local->op == SpvOpVariable && local->count == 1 && unset[local->id]) {
            SpvId zero = gso_zero(module, gso_pointee(module, local->id)->id);
            GSO_EMIT(module, SpvOpStore, 0, local->id, zero);
        }
    }
}

/* How many elements a type has when its arrays of arrays are laid flat, and of what type. */
static uint32_t count_elements(const gso_module *module, SpvId *type) {
    uint32_t count = 1;
    for (const gso_instruction *array = gso_definition(module, *type); array->op == SpvOpTypeArray;
         array = gso_definition(module, *type)) {
        count *= gso_part_count(module, array);
        *type = array->operands[0];
    }
    return count;
}

static void zero_element(maths in, SpvId variable, SpvId index) {
    gso_module *module = in.module;
    SpvId *path = NULL;
    size_t depth = 0;
    *GSO_APPEND(module->job, path, depth) = variable;
    const gso_instruction *type = gso_pointee(module, variable);
    for (; type->op == SpvOpTypeArray; type = gso_definition(module, type->operands[0])) {
        SpvId element = type->operands[0];
        uint32_t inner = count_elements(module, &element);
        *GSO_APPEND(module->job, path, depth) =
            inner > 1 ? with(in, SpvOpUDiv, index, inner) : index;
        index = inner > 1 ? with(in, SpvOpUMod, index, inner) : number(in, 0);
    }
    SpvId pointer = gso_pointer_type(module, gso_type_of(module, variable)->operands[0], type->id);
    pointer = depth == 1 ? variable : gso_emit(module, SpvOpAccessChain, pointer, path, depth);
    GSO_EMIT(module, SpvOpStore, 0, pointer, gso_zero(module, type->id));
}

/* for (index = thread; index < count; index += threads) zero_element(index); */
static void zero_in_turns(maths in, SpvId variable, SpvId thread, uint32_t count,
                          uint32_t threads) {
    gso_module *module = in.module;
    SpvId counter = gso_variable(module, SpvStorageClassPrivate, in.type);
    SpvId header = gso_new_label(module);
    SpvId body = gso_new_label(module);
    SpvId again = gso_new_label(module);
    SpvId after = gso_new_label(module);
    GSO_EMIT(module, SpvOpStore, 0, counter, thread);
    GSO_EMIT(module, SpvOpBranch, 0, header);
    gso_emit_label(module, header);
    GSO_EMIT(module, SpvOpLoopMerge, 0, after, again, SpvLoopControlMaskNone);
    gso_end_if(module, gso_new_label(module));
    SpvId index = gso_emit_load(module, counter);
    SpvId inside = test(in, SpvOpULessThan, index, number(in, count));
    GSO_EMIT(module, SpvOpBranchConditional, 0, inside, body, after);

    gso_emit_label(module, body);
    zero_element(in, variable, index);
    GSO_EMIT(module, SpvOpStore, 0, counter, with(in, SpvOpIAdd, index, threads));
    gso_end_if(module, again);
    GSO_EMIT(module, SpvOpBranch, 0, header);
    gso_emit_label(module, after);
}

/* The threads of a group share the work, and then wait for each other. */
static void zero_shared(gso_module *module, uint32_t threads) {
    SpvId thread = 0;
    const bool *used = gso_find_used(module);
    GSO_EACH(variable, module->globals) {
        if (!gso_is_variable(variable, SpvStorageClassWorkgroup) || !used[variable->id]) {
            continue;
        }
        if (!thread) {
            SpvId word = gso_number_type(module, GSO_SCALAR_UINT, 1);
            thread = gso_require_input(module, SpvBuiltInLocalInvocationIndex, word);
            gso_move_to_start(module);
            thread = gso_emit_load(module, thread);
        }
        maths in = maths_of(module, thread);
        SpvId element = gso_pointee(module, variable->id)->id;
        uint32_t count = count_elements(module, &element);
        if (count > threads) {
            zero_in_turns(in, variable->id, thread, count, threads);
        } else {
            SpvId begun = gso_begin_if(module, test(in, SpvOpULessThan, thread, number(in, count)));
            zero_element(in, variable->id, thread);
            gso_end_if(module, begun);
        }
    }
    if (thread) {
        gso_emit_barrier(module);
    }
}

void gso_zero_variables(gso_module *module, const uint32_t group_size[3]) {
    return_zero(module);
    zero_locals(module);
    zero_shared(module, group_size[0] * group_size[1] * group_size[2]);
}

void gso_zero_globals(gso_module *module) {
    GSO_EACH(global, module->globals) {
        if (gso_is_variable(global, SpvStorageClassPrivate) && global->count == 1) {
            SpvId zero = gso_zero(module, gso_pointee(module, global->id)->id);
            gso_redeclare(module, global->id, global->type,
                          GSO_WORDS(SpvStorageClassPrivate, zero));
        }
    }
}

static bool zeroes_long_array(const gso_module *module, const gso_instruction *store) {
    if (store->op != SpvOpStore ||
        gso_definition(module, store->operands[0])->op != SpvOpVariable) {
        return false;
    }
    const gso_instruction *array = gso_pointee(module, store->operands[0]);
    return gso_definition(module, store->operands[1])->op == SpvOpConstantNull &&
           gso_is_long_array(module, array) &&
           gso_part_type(module, array, 0)->op <= SpvOpTypeVector;
}

void gso_zero_arrays_in_loops(gso_module *module) {
    GSO_EACH(store, module->code) {
        if (zeroes_long_array(module, store)) {
            module->cursor = store;
            SpvId array = store->operands[0];
            SpvId first = gso_uint(module, 0);
            zero_in_turns(maths_of(module, first), array, first,
                          gso_part_count(module, gso_pointee(module, array)), 1);
            gso_remove(store);
        }
    }
}
