/* Resources, as Direct3D has them. */
#include "shaderc/lower/define.h"

enum { STORAGE_MEMORY = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask };

static SpvId uint_type(gso_module *module, uint32_t components) {
    return gso_number_type(module, GSO_SCALAR_UINT, components);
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

enum { LOADED = 1, STORED = 2, ATOMIC = 4 };

/* How each variable is used, by its id. */
static const uint8_t *find_uses(const gso_module *module) {
    uint8_t *uses = GSO_NEW(module->job, uint8_t, module->id_count);
    GSO_EACH(use, module->code) {
        if (use->op == SpvOpLoad || gso_is_write(use)) {
            uint8_t write = use->op == SpvOpStore ? STORED : ATOMIC;
            uses[gso_origin(module, use->operands[0])->id] |= use->op == SpvOpLoad ? LOADED : write;
        }
    }
    return uses;
}

bool gso_shares_storage(const gso_module *module, const gso_unit *unit) {
    const uint8_t *uses = find_uses(module);
    bool shares = false;
    GSO_EACH(barrier, module->code) {
        uint32_t semantics = 0;
        if (barrier->op == SpvOpMemoryBarrier) {
            gso_constant_value(module, barrier->operands[1], &semantics);
        }
        shares |= (semantics & STORAGE_MEMORY) != 0;
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *storage = &unit->resources[i];
        uint8_t use = uses[storage->variable];
        shares |= storage->storage.written &&
                  (storage->storage.loaded || use == (LOADED | STORED) || (use & ATOMIC));
    }
    return shares;
}

/* Microsoft's compiler drops a barrier that has no shared memory to order, and the wait with it. */
static void widen_barriers(gso_module *module, const gso_unit *unit) {
    enum { SEMANTICS = 2 };
    if (!gso_has_instruction(module, SpvOpControlBarrier) || !gso_shares_storage(module, unit)) {
        return;
    }
    GSO_EACH(barrier, module->code) {
        if (barrier->op == SpvOpControlBarrier) {
            barrier->operands[SEMANTICS] =
                gso_uint(module, SpvMemorySemanticsAcquireReleaseMask |
                                     SpvMemorySemanticsWorkgroupMemoryMask | STORAGE_MEMORY);
        }
    }
}

/* Microsoft's compiler gets `literal - literal` wrong where it wraps, but not with a variable. */
static void separate_literals(gso_module *module) {
    GSO_EACH(use, module->code) {
        if (use->op >= SpvOpIAdd && use->op <= SpvOpBitwiseAnd && use->count == 2 &&
            gso_is_constant(module, use->operands[0]) &&
            gso_is_constant(module, use->operands[1])) {
            module->cursor = use;
            SpvId type = gso_type_of(module, use->operands[0])->id;
            use->operands[0] = GSO_EMIT(module, SpvOpCopyObject, type, use->operands[0]);
        }
    }
}

void gso_lower_for_hlsl(gso_module *module, const gso_target *target) {
    gso_read_blocks_from_rows(module, target->unit);
    lower_size_queries(module, target->unit);
    lower_stencil_fetches(module, target->unit);
    widen_barriers(module, target->unit);
    if (target->fallback) {
        gso_lower_for_fallback(module, target);
    }
    gso_make_maths_plain(module);
    separate_literals(module);
    gso_lower_hlsl_arguments(module);
    gso_lower_hlsl_arrays(module);
    gso_lower_hlsl_tables(module, target->tables);
    gso_zero_arrays_in_loops(module);
    gso_lower_hlsl_indices(module);
    gso_make_flow_plain(module);
    gso_lower_to_masks(module, target->lockstep, 0);
}
