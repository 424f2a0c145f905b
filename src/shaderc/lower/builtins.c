/* Makes the built-in variables mean the same on every API. */
#include "shaderc/lower/lower.h"

static SpvId declare_output(gso_module *module, SpvBuiltIn builtin, uint32_t components) {
    SpvId variable = gso_variable(module, SpvStorageClassOutput,
                                  gso_number_type(module, GSO_SCALAR_FLOAT, components));
    GSO_DECORATE(module, variable, SpvDecorationBuiltIn, builtin);
    return variable;
}

/* Points a chain that starts with a member of gl_PerVertex at `variable` instead. */
static void redirect(gso_module *module, gso_instruction *chain, SpvId variable) {
    chain->operands++;
    chain->count--;
    chain->operands[0] = variable;
    chain->type =
        gso_pointer_type(module, SpvStorageClassPrivate, gso_pointee(module, chain->id)->id);
    if (chain->count > 1) {
        return;
    }
    GSO_EACH(user, module->code) {
        if ((user->op == SpvOpLoad || user->op == SpvOpStore) && user->operands[0] == chain->id) {
            user->operands[0] = variable;
        }
    }
    gso_remove(chain);
}

typedef struct vertex_outputs {
    SpvId written; /* the user's gl_Position */
    SpvId position;
    SpvId point_size; /* or 0 */
} vertex_outputs;

static void write_vertex_outputs(gso_module *module, const void *argument) {
    const vertex_outputs *outputs = argument;
    GSO_EMIT(module, SpvOpStore, 0, outputs->position, gso_emit_load(module, outputs->written));
    if (outputs->point_size) {
        GSO_EMIT(module, SpvOpStore, 0, outputs->point_size,
                 gso_constant(module, GSO_SCALAR_FLOAT, 1, GSO_FLOAT_ONE));
    }
}

static void lower_per_vertex(gso_module *module, const gso_target *target) {
    vertex_outputs outputs = {
        .written = gso_variable(module, SpvStorageClassPrivate,
                                gso_number_type(module, GSO_SCALAR_FLOAT, 4)),
        .position = declare_output(module, SpvBuiltInPosition, 4),
    };
    GSO_DECORATE(module, outputs.position, SpvDecorationInvariant);
    if (target->stage == GSO_STAGE_POINT_VERTEX || target->language == GSO_LANGUAGE_ESSL) {
        outputs.point_size = declare_output(module, SpvBuiltInPointSize, 1);
    }
    SpvId ignored_size =
        gso_variable(module, SpvStorageClassPrivate, gso_number_type(module, GSO_SCALAR_FLOAT, 1));

    GSO_EACH(chain, module->code) {
        uint32_t member = 0;
        if (chain->op != SpvOpAccessChain ||
            !gso_constant_value(module, chain->operands[1], &member)) {
            continue;
        }
        SpvId block = gso_pointee(module, chain->operands[0])->id;
        int64_t builtin = gso_decoration_of(module, block, (int)member, SpvDecorationBuiltIn);
        if (builtin != GSO_UNDECORATED) {
            redirect(module, chain, builtin == SpvBuiltInPosition ? outputs.written : ignored_size);
        }
    }
    gso_at_each_exit(module, write_vertex_outputs, &outputs);
}

static void lower_indices(gso_module *module, const gso_target *target) {
    SpvId vertex = gso_find_builtin(module, SpvBuiltInVertexIndex);
    SpvId instance = gso_find_builtin(module, SpvBuiltInInstanceIndex);
    gso_rows bases = {.block = gso_declare_rows(module, GSO_SLOT_BASES, 1)};
    GSO_EACH(load, module->code) {
        if (load->op != SpvOpLoad ||
            (load->operands[0] != vertex && load->operands[0] != instance)) {
            continue;
        }
        module->cursor = load;
        bool is_instance = load->operands[0] == instance;
        if (is_instance && target->path != GSO_PATH_DIRECT) {
            gso_replace(module, gso_constant(module, GSO_SCALAR_SINT, 1, 0));
            continue;
        }
        SpvId base =
            GSO_EMIT(module, SpvOpCompositeExtract, gso_number_type(module, GSO_SCALAR_UINT, 1),
                     gso_emit_row(module, &bases, 0, 0), is_instance);
        base = GSO_EMIT(module, SpvOpBitcast, load->type, base);
        SpvId id = gso_emit_load(module, load->operands[0]);
        gso_replace(module, GSO_EMIT(module, SpvOpIAdd, load->type, id, base));
    }
}

/* OpenGL and Direct3D clamp the depth that a shader writes; Vulkan leaves it undefined. */
static void clamp_depth(gso_module *module, const void *argument) {
    SpvId depth = *(const SpvId *)argument;
    SpvId clamped = GSO_EMIT_STANDARD(module, gso_pointee(module, depth)->id, GLSLstd450FClamp,
                                      gso_emit_load(module, depth),
                                      gso_constant(module, GSO_SCALAR_FLOAT, 1, 0),
                                      gso_constant(module, GSO_SCALAR_FLOAT, 1, GSO_FLOAT_ONE));
    GSO_EMIT(module, SpvOpStore, 0, depth, clamped);
}

