/* spirv.h defines this function inline, and leaves its one external definition to its user. */
#define SPV_ENABLE_UTILITY_CODE
#define SpvHasResultAndType gso_has_result_and_type

#include "shaderc/spirv/module.h"

#include <string.h>

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { HEADER_WORDS = 5, BOUND_WORD = 3, SPIRV_1_0 = 0x10000, SPIRV_1_3 = 0x10300 };

/* The list for an instruction that comes before the first function, or NULL to drop it. */
static gso_instruction *list_for(gso_module *module, SpvOp op) {
    switch (op) {
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpExtInstImport:
    case SpvOpMemoryModel:
    case SpvOpEntryPoint:
    case SpvOpExecutionMode:
        return &module->preamble;
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpString:
        return &module->names;
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
        return &module->decorations;
    case SpvOpSource:
    case SpvOpSourceContinued:
    case SpvOpSourceExtension:
    case SpvOpModuleProcessed:
        return NULL;
    default:
        return &module->globals;
    }
}

/*
 * To pass a bool from a block to a struct's constructor, glslang 12 extracts the first part of a
 * scalar, and gives that no type. This makes it a copy, which simplify.c then converts.
 */
static gso_instruction *parse_typeless_extract(gso_module *module, gso_instruction *list,
                                               const uint32_t *words) {
    gso_instruction *copy =
        gso_insert(module, list, SpvOpCopyObject, gso_type_of(module, words[2])->id, words + 2, 1);
    copy->id = words[1];
    module->definitions[copy->id] = copy;
    return copy;
}

static gso_instruction *parse_instruction(gso_module *module, gso_instruction *list,
                                          const uint32_t *words) {
    SpvOp op = (SpvOp)(words[0] & SpvOpCodeMask);
    if (op == SpvOpCompositeExtract && words[0] >> SpvWordCountShift == 4) {
        return parse_typeless_extract(module, list, words);
    }
    bool has_id = false;
    bool has_type = false;
    SpvHasResultAndType(op, &has_id, &has_type);
    uint32_t first = 1U + has_type + has_id;
    gso_instruction *instruction =
        gso_insert(module, list, op, has_type ? words[1] : 0, words + first,
                   (words[0] >> SpvWordCountShift) - first);
    if (has_id) {
        instruction->id = words[first - 1];
        module->definitions[instruction->id] = instruction;
    }
    if (op == SpvOpEntryPoint) {
        module->main = instruction->operands[1];
    } else if (op == SpvOpExtInstImport) {
        module->standard = instruction->id;
    }
    return instruction;
}

/* So that nothing but a store, an atomic or a call writes through a pointer. */
static SpvId replace_modf(gso_module *module, gso_instruction *use, const void *unused) {
    (void)unused;
    if (use->op != SpvOpExtInst || use->operands[1] != GLSLstd450Modf) {
        return 0;
    }
    SpvId whole = GSO_EMIT_STANDARD(module, use->type, GLSLstd450Trunc, use->operands[2]);
    GSO_EMIT(module, SpvOpStore, 0, use->operands[3], whole);
    return GSO_EMIT(module, SpvOpFSub, use->type, use->operands[2], whole);
}

/* For subgroups glslang writes SPIR-V 1.3, and then gives buffers a storage class of their own. */
static void declare_buffers_as_in_1_0(gso_module *module) {
    bool *is_buffer = GSO_NEW(module->job, bool, module->id_count);
    const gso_instruction *lists[] = {&module->globals, &module->decorations};
    for (size_t i = 0; i < GSO_COUNT_OF(lists); i++) {
        GSO_EACH(at, *lists[i]) {
            if (gso_is_variable(at, SpvStorageClassStorageBuffer)) {
                is_buffer[gso_pointee(module, at->id)->id] = true;
            }
            if ((at->op == SpvOpTypePointer || at->op == SpvOpVariable) &&
                at->operands[0] == SpvStorageClassStorageBuffer) {
                at->operands[0] = SpvStorageClassUniform;
            } else if (at->op == SpvOpDecorate && at->operands[1] == SpvDecorationBlock &&
                       is_buffer[at->operands[0]]) {
                at->operands[1] = SpvDecorationBufferBlock;
            }
        }
    }
}

