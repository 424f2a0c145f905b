/*
 * Turns all that is made from specialisation constants into ordinary code. Its arithmetic then has
 * the meanings that any other has, and Direct3D can read the constants from a buffer. A driver that
 * is given their values folds it all away.
 */
#include "shaderc/spirv/flow.h"

typedef struct expansion {
    gso_module *module;
    gso_named_constant **named; /* by id */
    size_t id_count;
} expansion;

static bool is_named(const gso_instruction *global) {
    return global->op >= SpvOpSpecConstantTrue && global->op <= SpvOpSpecConstant;
}

static bool is_derived(const gso_instruction *global) {
    return global->op == SpvOpSpecConstantComposite || global->op == SpvOpSpecConstantOp;
}

static gso_named_constant describe(const gso_module *module, const gso_instruction *constant) {
    const gso_instruction *type = gso_definition(module, constant->type);
    bool is_signed = type->op == SpvOpTypeInt && type->operands[1];
    gso_scalar integer = is_signed ? GSO_SCALAR_SINT : GSO_SCALAR_UINT;
    return (gso_named_constant){
        .name = gso_name_of(module, constant->id, GSO_WHOLE),
        .id = constant->id,
        .is_half = gso_float_width(module, type->id) == 16,
        .facts.scalar = type->op == SpvOpTypeFloat ? GSO_SCALAR_FLOAT : integer,
        .facts.is_bool = type->op == SpvOpTypeBool,
        .facts.value =
            constant->count ? *constant->operands : constant->op == SpvOpSpecConstantTrue,
    };
}

static SpvId emit_named(gso_module *module, gso_named_constant *named) {
    SpvId type = gso_definition(module, named->id)->type;
    SpvId word = gso_number_type(module, GSO_SCALAR_UINT, 1);
    if (!named->bits) {
        named->bits = gso_declare(module, SpvOpSpecConstant, word, &named->facts.value, 1);
    }
    SpvId bits = GSO_EMIT(module, SpvOpCopyObject, word, named->bits);
    if (named->facts.is_bool) {
        return GSO_EMIT(module, SpvOpINotEqual, type, bits, gso_uint(module, 0));
    }
    return type == word ? bits : GSO_EMIT(module, SpvOpBitcast, type, bits);
}

static void make_ordinary(gso_instruction *derived) {
    if (derived->op == SpvOpSpecConstantComposite) {
        derived->op = SpvOpCompositeConstruct;
    } else {
        derived->op = (SpvOp)*derived->operands++;
        derived->count--;
    }
}

/* Thanks to gso_loosen_constants, all the uses of a derived constant are in one expression. */
static void expand_operands(const expansion *run, gso_instruction *use) {
    gso_module *module = run->module;
    for (uint32_t i = 0; i < use->count; i++) {
        SpvId id = use->operands[i];
        gso_instruction *operand =
            id < run->id_count && !gso_is_literal(use->op, i) ? gso_definition(module, id) : NULL;
        module->cursor = use->previous->op == SpvOpSelectionMerge ? use->previous : use;
        if (operand && run->named[id]) {
            use->operands[i] = emit_named(module, run->named[id]);
        } else if (operand && is_derived(operand)) {
            make_ordinary(operand);
            gso_move_before(operand, module->cursor);
            operand->place = use->place;
            expand_operands(run, operand);
        }
    }
}

/* From the last to the first, so that a mark reaches all that a length is made from. */
static void find_lengths(const expansion *run) {
    const gso_module *module = run->module;
    bool *in_length = GSO_NEW(module->job, bool, run->id_count);
    for (const gso_instruction *global = module->globals.previous; global != &module->globals;
         global = global->previous) {
        if (global->op == SpvOpTypeArray && run->named[global->operands[1]]) {
            run->named[global->operands[1]]->facts.is_length = true;
        } else if (global->op == SpvOpTypeArray) {
            in_length[global->operands[1]] = true;
        } else if (is_named(global)) {
            run->named[global->id]->is_in_length = in_length[global->id];
        } else if (is_derived(global) && in_length[global->id]) {
            for (uint32_t i = global->op == SpvOpSpecConstantOp; i < global->count; i++) {
                in_length[global->operands[i] < run->id_count ? global->operands[i] : 0] = true;
            }
        }
    }
}

/* What is left can be the length of an array, so each integer stays as a plain constant. */
static void retire(gso_module *module, gso_instruction *constant) {
    if (gso_definition(module, constant->type)->op == SpvOpTypeInt) {
        constant->operands[0] = is_derived(constant) ? 1 : constant->operands[0];
        constant->op = SpvOpConstant;
        constant->count = 1;
    } else {
        module->definitions[constant->id] = NULL;
        gso_remove(constant);
    }
}

/* glslang calls `vec2(TABLE[N])` a plain constant, although its parts are loaded by code. */
static void mark_false_constants(gso_module *module) {
    GSO_EACH(global, module->globals) {
        for (uint32_t i = 0; global->op == SpvOpConstantComposite && i < global->count; i++) {
            if (!gso_is_constant(module, global->operands[i])) {
                global->op = SpvOpSpecConstantComposite;
            }
        }
    }
}

static void expand(gso_module *module, gso_named_constants found) {
    gso_remove_phis(module); /* before which nothing can be put */
    expansion run = {module, GSO_NEW(module->job, gso_named_constant *, module->id_count),
                     module->id_count};
    for (size_t i = 0; i < found.count; i++) {
        run.named[found.items[i].id] = &found.items[i];
    }
    mark_false_constants(module);
    find_lengths(&run);
    GSO_EACH(use, module->code) {
        expand_operands(&run, use);
    }
    GSO_EACH(global, module->globals) {
        if (global->id < run.id_count && (is_named(global) || is_derived(global))) {
            retire(module, global);
        }
    }
    GSO_EACH(decoration, module->decorations) {
        if (decoration->op == SpvOpDecorate && decoration->operands[1] == SpvDecorationSpecId) {
            gso_remove(decoration);
        }
    }
}

gso_named_constants gso_expand_constants(gso_module *module) {
    gso_named_constants found = {0};
    GSO_EACH(global, module->globals) {
        if (is_named(global)) {
            *GSO_APPEND(module->job, found.items, found.count) = describe(module, global);
        }
    }
    if (found.count) {
        expand(module, found);
    }
    return found;
}
