/* Resources and built-in variables, as Direct3D has them on Windows and under Wine. */
#include "lower.h"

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

/*
 * A constant that is stored in one channel becomes a scalar in DXBC, on which Wine fails. So stores
 * mix in gso_zero, which no compiler can see is 0. hlsl.c does so for buffers.
 */
static void hide_stored_constants(gso_module *module, const gso_unit *unit) {
    if (unit->stage != GSO_STAGE_COMPUTE) {
        return;
    }
    SpvId word = uint_type(module, 1);
    SpvId index = gso_require_input(module, SpvBuiltInLocalInvocationIndex, word);
    SpvId zero = gso_variable(module, SpvStorageClassPrivate, word);
    gso_set_name(module, zero, "gso_zero");
    gso_move_to_start(module);
    SpvId value = gso_emit_load(module, index);
    value = GSO_EMIT(module, SpvOpShiftRightLogical, word, value, gso_uint(module, 16));
    GSO_EMIT(module, SpvOpStore, 0, zero, value);

    SpvId texel = uint_type(module, 4);
    GSO_EACH(write, module->code) {
        if (write->op == SpvOpImageWrite) {
            module->cursor = write;
            SpvId mask = gso_emit_load(module, zero);
            mask = GSO_EMIT(module, SpvOpCompositeConstruct, texel, mask, mask, mask, mask);
            SpvId bits = GSO_EMIT(module, SpvOpBitcast, texel, write->operands[2]);
            bits = GSO_EMIT(module, SpvOpBitwiseOr, texel, bits, mask);
            SpvId type = gso_type_of(module, write->operands[2])->id;
            write->operands[2] = GSO_EMIT(module, SpvOpBitcast, type, bits);
        }
    }
}

static void write_w(gso_module *module, const void *argument) {
    SpvId varying = *(const SpvId *)argument;
    SpvId position = gso_emit_load(module, gso_find_builtin(module, SpvBuiltInPosition));
    SpvId w =
        GSO_EMIT(module, SpvOpCompositeExtract, gso_pointee(module, varying)->id, position, 3);
    GSO_EMIT(module, SpvOpStore, 0, varying, w);
}

/* SV_Position.w is w on Windows and 1 / w under Wine, so w travels after the other varyings. */
static void carry_w(gso_module *module, const gso_target *target) {
    bool vertex = target->unit->stage == GSO_STAGE_VERTEX;
    SpvId varying =
        gso_declare_port(module, target, vertex ? SpvStorageClassOutput : SpvStorageClassInput,
                         GSO_MAX_VARYINGS, &(gso_port){.components = 1});
    if (vertex) {
        gso_at_each_exit(module, write_w, &varying);
        return;
    }
    SpvId coordinate = 0;
    SpvId given = gso_intercept_input(module, SpvBuiltInFragCoord, &coordinate);
    SpvId w = gso_emit_load(module, varying);
    SpvId inverse = GSO_EMIT(module, SpvOpFDiv, gso_type_of(module, w)->id,
                             gso_constant(module, GSO_SCALAR_FLOAT, 1, GSO_FLOAT_ONE), w);
    given =
        GSO_EMIT(module, SpvOpCompositeInsert, gso_type_of(module, given)->id, inverse, given, 3);
    GSO_EMIT(module, SpvOpStore, 0, coordinate, given);
}

void gso_lower_for_hlsl(gso_module *module, const gso_target *target) {
    lower_uniform_blocks(module, target->unit);
    lower_size_queries(module, target->unit);
    lower_stencil_fetches(module, target->unit);
    hide_stored_constants(module, target->unit);
    if (gso_reads_w(target->variant->units[GSO_STAGE_FRAGMENT].module)) {
        carry_w(module, target);
    }
    gso_lower_maths(module);
    gso_lower_for_vkd3d(module);
    gso_separate_casts(module);
}
