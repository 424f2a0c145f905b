#include "shaderc/spirv/module.h"

#include <string.h>

gso_instruction *gso_insert(gso_module *module, gso_instruction *next, SpvOp op, SpvId type,
                            const uint32_t *operands, size_t count) {
    /* The operands follow it, in one allocation. */
    gso_instruction *instruction =
        gso_job_allocate(module->job, sizeof *instruction + count * sizeof *operands);
    *instruction = (gso_instruction){
        .previous = next->previous,
        .next = next,
        .op = op,
        .type = type,
        .operands = (uint32_t *)(instruction + 1),
        .count = (uint32_t)count,
        .place = next->place,
    };
    if (count) {
        memcpy(instruction->operands, operands, count * sizeof *operands);
    }
    next->previous->next = instruction;
    next->previous = instruction;
    gso_index(module, instruction);
    return instruction;
}

void gso_remove(gso_instruction *instruction) {
    instruction->previous->next = instruction->next;
    instruction->next->previous = instruction->previous;
    instruction->removed = true;
}

void gso_move_before(gso_instruction *instruction, gso_instruction *next) {
    instruction->previous->next = instruction->next;
    instruction->next->previous = instruction->previous;
    instruction->previous = next->previous;
    instruction->next = next;
    next->previous->next = instruction;
    next->previous = instruction;
}

SpvId gso_give_id(gso_module *module, gso_instruction *instruction) {
    instruction->id = (SpvId)module->id_count;
    *GSO_APPEND(module->job, module->definitions, module->id_count) = instruction;
    return instruction->id;
}

SpvId gso_emit(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands, size_t count) {
    gso_instruction *instruction = gso_insert(module, module->cursor, op, type, operands, count);
    return type ? gso_give_id(module, instruction) : 0;
}

SpvId gso_emit_load(gso_module *module, SpvId pointer) {
    return GSO_EMIT(module, SpvOpLoad, gso_pointee(module, pointer)->id, pointer);
}

SpvId gso_emit_part(gso_module *module, SpvId value, uint32_t part) {
    const gso_instruction *whole = gso_definition(module, value);
    SpvId type = gso_part_type(module, gso_type_of(module, value), part)->id;
    if (whole->op == SpvOpConstantNull) {
        return gso_zero(module, type);
    }
    return whole->op == SpvOpConstantComposite
               ? whole->operands[part]
               : GSO_EMIT(module, SpvOpCompositeExtract, type, value, part);
}

void gso_replace(gso_module *module, SpvId value) {
    gso_instruction *old = module->cursor;
    if (old->previous->id != value) {
        GSO_EMIT(module, SpvOpCopyObject, old->type, value);
    }
    /* Nothing uses the newest instruction yet, so it can take over the id. */
    gso_instruction *newest = old->previous;
    module->definitions[newest->id] = NULL;
    module->definitions[old->id] = newest;
    newest->id = old->id;
    gso_remove(old);
}

void gso_replace_each(gso_module *module, gso_rule *rule, const void *argument) {
    GSO_EACH(instruction, module->code) {
        module->cursor = instruction;
        SpvId value = rule(module, instruction, argument);
        if (value) {
            gso_replace(module, value);
        }
    }
}

void gso_move_to_start_of(gso_module *module, gso_instruction *function) {
    module->cursor = function;
    while (module->cursor->op != SpvOpLabel) {
        module->cursor = module->cursor->next;
    }
    do {
        module->cursor = module->cursor->next;
    } while (module->cursor->op == SpvOpVariable);
}

void gso_move_to_start(gso_module *module) {
    gso_move_to_start_of(module, gso_definition(module, module->main));
}

void gso_at_each_exit(gso_module *module, void (*emit)(gso_module *module, const void *argument),
                      const void *argument) {
    for (gso_instruction *at = gso_definition(module, module->main); at->op != SpvOpFunctionEnd;
         at = at->next) {
        if (at->op == SpvOpReturn) {
            module->cursor = at;
            emit(module, argument);
        }
    }
}

SpvId gso_declare(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands,
                  size_t count) {
    return gso_give_id(module, gso_insert(module, &module->globals, op, type, operands, count));
}

static SpvId vector_of(gso_module *module, SpvId scalar, uint32_t components) {
    return components == 1
               ? scalar
               : gso_declare_once(module, SpvOpTypeVector, 0, GSO_WORDS(scalar, components));
}

SpvId gso_number_type(gso_module *module, gso_scalar scalar, uint32_t components) {
    SpvId type =
        scalar == GSO_SCALAR_FLOAT
            ? gso_declare_once(module, SpvOpTypeFloat, 0, GSO_WORDS(32))
            : gso_declare_once(module, SpvOpTypeInt, 0, GSO_WORDS(32, scalar == GSO_SCALAR_SINT));
    return vector_of(module, type, components);
}

