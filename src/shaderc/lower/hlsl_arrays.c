/*
 * Microsoft's compiler can index little but a plain array of scalars or vectors at run time. A
 * variable of any other type that is so indexed, or that is shared, is split into such arrays: one
 * for each struct member in it, with all the dimensions that lead there laid flat.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/maths.h"

/* What stands for the variable, or for a struct member somewhere in it. */
typedef struct split {
    struct split *members; /* if it is a struct, or arrays of one */
    SpvId array;           /* if it is not */
} split;

/* A value inside the variable. */
typedef struct part {
    const split *in;
    const gso_instruction *type;
    uint32_t
        index; /* in the flat arrays, with what is known only at run time in `variable_index` */
    SpvId variable_index;
} part;

static bool is_run(const gso_instruction *type) {
    return type->op == SpvOpTypeArray || type->op == SpvOpTypeMatrix;
}

static bool is_plain(const gso_instruction *type) {
    return !is_run(type) && type->op != SpvOpTypeStruct;
}

static SpvId declare_array(gso_module *module, gso_instruction *variable, SpvId element,
                           uint32_t length) {
    SpvStorageClass storage = variable->operands[0];
    SpvId type =
        gso_declare(module, SpvOpTypeArray, 0, GSO_WORDS(element, gso_uint(module, length)));
    if (storage != SpvStorageClassFunction) {
        return gso_variable(module, storage, type);
    }
    module->cursor = variable;
    return GSO_EMIT(module, SpvOpVariable, gso_pointer_type(module, storage, type), storage);
}

static split split_up(gso_module *module, gso_instruction *variable, const gso_instruction *type,
                      uint32_t length) {
    for (; is_run(type); type = gso_part_type(module, type, 0)) {
        length *= gso_part_count(module, type);
    }
    if (is_plain(type)) {
        return (split){.array = declare_array(module, variable, type->id, length)};
    }
    split *members = GSO_NEW(module->job, split, type->count);
    for (uint32_t i = 0; i < type->count; i++) {
        members[i] = split_up(module, variable, gso_part_type(module, type, i), length);
    }
    return (split){.members = members};
}

/* `chosen`, unless it is 0, is an index that is known only at run time. */
static part inside(gso_module *module, part whole, uint32_t index, SpvId chosen) {
    part inner = whole;
    inner.type = gso_part_type(module, whole.type, index);
    if (!is_run(whole.type)) {
        inner.in = &whole.in->members[index];
        return inner;
    }
    uint32_t length = gso_part_count(module, whole.type);
    maths in = maths_of(module, gso_uint(module, 0));
    inner.index = whole.index * length + index;
    SpvId outer = whole.variable_index ? with(in, SpvOpIMul, whole.variable_index, length) : 0;
    chosen = chosen ? cast(module, in.type, chosen) : 0;
    inner.variable_index = outer && chosen ? binary(in, SpvOpIAdd, outer, chosen) : outer + chosen;
    return inner;
}

/* To a scalar or a vector, or, unless `component` is 0, to that component of it. */
static SpvId point_to(gso_module *module, part plain, SpvId component) {
    SpvId index = gso_uint(module, plain.index);
    if (plain.variable_index) {
        index = binary(maths_of(module, index), SpvOpIAdd, plain.variable_index, index);
    }
    SpvStorageClass storage = gso_definition(module, plain.in->array)->operands[0];
    SpvId type = component ? plain.type->operands[0] : plain.type->id;
    return gso_emit(module, SpvOpAccessChain, gso_pointer_type(module, storage, type),
                    (const SpvId[]){plain.in->array, index, component}, component ? 3 : 2);
}

static SpvId load(gso_module *module, part whole) {
    if (is_plain(whole.type)) {
        return gso_emit_load(module, point_to(module, whole, 0));
    }
    uint32_t count = gso_part_count(module, whole.type);
    SpvId *values = GSO_NEW(module->job, SpvId, count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = load(module, inside(module, whole, i, 0));
    }
    return gso_emit(module, SpvOpCompositeConstruct, whole.type->id, values, count);
}

static void store(gso_module *module, part whole, SpvId value) {
    if (is_plain(whole.type)) {
        GSO_EMIT(module, SpvOpStore, 0, point_to(module, whole, 0), value);
        return;
    }
    for (uint32_t i = 0; i < gso_part_count(module, whole.type); i++) {
        store(module, inside(module, whole, i, 0), gso_emit_part(module, value, i));
    }
}

/* Notes the constants that belong in `array`, by their index there. */
static void gather(gso_module *module, part whole, SpvId constant, SpvId array, SpvId *elements) {
    if (is_plain(whole.type) && whole.in->array == array) {
        elements[whole.index] = constant;
    }
    for (uint32_t i = 0; !is_plain(whole.type) && i < gso_part_count(module, whole.type); i++) {
        gather(module, inside(module, whole, i, 0), gso_emit_part(module, constant, i), array,
               elements);
    }
}

