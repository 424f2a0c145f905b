#include "common/shader/pipeline.h"

#include "common/device/calls.h"
#include "common/device/device.h"

#include <math.h>

static void drop_pipeline(gso_object *object) {
    gso_release(&((gso_pipeline_object *)object)->shader->object);
}

static void close_pipeline(gso_pipeline_object *pipeline) {
    gso_free_variants(pipeline);
    if (pipeline->specialisation) {
        gso_free_programs(&pipeline->specialisation->programs);
    }
}

static void free_pipeline(gso_object *object) {
    gso_pipeline_object *pipeline = (gso_pipeline_object *)object;
    close_pipeline(pipeline);
    gesso_free(pipeline->specialisation);
}

const gso_class gso_pipeline_class = {.kind = GSO_PIPELINE,
                                      .size = sizeof(gso_pipeline_object),
                                      .drop = drop_pipeline,
                                      .free = free_pipeline,
                                      .unpaced_bytes = gso_program_bytes};

static bool check_equation(gesso_blend_equation equation) {
    return gso_check_enum("a blend's source", equation.source, GESSO_FACTOR_COUNT) &&
           gso_check_enum("a blend's target", equation.target, GESSO_FACTOR_COUNT) &&
           gso_check_enum("a blend's op", equation.op, GESSO_OP_COUNT);
}

static bool check_colors(const gesso_pipeline_desc *desc) {
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        const gesso_color_state *color = &desc->color[i];
        if (!check_equation(color->blend.color) || !check_equation(color->blend.alpha) ||
            !gso_check_bits("masked_channels", color->masked_channels, GESSO_CHANNEL_RGBA)) {
            return false;
        }
    }
    return true;
}

static bool check_face(gesso_stencil_face face) {
    return gso_check_enum("a stencil test", face.test, GESSO_COMPARE_COUNT) &&
           gso_check_enum("on_fail", face.on_fail, GESSO_STENCIL_OP_COUNT) &&
           gso_check_enum("on_depth_fail", face.on_depth_fail, GESSO_STENCIL_OP_COUNT) &&
           gso_check_enum("on_pass", face.on_pass, GESSO_STENCIL_OP_COUNT);
}

static bool check_depth(const gesso_depth_state *depth) {
    if (!isfinite(depth->bias_slope) || !isfinite(depth->bias_clamp)) {
        return gso_fail_field(GESSO_ERROR_ARGUMENT, "bias_slope or bias_clamp is no finite number");
    }
    const gesso_caps *caps = &gso_device.caps;
    return gso_check_enum("depth.test", depth->test, GESSO_COMPARE_COUNT) &&
           gso_check_support("depth clamp", !depth->clamp || caps->depth_clamp) &&
           gso_check_support("depth bias clamp", depth->bias_clamp == 0 || caps->depth_bias_clamp);
}

static bool check_desc(const gesso_pipeline_desc *desc) {
    gso_name_subject("pipeline", desc->label);
    return gso_check_enum("topology", desc->topology, GESSO_TOPOLOGY_COUNT) &&
           gso_check_enum("cull", desc->cull, GESSO_CULL_COUNT) && check_colors(desc) &&
           check_depth(&desc->depth) && check_face(desc->stencil.front) &&
           check_face(desc->stencil.back) &&
           gso_check_support("wireframe", !desc->wireframe || gso_device.caps.wireframe);
}

static bool is_source_alpha(gesso_blend_factor factor) {
    return factor == GESSO_FACTOR_SOURCE_ALPHA || factor == GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA;
}

static bool reads_second_source(const gesso_blend *blend) {
    gesso_blend_factor color = GSO_MAX(blend->color.source, blend->color.target);
    gesso_blend_factor alpha = GSO_MAX(blend->alpha.source, blend->alpha.target);
    return GSO_MAX(color, alpha) >= GESSO_FACTOR_SECOND_COLOR;
}

