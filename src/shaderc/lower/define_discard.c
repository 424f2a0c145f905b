/*
 * A discarded fragment runs on as a helper, so that its neighbours' derivatives stay right. Vulkan
 * and HLSL have an instruction for that. GLSL, WGSL and the fallback HLSL note the discard, and
 * carry it out as main ends.
 */
#include "shaderc/lower/define.h"
#include "shaderc/spirv/flow.h"

#include <string.h>

/* A helper leaves loops after this many turns in all, since only the discard may have ended them.
 */
enum { HELPER_TURNS = 1024 };

/* What can run after a discard. */
typedef struct aftermath {
    const gso_module *module;
    bool has_derivatives;
    bool has_loops;
    bool is_in_loop; /* the discard itself */
    bool *has_loop;  /* by the id of its merge block */
    uint8_t
        *entered;   /* by function: bit 0 if it was followed from before a discard, 1 from after */
    bool *discards; /* by function */
} aftermath;

static bool takes_derivatives(SpvOp op) {
    return (op >= SpvOpDPdx && op <= SpvOpFwidthCoarse) || op == SpvOpImageSampleImplicitLod ||
           op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleProjImplicitLod ||
           op == SpvOpImageSampleProjDrefImplicitLod || op == SpvOpImageQueryLod;
}

static void note(aftermath *found, const gso_instruction *at) {
    found->has_derivatives |= takes_derivatives(at->op);
    if (at->op == SpvOpLoopMerge) {
        found->has_loops = found->has_loop[at->operands[GSO_MERGE_BLOCK]] = true;
    }
}

/* Returns whether a discard may have run by the function's end, given that at its start. */
static bool follow(aftermath *found, SpvId function, bool discarded) {
    uint8_t bit = (uint8_t)(1U << discarded);
    if (found->entered[function] & bit) {
        return discarded || found->discards[function];
    }
    found->entered[function] |= bit;
    const gso_instruction *outermost_loop = NULL;
    for (const gso_instruction *at = gso_definition(found->module, function);
         at->op != SpvOpFunctionEnd; at = at->next) {
        if (!outermost_loop || outermost_loop->operands[GSO_MERGE_BLOCK] == at->id) {
            outermost_loop = at->op == SpvOpLoopMerge ? at : NULL;
        }
        bool discards = at->op == SpvOpKill ||
                        (at->op == SpvOpFunctionCall && follow(found, at->operands[0], discarded));
        if (discarded) {
            note(found, at);
        } else if (discards) {
            discarded = found->discards[function] = true;
            found->is_in_loop |= outermost_loop != NULL;
            at = outermost_loop ? outermost_loop->previous : at; /* its next turn comes after */
        }
    }
    return discarded;
}

typedef struct helper {
    SpvId discarded; /* a bool variable */
    SpvId turns;     /* a uint one */
    bool demotes;
} helper;

static void replace_kill(gso_module *module, const helper *state, const gso_construct *open) {
    gso_instruction *kill = module->cursor;
    GSO_EMIT(module, SpvOpStore, 0, state->discarded, gso_bool(module, true));
    if (state->demotes) {
        gso_emit(module, SpvOpDemoteToHelperInvocationEXT, 0, NULL, 0);
    }
    if (open) {
        GSO_EMIT(module, SpvOpBranch, 0, open->merge->operands[GSO_MERGE_BLOCK]);
        gso_remove(kill);
    } else {
        kill->op = SpvOpUnreachable; /* which gso_zero_variables makes a return */
    }
}

static void limit_turns(gso_module *module, const helper *state, const gso_instruction *loop) {
    SpvId word = gso_number_type(module, GSO_SCALAR_UINT, 1);
    SpvId check = gso_new_label(module);
    module->cursor = loop->next;
    GSO_EMIT(module, SpvOpBranch, 0, check);
    gso_emit_label(module, check);
    SpvId step = GSO_EMIT(module, SpvOpSelect, word, gso_emit_load(module, state->discarded),
                          gso_uint(module, 1), gso_uint(module, 0));
    SpvId turns = GSO_EMIT(module, SpvOpIAdd, word, gso_emit_load(module, state->turns), step);
    GSO_EMIT(module, SpvOpStore, 0, state->turns, turns);
    SpvId enough = GSO_EMIT(module, SpvOpUGreaterThan, gso_bool_type(module, 1), turns,
                            gso_uint(module, HELPER_TURNS));
    gso_emit_branch_if(module, enough, loop->operands[GSO_MERGE_BLOCK]);
}

static void kill_if_discarded(gso_module *module, SpvId discarded) {
    for (gso_instruction *at = gso_definition(module, module->main); at->op != SpvOpFunctionEnd;
         at = at->next) {
        if (at->op == SpvOpReturn || at->op == SpvOpUnreachable) {
            module->cursor = at;
            SpvId after = gso_begin_if(module, gso_emit_load(module, discarded));
            gso_emit(module, SpvOpKill, 0, NULL, 0);
            gso_emit_label(module, after);
        }
    }
}

