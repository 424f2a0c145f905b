/* What a shader asks of a device beyond the least one. */
#include "shaderc/reflect/shader.h"

/* Of a vertex stage in shader model 4.0, each way. */
enum { VERTEX_REGISTERS = 16 };

static bool has_builtin(const gso_module *module, SpvBuiltIn builtin) {
    return module && gso_find_builtin(module, builtin);
}

int64_t gso_vertex_output_of(const gso_module *module, const gso_instruction *chain) {
    uint32_t member = 0;
    if (chain->op != SpvOpAccessChain || !gso_constant_value(module, chain->operands[1], &member)) {
        return GSO_UNDECORATED;
    }
    SpvId block = gso_pointee(module, chain->operands[0])->id;
    return gso_decoration_of(module, block, (int)member, SpvDecorationBuiltIn);
}

const gso_instruction *gso_clip_distance_type(const gso_module *vertex) {
    GSO_EACH(chain, vertex->code) {
        if (gso_vertex_output_of(vertex, chain) == SpvBuiltInClipDistance) {
            uint32_t member = 0;
            gso_constant_value(vertex, chain->operands[1], &member);
            return gso_part_type(vertex, gso_pointee(vertex, chain->operands[0]), member);
        }
    }
    return NULL;
}

uint32_t gso_count_clip_distances(const gso_module *vertex) {
    const gso_instruction *array = vertex ? gso_clip_distance_type(vertex) : NULL;
    return array ? gso_part_count(vertex, array) : 0;
}

uint32_t gso_builtin_registers(const gso_variant *variant) {
    const gso_module *vertex = variant->units[GSO_STAGE_VERTEX].module;
    return (gso_count_clip_distances(vertex) + 3) / 4 + has_builtin(vertex, SpvBuiltInLayer);
}

bool gso_draws_sprites(const gso_program *program, const gso_variant *variant) {
    return program->source.sprites.file ||
           has_builtin(variant->units[GSO_STAGE_FRAGMENT].module, SpvBuiltInPointCoord);
}

void gso_note_needs(const gso_unit *unit, gso_blob *blob) {
    const gso_module *module = unit->module;
    blob->reads_vertex_index |= has_builtin(module, SpvBuiltInVertexIndex);
    blob->reads_instance_index |= has_builtin(module, SpvBuiltInInstanceIndex);
    blob->reads_draw_id |= has_builtin(module, SpvBuiltInDrawIndex);
    blob->clip_distances += gso_count_clip_distances(module);
    blob->writes_layer |= has_builtin(module, SpvBuiltInLayer);
    blob->reads_primitive_id |= has_builtin(module, SpvBuiltInPrimitiveId);
    blob->uses_sample_variables |=
        has_builtin(module, SpvBuiltInSampleId) || has_builtin(module, SpvBuiltInSampleMask);
    blob->uses_image_atomics |= gso_has_instruction(module, SpvOpImageTexelPointer);
    blob->uses_fine_derivatives |= gso_capability(module, SpvCapabilityDerivativeControl) != NULL;
    blob->uses_subgroups |= gso_capability(module, SpvCapabilityGroupNonUniform) != NULL;
    blob->uses_half_floats |= gso_capability(module, SpvCapabilityFloat16) != NULL;
    blob->counts_levels |= gso_has_instruction(module, SpvOpImageQueryLevels);
    blob->has_flat_varyings |= unit->stage == GSO_STAGE_VERTEX && gso_flat_outputs_can_differ(unit);
}

/* glslang reads one component through a chain, and several by a shuffle straight after the load. */
bool gso_reads_w(const gso_module *fragment) {
    enum { W = 3 };
    SpvId coordinate = fragment ? gso_find_builtin(fragment, SpvBuiltInFragCoord) : 0;
    if (!coordinate) {
        return false;
    }
    bool reads = false;
    GSO_EACH(use, fragment->code) {
        if (use->op == SpvOpAccessChain && use->operands[0] == coordinate) {
            uint32_t component = W;
            gso_constant_value(fragment, use->operands[1], &component);
            reads |= component == W;
        } else if (use->op == SpvOpLoad && use->operands[0] == coordinate) {
            const gso_instruction *shuffle = use->next;
            reads |= shuffle->op != SpvOpVectorShuffle || shuffle->operands[0] != use->id;
            for (uint32_t i = 2; i < shuffle->count; i++) {
                reads |= shuffle->operands[i] == W;
            }
        }
    }
    return reads;
}

static uint32_t hidden_inputs(const gso_variant *variant, gso_path path) {
    const gso_module *vertex = variant->units[GSO_STAGE_VERTEX].module;
    return (uint32_t)has_builtin(vertex, SpvBuiltInVertexIndex) +
           (path == GSO_PATH_DIRECT && has_builtin(vertex, SpvBuiltInInstanceIndex));
}