static bool check_blends_have_sources(const gso_shader *shader, const gesso_pipeline_desc *desc) {
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        if (reads_second_source(&desc->color[i].blend) &&
            (i > 0 || !shader->first_blob->has_second_source)) {
            return gso_fail_field(
                GESSO_ERROR_MISMATCH,
                "color[%zu] blends by a second source, but shader \"%s\" has none for it", i,
                gso_label(&shader->object));
        }
        const gso_blob_port *output = &shader->first_blob->outputs[i];
        gesso_blend_equation equation = desc->color[i].blend.color;
        if (output->components % 4 != 0 &&
            (is_source_alpha(equation.source) || is_source_alpha(equation.target))) {
            return gso_fail_field(
                GESSO_ERROR_MISMATCH,
                "color[%zu] blends by alpha, but \"%s\" of shader \"%s\" is no vec4", i,
                gso_blob_text(shader->first_blob, output->name), gso_label(&shader->object));
        }
    }
    return true;
}

static gesso_blend_factor for_alpha(gesso_blend_factor factor) {
    switch (factor) {
    case GESSO_FACTOR_SOURCE_COLOR:
        return GESSO_FACTOR_SOURCE_ALPHA;
    case GESSO_FACTOR_ONE_MINUS_SOURCE_COLOR:
        return GESSO_FACTOR_ONE_MINUS_SOURCE_ALPHA;
    case GESSO_FACTOR_TARGET_COLOR:
        return GESSO_FACTOR_TARGET_ALPHA;
    case GESSO_FACTOR_ONE_MINUS_TARGET_COLOR:
        return GESSO_FACTOR_ONE_MINUS_TARGET_ALPHA;
    case GESSO_FACTOR_SECOND_COLOR:
        return GESSO_FACTOR_SECOND_ALPHA;
    case GESSO_FACTOR_ONE_MINUS_SECOND_COLOR:
        return GESSO_FACTOR_ONE_MINUS_SECOND_ALPHA;
    default:
        return factor;
    }
}

static gesso_blend_equation resolve_equation(gesso_blend_equation given) {
    if (given.op == GESSO_OP_MIN || given.op == GESSO_OP_MAX) {
        return (gesso_blend_equation){GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, given.op};
    }
    return (gesso_blend_equation){given.source ? given.source : GESSO_FACTOR_ONE,
                                  given.target ? given.target : GESSO_FACTOR_ZERO, given.op};
}

static bool replaces(gesso_blend_equation equation) {
    return equation.source == GESSO_FACTOR_ONE && equation.target == GESSO_FACTOR_ZERO &&
           equation.op == GESSO_OP_ADD;
}

static gso_color_state resolve_color(const gesso_color_state *given, uint32_t components) {
    const gesso_blend *blend = &given->blend;
    bool has_alpha = blend->alpha.source || blend->alpha.target || blend->alpha.op;
    gso_color_state state = {
        .blend = {resolve_equation(blend->color),
                  resolve_equation(has_alpha ? blend->alpha : blend->color)},
        .write_mask = ((1U << components) - 1) & ~given->masked_channels,
    };
    state.blend.alpha.source = for_alpha(state.blend.alpha.source);
    state.blend.alpha.target = for_alpha(state.blend.alpha.target);
    state.blended =
        state.write_mask && !(replaces(state.blend.color) && replaces(state.blend.alpha));
    return state;
}

static bool changes_stencil(gesso_stencil_face face) {
    return face.on_fail || face.on_depth_fail || face.on_pass;
}

/* A face that changes stencil and names no test means to change it always. */
static gesso_stencil_state resolve_stencil(gesso_stencil_state state) {
    if (!state.back.test && !changes_stencil(state.back)) {
        state.back = state.front;
    }
    if (state.back.test || changes_stencil(state.back)) {
        state.front.test = state.front.test ? state.front.test : GESSO_ALWAYS;
        state.back.test = state.back.test ? state.back.test : GESSO_ALWAYS;
    }
    return state;
}

static gesso_depth_state resolve_depth(gesso_depth_state state, bool triangles) {
    if (state.write && !state.test) {
        state.test = GESSO_ALWAYS;
    }
    if (!triangles) {
        state.bias = 0;
        state.bias_slope = 0;
    }
    return state;
}

