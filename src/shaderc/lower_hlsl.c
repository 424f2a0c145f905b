/* Resources and stores, put in the forms that both Microsoft's compiler and vkd3d's accept. */
#include "lower.h"
#include "rows.h"

static SpvId uint_type(gso_module *module, uint32_t components) {
    return gso_number_type(module, GSO_SCALAR_UINT, components);
}

/* A cbuffer cannot express every std140 layout, but rows can. */
static void lower_uniform_blocks(gso_module *module, const gso_unit *unit) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *block = &unit->resources[i];
        if (block->class == GSO_CLASS_UNIFORM) {
            gso_rows rows = {
                .block = gso_declare_rows(module, block->slot, gso_row_count(block->layout))};
            gso_read_from_rows(module, block, &rows);
        }
    }
}

static SpvId open_array_length(gso_module *module, const gso_layout *block, SpvId sizes) {
    gso_field array = block->fields[block->count - 1];
    SpvId type = uint_type(module, 1);
    SpvId bytes = GSO_EMIT(module, SpvOpCompositeExtract, type, sizes, 0);
    bytes = GSO_EMIT(module, SpvOpISub, type, bytes, gso_uint(module, array.offset));
    return GSO_EMIT(module, SpvOpUDiv, type, bytes, gso_uint(module, array.layout->stride));
}

/*
 * The slot of a texture or image. One that is a function's parameter is given a variable, which
 * each call sets; that is enough, since GLSL has no recursion.
 */
static SpvId emit_slot(gso_module *module, const gso_unit *unit, SpvId handle) {
    const gso_instruction *origin = gso_origin(module, handle);
    if (origin->op == SpvOpVariable) {
        return gso_uint(module, gso_resource_of(unit, origin->id)->slot);
    }
    uint32_t operand = 0;
    const gso_instruction *function = origin;
    for (; function->op != SpvOpFunction; function = function->previous) {
        operand++;
    }
    SpvId slot = gso_variable(module, SpvStorageClassPrivate, uint_type(module, 1));
    gso_instruction *cursor = module->cursor;
    GSO_EACH(call, module->code) {
        if (call->op == SpvOpFunctionCall && call->operands[0] == function->id) {
            module->cursor = call;
            GSO_EMIT(module, SpvOpStore, 0, slot, emit_slot(module, unit, call->operands[operand]));
        }
    }
    module->cursor = cursor;
    return gso_emit_load(module, slot);
}

static void lower_size_queries(gso_module *module, const gso_unit *unit) {
    gso_rows table = {.block =
                          gso_declare_rows(module, GSO_HLSL_SIZES_SLOT, GESSO_MAX_STORAGE_SLOTS)};
    GSO_EACH(query, module->code) {
        if (!gso_measures_storage(module, query)) {
            continue;
        }
        module->cursor = query;
        SpvId sizes = gso_emit_row(module, &table, 0, emit_slot(module, unit, query->operands[0]));
        if (query->op == SpvOpArrayLength) {
            const gso_resource *buffer = gso_resource_of(unit, query->operands[0]);
            gso_replace(module, open_array_length(module, buffer->layout, sizes));
            continue;
        }
        uint32_t count = gso_definition(module, query->type)->operands[1];
        sizes = gso_emit(module, SpvOpVectorShuffle, uint_type(module, count),
                         (const uint32_t[]){sizes, sizes, 0, 1, 2}, 2 + count);
        gso_replace(module, GSO_EMIT(module, SpvOpBitcast, query->type, sizes));
    }
}

static void lower_stencil_fetches(gso_module *module, const gso_unit *unit) {
    gso_rows views = {.block = gso_declare_rows(module, GSO_HLSL_STENCIL_SLOT, 1)};
    SpvId word = uint_type(module, 1);
    SpvId texel = uint_type(module, 4);
    GSO_EACH(fetch, module->code) {
        if (fetch->op != SpvOpImageFetch || fetch->type != texel) {
            continue;
        }
        module->cursor = fetch;
        SpvId zero = gso_uint(module, 0);
        SpvId one = gso_uint(module, 1);
        SpvId slot = emit_slot(module, unit, fetch->operands[0]);
        SpvId bits =
            GSO_EMIT(module, SpvOpCompositeExtract, word, gso_emit_row(module, &views, 0, 0), 0);
        bits = GSO_EMIT(module, SpvOpShiftRightLogical, word, bits, slot);
        bits = GSO_EMIT(module, SpvOpBitwiseAnd, word, bits, one);
        SpvId is_stencil = GSO_EMIT(module, SpvOpIEqual, gso_bool_type(module, 1), bits, one);

        SpvId plain = gso_emit(module, fetch->op, texel, fetch->operands, fetch->count);
        SpvId green = GSO_EMIT(module, SpvOpCompositeExtract, word, plain, 1);
        SpvId moved = GSO_EMIT(module, SpvOpCompositeConstruct, texel, green, zero, zero, one);
        gso_replace(module, GSO_EMIT(module, SpvOpSelect, texel, is_stencil, moved, plain));
    }
}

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
    enum { IMAGE_ARRAYED = 3 };
    SpvId image_type = gso_type_of(module, texture)->operands[0];
    uint32_t axes = 2 + gso_definition(module, image_type)->operands[IMAGE_ARRAYED];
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

/* vkd3d-compiler mistakes a shadow lookup's reference for its offset, so it is given none. */
static void fold_shadow_offsets(gso_module *module) {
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
    SpvId label = gso_declare(module, SpvOpLabel, 0, NULL, 0);
    gso_remove(gso_definition(module, label));
    return label;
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

/* Conservative depth is only a hint, and in HLSL it changes where SV_Position is sampled. */
static void drop_depth_hints(gso_module *module) {
    GSO_EACH(mode, module->preamble) {
        if (mode->op == SpvOpExecutionMode && mode->operands[1] >= SpvExecutionModeDepthGreater &&
            mode->operands[1] <= SpvExecutionModeDepthUnchanged) {
            gso_remove(mode);
        }
    }
}

void gso_lower_for_hlsl(gso_module *module, const gso_target *target) {
    lower_uniform_blocks(module, target->unit);
    lower_size_queries(module, target->unit);
    lower_stencil_fetches(module, target->unit);
    widen_gradients(module);
    fold_shadow_offsets(module);
    lower_component_stores(module);
    drop_depth_hints(module);
    gso_lower_maths(module);
}
