/* What OpenGL ES 3.1 lacks, made from what it has. */
#include "shaderc/lower/lower.h"

/* Images of these formats alone can be both read and written through one variable. */
static bool is_one_word(gesso_format format) {
    return format == GESSO_FORMAT_R32F || format == GESSO_FORMAT_R32_UINT ||
           format == GESSO_FORMAT_R32_SINT;
}

/* The image becomes writeonly, and its loads go to a readonly one at the same binding. */
static void split_image(gso_module *module, const gso_resource *image) {
    static const SpvDecoration shared[] = {SpvDecorationCoherent, SpvDecorationVolatile};
    SpvId writer = image->variable;
    SpvId reader =
        gso_variable(module, SpvStorageClassUniformConstant, gso_pointee(module, writer)->id);
    gso_set_binding(module, reader, 1, image->slot);
    for (size_t i = 0; i < GSO_COUNT_OF(shared); i++) {
        if (gso_is_decorated(module, writer, GSO_WHOLE, shared[i])) {
            GSO_DECORATE(module, reader, shared[i]);
        }
    }
    gso_remove_decoration(module, writer, SpvDecorationRestrict);
    GSO_DECORATE(module, writer, SpvDecorationNonReadable);
    GSO_DECORATE(module, reader, SpvDecorationNonWritable);
    GSO_EACH(read, module->code) {
        if (read->op == SpvOpImageRead && gso_origin(module, read->operands[0])->id == writer) {
            module->cursor = read;
            read->operands[0] = gso_emit_load(module, reader);
        }
    }
}

static void lower_image(gso_module *module, const gso_resource *image) {
    /* A parameter cannot state a format. */
    gso_stop_passing(module, image->variable);
    if (image->storage.written && !is_one_word(image->storage.image_format)) {
        split_image(module, image);
    }
}

static gso_instruction *find_level_query(gso_module *module) {
    GSO_EACH(query, module->code) {
        if (query->op == SpvOpImageQueryLevels) {
            return query;
        }
    }
    return NULL;
}

static void lower_level_queries(gso_module *module) {
    if (!find_level_query(module)) {
        return;
    }
    GSO_EACH(global, module->globals) {
        if (gso_is_variable(global, SpvStorageClassUniformConstant)) {
            gso_stop_passing(module, global->id);
        }
    }
    SpvId number = gso_number_type(module, GSO_SCALAR_SINT, 1);
    SpvId array = gso_declare(module, SpvOpTypeArray, 0,
                              GSO_WORDS(number, gso_uint(module, GESSO_MAX_TEXTURE_SLOTS)));
    SpvId levels = gso_variable(module, SpvStorageClassUniformConstant, array);
    SpvId pointer = gso_pointer_type(module, SpvStorageClassUniformConstant, number);
    gso_set_name(module, levels, "gso_levels");
    GSO_DECORATE(module, levels, SpvDecorationLocation, GSO_ESSL_LEVELS_LOCATION);
    while ((module->cursor = find_level_query(module)) != NULL) {
        const gso_instruction *query = module->cursor;
        SpvId texture = gso_origin(module, query->operands[0])->id;
        uint32_t slot =
            (uint32_t)gso_decoration_of(module, texture, GSO_WHOLE, SpvDecorationBinding);
        SpvId count = GSO_EMIT(module, SpvOpAccessChain, pointer, levels, gso_uint(module, slot));
        gso_replace(module, gso_emit_load(module, count));
    }
}

static SpvId times_w(gso_module *module, SpvId varying, SpvId position) {
    SpvId scalar = gso_number_type(module, GSO_SCALAR_FLOAT, 1);
    SpvId type = gso_pointee(module, varying)->id;
    SpvId w = GSO_EMIT(module, SpvOpCompositeExtract, scalar, gso_emit_load(module, position), 3);
    SpvId value = gso_emit_load(module, varying);
    return GSO_EMIT(module, type == scalar ? SpvOpFMul : SpvOpVectorTimesScalar, type, value, w);
}

static void scale_output(gso_module *module, const void *argument) {
    SpvId varying = *(const SpvId *)argument;
    SpvId scaled = times_w(module, varying, gso_find_builtin(module, SpvBuiltInPosition));
    GSO_EMIT(module, SpvOpStore, 0, varying, scaled);
}