SpvId gso_bool_type(gso_module *module, uint32_t components) {
    return vector_of(module, gso_declare_once(module, SpvOpTypeBool, 0, NULL, 0), components);
}

SpvId gso_pointer_type(gso_module *module, SpvStorageClass storage, SpvId pointee) {
    return gso_declare_once(module, SpvOpTypePointer, 0, GSO_WORDS(storage, pointee));
}

SpvId gso_constant(gso_module *module, gso_scalar scalar, uint32_t components, uint32_t bits) {
    SpvId one =
        gso_declare_once(module, SpvOpConstant, gso_number_type(module, scalar, 1), &bits, 1);
    if (components == 1) {
        return one;
    }
    return gso_declare_once(module, SpvOpConstantComposite,
                            gso_number_type(module, scalar, components),
                            (const SpvId[]){one, one, one, one}, components);
}

SpvId gso_zero(gso_module *module, SpvId type) {
    return gso_declare_once(module, SpvOpConstantNull, type, NULL, 0);
}

SpvId gso_bool(gso_module *module, bool value) {
    return gso_declare_once(module, value ? SpvOpConstantTrue : SpvOpConstantFalse,
                            gso_bool_type(module, 1), NULL, 0);
}

SpvId gso_uint(gso_module *module, uint32_t value) {
    return gso_constant(module, GSO_SCALAR_UINT, 1, value);
}

SpvId gso_variable(gso_module *module, SpvStorageClass storage, SpvId type) {
    return gso_declare(module, SpvOpVariable, gso_pointer_type(module, storage, type),
                       GSO_WORDS(storage));
}

void gso_redeclare(gso_module *module, SpvId id, SpvId type, const uint32_t *operands,
                   size_t count) {
    gso_instruction *old = gso_definition(module, id);
    gso_remove(old);
    module->definitions[id] = gso_insert(module, &module->globals, old->op, type, operands, count);
    module->definitions[id]->id = id;
}

static void remove_decorations(gso_module *module, SpvId id) {
    GSO_EACH(decoration, module->decorations) {
        if (decoration->operands[0] == id) {
            gso_remove(decoration);
        }
    }
}

void gso_make_private(gso_module *module, SpvId variable) {
    SpvId pointee = gso_pointee(module, variable)->id;
    remove_decorations(module, variable);
    const gso_instruction *type = gso_definition(module, pointee);
    while (type->op == SpvOpTypeArray) {
        type = gso_definition(module, type->operands[0]);
    }
    remove_decorations(module, type->id);

    gso_redeclare(module, variable, gso_pointer_type(module, SpvStorageClassPrivate, pointee),
                  GSO_WORDS(SpvStorageClassPrivate));

    GSO_EACH(chain, module->code) {
        if (chain->op == SpvOpAccessChain && gso_origin(module, chain->id)->id == variable) {
            chain->type = gso_pointer_type(module, SpvStorageClassPrivate,
                                           gso_pointee(module, chain->id)->id);
        }
    }
}

void gso_require_capability(gso_module *module, SpvCapability capability) {
    gso_insert(module, module->preamble.next, SpvOpCapability, 0, GSO_WORDS(capability));
}

void gso_require_extension(gso_module *module, const char *name) {
    size_t count = 1 + strlen(name) / sizeof(uint32_t);
    uint32_t *operands = memcpy(GSO_NEW(module->job, uint32_t, count), name, strlen(name) + 1);
    gso_insert(module, gso_definition(module, module->standard), SpvOpExtension, 0, operands,
               count);
}

void gso_set_name(gso_module *module, SpvId id, const char *name) {
    size_t count = 2 + strlen(name) / sizeof(uint32_t);
    uint32_t *operands = GSO_NEW(module->job, uint32_t, count);
    operands[0] = id;
    memcpy(operands + 1, name, strlen(name) + 1);
    gso_insert(module, &module->names, SpvOpName, 0, operands, count);
}

void gso_remove_decoration(gso_module *module, SpvId id, SpvDecoration unwanted) {
    GSO_EACH(decoration, module->decorations) {
        if (decoration->op == SpvOpDecorate && decoration->operands[0] == id &&
            decoration->operands[1] == (uint32_t)unwanted) {
            gso_remove(decoration);
        }
    }
}

void gso_set_binding(gso_module *module, SpvId variable, uint32_t set, uint32_t binding) {
    gso_remove_decoration(module, variable, SpvDecorationDescriptorSet);
    gso_remove_decoration(module, variable, SpvDecorationBinding);
    GSO_DECORATE(module, variable, SpvDecorationDescriptorSet, set);
    GSO_DECORATE(module, variable, SpvDecorationBinding, binding);
}
