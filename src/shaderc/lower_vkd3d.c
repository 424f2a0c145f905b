/* Code that vkd3d-compiler 2.1 or Wine refuses or gets wrong, put in forms that work anywhere. */
#include "lower.h"

/* vkd3d-compiler wants a gradient for the layer of an array too. Microsoft's drops it again. */
static void widen_gradients(gso_module *module) {
    enum { COORDINATE = 1, MASK, FIRST_GRADIENT };
    GSO_EACH(lookup, module->code) {
        if (lookup->op != SpvOpImageSampleExplicitLod ||
            !(lookup->operands[MASK] & SpvImageOperandsGradMask)) {
            continue;
        }
        module->cursor = lookup;
        SpvId wide = gso_type_of(module, lookup->operands[COORDINATE])->id;
        for (uint32_t i = FIRST_GRADIENT; i < FIRST_GRADIENT + 2; i++) {
            if (gso_type_of(module, lookup->operands[i])->id != wide) {
                lookup->operands[i] =
                    GSO_EMIT(module, SpvOpCompositeConstruct, wide, lookup->operands[i],
                             gso_constant(module, GSO_SCALAR_FLOAT, 1, 0));
            }
        }
    }
}

/* The first two components of a float vector. */
static SpvId first_two(gso_module *module, SpvId vector) {
    return GSO_EMIT(module, SpvOpVectorShuffle, gso_number_type(module, GSO_SCALAR_FLOAT, 2),
                    vector, vector, 0, 1);
}

/* An offset in texels of level 0, as a part of the texture's width and height. */
static SpvId offset_as_coordinate(gso_module *module, SpvId texture, SpvId offset) {
    SpvId image_type = gso_type_of(module, texture)->operands[0];
    uint32_t axes = 2 + gso_definition(module, image_type)->operands[GSO_IMAGE_ARRAYED];
    SpvId image = GSO_EMIT(module, SpvOpImage, image_type, texture);
    SpvId size =
        GSO_EMIT(module, SpvOpImageQuerySizeLod, gso_number_type(module, GSO_SCALAR_SINT, axes),
                 image, gso_uint(module, 0));
    size =
        GSO_EMIT(module, SpvOpConvertSToF, gso_number_type(module, GSO_SCALAR_FLOAT, axes), size);
    size = first_two(module, size);
    SpvId pair = gso_type_of(module, size)->id;
    offset = GSO_EMIT(module, SpvOpConvertSToF, pair, offset);
    return GSO_EMIT(module, SpvOpFDiv, pair, offset, size);
}

void gso_fold_shadow_offsets(gso_module *module, bool only_of_arrays) {
    enum { TEXTURE, COORDINATE, REFERENCE, MASK };
    GSO_EACH(lookup, module->code) {
        bool projects = lookup->op == SpvOpImageSampleProjDrefImplicitLod ||
                        lookup->op == SpvOpImageSampleProjDrefExplicitLod;
        bool compares = projects || lookup->op == SpvOpImageSampleDrefImplicitLod ||
                        lookup->op == SpvOpImageSampleDrefExplicitLod;
        uint32_t *operands = lookup->operands;
        if (!compares || lookup->count <= MASK ||
            !(operands[MASK] & SpvImageOperandsConstOffsetMask)) {
            continue;
        }
        SpvId image = gso_type_of(module, operands[TEXTURE])->operands[0];
        if (only_of_arrays && !gso_definition(module, image)->operands[GSO_IMAGE_ARRAYED]) {
            continue;
        }
        module->cursor = lookup;
        operands[MASK] &= ~(uint32_t)SpvImageOperandsConstOffsetMask;
        SpvId shift = offset_as_coordinate(module, operands[TEXTURE], operands[--lookup->count]);
        SpvId pair = gso_type_of(module, shift)->id;
        SpvId at = operands[COORDINATE];
        if (projects) {
            SpvId divisor = GSO_EMIT(module, SpvOpCompositeExtract, lookup->type, at, 2);
            shift = GSO_EMIT(module, SpvOpVectorTimesScalar, pair, shift, divisor);
        }
        SpvId moved = GSO_EMIT(module, SpvOpFAdd, pair, first_two(module, at), shift);
        const gso_instruction *type = gso_type_of(module, at);
        operands[COORDINATE] =
            gso_emit(module, SpvOpVectorShuffle, type->id,
                     (const uint32_t[]){moved, at, 0, 1, 4, 5}, 2 + type->operands[1]);
    }
}

/* Which operand of a chain picks a column or component at run time, or 0; and from how many. */
static uint32_t find_variable_component(const gso_module *module, const gso_instruction *chain,
                                        uint32_t *choices) {
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    for (uint32_t i = 1; i < chain->count; i++) {
        uint32_t member = 0;
        bool constant = gso_constant_value(module, chain->operands[i], &member);
        if (!constant && (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix)) {
            *choices = type->operands[1];
            return i;
        }
        type = gso_definition(module, type->operands[type->op == SpvOpTypeStruct ? member : 0]);
    }
    return 0;
}

static SpvId new_label(gso_module *module) {
    return gso_give_id(module, GSO_NEW(module->job, gso_instruction, 1));
}

static void emit_label(gso_module *module, SpvId label) {
    gso_insert(module, module->cursor, SpvOpLabel, 0, NULL, 0)->id = label;
}

