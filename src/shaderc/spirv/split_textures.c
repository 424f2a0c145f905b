/*
 * A slot holds one texture with its sampler. So each element of an array becomes a variable, and so
 * does each pair of a separate texture and a sampler that the code puts together. A table, which is
 * an array with no length, stays whole.
 */
#include "shaderc/front/shader_limits.h"

/* Of one stage. Both are far above what has slots, and only bound the work. */
enum { MAX_DECLARED = 256, MAX_PAIRS = 64 };

/* An array, a separate texture or a sampler. Each but an array is its own one element. */
typedef struct declared {
    SpvId variable;
    uint32_t length; /* or 0 */
    SpvId type;      /* of an element */
    SpvId elements[GESSO_MAX_TEXTURE_SLOTS];
    bool is_table; /* of separate textures, which counts as one such texture */
} declared;

/* A texture with one sampler. All elements have a variable, so that their slots can be a run. */
typedef struct pair {
    const declared *texture;
    SpvId sampler; /* 0 for none */
    SpvId type;
    SpvId elements[GESSO_MAX_TEXTURE_SLOTS];
} pair;

typedef struct element {
    const declared *of;
    uint32_t index;
} element;

typedef struct splitter {
    gso_module *module;
    declared *declared;
    size_t declared_count;
    gso_table elements; /* of element, by variable */
    pair *pairs;
    size_t pair_count;
    gso_texture_parts parts;
    size_t id_limit;
} splitter;

static void **entry(gso_job *job, gso_table *table, SpvId id) {
    return gso_table_slot(job, table, GESSO_BYTES(id));
}

gso_texture_part gso_part_for(gso_job *job, gso_texture_parts *parts, SpvId variable) {
    const gso_texture_part *part = *entry(job, parts, variable);
    return part ? *part : (gso_texture_part){0};
}

static bool is_separate(const gso_instruction *type) {
    return type->op == SpvOpTypeSampler ||
           (type->op == SpvOpTypeImage && type->operands[GSO_IMAGE_SAMPLED] == 1);
}

static bool is_table(const gso_module *module, const gso_instruction *variable) {
    return gso_is_variable(variable, SpvStorageClassUniformConstant) &&
           gso_pointee(module, variable->id)->op == SpvOpTypeRuntimeArray;
}

/* Any other array is left for resources.c to refuse. */
static void find_declared(splitter *run) {
    gso_module *module = run->module;
    GSO_EACH(global, module->globals) {
        if (!gso_is_variable(global, SpvStorageClassUniformConstant)) {
            continue;
        }
        const gso_instruction *type = gso_pointee(module, global->id);
        uint32_t length = type->op == SpvOpTypeArray ? gso_part_count(module, type) : 0;
        bool table = is_table(module, global);
        type = length || table ? gso_definition(module, type->operands[0]) : type;
        bool combined = type->op == SpvOpTypeSampledImage || type->op == SpvOpTypeImage;
        bool separate = is_separate(type) && !(table && type->op == SpvOpTypeSampler);
        if ((separate || (length && combined)) && length <= GESSO_MAX_TEXTURE_SLOTS &&
            run->declared_count < MAX_DECLARED) {
            *GSO_APPEND(module->job, run->declared, run->declared_count) =
                (declared){global->id, length, type->id, {global->id}, table};
        }
    }
}

static SpvId declare_like(splitter *run, SpvId original, SpvId type, gso_texture_part part) {
    static const SpvDecoration flags[] = {SpvDecorationNonWritable, SpvDecorationNonReadable,
                                          SpvDecorationCoherent, SpvDecorationVolatile,
                                          SpvDecorationRestrict};
    static const SpvDecoration numbers[] = {SpvDecorationDescriptorSet, SpvDecorationBinding};
    gso_module *module = run->module;
    SpvId variable = gso_variable(module, SpvStorageClassUniformConstant, type);
    gso_set_name(module, variable, gso_name_of(module, original, GSO_WHOLE));
    for (size_t i = 0; i < GSO_COUNT_OF(flags); i++) {
        if (gso_is_decorated(module, original, GSO_WHOLE, flags[i])) {
            GSO_DECORATE(module, variable, flags[i]);
        }
    }
    for (size_t i = 0; i < GSO_COUNT_OF(numbers); i++) {
        int64_t value = gso_decoration_of(module, original, GSO_WHOLE, numbers[i]);
        GSO_DECORATE(module, variable, numbers[i], (uint32_t)GSO_MAX(value, 0));
    }
    *entry(module->job, &run->parts, variable) = gso_job_copy(module->job, &part, sizeof part);
    return variable;
}

static void remove_variable(gso_module *module, SpvId variable) {
    gso_remove(gso_definition(module, variable));
    module->definitions[variable] = NULL;
}