static gso_pipeline resolve_state(const gso_blob *blob, const gesso_pipeline_desc *desc) {
    bool triangles = desc->topology == GESSO_TRIANGLES || desc->topology == GESSO_TRIANGLE_STRIP;
    gso_pipeline state = {
        .topology = desc->topology,
        .cull = triangles ? desc->cull : GESSO_CULL_NONE,
        .clockwise = desc->clockwise,
        .wireframe = desc->wireframe && triangles,
        .alpha_to_coverage = desc->alpha_to_coverage && blob->outputs[0].components == 4,
        .depth = resolve_depth(desc->depth, triangles),
        .stencil = resolve_stencil(desc->stencil),
    };
    for (size_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        state.color[i] = resolve_color(&desc->color[i], blob->outputs[i].components);
    }
    return state;
}

static uint32_t uses_of(const gso_pipeline *state) {
    const gesso_stencil_state *stencil = &state->stencil;
    bool writes_stencil = stencil->masked_bits != UINT8_MAX &&
                          (changes_stencil(stencil->front) || changes_stencil(stencil->back));
    uint32_t uses = (state->depth.test ? GSO_USES_DEPTH : 0U) |
                    (stencil->front.test ? GSO_USES_STENCIL : 0U) |
                    (state->depth.write || writes_stencil ? GSO_WRITES_DEPTH_STENCIL : 0U);
    for (uint32_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        uses |= (uint32_t)state->color[i].blended << i;
    }
    return uses | (reads_second_source(&state->color[0].blend) ? GSO_USES_SECOND_SOURCE : 0U);
}

/* A shader's outputs never change, so the state holds for any code that it is given. */
gso_pipeline_object *gso_pipeline_create(gso_shader *shader, const gesso_pipeline_desc *desc) {
    gso_specialisation *specialisation = NULL;
    if (!gso_specialise(desc->constants, &specialisation)) {
        return NULL;
    }
    gso_lock();
    gso_pipeline_object *pipeline =
        gso_object_create(&gso_pipeline_class, desc->label ? desc->label : shader->object.label);
    if (pipeline) {
        gso_retain(&shader->object);
        pipeline->shader = shader;
        pipeline->specialisation = specialisation;
        pipeline->state = resolve_state(shader->first_blob, desc);
        pipeline->state.label = gso_label(&pipeline->object);
        pipeline->uses = uses_of(&pipeline->state);
        pipeline->strip =
            desc->topology == GESSO_TRIANGLE_STRIP || desc->topology == GESSO_LINE_STRIP;
    }
    gso_unlock();
    gesso_free(pipeline ? NULL : specialisation);
    return pipeline;
}

gso_programs *gso_programs_of(gso_pipeline_object *pipeline) {
    gso_specialisation *own = pipeline->specialisation;
    if (!own) {
        return &pipeline->shader->programs;
    }
    return own->programs.blob || gso_apply_constants(pipeline->shader, own) ? &own->programs : NULL;
}

static gso_pipeline_object *create_pipeline(const gesso_pipeline_desc *desc) {
    gso_shader *shader = gso_check_pointer("desc", desc)
                             ? gso_resolve_for_call(&gso_shader_class, desc->shader.id)
                             : NULL;
    if (!shader || !check_desc(desc)) {
        return NULL;
    }
    gso_lock(); /* since the device thread can replace the shader's blobs */
    bool fits =
        check_blends_have_sources(shader, desc) && gso_check_constants(shader, desc->constants);
    gso_unlock();
    return fits ? gso_pipeline_create(shader, desc) : NULL;
}

gesso_pipeline gesso_pipeline_create(const gesso_pipeline_desc *desc) {
    return (gesso_pipeline){gso_begin_call(__func__) ? gso_end_creation(create_pipeline(desc)) : 0};
}

void gesso_pipeline_destroy(gesso_pipeline pipeline) {
    gso_destroy(__func__, &gso_pipeline_class, pipeline.id);
}

void gso_pipelines_close(void) {
    GSO_EACH_OBJECT (gso_pipeline_object, pipeline, GSO_PIPELINE) {
        close_pipeline(pipeline);
    }
}
