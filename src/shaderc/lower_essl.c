/* What OpenGL ES 3.1 lacks, made from what it has. */
#include "lower.h"

/* Images of these formats alone can be both read and written through one variable. */
static bool is_one_word(gesso_format format) {
    return format == GESSO_FORMAT_R32F || format == GESSO_FORMAT_R32_UINT ||
           format == GESSO_FORMAT_R32_SINT;
}

static void remove_decoration(gso_module *module, SpvId id, SpvDecoration unwanted) {
    GSO_EACH(decoration, module->decorations) {
        if (decoration->op == SpvOpDecorate && decoration->operands[0] == id &&
            decoration->operands[1] == (uint32_t)unwanted) {
            gso_remove(decoration);
        }
    }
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
    remove_decoration(module, writer, SpvDecorationRestrict);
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
        remove_decoration(module, varying->id, SpvDecorationNoPerspective);
        if (gso_is_variable(varying, SpvStorageClassOutput)) {
            gso_at_each_exit(module, scale_output, &varying->id);
        } else {
            scale_input(module, varying->id);
        }
    }
}

static bool has_narrow_result(const gso_instruction *instruction) {
    if (instruction->op != SpvOpExtInst) {
        return instruction->op == SpvOpBitCount;
    }
    switch (instruction->operands[1]) {
    case GLSLstd450FindILsb:
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb:
    case GLSLstd450UnpackHalf2x16:
    case GLSLstd450UnpackSnorm4x8:
    case GLSLstd450UnpackUnorm4x8:
        return true;
    default:
        return false;
    }
}

/* An expression has the precision of its operands, so a lowp or mediump result gets a variable. */
static void widen_results(gso_module *module) {
    GSO_EACH(call, module->code) {
        if (has_narrow_result(call)) {
            module->cursor = call;
            SpvId wide = gso_variable(module, SpvStorageClassPrivate, call->type);
            SpvId narrow = gso_emit(module, call->op, call->type, call->operands, call->count);
            GSO_EMIT(module, SpvOpStore, 0, wide, narrow);
            gso_replace(module, gso_emit_load(module, wide));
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
    gso_fold_shadow_offsets(module, true);
}