static bool writes_storage(const gso_module *module, const gso_instruction *at) {
    return at->op == SpvOpImageWrite ||
           (gso_is_write(at) &&
            (at->op != SpvOpStore ||
             gso_is_variable(gso_origin(module, at->operands[0]), SpvStorageClassUniform)));
}

/* To the API, a fragment whose discard has only been noted is still alive. */
static SpvId guard_write(gso_module *module, gso_instruction *write, const void *discarded) {
    if (!writes_storage(module, write)) {
        return 0;
    }
    SpvId result = write->type ? gso_variable(module, SpvStorageClassPrivate, write->type) : 0;
    SpvId alive = GSO_EMIT(module, SpvOpLogicalNot, gso_bool_type(module, 1),
                           gso_emit_load(module, *(const SpvId *)discarded));
    SpvId after = gso_begin_if(module, alive);
    SpvId before = gso_emit(module, write->op, write->type, write->operands, write->count);
    if (result) {
        GSO_EMIT(module, SpvOpStore, 0, result, before);
    }
    gso_end_if(module, after);
    if (!result) {
        gso_remove(write);
    }
    return result ? gso_emit_load(module, result) : 0;
}

static void run_on_as_helper(gso_module *module, const gso_bounds *bounds, const aftermath *found,
                             bool demotes) {
    helper state = {
        gso_variable(module, SpvStorageClassPrivate, gso_bool_type(module, 1)),
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_UINT, 1)),
        demotes};
    gso_construct *open = NULL;
    GSO_EACH(at, module->code) {
        open = gso_construct_at(module, open, at);
        module->cursor = at;
        if (at->op == SpvOpKill) {
            replace_kill(module, &state, open);
        } else if (at->op == SpvOpLoopMerge && found->has_loop[at->operands[GSO_MERGE_BLOCK]] &&
                   !gso_is_counted(bounds, at)) {
            limit_turns(module, &state, at);
        }
    }
    if (demotes) {
        gso_require_capability(module, SpvCapabilityDemoteToHelperInvocationEXT);
        gso_require_extension(module, "SPV_EXT_demote_to_helper_invocation");
    } else {
        gso_set_name(module, state.discarded, "gso_discarded");
        kill_if_discarded(module, state.discarded);
    }
    gso_replace_each(module, guard_write, &state.discarded);
}

static bool has_storage_write(const gso_module *module) {
    GSO_EACH(write, module->code) {
        if (writes_storage(module, write)) {
            return true;
        }
    }
    return false;
}

static aftermath find_aftermath(const gso_module *module) {
    gso_job *job = module->job;
    aftermath found = {.module = module,
                       .has_loop = GSO_NEW(job, bool, module->id_count),
                       .entered = GSO_NEW(job, uint8_t, module->id_count),
                       .discards = GSO_NEW(job, bool, module->id_count)};
    follow(&found, module->main, false);
    return found;
}

bool gso_derives_after_discard(const gso_module *module) {
    return find_aftermath(module).has_derivatives;
}

void gso_define_discard(gso_module *module, const gso_bounds *bounds, const gso_target *target) {
    aftermath found = find_aftermath(module);
    bool hlsl = target->language == GSO_LANGUAGE_HLSL;
    bool spirv = target->language == GSO_LANGUAGE_SPIRV;
    bool wgsl = target->language == GSO_LANGUAGE_WGSL;
    /*
     * HLSL has no other discard. A Vulkan driver may keep a killed fragment in its loop. In WGSL,
     * one WebGPU ends the fragment, and another lets it run on into loops. Nor can plain_flow.c
     * take a kill anywhere but at the end.
     */
    bool needed = found.has_derivatives || hlsl || (spirv && found.is_in_loop) ||
                  (wgsl && (found.has_loops || gso_is_awkward_for_wgsl(target->unit)));
    /* Mesa and Microsoft drop a store before a discard, if an unguarded one follows it. */
    needed |= !spirv && has_storage_write(module);
    if (found.discards[module->main] && needed) {
        bool defers = target->fallback && found.has_derivatives;
        run_on_as_helper(module, bounds, &found, (hlsl || spirv) && !defers);
    }
}

const char *gso_demote_in_glsl(gso_job *job, const char *glsl) {
    static const char note[] = "gso_discarded = true;";
    if (!strstr(glsl, note)) {
        return glsl;
    }
    return gso_add_directives(job, gso_replace_all(job, glsl, note, "GSO_DISCARD;"),
                              "#ifdef GL_EXT_demote_to_helper_invocation\n"
                              "#extension GL_EXT_demote_to_helper_invocation : enable\n"
                              "#define GSO_DISCARD demote; gso_discarded = true\n"
                              "#else\n"
                              "#define GSO_DISCARD gso_discarded = true\n"
                              "#endif\n");
}