gso_module *gso_module_parse(gso_job *job, const gso_source *source, gesso_bytes spirv) {
    const uint32_t *words = spirv.data;
    const uint32_t *end = words + spirv.size / sizeof *words;
    gso_module *module = GSO_NEW(job, gso_module, 1);
    module->job = job;
    gso_instruction *lists[] = {&module->preamble, &module->names, &module->decorations,
                                &module->globals, &module->code};
    for (size_t i = 0; i < GSO_COUNT_OF(lists); i++) {
        lists[i]->previous = lists[i]->next = lists[i];
    }
    while (module->id_count < words[BOUND_WORD]) {
        *GSO_APPEND(job, module->definitions, module->id_count) = NULL;
    }

    bool in_code = false;
    gso_place place = {source->files[0].path, 1};
    for (words += HEADER_WORDS; words < end; words += *words >> SpvWordCountShift) {
        SpvOp op = (SpvOp)(*words & SpvOpCodeMask);
        in_code |= op == SpvOpFunction;
        gso_instruction *list = in_code ? &module->code : list_for(module, op);
        if (op == SpvOpLine) {
            const char *alias = (const char *)gso_definition(module, words[1])->operands;
            const char *path = gso_source_path(source, alias);
            place = (gso_place){path ? path : place.file, words[2]};
        } else if (list && op != SpvOpNoLine) {
            parse_instruction(module, list, words)->place = in_code ? place : (gso_place){0};
        }
    }
    gso_replace_each(module, replace_modf, NULL);
    declare_buffers_as_in_1_0(module);
    return module;
}

static void mark_operands(const gso_module *module, const gso_instruction *user, bool *live) {
    live[user->id] = true;
    live[user->type] = true;
    /* A literal that looks like an id only keeps a type or a constant that could have gone. */
    for (uint32_t i = 0; i < user->count; i++) {
        if (user->operands[i] < module->id_count) {
            live[user->operands[i]] = true;
        }
    }
}

static void remove_unused(gso_module *module) {
    bool *live = GSO_NEW(module->job, bool, module->id_count);
    const bool *used = gso_find_used(module);
    GSO_EACH(instruction, module->code) {
        mark_operands(module, instruction, live);
    }
    for (gso_instruction *global = module->globals.previous; global != &module->globals;
         global = global->previous) {
        if (global->op == SpvOpVariable ? used[global->id] : live[global->id]) {
            mark_operands(module, global, live);
        } else {
            module->definitions[global->id] = NULL;
            gso_remove(global);
        }
    }
}

static void write_instruction(gso_text *out, const gso_instruction *instruction) {
    uint32_t words[3] = {0};
    uint32_t count = 1;
    if (instruction->type) {
        words[count++] = instruction->type;
    }
    if (instruction->id) {
        words[count++] = instruction->id;
    }
    words[0] = (count + instruction->count) << SpvWordCountShift | instruction->op;
    gso_text_add(out, words, count * sizeof *words);
    gso_text_add(out, instruction->operands, instruction->count * sizeof *words);
}

static void list_interface(gso_module *module, gso_instruction *entry_point) {
    /* The execution model, the function, and two words for the name "main". */
    enum { FIXED_WORDS = 4 };
    gso_text words = gso_text_new(module->job);
    gso_text_add(&words, entry_point->operands, FIXED_WORDS * sizeof(uint32_t));
    GSO_EACH(global, module->globals) {
        if (gso_is_variable(global, SpvStorageClassInput) ||
            gso_is_variable(global, SpvStorageClassOutput)) {
            gso_text_add(&words, &global->id, sizeof global->id);
        }
    }
    entry_point->operands = (uint32_t *)words.data;
    entry_point->count = (uint32_t)(words.size / sizeof(uint32_t));
}

gesso_bytes gso_module_write(gso_module *module) {
    remove_unused(module);
    gso_text out = gso_text_new(module->job);
    uint32_t version = gso_capability(module, SpvCapabilityGroupNonUniform) ? SPIRV_1_3 : SPIRV_1_0;
    uint32_t header[HEADER_WORDS] = {SpvMagicNumber, version, 0, (uint32_t)module->id_count, 0};
    gso_text_add(&out, header, sizeof header);

    const gso_instruction *lists[] = {&module->preamble, &module->names, &module->decorations,
                                      &module->globals, &module->code};
    for (size_t i = 0; i < GSO_COUNT_OF(lists); i++) {
        bool annotations = lists[i] == &module->names || lists[i] == &module->decorations;
        GSO_EACH(instruction, *lists[i]) {
            if (instruction->op == SpvOpEntryPoint) {
                list_interface(module, instruction);
            }
            if (!annotations || gso_definition(module, instruction->operands[0])) {
                write_instruction(&out, instruction);
            }
        }
    }
    return (gesso_bytes){out.data, out.size};
}