/* A branch for each choice, so that a store to shared memory touches no other component. */
static void emit_store(gso_module *module, const gso_instruction *chain, SpvId value) {
    uint32_t choices = 0;
    uint32_t operand = find_variable_component(module, chain, &choices);
    if (operand == 0) {
        SpvId pointer = gso_emit(module, chain->op, chain->type, chain->operands, chain->count);
        GSO_EMIT(module, SpvOpStore, 0, pointer, value);
        return;
    }
    gso_instruction fixed = *chain;
    fixed.operands = gso_job_copy(module->job, chain->operands, chain->count * sizeof(SpvId));
    for (uint32_t choice = 0; choice < choices; choice++) {
        fixed.operands[operand] = gso_uint(module, choice);
        SpvId chosen = GSO_EMIT(module, SpvOpIEqual, gso_bool_type(module, 1),
                                chain->operands[operand], fixed.operands[operand]);
        SpvId then = new_label(module);
        SpvId after = new_label(module);
        GSO_EMIT(module, SpvOpSelectionMerge, 0, after, SpvSelectionControlMaskNone);
        GSO_EMIT(module, SpvOpBranchConditional, 0, chosen, then, after);
        emit_label(module, then);
        emit_store(module, &fixed, value);
        GSO_EMIT(module, SpvOpBranch, 0, after);
        emit_label(module, after);
    }
}

static SpvId block_of(const gso_instruction *instruction) {
    while (instruction->op != SpvOpLabel) {
        instruction = instruction->previous;
    }
    return instruction->id;
}

static void rename_predecessor(gso_module *module, SpvId old, SpvId label) {
    GSO_EACH(phi, module->code) {
        for (uint32_t i = 1; phi->op == SpvOpPhi && i < phi->count; i += 2) {
            phi->operands[i] = phi->operands[i] == old ? label : phi->operands[i];
        }
    }
}

static void lower_component_stores(gso_module *module) {
    GSO_EACH(store, module->code) {
        if (store->op != SpvOpStore) {
            continue;
        }
        const gso_instruction *chain = gso_definition(module, store->operands[0]);
        uint32_t choices = 0;
        if (chain->op != SpvOpAccessChain || !find_variable_component(module, chain, &choices) ||
            gso_is_variable(gso_origin(module, chain->id), SpvStorageClassUniform)) {
            continue;
        }
        SpvId block = block_of(store);
        module->cursor = store;
        emit_store(module, chain, store->operands[1]);
        rename_predecessor(module, block, block_of(store));
        gso_remove(store);
    }
}

static SpvId emit_extreme_by_exchange(gso_module *module, const gso_instruction *atomic) {
    enum { POINTER, SCOPE, SEMANTICS, VALUE };
    const uint32_t *operands = atomic->operands;
    SpvId seen = gso_variable(module, SpvStorageClassPrivate, atomic->type);
    SpvId header = new_label(module);
    SpvId body = new_label(module);
    SpvId again = new_label(module);
    SpvId after = new_label(module);
    GSO_EMIT(module, SpvOpStore, 0, seen, gso_emit_load(module, operands[POINTER]));
    GSO_EMIT(module, SpvOpBranch, 0, header);
    emit_label(module, header);
    GSO_EMIT(module, SpvOpLoopMerge, 0, after, again, SpvLoopControlDontUnrollMask);
    GSO_EMIT(module, SpvOpBranch, 0, body);

    emit_label(module, body);
    SpvId expected = gso_emit_load(module, seen);
    uint32_t function = atomic->op == SpvOpAtomicSMin ? GLSLstd450SMin : GLSLstd450SMax;
    SpvId wanted = GSO_EMIT_STANDARD(module, atomic->type, function, expected, operands[VALUE]);
    SpvId found =
        GSO_EMIT(module, SpvOpAtomicCompareExchange, atomic->type, operands[POINTER],
                 operands[SCOPE], operands[SEMANTICS], operands[SEMANTICS], wanted, expected);
    GSO_EMIT(module, SpvOpStore, 0, seen, found);
    SpvId done = GSO_EMIT(module, SpvOpIEqual, gso_bool_type(module, 1), found, expected);
    GSO_EMIT(module, SpvOpBranchConditional, 0, done, after, again);

    emit_label(module, again);
    GSO_EMIT(module, SpvOpBranch, 0, header);
    emit_label(module, after);
    return gso_emit_load(module, seen);
}

/* Wine takes shared memory to be unsigned, so a signed minimum or maximum becomes a loop. */
static void lower_shared_extremes(gso_module *module) {
    GSO_EACH(atomic, module->code) {
        if ((atomic->op == SpvOpAtomicSMin || atomic->op == SpvOpAtomicSMax) &&
            gso_is_variable(gso_origin(module, atomic->operands[0]), SpvStorageClassWorkgroup)) {
            SpvId block = block_of(atomic);
            module->cursor = atomic;
            SpvId old = emit_extreme_by_exchange(module, atomic);
            rename_predecessor(module, block, block_of(atomic));
            gso_replace(module, old);
        }
    }
}

void gso_lower_for_vkd3d(gso_module *module) {
    widen_gradients(module);
    /* vkd3d-compiler mistakes a shadow lookup's reference for its offset. */
    gso_fold_shadow_offsets(module, false);
    lower_component_stores(module);
    lower_shared_extremes(module);
}
