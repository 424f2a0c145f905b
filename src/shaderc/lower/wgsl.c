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
            (kind == SpvDecorationCentroid &&
             gso_is_decorated(module, decoration->operands[0], GSO_WHOLE, SpvDecorationFlat)) ||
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

/* WGSL wants the first source of a blend to be marked as well as the second. */
static void mark_first_source(gso_module *module) {
    SpvId first = 0;
    bool has_second = false;
    GSO_EACH(output, module->globals) {
        if (!gso_is_variable(output, SpvStorageClassOutput) ||
            gso_decoration_of(module, output->id, GSO_WHOLE, SpvDecorationLocation) != 0) {
            continue;
        }
        bool is_second = gso_is_decorated(module, output->id, GSO_WHOLE, SpvDecorationIndex);
        has_second |= is_second;
        first = is_second ? first : output->id;
    }
    if (first && has_second) {
        GSO_DECORATE(module, first, SpvDecorationIndex, 0);
    }
}

static void mark_types(const gso_module *module, const gso_instruction *type, bool *marked) {
    bool is_array = type->op == SpvOpTypeArray || type->op == SpvOpTypeRuntimeArray;
    uint32_t parts = type->op == SpvOpTypeStruct ? type->count : is_array;
    marked[type->id] = true;
    for (uint32_t i = 0; i < parts; i++) {
        mark_types(module, gso_part_type(module, type, i), marked);
    }
}

/* A value keeps the type of the block that it came from, whose layout Tint would try to follow. */
static void drop_old_layouts(gso_module *module) {
    const bool *used = gso_find_used(module);
    bool *in_memory = GSO_NEW(module->job, bool, module->id_count);
    GSO_EACH(block, module->globals) {
        if (gso_is_variable(block, SpvStorageClassUniform) && used[block->id]) {
            mark_types(module, gso_pointee(module, block->id), in_memory);
        }
    }
    GSO_EACH(decoration, module->decorations) {
        bool is_layout = decoration->op == SpvOpMemberDecorate ||
                         decoration->operands[1] == SpvDecorationArrayStride;
        if (is_layout && !in_memory[decoration->operands[0]]) {
            gso_remove(decoration);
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

/* WGSL has no case that falls through, and nests at most 127 statements and blocks. */
bool gso_is_awkward_for_wgsl(const gso_unit *unit) {
    gso_module *module = unit->module;
    enum { MOST_DEPTH = 24 }; /* Tint writes a loop as four of those */
    gso_construct *open = NULL;
    uint32_t depth = 0;
    GSO_EACH(at, module->code) {
        const gso_construct *before = open;
        open = gso_construct_at(module, open, at);
        if (open != before) {
            depth = open && open->outer == before ? depth + 1 : depth - 1;
        }
        const gso_instruction *choice = open ? open->merge->next : NULL;
        bool falls = at->op == SpvOpBranch && choice && choice->op == SpvOpSwitch &&
                     at->operands[0] != open->merge->operands[GSO_MERGE_BLOCK] &&
                     gso_is_case(choice, at->operands[0]);
        if (falls || depth > MOST_DEPTH) {
            return true;
        }
    }
    return false;
}

/*
 * Only workgroupUniformLoad makes WGSL believe that threads agree, and SPIR-V has no word for it.
 * So Tint sees this function, which returns a constant, and emit/wgsl.c writes the real one.
 */
static SpvId declare_announcement(gso_module *module) {
    SpvId flag = gso_bool_type(module, 1);
    SpvId word = gso_number_type(module, GSO_SCALAR_UINT, 1);
    SpvId thread = gso_variable(module, SpvStorageClassPrivate, word);
    gso_set_name(module, thread, "gso_thread");
    SpvId index = gso_require_input(module, SpvBuiltInLocalInvocationIndex, word);
    gso_move_to_start(module);
    GSO_EMIT(module, SpvOpStore, 0, thread, gso_emit_load(module, index));

    module->cursor = &module->code;
    SpvId type = gso_declare_once(module, SpvOpTypeFunction, 0, GSO_WORDS(flag, flag));
    SpvId function = GSO_EMIT(module, SpvOpFunction, flag, SpvFunctionControlMaskNone, type);
    gso_set_name(module, function, "gso_announce");
    gso_emit(module, SpvOpFunctionParameter, flag, NULL, 0);
    gso_emit_label(module, gso_new_label(module));
    GSO_EMIT(module, SpvOpReturnValue, 0, gso_bool(module, true));
    gso_emit(module, SpvOpFunctionEnd, 0, NULL, 0);
    return function;
}

void gso_lower_for_wgsl(gso_module *module, const gso_target *target) {
    gso_read_blocks_from_rows(module, target->unit);
    gso_pad_blocks(module, target->unit);
    gso_lower_wgsl_textures(module, target->unit);
    drop_hints(module);
    drop_extensions(module);
    mark_first_source(module);
    join_barriers(module, target->unit);
    gso_lower_wgsl_memory(module, target);
    drop_old_layouts(module);
    gso_make_maths_plain(module);
    if (target->lockstep || gso_is_awkward_for_wgsl(target->unit)) {
        gso_make_flow_plain(module);
        gso_lower_to_masks(module, target->lockstep,
                           target->lockstep ? declare_announcement(module) : 0);
    }
    gso_hide_constants(module);
}