/* One that nothing uses is dropped, so that a shared file can declare tables of any kind. */
static void review_tables(gso_module *module) {
    gso_instruction *unsized = gso_capability(module, SpvCapabilityRuntimeDescriptorArray);
    if (unsized) {
        gso_remove(unsized);
    }
    GSO_EACH(global, module->globals) {
        if (is_table(module, global) && !gso_is_used(module, global->id)) {
            remove_variable(module, global->id);
        }
    }
    GSO_EACH(call, module->code) {
        for (uint32_t i = 1; call->op == SpvOpFunctionCall && i < call->count; i++) {
            const gso_instruction *passed = gso_origin(module, call->operands[i]);
            if (is_table(module, passed)) {
                gso_job_fail(module->job, call->place,
                             "a texture of the table '%s' cannot be passed to a function; pass its "
                             "index",
                             gso_name_of(module, passed->id, GSO_WHOLE));
            }
        }
    }
}

/* Functions are copied until the code names the variable wherever it uses it. */
static void stop_passing(splitter *run, SpvId variable, const bool *used) {
    gso_module *module = run->module;
    if (used[variable]) {
        gso_stop_passing(module, variable);
    }
    if (module->id_count > run->id_limit) {
        gso_job_fail(module->job, module->code.previous->previous->place,
                     "functions are copied for each separate texture, sampler and array that they "
                     "are passed, and the copies can have at most %d instructions",
                     GSO_MAX_INLINED_INSTRUCTIONS);
    }
}

static void declare_elements(splitter *run, declared *array) {
    gso_job *job = run->module->job;
    for (uint32_t i = 0; i < GSO_MAX(array->length, 1); i++) {
        if (array->length) {
            array->elements[i] = declare_like(run, array->variable, array->type,
                                              (gso_texture_part){NULL, i, array->length});
        }
        element found = {array, i};
        *entry(job, &run->elements, array->elements[i]) = gso_job_copy(job, &found, sizeof found);
    }
}

static SpvId element_at(const splitter *run, const declared *array, const gso_instruction *chain) {
    uint32_t index = 0;
    if (!gso_constant_value(run->module, chain->operands[1], &index)) {
        gso_job_note(run->module->job, chain->place,
                     "the index of '%s' must be a constant, since each element is a slot of its "
                     "own; use an array texture, or a switch",
                     gso_name_of(run->module, array->variable, GSO_WHOLE));
    }
    return array->elements[GSO_MIN(index, array->length - 1)];
}

/* Each pointer into an array becomes the variable of its element. */
static void name_elements(splitter *run) {
    gso_module *module = run->module;
    const declared **arrays = GSO_NEW(module->job, const declared *, module->id_count);
    SpvId *targets = GSO_NEW(module->job, SpvId, module->id_count);
    for (size_t i = 0; i < run->declared_count; i++) {
        arrays[run->declared[i].variable] = run->declared[i].length ? &run->declared[i] : NULL;
    }
    GSO_EACH(use, module->code) {
        if (use->op == SpvOpAccessChain && arrays[use->operands[0]]) {
            targets[use->id] = element_at(run, arrays[use->operands[0]], use);
            gso_remove(use);
        }
        uint32_t pointers = use->op == SpvOpFunctionCall
                                ? use->count
                                : use->op == SpvOpLoad || use->op == SpvOpImageTexelPointer;
        for (uint32_t i = 0; i < pointers; i++) {
            SpvId target = targets[use->operands[i]];
            use->operands[i] = target ? target : use->operands[i];
        }
    }
}

static const element *element_of(splitter *run, SpvId variable) {
    return *entry(run->module->job, &run->elements, variable);
}

static const char *sampler_name(splitter *run, SpvId sampler) {
    const char *name = sampler ? gso_name_of(run->module, sampler, GSO_WHOLE) : "";
    const element *found = element_of(run, sampler);
    return found && found->of->length
               ? gso_job_format(run->module->job, "%s_%u", name, found->index)
               : name;
}

/* With no sampler, any pair of that type will do. */
static const pair *pair_of(splitter *run, const declared *texture, SpvId sampler, SpvId type) {
    gso_module *module = run->module;
    for (size_t i = 0; i < run->pair_count; i++) {
        const pair *old = &run->pairs[i];
        if (old->texture == texture && old->type == type && (!sampler || old->sampler == sampler)) {
            return old;
        }
        if (old->texture == texture && sampler && old->sampler == sampler) {
            gso_job_fail(module->job, module->cursor->place,
                         "'%s' is used both to compare and to sample; declare a sampler for each",
                         sampler_name(run, sampler));
        }
    }
    if (sampler && run->pair_count == MAX_PAIRS) {
        gso_job_fail(module->job, module->cursor->place,
                     "each pair of a texture and a sampler takes a slot, and there are only %d",
                     GESSO_MAX_TEXTURE_SLOTS);
    }
    pair *added = GSO_APPEND(module->job, run->pairs, run->pair_count);
    *added = (pair){texture, sampler, type, {0}};
    if (texture->is_table) {
        type = gso_declare(module, SpvOpTypeRuntimeArray, 0, GSO_WORDS(type));
    }
    for (uint32_t i = 0; i < GSO_MAX(texture->length, 1); i++) {
        gso_texture_part part = {sampler_name(run, sampler), i, texture->length};
        added->elements[i] = declare_like(run, texture->variable, type, part);
    }
    return added;
}

