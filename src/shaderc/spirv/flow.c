#include "shaderc/spirv/flow.h"

gso_construct *gso_construct_at(gso_module *module, gso_construct *before, gso_instruction *at) {
    if (at->op == SpvOpSelectionMerge || at->op == SpvOpLoopMerge) {
        return gso_job_copy(module->job, &(gso_construct){at, before}, sizeof *before);
    }
    bool closes = before && before->merge->operands[GSO_MERGE_BLOCK] == at->id;
    return closes ? before->outer : before;
}

/* After its selector, OpSwitch has the default block, then a number and a block for each case. */
bool gso_is_case(const gso_instruction *choice, SpvId label) {
    for (uint32_t i = 1; i < choice->count; i += 2) {
        if (choice->operands[i] == label) {
            return true;
        }
    }
    return false;
}

SpvId gso_new_label(gso_module *module) {
    return gso_give_id(module, GSO_NEW(module->job, gso_instruction, 1));
}

void gso_emit_label(gso_module *module, SpvId label) {
    module->definitions[label] = gso_insert(module, module->cursor, SpvOpLabel, 0, NULL, 0);
    module->definitions[label]->id = label;
}

SpvId gso_begin_if(gso_module *module, SpvId condition) {
    SpvId then = gso_new_label(module);
    SpvId after = gso_new_label(module);
    GSO_EMIT(module, SpvOpSelectionMerge, 0, after, SpvSelectionControlMaskNone);
    GSO_EMIT(module, SpvOpBranchConditional, 0, condition, then, after);
    gso_emit_label(module, then);
    return after;
}

void gso_end_if(gso_module *module, SpvId begun) {
    GSO_EMIT(module, SpvOpBranch, 0, begun);
    gso_emit_label(module, begun);
}

void gso_emit_branch_if(gso_module *module, SpvId condition, SpvId target) {
    SpvId after = gso_begin_if(module, condition);
    GSO_EMIT(module, SpvOpBranch, 0, target);
    gso_emit_label(module, after);
}

void gso_emit_barrier(gso_module *module) {
    SpvId group = gso_uint(module, SpvScopeWorkgroup);
    GSO_EMIT(module, SpvOpControlBarrier, 0, group, group,
             gso_uint(module, SpvMemorySemanticsAcquireReleaseMask |
                                  SpvMemorySemanticsWorkgroupMemoryMask));
}

/* Before the branch that ends the block, and before the merge instruction that goes with it. */
static void move_to_end_of_block(gso_module *module, SpvId label) {
    gso_instruction *at = gso_definition(module, label);
    while (at->op != SpvOpSelectionMerge && at->op != SpvOpBranch &&
           at->op != SpvOpBranchConditional) {
        at = at->next;
    }
    module->cursor = at;
}

void gso_remove_phis(gso_module *module) {
    GSO_EACH(phi, module->code) {
        if (phi->op != SpvOpPhi) {
            continue;
        }
        SpvId variable = gso_variable(module, SpvStorageClassPrivate, phi->type);
        for (uint32_t i = 0; i < phi->count; i += 2) {
            move_to_end_of_block(module, phi->operands[i + 1]);
            GSO_EMIT(module, SpvOpStore, 0, variable, phi->operands[i]);
        }
        module->cursor = phi;
        gso_replace(module, gso_emit_load(module, variable));
    }
}
