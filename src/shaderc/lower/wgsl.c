/* What Tint refuses or WGSL lacks, made from what they have. */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

/* WGSL has none of these. Its barriers make storage coherent within a group. */
static void drop_hints(gso_module *module) {
    GSO_EACH(decoration, module->decorations) {
        uint32_t kind = decoration->operands[decoration->op == SpvOpDecorate ? 1 : 2];
        if (kind == SpvDecorationCoherent || kind == SpvDecorationVolatile ||
            kind == SpvDecorationRestrict || kind == SpvDecorationNoContraction ||
            (kind == SpvDecorationNonReadable && decoration->op == SpvOpMemberDecorate)) {
            gso_remove(decoration);
        }
    }
    gso_instruction *early = gso_execution_mode(module, SpvExecutionModeEarlyFragmentTests);
    if (early) {
        gso_remove(early);
    }
}

/* gl_DrawID has become an ordinary variable, and Tint refuses the extension that brought it. */
static void drop_extensions(gso_module *module) {
    GSO_EACH(declared, module->preamble) {
        if (declared->op == SpvOpExtension ||
            declared == gso_capability(module, SpvCapabilityDrawParameters)) {
            gso_remove(declared);
        }
    }
}

/* The memory that threads of a group may pass values through. */
static uint32_t memory_in_use(const gso_unit *unit) {
    uint32_t memory = SpvMemorySemanticsWorkgroupMemoryMask;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_blob_storage *storage = &unit->resources[i].storage;
        if (unit->resources[i].used && storage->written && !storage->image_kind) {
            memory |= SpvMemorySemanticsUniformMemoryMask;
        } else if (unit->resources[i].used && storage->written && storage->loaded) {
            memory |= SpvMemorySemanticsImageMemoryMask;
        }
    }
    return memory;
}

/* WGSL orders memory only where it waits, so barrier() does the work of the memory barriers. */
static void join_barriers(gso_module *module, const gso_unit *unit) {
    enum { SEMANTICS = 2 };
    uint32_t memory = gso_shares_storage(module, unit) ? memory_in_use(unit)
                                                       : SpvMemorySemanticsWorkgroupMemoryMask;
    GSO_EACH(barrier, module->code) {
        if (barrier->op == SpvOpMemoryBarrier) {
            gso_remove(barrier);
        } else if (barrier->op == SpvOpControlBarrier) {
            barrier->operands[SEMANTICS] =
                gso_uint(module, SpvMemorySemanticsAcquireReleaseMask | memory);
        }
    }
}

static bool falls_through(gso_module *module) {
    gso_construct *open = NULL;
    GSO_EACH(at, module->code) {
        open = gso_construct_at(module, open, at);
        const gso_instruction *choice = open ? open->merge->next : NULL;
        if (at->op == SpvOpBranch && choice && choice->op == SpvOpSwitch &&
            at->operands[0] != open->merge->operands[GSO_MERGE_BLOCK] &&
            gso_is_case(choice, at->operands[0])) {
            return true;
        }
    }
    return false;
}

void gso_lower_for_wgsl(gso_module *module, const gso_target *target) {
    gso_read_blocks_from_rows(module, target->unit);
    gso_pad_blocks(module, target->unit);
    gso_lower_wgsl_textures(module, target->unit);
    drop_hints(module);
    drop_extensions(module);
    join_barriers(module, target->unit);
    gso_make_maths_plain(module);
    if (target->lockstep || falls_through(module)) {
        gso_make_flow_plain(module);
    }
    if (target->lockstep) {
        gso_lower_to_masks(module, target);
    }
    gso_hide_constants(module);
}