/* The position, and what the rasteriser makes, which takes a register of the same sixteen. */
static uint32_t hidden_outputs(const gso_variant *variant) {
    const gso_module *fragment = variant->units[GSO_STAGE_FRAGMENT].module;
    return 1U + gso_builtin_registers(variant) + gso_reads_w(fragment) +
           has_builtin(fragment, SpvBuiltInFrontFacing) +
           has_builtin(fragment, SpvBuiltInPrimitiveId);
}

static void raise_to(gso_shader_model *model, uint32_t number, const char *reason) {
    if (number > model->number) {
        *model = (gso_shader_model){number, reason};
    }
}

static uint32_t count_registers(const gso_port *ports, const uint32_t *rows, gso_path path) {
    uint32_t count = 0;
    for (size_t location = 0; location < GSO_MAX_PORTS; location++) {
        count += ports[location].used;
    }
    for (size_t row = 0; row < GSO_MAX_ROWS && path != GSO_PATH_DIRECT; row++) {
        count += rows[row] != GSO_NO_LOCATION;
    }
    return count;
}

static void weigh_registers(const gso_variant *variant, gso_path path, gso_shader_model *model) {
    const gso_unit *vertex = &variant->units[GSO_STAGE_VERTEX];
    uint32_t inputs = count_registers(vertex->inputs, variant->plan.attributes, path);
    uint32_t outputs = count_registers(vertex->outputs, variant->plan.varyings, path);
    if (inputs + hidden_inputs(variant, path) > VERTEX_REGISTERS) {
        raise_to(model, GSO_SHADER_MODEL_4_1, "over 16 vertex inputs, with the built-in ones");
    }
    if (outputs + hidden_outputs(variant) > VERTEX_REGISTERS) {
        raise_to(model, GSO_SHADER_MODEL_4_1, "over 16 varyings, with the built-in ones");
    }
}

static void weigh_resources(const gso_unit *unit, gso_shader_model *model) {
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_blob_texture *texture = &unit->resources[i].texture;
        if (!unit->resources[i].used) {
            continue;
        }
        if (gso_is_exclusive(&unit->resources[i].storage)) {
            raise_to(model, GSO_SHADER_MODEL_5_0, "a storage image, or a write to a buffer");
        } else if (texture->kind == GESSO_TEXTURE_CUBE_ARRAY) {
            raise_to(model, GSO_SHADER_MODEL_4_1, "a cube array");
        } else if (texture->multisampled) {
            raise_to(model, GSO_SHADER_MODEL_4_1, "sampler2DMS");
        } else if (texture->shadow && texture->kind == GESSO_TEXTURE_ARRAY) {
            raise_to(model, GSO_SHADER_MODEL_4_1, "sampler2DArrayShadow");
        }
    }
}

static void weigh_code(const gso_module *module, gso_shader_model *model) {
    enum { COMPONENT = 2 };
    GSO_EACH(gather, module->code) {
        if (gather->op != SpvOpImageGather) {
            continue;
        }
        uint32_t component = 0;
        gso_constant_value(module, gather->operands[COMPONENT], &component);
        raise_to(model, GSO_SHADER_MODEL_4_1, "textureGather");
        if (component != 0) {
            raise_to(model, GSO_SHADER_MODEL_5_0, "textureGather of green, blue or alpha");
        }
    }
    if (gso_has_instruction(module, SpvOpImageDrefGather)) {
        raise_to(model, GSO_SHADER_MODEL_5_0, "textureGather of a shadow sampler");
    }
    if (gso_capability(module, SpvCapabilityDerivativeControl)) {
        raise_to(model, GSO_SHADER_MODEL_5_0, "fine derivatives");
    }
    if (has_builtin(module, SpvBuiltInLayer)) {
        raise_to(model, GSO_SHADER_MODEL_5_0, "gl_Layer");
    }
    if (has_builtin(module, SpvBuiltInSampleId)) {
        raise_to(model, GSO_SHADER_MODEL_4_1, "gl_SampleID");
    }
    if (has_builtin(module, SpvBuiltInSampleMask)) {
        raise_to(model, GSO_SHADER_MODEL_4_1, "gl_SampleMask");
    }
    if (gso_execution_mode(module, SpvExecutionModeEarlyFragmentTests)) {
        raise_to(model, GSO_SHADER_MODEL_5_0, "early_fragment_tests");
    }
}

gso_shader_model gso_find_shader_model(const gso_variant *variant, gso_path path) {
    if (variant->units[GSO_STAGE_COMPUTE].module) {
        return (gso_shader_model){GSO_SHADER_MODEL_5_0, "the compute stage"};
    }
    gso_shader_model model = {GSO_SHADER_MODEL_4_0, ""};
    weigh_registers(variant, path, &model);
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (variant->units[stage].module) {
            weigh_resources(&variant->units[stage], &model);
            weigh_code(variant->units[stage].module, &model);
        }
    }
    return model;
}
