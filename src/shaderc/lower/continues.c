/*
 * Takes `continue` out of switches, for GLSL and ESSL. Mesa 22 loses one in a switch in a switch.
 * SPIRV-Cross writes a switch with only a default as a loop, which would take it for its own.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"

/* The innermost switch that `branch` leaves to continue a loop, or NULL. */
static gso_instruction *switch_left_by(const gso_instruction *branch, const gso_construct *open) {
    gso_instruction *innermost = NULL;
    for (; open && open->merge->op != SpvOpLoopMerge; open = open->outer) {
        if (!innermost && open->merge->next->op == SpvOpSwitch) {
            innermost = open->merge;
        }
    }
    return open && open->merge->operands[GSO_CONTINUE_BLOCK] == branch->operands[0] ? innermost
                                                                                    : NULL;
}

static void store_bool(gso_module *module, SpvId variable, bool value) {
    GSO_EMIT(module, SpvOpStore, 0, variable, gso_bool(module, value));
}

/* The `continue` becomes a `break` with a flag, on which the code after the switch continues. */
static void continue_after(gso_module *module, gso_instruction *branch, gso_instruction *merge) {
    SpvId after = merge->operands[GSO_MERGE_BLOCK];
    SpvId flag = gso_variable(module, SpvStorageClassPrivate, gso_bool_type(module, 1));
    module->cursor = merge;
    store_bool(module, flag, false);
    module->cursor = branch;
    store_bool(module, flag, true);
    module->cursor = gso_definition(module, after)->next;
    gso_emit_branch_if(module, gso_emit_load(module, flag), branch->operands[0]);
    branch->operands[0] = after;
}

void gso_lower_continues(gso_module *module) {
    gso_construct *open = NULL;
    /* This comes to the new `continue` too, which may be in an outer switch. */
    GSO_EACH(at, module->code) {
        open = gso_construct_at(module, open, at);
        gso_instruction *merge = at->op == SpvOpBranch ? switch_left_by(at, open) : NULL;
        if (merge) {
            continue_after(module, at, merge);
        }
    }
}
