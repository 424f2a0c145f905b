/* Makes the built-in variables mean the same on every API. */
#include "shaderc/lower/lower.h"

static SpvId float_type(gso_module *module, uint32_t components) {
    return gso_number_type(module, GSO_SCALAR_FLOAT, components);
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

/* A member of gl_PerVertex. The user's code writes an ordinary variable in its place. */
typedef struct vertex_output {
    SpvId written;
    SpvId real; /* or 0 */
} vertex_output;

typedef struct vertex_outputs {
    vertex_output position, point_size, distances;
    uint32_t distance_count;
    bool draws_sprites;
    bool y_down;
} vertex_outputs;

static vertex_output declare_output(gso_module *module, SpvBuiltIn builtin, SpvId type, bool real) {
    vertex_output output = {.written = gso_variable(module, SpvStorageClassPrivate, type)};
    if (real) {
        output.real = gso_variable(module, SpvStorageClassOutput, type);
        GSO_DECORATE(module, output.real, SpvDecorationBuiltIn, builtin);
    }
    return output;
}

static SpvId point_to_distance(gso_module *module, SpvId array, uint32_t index) {
    SpvId pointer =
        gso_pointer_type(module, gso_type_of(module, array)->operands[0], float_type(module, 1));
    return GSO_EMIT(module, SpvOpAccessChain, pointer, array, gso_uint(module, index));
}

static void write_vertex_outputs(gso_module *module, const void *argument) {
    const vertex_outputs *outputs = argument;
    SpvId position = gso_emit_load(module, outputs->position.written);
    if (outputs->y_down) {
        SpvId type = float_type(module, 4);
        SpvId negated = GSO_EMIT(module, SpvOpFNegate, type, position);
        position = GSO_EMIT(module, SpvOpVectorShuffle, type, position, negated, 0, 5, 2, 3);
    }
    GSO_EMIT(module, SpvOpStore, 0, outputs->position.real, position);
    if (outputs->point_size.real) {
        SpvId size = gso_constant(module, GSO_SCALAR_FLOAT, 1, GSO_FLOAT_ONE);
        if (outputs->draws_sprites) {
            size = GSO_EMIT_STANDARD(module, float_type(module, 1), GLSLstd450FMax, size,
                                     gso_emit_load(module, outputs->point_size.written));
        }
        GSO_EMIT(module, SpvOpStore, 0, outputs->point_size.real, size);
    }
    for (uint32_t i = 0; i < outputs->distance_count; i++) {
        SpvId value =
            gso_emit_load(module, point_to_distance(module, outputs->distances.written, i));
        GSO_EMIT(module, SpvOpStore, 0, point_to_distance(module, outputs->distances.real, i),
                 value);
    }
}

static vertex_outputs declare_vertex_outputs(gso_module *module, const gso_target *target) {
    vertex_outputs outputs = {
        .position = declare_output(module, SpvBuiltInPosition, float_type(module, 4), true),
        .y_down = target->program->source.y_down,
        .distance_count = gso_count_clip_distances(module),
        .draws_sprites = gso_draws_sprites(target->program, target->variant)};
    GSO_DECORATE(module, outputs.position.real, SpvDecorationInvariant);
    bool has_size = target->stage == GSO_STAGE_POINT_VERTEX ||
                    target->language == GSO_LANGUAGE_ESSL ||
                    (target->language == GSO_LANGUAGE_GLSL && outputs.draws_sprites);
    outputs.point_size =
        declare_output(module, SpvBuiltInPointSize, float_type(module, 1), has_size);
    if (outputs.distance_count) {
        outputs.distances = declare_output(module, SpvBuiltInClipDistance,
                                           gso_clip_distance_type(module)->id, true);
    }
    return outputs;
}

static void lower_per_vertex(gso_module *module, const gso_target *target) {
    vertex_outputs outputs = declare_vertex_outputs(module, target);
    GSO_EACH(chain, module->code) {
        int64_t builtin = gso_vertex_output_of(module, chain);
        if (builtin == SpvBuiltInPosition) {
            redirect(module, chain, outputs.position.written);
        } else if (builtin == SpvBuiltInClipDistance) {
            redirect(module, chain, outputs.distances.written);
        } else if (builtin != GSO_UNDECORATED) {
            redirect(module, chain, outputs.point_size.written);
        }
    }
    gso_at_each_exit(module, write_vertex_outputs, &outputs);
}

/* Only SPIR-V keeps the built-in. In GLSL, the text that calls main sets this variable. */
static SpvId lower_draw_id(gso_module *module, const gso_target *target) {
    SpvId draw = gso_find_builtin(module, SpvBuiltInDrawIndex);
    if (draw && target->language != GSO_LANGUAGE_SPIRV) {
        gso_make_private(module, draw);
    }
    if (draw && target->language == GSO_LANGUAGE_GLSL) {
        gso_set_name(module, draw, "gso_draw_id");
    }
    return draw;
}

static void lower_indices(gso_module *module, const gso_target *target) {
    SpvId draw = lower_draw_id(module, target);
    SpvId vertex = gso_find_builtin(module, SpvBuiltInVertexIndex);
    SpvId instance = gso_find_builtin(module, SpvBuiltInInstanceIndex);
    gso_rows bases = {.block = gso_declare_rows(module, GSO_SLOT_BASES, 1)};
    GSO_EACH(load, module->code) {
        SpvId input = load->op == SpvOpLoad ? load->operands[0] : 0;
        if (!input || (input != vertex && input != instance && input != draw)) {
            continue;
        }
        module->cursor = load;
        if (input != vertex && target->path != GSO_PATH_DIRECT) {
            gso_replace(module, gso_constant(module, GSO_SCALAR_SINT, 1, 0));
            continue;
        }
        SpvId base =
            GSO_EMIT(module, SpvOpCompositeExtract, gso_number_type(module, GSO_SCALAR_UINT, 1),
                     gso_emit_row(module, &bases, 0, 0), input == draw ? 2 : input == instance);
        base = GSO_EMIT(module, SpvOpBitcast, load->type, base);
        SpvId id = gso_emit_load(module, input);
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

/* OpenGL draws the picture upside down, and so each sprite. */
static void turn_sprite_over(gso_module *module) {
    SpvId coordinate = 0;
    SpvId given = gso_intercept_input(module, SpvBuiltInPointCoord, &coordinate);
    SpvId type = float_type(module, 2);
    SpvId turned = GSO_EMIT(module, SpvOpFSub, type,
                            gso_constant(module, GSO_SCALAR_FLOAT, 2, GSO_FLOAT_ONE), given);
    turned = GSO_EMIT(module, SpvOpVectorShuffle, type, given, turned, 0, 3);
    GSO_EMIT(module, SpvOpStore, 0, coordinate, turned);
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

/* Conservative depth is only a hint. ESSL and WGSL lack it, and in HLSL it moves SV_Position. */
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

/* In HLSL, the text that calls main passes this variable on. */
static void lower_layer(gso_module *module, const gso_target *target) {
    SpvId layer = gso_find_builtin(module, SpvBuiltInLayer);
    if (!layer) {
        return;
    }
    if (target->language == GSO_LANGUAGE_HLSL) {
        gso_make_private(module, layer);
        gso_set_name(module, layer, "gso_layer");
    }
    gso_move_to_start(module);
    GSO_EMIT(module, SpvOpStore, 0, layer, gso_constant(module, GSO_SCALAR_SINT, 1, 0));
}

void gso_lower_builtins(gso_module *module, const gso_target *target) {
    if (target->unit->stage == GSO_STAGE_VERTEX) {
        lower_per_vertex(module, target);
        lower_indices(module, target);
        lower_layer(module, target);
    }
    if (target->language != GSO_LANGUAGE_SPIRV && gso_find_builtin(module, SpvBuiltInPointCoord)) {
        turn_sprite_over(module);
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
    if (target->language != GSO_LANGUAGE_GLSL && target->language != GSO_LANGUAGE_SPIRV) {
        drop_depth_hints(module);
    }
}