gso_instruction *gso_type_of(const gso_module *module, SpvId value) {
    return gso_definition(module, gso_definition(module, value)->type);
}

gso_instruction *gso_pointee(const gso_module *module, SpvId pointer) {
    return gso_definition(module, gso_type_of(module, pointer)->operands[1]);
}

gso_instruction *gso_origin(const gso_module *module, SpvId id) {
    gso_instruction *origin = gso_definition(module, id);
    while (origin->op == SpvOpAccessChain || origin->op == SpvOpLoad || origin->op == SpvOpImage ||
           origin->op == SpvOpImageTexelPointer) {
        origin = gso_definition(module, origin->operands[0]);
    }
    return origin;
}

bool gso_is_variable(const gso_instruction *instruction, SpvStorageClass storage) {
    return instruction->op == SpvOpVariable && instruction->operands[0] == (uint32_t)storage;
}

bool gso_has_instruction(const gso_module *module, SpvOp op) {
    GSO_EACH(instruction, module->code) {
        if (instruction->op == op) {
            return true;
        }
    }
    return false;
}

gso_instruction *gso_capability(const gso_module *module, SpvCapability capability) {
    GSO_EACH(declared, module->preamble) {
        if (declared->op == SpvOpCapability && declared->operands[0] == (uint32_t)capability) {
            return declared;
        }
    }
    return NULL;
}

gso_instruction *gso_execution_mode(const gso_module *module, SpvExecutionMode mode) {
    GSO_EACH(declared, module->preamble) {
        if (declared->op == SpvOpExecutionMode && declared->operands[1] == (uint32_t)mode) {
            return declared;
        }
    }
    return NULL;
}

uint32_t gso_float_width(const gso_module *module, SpvId type) {
    const gso_instruction *scalar = gso_definition(module, type);
    while (scalar && (scalar->op == SpvOpTypeVector || scalar->op == SpvOpTypeMatrix)) {
        scalar = gso_definition(module, scalar->operands[0]);
    }
    return scalar && scalar->op == SpvOpTypeFloat ? scalar->operands[0] : 0;
}

bool gso_is_write(const gso_instruction *instruction) {
    return instruction->op == SpvOpStore ||
           (instruction->op >= SpvOpAtomicStore && instruction->op <= SpvOpAtomicXor);
}

/* Gives the range of operands that can be pointers. */
static uint32_t pointer_operands(const gso_instruction *user, uint32_t *first) {
    *first = user->op == SpvOpFunctionCall;
    if (user->op == SpvOpFunctionCall) {
        return user->count;
    }
    return gso_is_write(user) || user->op == SpvOpLoad || user->op == SpvOpAccessChain ||
           user->op == SpvOpArrayLength || user->op == SpvOpImageTexelPointer;
}

bool gso_is_used(const gso_module *module, SpvId variable) {
    GSO_EACH(user, module->code) {
        uint32_t at = 0;
        for (uint32_t end = pointer_operands(user, &at); at < end; at++) {
            if (user->operands[at] == variable) {
                return true;
            }
        }
    }
    return false;
}

const bool *gso_find_used(const gso_module *module) {
    bool *used = GSO_NEW(module->job, bool, module->id_count);
    GSO_EACH(user, module->code) {
        uint32_t at = 0;
        for (uint32_t end = pointer_operands(user, &at); at < end; at++) {
            used[user->operands[at]] = true;
        }
    }
    return used;
}

bool gso_is_constant(const gso_module *module, SpvId id) {
    SpvOp op = gso_definition(module, id)->op;
    return op >= SpvOpConstantTrue && op <= SpvOpConstantNull;
}

bool gso_constant_value(const gso_module *module, SpvId id, uint32_t *value) {
    const gso_instruction *definition = gso_definition(module, id);
    if (definition->op == SpvOpConstant) {
        *value = definition->operands[0];
    }
    return definition->op == SpvOpConstant;
}

uint32_t gso_part_count(const gso_module *module, const gso_instruction *type) {
    uint32_t count = type->op == SpvOpTypeStruct ? type->count : 0;
    if (type->op == SpvOpTypeArray) {
        gso_constant_value(module, type->operands[1], &count);
    }
    return type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix ? type->operands[1] : count;
}

gso_instruction *gso_part_type(const gso_module *module, const gso_instruction *type,
                               uint32_t part) {
    return gso_definition(module, type->operands[type->op == SpvOpTypeStruct ? part : 0]);
}