/* One store for each array, so that a constant table is still one in the end. */
static void store_constant(gso_module *module, part whole, SpvId constant, const split *in,
                           const gso_instruction *type) {
    while (is_run(type)) {
        type = gso_part_type(module, type, 0);
    }
    if (type->op == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < type->count; i++) {
            store_constant(module, whole, constant, &in->members[i],
                           gso_part_type(module, type, i));
        }
        return;
    }
    const gso_instruction *array = gso_pointee(module, in->array);
    if (gso_definition(module, constant)->op == SpvOpConstantNull) {
        GSO_EMIT(module, SpvOpStore, 0, in->array, gso_zero(module, array->id));
        return;
    }
    uint32_t length = gso_part_count(module, array);
    SpvId *elements = GSO_NEW(module->job, SpvId, length);
    gather(module, whole, constant, in->array, elements);
    GSO_EMIT(module, SpvOpStore, 0, in->array,
             gso_declare(module, SpvOpConstantComposite, array->id, elements, length));
}

/* A load, a store or an atomic. */
static void redirect(gso_module *module, gso_instruction *access, const split *in) {
    const gso_instruction *chain = gso_definition(module, access->operands[0]);
    uint32_t depth = chain->op == SpvOpAccessChain ? chain->count : 1;
    part at = {in, gso_pointee(module, gso_origin(module, chain->id)->id), 0, 0};
    uint32_t i = 1;
    for (; i < depth && !is_plain(at.type); i++) {
        uint32_t index = 0;
        bool constant = gso_constant_value(module, chain->operands[i], &index);
        at = inside(module, at, index, constant ? 0 : chain->operands[i]);
    }
    if (is_plain(at.type)) {
        access->operands[0] = point_to(module, at, i < depth ? chain->operands[i] : 0);
    } else if (access->op == SpvOpLoad) {
        gso_replace(module, load(module, at));
    } else if (depth == 1 && gso_is_constant(module, access->operands[1])) {
        store_constant(module, at, access->operands[1], in, at.type);
        gso_remove(access);
    } else {
        store(module, at, access->operands[1]);
        gso_remove(access);
    }
}

static bool indexes_array_at_run_time(const gso_module *module, const gso_instruction *chain) {
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    for (uint32_t i = 1; i < chain->count; i++) {
        uint32_t member = 0;
        if (!gso_constant_value(module, chain->operands[i], &member) &&
            type->op == SpvOpTypeArray) {
            return true;
        }
        type = gso_part_type(module, type, member);
    }
    return false;
}

static bool needs_splitting(const gso_module *module, const gso_instruction *chain) {
    SpvStorageClass storage = gso_type_of(module, chain->operands[0])->operands[0];
    const gso_instruction *type = gso_pointee(module, chain->operands[0]);
    if (is_plain(type->op == SpvOpTypeArray ? gso_part_type(module, type, 0) : type)) {
        return false;
    }
    return storage == SpvStorageClassWorkgroup ||
           ((storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate) &&
            indexes_array_at_run_time(module, chain));
}

static bool goes_through_pointer(const gso_instruction *use) {
    return use->op == SpvOpLoad || use->op == SpvOpAccessChain || gso_is_write(use);
}

/* Has a function work on a copy of a parameter, since its callers pass one that is not split. */
static void copy_parameter(gso_module *module, gso_instruction *parameter) {
    gso_move_to_start_of(module, parameter);
    SpvId copy = GSO_EMIT(module, SpvOpVariable, parameter->type, SpvStorageClassFunction);
    GSO_EMIT(module, SpvOpStore, 0, copy, gso_emit_load(module, parameter->id));
    bool written = false;
    for (gso_instruction *use = module->cursor; use->op != SpvOpFunctionEnd; use = use->next) {
        if (goes_through_pointer(use) && use->operands[0] == parameter->id) {
            use->operands[0] = copy;
        }
        written |= gso_is_write(use) && gso_origin(module, use->operands[0])->id == copy;
    }
    for (gso_instruction *exit = module->cursor; exit->op != SpvOpFunctionEnd; exit = exit->next) {
        if (written && (exit->op == SpvOpReturn || exit->op == SpvOpReturnValue)) {
            module->cursor = exit;
            GSO_EMIT(module, SpvOpStore, 0, parameter->id, gso_emit_load(module, copy));
        }
    }
}

static void copy_parameters(gso_module *module) {
    GSO_EACH(chain, module->code) {
        if (chain->op == SpvOpAccessChain && needs_splitting(module, chain) &&
            gso_origin(module, chain->id)->op == SpvOpFunctionParameter) {
            copy_parameter(module, gso_origin(module, chain->id));
        }
    }
}

/* By the id of the variable. */
static split **split_variables(gso_module *module) {
    split **splits = GSO_NEW(module->job, split *, module->id_count);
    GSO_EACH(chain, module->code) {
        if (chain->op == SpvOpAccessChain && !splits[chain->operands[0]] &&
            needs_splitting(module, chain)) {
            gso_instruction *variable = gso_origin(module, chain->id);
            split made = split_up(module, variable, gso_pointee(module, variable->id), 1);
            splits[variable->id] = gso_job_copy(module->job, &made, sizeof made);
        }
    }
    return splits;
}

void gso_lower_hlsl_arrays(gso_module *module) {
    copy_parameters(module);
    size_t old_ids = module->id_count;
    split **splits = split_variables(module);
    GSO_EACH(access, module->code) {
        if (access->op == SpvOpLoad || gso_is_write(access)) {
            const split *in = splits[gso_origin(module, access->operands[0])->id];
            module->cursor = access;
            if (in) {
                redirect(module, access, in);
            }
        }
    }
    GSO_EACH(old, module->code) {
        SpvId variable = old->op == SpvOpAccessChain ? old->operands[0] : old->id;
        if (variable < old_ids && splits[variable]) {
            gso_remove(old);
        }
    }
}