/* Does for `both` what `load` did for its texture alone. */
static SpvId load_both(gso_module *module, const pair *both, uint32_t index,
                       const gso_instruction *load) {
    SpvId pointer = both->elements[index];
    if (both->texture->is_table) {
        gso_instruction *chain = gso_definition(module, load->operands[0]);
        pointer = GSO_EMIT(module, SpvOpAccessChain,
                           gso_pointer_type(module, SpvStorageClassUniformConstant, both->type),
                           pointer, chain->operands[1]);
        gso_remove(chain);
    }
    return gso_emit_load(module, pointer);
}

static SpvId load_pair(gso_module *module, gso_instruction *use, const void *argument) {
    splitter *run = *(splitter *const *)argument;
    if (use->op != SpvOpSampledImage) {
        return 0;
    }
    const element *texture = element_of(run, gso_origin(module, use->operands[0])->id);
    SpvId sampler = gso_origin(module, use->operands[1])->id;
    if (!texture || !element_of(run, sampler)) {
        return 0;
    }
    /* glslang loads both anew for each use. */
    gso_remove(gso_definition(module, use->operands[0]));
    gso_remove(gso_definition(module, use->operands[1]));
    return load_both(module, pair_of(run, texture->of, sampler, use->type), texture->index,
                     gso_definition(module, use->operands[0]));
}

static const pair *any_plain_pair(splitter *run, const declared *texture) {
    SpvId type = gso_declare_once(run->module, SpvOpTypeSampledImage, 0, GSO_WORDS(texture->type));
    return pair_of(run, texture, 0, type);
}

/* For texelFetch and textureSize, which need no sampler. */
static SpvId load_without_sampler(gso_module *module, gso_instruction *load, const void *argument) {
    splitter *run = *(splitter *const *)argument;
    const element *loaded =
        load->op == SpvOpLoad ? element_of(run, gso_origin(module, load->operands[0])->id) : NULL;
    if (!loaded || !is_separate(gso_definition(module, load->type))) {
        return 0;
    }
    if (gso_definition(module, load->type)->op == SpvOpTypeSampler) {
        gso_remove(load);
        return 0;
    }
    SpvId both = load_both(module, any_plain_pair(run, loaded->of), loaded->index, load);
    return GSO_EMIT(module, SpvOpImage, load->type, both);
}

static bool has_pair(const splitter *run, const declared *texture) {
    for (size_t i = 0; i < run->pair_count; i++) {
        if (run->pairs[i].texture == texture) {
            return true;
        }
    }
    return false;
}

/* A texture that nothing uses keeps a slot, as a combined sampler would. */
static void retire(splitter *run, const declared *old) {
    const gso_instruction *type = gso_definition(run->module, old->type);
    if (is_separate(type) && type->op == SpvOpTypeImage && !has_pair(run, old)) {
        any_plain_pair(run, old);
    }
    for (uint32_t i = 0; i < old->length && is_separate(type); i++) {
        remove_variable(run->module, old->elements[i]);
    }
    remove_variable(run->module, old->variable);
}

gso_texture_parts gso_split_textures(gso_module *module) {
    splitter state = {.module = module,
                      .id_limit = module->id_count + GSO_MAX_INLINED_INSTRUCTIONS};
    splitter *run = &state;
    review_tables(module);
    find_declared(run);
    if (run->declared_count == 0) {
        return run->parts;
    }
    const bool *used = gso_find_used(module);
    for (size_t i = 0; i < run->declared_count; i++) {
        stop_passing(run, run->declared[i].variable, used);
        declare_elements(run, &run->declared[i]);
    }
    name_elements(run);
    used = gso_find_used(module);
    for (const declared *at = run->declared; at < run->declared + run->declared_count; at++) {
        for (uint32_t i = 0; i < at->length && is_separate(gso_definition(module, at->type)); i++) {
            stop_passing(run, at->elements[i], used);
        }
    }
    gso_replace_each(module, load_pair, &run);
    gso_replace_each(module, load_without_sampler, &run);
    for (size_t i = 0; i < run->declared_count; i++) {
        retire(run, &run->declared[i]);
    }
    return run->parts;
}
