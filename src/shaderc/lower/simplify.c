/* Puts what glslang writes into the fewer and plainer forms that later passes and languages take.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

/* Of an array or a struct, and 0 for any other type. */
static uint32_t part_count(const gso_module *module, const gso_instruction *type) {
    bool aggregate = type->op == SpvOpTypeArray || type->op == SpvOpTypeStruct;
    return aggregate ? gso_part_count(module, type) : 0;
}

/* The same value in a type that differs only as one in a block does: in layout, and in bools. */
static SpvId converted(gso_module *module, SpvId value, SpvId type) {
    const gso_instruction *from = gso_type_of(module, value);
    const gso_instruction *to = gso_definition(module, type);
    uint32_t count = part_count(module, to);
    if (from == to) {
        return value;
    }
    if (count == 0) {
        maths in = maths_like(module, GSO_SCALAR_UINT, value);
        return from->id == in.type ? test(in, SpvOpINotEqual, value, number(in, 0))
                                   : choose(in, value, number(in, 1), number(in, 0));
    }
    SpvId *parts = GSO_NEW(module->job, SpvId, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] =
            converted(module, gso_emit_part(module, value, i), gso_part_type(module, to, i)->id);
    }
    return gso_emit(module, SpvOpCompositeConstruct, type, parts, count);
}

/* glslang forgets to convert a value from a block in places, such as one side of ?:.
 */
static void convert_operands(gso_module *module, gso_instruction *use, SpvId result_type) {
    uint32_t *operands = use->operands;
    if (use->op == SpvOpStore) {
        operands[1] = converted(module, operands[1], gso_pointee(module, operands[0])->id);
    } else if (use->op == SpvOpSelect) {
        uint32_t components = GSO_MAX(gso_part_count(module, gso_type_of(module, operands[0])), 1);
        operands[0] = converted(module, operands[0], gso_bool_type(module, components));
    } else if (use->op == SpvOpReturnValue) {
        operands[0] = converted(module, operands[0], result_type);
    } else if (use->op == SpvOpFunctionCall) {
        const gso_instruction *parameter = gso_definition(module, operands[0])->next;
        for (uint32_t i = 1; i < use->count; i++, parameter = parameter->next) {
            if (part_count(module, gso_type_of(module, operands[i]))) {
                operands[i] = converted(module, operands[i], parameter->type);
            }
        }
    } else if (use->op == SpvOpCompositeConstruct) {
        const gso_instruction *type = gso_definition(module, use->type);
        if (type->op == SpvOpTypeBool) {
            gso_replace(module, converted(module, operands[0], type->id));
        }
        for (uint32_t i = 0; i < part_count(module, type); i++) {
            operands[i] = converted(module, operands[i], gso_part_type(module, type, i)->id);
        }
    }
}

/* glslang also selects among whole arrays, structs and matrices, which SPIR-V 1.0 cannot. */
static SpvId select_in_parts(gso_module *module, SpvId type_id, SpvId condition, SpvId a, SpvId b) {
    const gso_instruction *type = gso_definition(module, type_id);
    uint32_t count = gso_part_count(module, type);
    if (count == 0) {
        return GSO_EMIT(module, SpvOpSelect, type_id, condition, converted(module, a, type_id),
                        converted(module, b, type_id));
    }
    SpvId *parts = GSO_NEW(module->job, SpvId, count);
    for (uint32_t i = 0; i < count; i++) {
        SpvId if_true = gso_emit_part(module, a, i);
        parts[i] = select_in_parts(module, gso_part_type(module, type, i)->id, condition, if_true,
                                   gso_emit_part(module, b, i));
    }
    return gso_emit(module, SpvOpCompositeConstruct, type_id, parts, count);
}

static bool selects_whole(const gso_module *module, const gso_instruction *use) {
    return use->op == SpvOpSelect && gso_type_of(module, use->operands[0])->op == SpvOpTypeBool &&
           gso_part_count(module, gso_type_of(module, use->id));
}

/* Makes a chain that starts from another start from the variable. */
static void join_chain(gso_module *module, gso_instruction *chain) {
    const gso_instruction *base = gso_definition(module, chain->operands[0]);
    if (base->op == SpvOpAccessChain) {
        SpvId *path = GSO_NEW(module->job, SpvId, base->count + chain->count - 1);
        memcpy(path, base->operands, base->count * sizeof *path);
        memcpy(path + base->count, chain->operands + 1, (chain->count - 1) * sizeof *path);
        chain->operands = path;
        chain->count += base->count - 1;
    }
}