static void scale_input(gso_module *module, SpvId varying) {
    SpvId coordinate = gso_require_input(module, SpvBuiltInFragCoord,
                                         gso_number_type(module, GSO_SCALAR_FLOAT, 4));
    GSO_EACH(load, module->code) {
        if (load->op == SpvOpLoad && load->operands[0] == varying) {
            module->cursor = load;
            gso_replace(module, times_w(module, varying, coordinate));
        }
    }
}

/* Times w at each vertex, and times 1 / w at each fragment, undoes the perspective. */
static void lower_noperspective(gso_module *module) {
    GSO_EACH(varying, module->globals) {
        if (varying->op != SpvOpVariable ||
            !gso_is_decorated(module, varying->id, GSO_WHOLE, SpvDecorationNoPerspective)) {
            continue;
        }
        gso_remove_decoration(module, varying->id, SpvDecorationNoPerspective);
        if (gso_is_variable(varying, SpvStorageClassOutput)) {
            gso_at_each_exit(module, scale_output, &varying->id);
        } else {
            scale_input(module, varying->id);
        }
    }
}

static bool has_narrow_result(const gso_instruction *instruction) {
    if (instruction->op != SpvOpExtInst) {
        return instruction->op == SpvOpBitCount || instruction->op == SpvOpImageRead;
    }
    switch (instruction->operands[1]) {
    case GLSLstd450FindILsb:
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb:
    case GLSLstd450UnpackHalf2x16:
        return true;
    default:
        return false;
    }
}

/* The value, by way of a variable, which is highp. */
static SpvId widened(gso_module *module, SpvId value) {
    SpvId variable = gso_variable(module, SpvStorageClassPrivate, gso_type_of(module, value)->id);
    GSO_EMIT(module, SpvOpStore, 0, variable, value);
    return gso_emit_load(module, variable);
}

/* An expression has the precision of its operands, so a lowp or mediump result gets a variable. */
static void widen_results(gso_module *module) {
    GSO_EACH(call, module->code) {
        if (has_narrow_result(call)) {
            module->cursor = call;
            SpvId narrow = gso_emit(module, call->op, call->type, call->operands, call->count);
            gso_replace(module, widened(module, narrow));
        }
    }
}

/* A bit for each operand from which the result takes its precision, where others have no say. */
static uint32_t operands_that_set_precision(const gso_instruction *use) {
    switch (use->op) {
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        return 1U << 0;
    case SpvOpBitFieldInsert:
        return 1U << 0 | 1U << 1;
    case SpvOpSelect:
        return 1U << 1 | 1U << 2;
    case SpvOpExtInst:
        return (uint32_t)(use->operands[1] == GLSLstd450Ldexp) << 2;
    default:
        return 0;
    }
}

/*
 * Literals have no precision, nor has an expression of them, so a driver may work in 16 bits where
 * nothing else gives one.
 */
static void widen_literals(gso_module *module) {
    GSO_EACH(use, module->code) {
        uint32_t deciding = operands_that_set_precision(use);
        module->cursor = use;
        for (uint32_t i = 0; deciding >> i; i++) {
            if ((deciding >> i & 1) && gso_definition(module, use->operands[i])->op != SpvOpLoad) {
                use->operands[i] = widened(module, use->operands[i]);
            }
        }
    }
}

/* A lookup in a sampler2DArrayShadow takes no offset, so that moves into the coordinate. */
static void fold_shadow_offsets(gso_module *module) {
    enum { TEXTURE = 0, MASK = 3 };
    GSO_EACH(lookup, module->code) {
        bool compares = lookup->op == SpvOpImageSampleDrefImplicitLod ||
                        lookup->op == SpvOpImageSampleDrefExplicitLod;
        uint32_t *operands = lookup->operands;
        if (!compares || lookup->count <= MASK ||
            !(operands[MASK] & SpvImageOperandsConstOffsetMask)) {
            continue;
        }
        SpvId image = gso_type_of(module, operands[TEXTURE])->operands[0];
        if (gso_definition(module, image)->operands[GSO_IMAGE_ARRAYED]) {
            gso_fold_offset(module, lookup);
        }
    }
}

void gso_lower_for_essl(gso_module *module, const gso_target *target) {
    const gso_unit *unit = target->unit;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (resource->used && resource->class == GSO_CLASS_STORAGE && !resource->layout) {
            lower_image(module, resource);
        }
    }
    lower_level_queries(module);
    lower_noperspective(module);
    widen_results(module);
    widen_literals(module);
    fold_shadow_offsets(module);
}
