/*
 * Structured control flow, to follow and to add to. glslang lays the blocks of an if, a switch or a
 * loop out together, with a loop's continue block last, and the merge block straight after them.
 */
#ifndef GSO_SHADERC_FLOW_H
#define GSO_SHADERC_FLOW_H

#include "shaderc/spirv/module.h"

/* The operands of OpSelectionMerge and OpLoopMerge. */
enum { GSO_MERGE_BLOCK, GSO_CONTINUE_BLOCK };

/* An if, a switch or a loop. */
typedef struct gso_construct {
    gso_instruction *merge; /* the OpSelectionMerge or OpLoopMerge that opens it */
    struct gso_construct *outer;
} gso_construct;

/* The innermost construct at an instruction, given that at the one before. NULL is none. */
gso_construct *gso_construct_at(gso_module *module, gso_construct *before, gso_instruction *at);

/* Whether an OpSwitch goes to the label. */
bool gso_is_case(const gso_instruction *choice, SpvId label);

/* An id for gso_emit_label. */
SpvId gso_new_label(gso_module *module);
void gso_emit_label(gso_module *module, SpvId label);

/* Code that is emitted between these runs only if the condition holds. See gso_remove_phis. */
SpvId gso_begin_if(gso_module *module, SpvId condition);
void gso_end_if(gso_module *module, SpvId begun);
/* `if (condition)` and a branch to a block that breaks from or continues a construct. */
void gso_emit_branch_if(gso_module *module, SpvId condition, SpvId target);

/* GLSL's barrier(). */
void gso_emit_barrier(gso_module *module);

/* Puts a variable in place of each OpPhi, which names blocks and so keeps them from being split. */
void gso_remove_phis(gso_module *module);

#endif