SpvId gso_require_input(gso_module *module, SpvBuiltIn builtin, SpvId type) {
    SpvId input = gso_find_builtin(module, builtin);
    if (!input) {
        input = gso_variable(module, SpvStorageClassInput, type);
        GSO_DECORATE(module, input, SpvDecorationBuiltIn, builtin);
    }
    return input;
}

SpvId gso_intercept_input(gso_module *module, SpvBuiltIn builtin, SpvId *seen) {
    *seen = gso_find_builtin(module, builtin);
    gso_make_private(module, *seen);
    SpvId input = gso_variable(module, SpvStorageClassInput, gso_pointee(module, *seen)->id);
    GSO_DECORATE(module, input, SpvDecorationBuiltIn, builtin);
    gso_move_to_start(module);
    return gso_emit_load(module, input);
}

/* When each sample is shaded, only Direct3D keeps gl_FragCoord at the centre of the pixel. */
static void centre_fragment(gso_module *module) {
    SpvId coordinate = 0;
    SpvId given = gso_intercept_input(module, SpvBuiltInFragCoord, &coordinate);
    SpvId type = gso_type_of(module, given)->id;
    SpvId centre = GSO_EMIT_STANDARD(module, type, GLSLstd450Floor, given);
    centre = GSO_EMIT(module, SpvOpFAdd, type, centre,
                      gso_constant(module, GSO_SCALAR_FLOAT, 4, GSO_FLOAT_HALF));
    centre = GSO_EMIT(module, SpvOpVectorShuffle, type, centre, given, 0, 1, 6, 7);
    GSO_EMIT(module, SpvOpStore, 0, coordinate, centre);
}

/* HLSL has no such variable. */
static void read_group_counts(gso_module *module, SpvId counts) {
    gso_rows bases = {.block = gso_declare_rows(module, GSO_SLOT_BASES, 1)};
    gso_make_private(module, counts);
    gso_move_to_start(module);
    SpvId row = gso_emit_row(module, &bases, 0, 0);
    row = GSO_EMIT(module, SpvOpVectorShuffle, gso_pointee(module, counts)->id, row, row, 0, 1, 2);
    GSO_EMIT(module, SpvOpStore, 0, counts, row);
}

/* Conservative depth is only a hint, which ESSL lacks and which moves SV_Position in HLSL. */
static void drop_depth_hints(gso_module *module) {
    GSO_EACH(mode, module->preamble) {
        if (mode->op == SpvOpExecutionMode && mode->operands[1] >= SpvExecutionModeDepthGreater &&
            mode->operands[1] <= SpvExecutionModeDepthUnchanged) {
            gso_remove(mode);
        }
    }
}

/* A fragment that does not reach its store to one of these is drawn as if the shader had none. */
static void preset_outputs(gso_module *module, SpvId depth, SpvId mask) {
    gso_move_to_start(module);
    if (depth) {
        SpvId coordinate = gso_require_input(module, SpvBuiltInFragCoord,
                                             gso_number_type(module, GSO_SCALAR_FLOAT, 4));
        SpvId z = GSO_EMIT(module, SpvOpCompositeExtract, gso_pointee(module, depth)->id,
                           gso_emit_load(module, coordinate), 2);
        GSO_EMIT(module, SpvOpStore, 0, depth, z);
    }
    if (mask) {
        SpvId pointer = gso_pointer_type(module, SpvStorageClassOutput,
                                         gso_number_type(module, GSO_SCALAR_SINT, 1));
        SpvId word = GSO_EMIT(module, SpvOpAccessChain, pointer, mask, gso_uint(module, 0));
        GSO_EMIT(module, SpvOpStore, 0, word, gso_constant(module, GSO_SCALAR_SINT, 1, UINT32_MAX));
    }
}

void gso_lower_builtins(gso_module *module, const gso_target *target) {
    if (target->unit->stage == GSO_STAGE_VERTEX) {
        lower_per_vertex(module, target);
        lower_indices(module, target);
    }
    SpvId counts = gso_find_builtin(module, SpvBuiltInNumWorkgroups);
    if (counts && target->language == GSO_LANGUAGE_HLSL) {
        read_group_counts(module, counts);
    }
    SpvId depth = gso_find_builtin(module, SpvBuiltInFragDepth);
    preset_outputs(module, depth, gso_find_builtin(module, SpvBuiltInSampleMask));
    if (gso_find_builtin(module, SpvBuiltInFragCoord) &&
        gso_find_builtin(module, SpvBuiltInSampleId)) {
        centre_fragment(module);
    }
    if (depth) {
        gso_at_each_exit(module, clamp_depth, &depth);
    }
    if (target->language == GSO_LANGUAGE_ESSL || target->language == GSO_LANGUAGE_HLSL) {
        drop_depth_hints(module);
    }
}