static SpvId point_to_part(gso_module *module, SpvId pointer, uint32_t part) {
    SpvId type = gso_part_type(module, gso_pointee(module, pointer), part)->id;
    SpvId chain =
        GSO_EMIT(module, SpvOpAccessChain, gso_pointer_type(module, SpvStorageClassUniform, type),
                 pointer, gso_uint(module, part));
    join_chain(module, gso_definition(module, chain));
    return chain;
}

static SpvId load_in_parts(gso_module *module, SpvId pointer) {
    const gso_instruction *type = gso_pointee(module, pointer);
    uint32_t count = part_count(module, type);
    SpvId *parts = GSO_NEW(module->job, SpvId, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = load_in_parts(module, point_to_part(module, pointer, i));
    }
    return count ? gso_emit(module, SpvOpCompositeConstruct, type->id, parts, count)
                 : gso_emit_load(module, pointer);
}

static void store_in_parts(gso_module *module, SpvId pointer, SpvId value) {
    uint32_t count = part_count(module, gso_pointee(module, pointer));
    for (uint32_t i = 0; i < count; i++) {
        store_in_parts(module, point_to_part(module, pointer, i), gso_emit_part(module, value, i));
    }
    if (count == 0) {
        GSO_EMIT(module, SpvOpStore, 0, pointer, value);
    }
}

static bool points_to_aggregate_in_block(const gso_module *module, SpvId pointer) {
    return gso_definition(module, pointer)->op == SpvOpAccessChain &&
           gso_type_of(module, pointer)->operands[0] == SpvStorageClassUniform &&
           part_count(module, gso_pointee(module, pointer));
}

/* SPIRV-Cross goes wrong on whole arrays in blocks: in GLSL if row-major, and in HLSL often. */
static void split_access(gso_module *module, gso_instruction *access) {
    if (access->op == SpvOpLoad) {
        gso_replace(module, load_in_parts(module, access->operands[0]));
    } else {
        store_in_parts(module, access->operands[0], access->operands[1]);
        gso_remove(access);
    }
}

/* SPIRV-Cross would take the parameter for a constant table, and leave the store out. */
static void hide_constant_for_parameter(gso_module *module, gso_instruction *store) {
    const gso_instruction *value = gso_definition(module, store->operands[1]);
    if (gso_definition(module, store->operands[0])->op == SpvOpFunctionParameter &&
        value->op == SpvOpConstantComposite) {
        store->operands[1] = GSO_EMIT(module, SpvOpCopyObject, value->type, value->id);
    }
}

static bool gives_pair(const gso_instruction *use) {
    return (use->op >= SpvOpIAddCarry && use->op <= SpvOpSMulExtended) ||
           (use->op == SpvOpExtInst && use->operands[1] == GLSLstd450FrexpStruct);
}

/* For two results, glslang takes any struct with such members, even one that is a block. */
static void give_own_type(gso_module *module, gso_instruction *use) {
    const gso_instruction *pair = gso_definition(module, use->type);
    if (gso_is_decorated(module, pair->id, 0, SpvDecorationOffset)) {
        use->type = gso_declare(module, SpvOpTypeStruct, 0, pair->operands, pair->count);
    }
}

void gso_simplify(gso_module *module, gso_language language) {
    gso_remove_phis(module);
    SpvId result_type = 0;
    GSO_EACH(use, module->code) {
        module->cursor = use;
        result_type = use->op == SpvOpFunction ? use->type : result_type;
        convert_operands(module, use, result_type);
        if (use->op == SpvOpAccessChain) {
            join_chain(module, use);
        } else if (use->op == SpvOpLoopMerge) { /* SPIR-V 1.0 has no other hints */
            use->operands[2] &= SpvLoopControlUnrollMask | SpvLoopControlDontUnrollMask;
            use->count = 3;
        } else if (gives_pair(use)) {
            give_own_type(module, use);
        } else if (selects_whole(module, use)) {
            const SpvId *operands = use->operands;
            gso_replace(module,
                        select_in_parts(module, use->type, operands[0], operands[1], operands[2]));
        } else if ((use->op == SpvOpLoad || use->op == SpvOpStore) &&
                   language != GSO_LANGUAGE_SPIRV &&
                   points_to_aggregate_in_block(module, use->operands[0])) {
            split_access(module, use);
        } else if (use->op == SpvOpStore) {
            hide_constant_for_parameter(module, use);
        }
    }
}
